/-! # 3. The words that the statements use -/

/-- The moment that is so many steps into a game. A step lays one card or collects the pile. It is `none`
if the game is over sooner, or if the code raises. -/
def after (rules : Rules) (start : State) : Nat → Option Moment
  | 0 => some { state := start, cards := 0, tricks := 0 }
  | steps + 1 => do
    let moment ← after rules start steps
    if is_over moment.state then none else advance rules moment

def Reaches (rules : Rules) (start : State) (moment : Moment) : Prop :=
  ∃ steps, after rules start steps = some moment

/-- Play goes on for any number of steps, and the game is still not over. -/
def NeverEnds (rules : Rules) (start : State) : Prop :=
  ∀ steps, ∃ moment, after rules start steps = some moment ∧ is_over moment.state = false

/-- The game is over when so many cards have been laid and so many tricks collected, and this seat wins. -/
def Ends (rules : Rules) (start : State) (cards tricks : Nat) (winner : Seat) : Prop :=
  ∃ last ∈ after rules start (cards + tricks),
    is_over last.state ∧ last.cards = cards ∧ last.tricks = tricks ∧ last.state.turn = winner

/-- The cards in the hands and the pile. -/
def all_cards (state : State) : Cards := state.hands.flatten ++ state.pile

/-- The rules give each card on the table a demand. -/
def Known (rules : Rules) (state : State) : Prop := ∀ card ∈ all_cards state, (rules.demands card).isSome

/-- As at the deal, there is no pile and no debt. -/
def BetweenTricks (state : State) : Prop :=
  state.pile = [] ∧ state.owed = 0 ∧ state.claimant = state.turn

/-- What rule 10 compares: the hands, with each card replaced by its demand, and the leader's seat.
So 0 is a plain card, and 1, 2, 3 and 4 are a jack, a queen, a king and an ace. -/
abbrev Pattern := Hands × Seat

/-- The state is between tricks, and its cards, whatever they are, make the pattern's demands. -/
def Fits (rules : Rules) (state : State) (pattern : Pattern) : Prop :=
  BetweenTricks state ∧ position rules state = some pattern

/-- When so many cards have been laid and so many tricks collected, the game fits the pattern. -/
def Visits (rules : Rules) (start : State) (cards tricks : Nat) (pattern : Pattern) : Prop :=
  ∃ state, Reaches rules start { state, cards, tricks } ∧ Fits rules state pattern

/-- The game fits one and the same pattern after these two numbers of tricks. -/
def Repeats (rules : Rules) (start : State) (earlier later : Nat) : Prop :=
  ∃ pattern, (∃ cards, Visits rules start cards earlier pattern) ∧
    (∃ cards, Visits rules start cards later pattern)

/-- The game never ends. It is on its cycle after the entry, and back at the same place one period
later. It repeats nothing before the entry, and has no shorter period. -/
def LoopsFrom (rules : Rules) (start : State) (entry_cards entry_tricks period_cards period_tricks : Nat) :=
  NeverEnds rules start ∧ 0 < period_tricks ∧
  (∃ first, Visits rules start entry_cards entry_tricks first ∧
    Visits rules start (entry_cards + period_cards) (entry_tricks + period_tricks) first) ∧
  ∀ earlier later, earlier < later →
    (Repeats rules start earlier later ↔ entry_tricks ≤ earlier ∧ period_tricks ∣ later - earlier)

/-- So does every game that fits the pattern. -/
def Loops (pattern : Pattern) (entry_cards entry_tricks period_cards period_tricks : Nat)
    (direction : Int := CLOCKWISE) (debt_passes : Bool := false) : Prop :=
  ∀ rules start, rules.direction = direction → rules.debt_passes = debt_passes →
    Fits rules start pattern → LoopsFrom rules start entry_cards entry_tricks period_cards period_tricks

/-- What each outcome means, for a budget of `max_cards`. -/
inductive IsRight (rules : Rules) (start : State) (max_cards : Nat) : Outcome → Prop
  /-- The game ends within the budget. -/
  | finished {cards tricks seat} : Ends rules start cards tricks seat → cards ≤ max_cards →
    IsRight rules start max_cards { status := .finished, cards, tricks, winner := some (seat + 1) }
  /-- The game never ends, and its first repeat is within the budget. -/
  | loop {entry_cards entry_tricks period_cards period_tricks} :
    LoopsFrom rules start entry_cards entry_tricks period_cards period_tricks →
    entry_cards + period_cards ≤ max_cards →
    IsRight rules start max_cards {
      status := .loop, cards := entry_cards + period_cards, tricks := entry_tricks + period_tricks,
      loop := some { entry_cards, entry_tricks, period_cards, period_tricks } }
  /-- One more card is laid after so many tricks, and any end or repeat is beyond the budget. -/
  | unfinished {state} {tricks : Nat} :
    Reaches rules start { state, cards := max_cards + 1, tricks } → state.pile ≠ [] →
    (∀ cards tricks seat, Ends rules start cards tricks seat → max_cards < cards) →
    (∀ earlier later cards pattern, earlier < later → Repeats rules start earlier later →
      Visits rules start cards later pattern → max_cards < cards) →
    IsRight rules start max_cards { status := .unfinished, cards := max_cards, tricks }

/-- Every classic deal that fits the pattern ends so, and `play` says that it does. -/
def Lasts (pattern : Pattern) (cards tricks : Nat) (winner : Seat) : Prop :=
  ∀ hands start, opening hands = some start → Fits CLASSIC_RULES start pattern →
    Ends CLASSIC_RULES start cards tricks winner ∧
    play CLASSIC_RULES hands = some { status := .finished, cards, tricks, winner := some (winner + 1) }

/-- Player 1 leads from these cards and then one plain card. Player 2 holds a jack and a plain card. -/
def against_jack (cards : Cards) : Pattern := ([cards ++ [0], [1, 0]], 0)

/-- Each piece, followed by a jack. -/
def with_jacks (pieces : List Cards) : Cards := pieces.flatMap fun piece => piece ++ [1]

def EitherDirection (rules : Rules) : Prop :=
  rules.direction = CLOCKWISE ∨ rules.direction = COUNTERCLOCKWISE

/-- Some tricks take `phase` and its jack from the front of player 1's hand, and put `next` and a
jack at the back. The other cards, whatever they are, and player 2's hand are then as they were. -/
def Passage (phase next : Cards) : Prop :=
  ∀ rules start others, EitherDirection rules →
    Fits rules start (against_jack (phase ++ [1] ++ others)) →
    ∃ cards tricks, 0 < tricks ∧ Visits rules start cards tricks (against_jack (others ++ next ++ [1]))

/-- A piece makes one passage after another, for ever. -/
def IsPiece (piece : Cards) : Prop :=
  ∃ phase : Nat → Cards, phase 0 = piece ∧ ∀ count, Passage (phase count) (phase (count + 1))

/-- No game ends in which player 1 holds one or more of the allowed pieces, in any order. -/
def FamilyNeverEnds (allowed : Cards → Prop) : Prop :=
  ∀ pieces, pieces ≠ [] → (∀ piece ∈ pieces, allowed piece) →
    ∀ rules start, EitherDirection rules → Fits rules start (against_jack (with_jacks pieces)) →
      NeverEnds rules start
