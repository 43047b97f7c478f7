/-- The standard deck can be split evenly between two players so that the game never ends. -/
def AStandardGameNeverEnds : Prop :=
  ∃ one two start, (one ++ two).Perm STANDARD_DECK ∧ one.length = 26 ∧ two.length = 26 ∧
    opening [one, two] = some start ∧ NeverEnds CLASSIC_RULES start

/-- After 7 tricks, and so on its cycle, Casella's deal is his three pieces against a jack. -/
def CasellaIsMadeOfPieces : Prop :=
  let casella : Hands := [[0,0,0,3,0,0,0,2,0,3,2,4,1,0,0,0,0,0,4,4,1,0,0,1,0,0],
    [0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,3,2,0,1,0,0,0,0,0,3,4]]
  let pieces : List Cards := [[0,0,0,0,0,0,0,0,3,0,0,0,0,0,0,0,0,0,2,0,2,0,3,0,0,0,2,0,3,4,2],
    [0,0,0,0,0,0,0,0,4,0,3,4,4], [0,0]]
  (∀ piece ∈ pieces, IsPiece piece) ∧ ∀ start, Fits CLASSIC_RULES start (casella, 0) →
    Visits CLASSIC_RULES start (cards := 54) (tricks := 7) (against_jack (with_jacks pieces))

/-- No card is ever lost, gained or changed, for any rules, players and start. -/
def CardsAreConserved : Prop :=
  ∀ rules start moment, Reaches rules start moment → (all_cards moment.state).Perm (all_cards start)

/-- On a legal deal whose cards all have demands, `play` stops, and raises nothing. -/
def PlayNeverRaises : Prop :=
  ∀ rules hands start (max_cards : Nat), opening hands = some start → Known rules start →
    (play rules hands max_cards).isSome

/-- On such a deal only one outcome is right, and `play` gives it. -/
def PlayIsCorrect : Prop :=
  ∀ rules hands start (max_cards : Nat), opening hands = some start → Known rules start →
    ∀ outcome, play rules hands max_cards = some outcome ↔ IsRight rules start max_cards outcome

/-- Both hold of `play_from`, from any state between tricks whose leader has a card. -/
def PlayFromIsCorrect : Prop :=
  ∀ rules start (max_cards : Nat), BetweenTricks start → Known rules start →
    (∃ card rest, item start.hands start.turn = some (card :: rest)) →
    ∃ outcome, play_from rules start max_cards = some outcome ∧
      ∀ other, outcome = other ↔ IsRight rules start max_cards other

/-- Rule 9: a game is over exactly when there is no pile, and only the player on turn holds cards. -/
def OverMeansOneHoldsAll : Prop :=
  ∀ state, is_over state ↔ state.pile = [] ∧
    ∀ (seat : Nat) hand, state.hands[seat]? = some hand → seat ≠ state.turn → hand = []

/-- Some games do end. In these, a card is not followed, debtors run out, and each variant matters. -/
def SomeGamesEnd : Prop :=
  let four : State := { hands := [[11, 13, 12], [2, 3, 4], [5, 11, 14], [12, 12, 14]] }
  Ends CLASSIC_RULES { hands := [[2], [3]] } (cards := 2) (tricks := 1) (winner := 1) ∧
  Ends CLASSIC_RULES four (cards := 17) (tricks := 3) (winner := 3) ∧
  Ends { CLASSIC_RULES with direction := COUNTERCLOCKWISE } four (cards := 16) (tricks := 3) (winner := 2) ∧
  Ends { CLASSIC_RULES with debt_passes := true } four (cards := 18) (tricks := 3) (winner := 3) ∧
  Ends { CLASSIC_RULES with debt_passes := true } { hands := [[12], [2]] }
    (cards := 2) (tricks := 1) (winner := 0)

/-- Rule 10 is sound: a game that repeats a position never ends. -/
def RepeatMeansForever : Prop :=
  ∀ rules start earlier later, earlier < later → Repeats rules start earlier later → NeverEnds rules start

/-- Casella's construction: one or more pieces, in any order, never end against a jack and a plain card. -/
def PiecesNeverEnd : Prop := FamilyNeverEnds IsPiece

/-- There is an endless game of every size from 15 cards up. -/
def EndlessGamesOfEverySize : Prop :=
  ∀ size, 15 ≤ size → ∃ hands start,
    opening hands = some start ∧ hands.flatten.length = size ∧ NeverEnds CLASSIC_RULES start
