-- Written by `beggar prove --lean`. The checksum of the lines below is dd04ed0fd2720b8f.
/-! # Beggar-My-Neighbour can go on for ever

This file is for Lean 4.33, and needs no library.
`lean` on this file checks every proof, and prints the axioms on which each theorem rests. Those should be
among Lean's three standard ones: `propext`, `Classical.choice` and `Quot.sound`.

Read parts 1 to 4 to see what is claimed. Lean checks parts 5 and 6, so you need not.

1. Python's operations
2. The specification, translated from its Python source
3. The words that the statements use
4. The statements
5. The proofs
6. The theorems

The comments in part 2 cite the rules by these numbers. A pay card demands cards: a jack 1, a queen 2, a
king 3 and an ace 4. Any other card is plain. A deal is written top card first, with a dash for a plain card.

 1. Two to six people play. Hands need not be equal, but each has a card. Player 1 leads.
 2. To act, a player moves their top card to the pile.
 3. A plain card, when nothing is owed, hands the turn to the next other player with cards.
 4. A pay card cancels what was owed. Its player becomes the creditor, and the next other player with
    cards owes its demand.
 5. The debtor keeps laying until the debt is met or a pay card turns up.
 6. Once it is met, the creditor slides the pile under their hand, first card first, and leads. That is
    one trick.
 7. If the debtor runs out, the creditor collects anyway. A card that nobody can follow is collected by
    its own player. Each is a trick, and only cards really laid are counted.
 8. Having no cards is not yet losing: a creditor with an empty hand still collects.
 9. The game ends when there is no pile and all the cards are in one hand.
10. The game loops if the hands and the leader between two tricks have occurred before, the deal
    included. Cards with the same demand count as the same; hands in other seats do not.
-/

set_option autoImplicit false
set_option maxRecDepth 100000
set_option linter.unusedVariables false

variable {α β : Type}

/-! # 1. Python's operations

Python's integers are `Int`, its tuples and lists are `List`, and a dictionary is a function to `Option`.
Code that can raise an exception returns an `Option`, and `none` means that it raised. Inside a `do`
block, `(← x)` is the value of `x`; if `x` is `none`, so is the whole block. -/

/-- `len(items)` -/
def len (items : List α) : Int := items.length

/-- `range(start, stop)` -/
def range (start stop : Int) : List Int :=
  (List.range (stop - start).toNat).map fun (count : Nat) => start + count

/-- `enumerate(items)` -/
def enumerate (items : List α) : List (Int × α) :=
  items.zipIdx.map fun (each, index) => (index, each)

/-- `number % divisor`, which has the sign of the divisor. -/
def modulo (number divisor : Int) : Option Int :=
  if divisor = 0 then none else some (number.fmod divisor)

/-- A negative index counts back from the end. -/
def offset (items : List α) : Int → Option Nat
  | .ofNat index => some index
  | .negSucc back => if back < items.length then some (items.length - 1 - back) else none

/-- `items[index]` -/
def item (items : List α) (index : Int) : Option α := do
  items[← offset items index]?

/-- The list after `items[index] = value`. -/
def assign (items : List α) (index : Int) (value : α) : Option (List α) := do
  let place ← offset items index
  if place < items.length then some (items.set place value) else none

/-- The dictionary after `table.setdefault(key, default)`. -/
def setdefault [DecidableEq α] (table : α → Option β) (key : α) (default : β) : α → Option β :=
  fun wanted => if wanted = key then some ((table key).getD default) else table wanted

/-- Code inside a `for` loop. It may change the loop's variables, leave the loop with them, or raise. -/
abbrev InLoop (Variables : Type) := StateT Variables (ExceptT Variables Option)

/-- A generator is code that runs the body of a `for` loop at each `yield`. Lean says nothing about the
value of a `while` loop that never stops. So a theorem that gives a value also shows that it stops. -/
structure Iterator (α : Type) where
  run : ∀ {Variables}, (yield : α → InLoop Variables Unit) → InLoop Variables Unit

/-- `for each in generator: body` -/
instance : ForIn Option (Iterator α) α where
  forIn generator variables body := do
    let yield (each : α) : InLoop _ Unit := do
      match ← body each (← get) with
      | .yield changed => set changed
      | .done changed => throw changed
    match ← (generator.run yield variables).run with
    | .ok (_, changed) | .error changed => changed

/-! # 2. The specification, translated from its Python source -/

/-! ## beggar_spec.state

What is on the table, and what the players agree on before they start. -/

abbrev Card := Int

abbrev Cards := List Card

abbrev Hands := List Cards

/-- Seats count from 0, clockwise. Player 1 sits in seat 0. -/
abbrev Seat := Int

def CLOCKWISE : Int := 1

def COUNTERCLOCKWISE : Int := -1

structure Rules where
  /-- How many cards each card demands. A plain card demands none. -/
  demands : Card → Option Int
  direction : Int := CLOCKWISE
  /-- Whether the next player pays what is left when a debtor runs out. -/
  debt_passes : Bool := false

structure State where
  /-- One for each seat, top card first. -/
  hands : Hands
  /-- In the order laid. -/
  pile : Cards := []
  /-- Who acts next. -/
  turn : Seat := 0
  /-- How many cards are still to be paid. Zero when no debt is open. -/
  owed : Int := 0
  /-- Who takes the pile if play stops now: the creditor, or else whoever laid the top card. -/
  claimant : Seat := 0

/-! ## beggar_spec.step

Rules 2 to 9. Each step either lays one card or collects the pile.

The proofs run these very functions on solver terms, so they touch a hand only
by testing it for emptiness, indexing it, slicing it and joining it to another. -/

def with_hand (hands : Hands) (player : Seat) (hand : Cards) : Option Hands := do
  let mut changed : List Cards := hands
  changed ← assign changed player hand
  return changed

/-- Rule 6: the pile goes under the hand in the order it was laid, and the collector leads. -/
def collect (state : State) (collector : Seat) : Option State := do
  let hands : Hands ← with_hand state.hands collector ((← item state.hands collector) ++ state.pile)
  return { hands, pile := [], turn := collector, owed := 0, claimant := collector : State }

/-- A trick ends when the turn returns to the player who claims the pile. -/
def must_collect (state : State) : Bool :=
  state.pile ≠ [] ∧ state.turn = state.claimant

/-- The next player who holds a card, other than the claimant.

Rules 7 and 8: if there is none, the turn returns to the claimant, even with an empty hand. -/
def follower (rules : Rules) (hands : Hands) (player : Seat) (claimant : Seat) : Option Seat := do
  for distance in range 1 (len hands) do
    let seat : Int ← modulo (player + rules.direction * distance) (len hands)
    if seat ≠ claimant then
      if (← item hands seat) ≠ [] then
        return seat
  return claimant

def lay (rules : Rules) (state : State) : Option State := do
  let (player, creditor) : Seat × Seat := (state.turn, state.claimant)

  -- Rule 2: the player on turn lays their top card.
  let card : Card ← item (← item state.hands player) 0
  let hands : Hands ← with_hand state.hands player ((← item state.hands player).drop 1)
  let pile : Cards := state.pile ++ [card]
  let demand : Int ← rules.demands card

  -- Rule 4: a pay card voids any debt and opens a new one.
  if demand > 0 then
    return { hands, pile, turn := (← follower rules hands player player), owed := demand, claimant := player : State }

  -- Rule 3: with no debt open, a plain card passes the turn.
  if state.owed = 0 then
    return { hands, pile, turn := (← follower rules hands player player), owed := 0, claimant := player : State }

  -- Rule 5: a debtor goes on paying.
  if state.owed > 1 then
    if (← item hands player) ≠ [] then
      return { hands, pile, turn := player, owed := state.owed - 1, claimant := creditor : State }

  -- The one variant: a debtor who runs out leaves the rest to the next player.
  if state.owed > 1 ∧ rules.debt_passes then
    return { hands, pile, turn := (← follower rules hands player creditor), owed := state.owed - 1, claimant := creditor : State }

  -- Rules 6 and 7: the debt is paid, or the debtor has run out.
  return { hands, pile, turn := creditor, owed := 0, claimant := creditor : State }

/-- The state that follows, in a game that is not over. -/
def step (rules : Rules) (state : State) : Option State := do
  if must_collect state then
    return (← collect state state.claimant)
  return (← lay rules state)

/-- Rule 9: the pile is empty, and the player who has just collected holds every card. -/
def is_over (state : State) : Bool :=
  state.pile = [] ∧ ¬ ((enumerate state.hands).filter fun (seat, hand) => seat ≠ state.turn).any (fun (seat, hand) => hand ≠ [])

/-! ## beggar_spec.outcome

How a game turns out. -/

inductive Status | finished | loop | unfinished

/-- The play before the cycle is entered, and once around it. -/
structure Loop where
  entry_cards : Int
  entry_tricks : Int
  period_cards : Int
  period_tricks : Int

structure Outcome where
  /-- `unfinished` means that the budget ran out. It says nothing about loops. -/
  status : Status
  /-- Cards laid up to the end, the first repeat or the budget. -/
  cards : Int
  tricks : Int
  /-- Counted from 1. -/
  winner : Option Int := none
  loop : Option Loop := none

/-! ## beggar_spec.game

Rules 1 and 10: a whole game, from the deal to its end or its first repeat. -/

def PLAYERS : List Int := range 2 7

/-- Rule 1: two to six players, none with an empty hand. Player 1 leads. -/
def opening (hands : Hands) : Option State := do
  if len hands ∉ PLAYERS ∨ ¬ hands.all (fun each => each ≠ []) then
    none
  return { hands : State }

/-- A state, with the cards laid and the tricks collected on the way to it. -/
structure Moment where
  state : State
  cards : Int
  tricks : Int

/-- One step, counted: it has laid a card, or else collected the pile. -/
def advance (rules : Rules) (moment : Moment) : Option Moment := do
  let state : State ← step rules moment.state
  if state.pile ≠ [] then
    return { state, cards := moment.cards + 1, tricks := moment.tricks : Moment }
  return { state, cards := moment.cards, tricks := moment.tricks + 1 : Moment }

/-- This state and each one after it. A game that loops has no last one. -/
def moments (rules : Rules) (state : State) : Iterator Moment := .mk fun yield => do
  let mut moment : Moment := { state, cards := 0, tricks := 0 : Moment }
  yield moment
  while ¬ is_over moment.state do
    moment ← advance rules moment
    yield moment

def demands_of (rules : Rules) (cards : Cards) : Option Cards := do
  return (← cards.mapM rules.demands)

/-- Rule 10: the hands and the leader, cards of equal demand being alike. -/
def position (rules : Rules) (state : State) : Option (Hands × Seat) := do
  return ((← state.hands.mapM fun hand => demands_of rules hand), state.turn)

def DEFAULT_MAX_CARDS : Int := 10000000

/-- The same, from any state between tricks. -/
def play_from (rules : Rules) (start : State) (max_cards : Int := DEFAULT_MAX_CARDS) : Option Outcome := do
  let mut seen : (Hands × Seat) → Option (Int × Int) := fun _ => none
  -- Python keeps a loop's variables after it ends. Lean keeps them in `last`.
  let mut last : Option Moment := none
  for ⟨state, cards, tricks⟩ in moments rules start do
    last := some ⟨state, cards, tricks⟩
    if cards > max_cards then
      return { status := Status.unfinished, cards := max_cards, tricks : Outcome }
    if state.pile = [] then
      seen := setdefault seen (← position rules state) (cards, tricks)
      let (entry_cards, entry_tricks) : Int × Int ← seen (← position rules state)
      if entry_tricks < tricks then
        let loop : Loop := { entry_cards, entry_tricks, period_cards := cards - entry_cards, period_tricks := tricks - entry_tricks : Loop }
        return { status := Status.loop, cards, tricks, loop := some loop : Outcome }
  let ⟨state, cards, tricks⟩ ← last
  return { status := Status.finished, cards, tricks, winner := some (state.turn + 1) : Outcome }

/-- The outcome of a deal, laying at most `max_cards` cards. -/
def play (rules : Rules) (hands : Hands) (max_cards : Int := DEFAULT_MAX_CARDS) : Option Outcome := do
  return (← play_from rules (← opening hands) max_cards)

/-! ## The classic game

A card is its rank, from 2 to 14; 0 is a plain card whose rank is not known. -/

def CLASSIC_RULES : Rules :=
  { demands := fun card => List.lookup card [(0, 0), (2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 0), (11, 1), (12, 2), (13, 3), (14, 4)],
    direction := 1, debt_passes := false }

def STANDARD_DECK : Cards :=
  [2,3,4,5,6,7,8,9,10,11,12,13,14,2,3,4,5,6,7,8,9,10,11,12,13,14,2,3,4,5,6,7,8,9,10,11,12,13,14,2,3,4,5,6,7,8,9,10,11,12,13,14]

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

/-! # 4. The statements -/

-- Casella 2024. Take any physical cards that fit
-- ---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA. The game never ends: after 34 cards and 4
-- tricks it enters a loop of 440 cards and 62 tricks.
def CasellaNeverEnds : Prop :=
  Loops ([[0,0,0,3,0,0,0,2,0,3,2,4,1,0,0,0,0,0,4,4,1,0,0,1,0,0], [0,0,0,0,0,0,0,0,0,0,2,0,0,0,0,3,2,0,1,0,0,0,0,0,3,4]], 0)
    (entry_cards := 34) (entry_tricks := 4) (period_cards := 440) (period_tricks := 62)

-- Nessler 2022. Take any physical cards that fit
-- ---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---. Player 2 wins after 8,344 cards and 1,164
-- tricks.
def NesslerLasts8344Cards : Prop :=
  Lasts ([[0,0,0,4,1,0,0,2,0,0,0,0,0,0,0,0,0,2,4,3,2,1,1,0,2,3], [0,0,0,0,0,4,0,0,0,0,3,1,0,3,0,0,0,0,0,0,0,0,4,0,0,0]], 0)
    (cards := 8344) (tricks := 1164) (winner := 1)

-- Long 2026, period 6, on the cycle. Take any physical cards that fit
-- K-A-----Q---Q-A---QK-A-----Q--/-J-K-J--AK-----J----J-. The game never ends: the deal itself
-- returns every 38 cards and 6 tricks.
def LoopLong2026Period6OnTheCycle : Prop :=
  Loops ([[3,0,4,0,0,0,0,0,2,0,0,0,2,0,4,0,0,0,2,3,0,4,0,0,0,0,0,2,0,0], [0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0,0,0,0,1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 38) (period_tricks := 6)

-- Long 2026, period 6. Take any physical cards that fit
-- A---QK-A-----Q---Q-A---QK-/-----J----J-K-J--AK-----J-. The game never ends: after 5 cards and 1
-- trick it enters a loop of 38 cards and 6 tricks.
def LoopLong2026Period6 : Prop :=
  Loops ([[4,0,0,0,2,3,0,4,0,0,0,0,0,2,0,0,0,2,0,4,0,0,0,2,3,0], [0,0,0,0,0,1,0,0,0,0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0]], 0)
    (entry_cards := 5) (entry_tricks := 1) (period_cards := 38) (period_tricks := 6)

-- Long 2026, period 156. Take any physical cards that fit
-- ----------J--------Q-K-KQK/--------J--KQ-AAQAAJ--J---. The game never ends: after 22 cards and 2
-- tricks it enters a loop of 1,284 cards and 156 tricks.
def LoopLong2026Period156 : Prop :=
  Loops ([[0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,2,0,3,0,3,2,3], [0,0,0,0,0,0,0,0,1,0,0,3,2,0,4,4,2,4,4,1,0,0,1,0,0,0]], 0)
    (entry_cards := 22) (entry_tricks := 2) (period_cards := 1284) (period_tricks := 156)

-- Long 2026, period 176. Take any physical cards that fit
-- --K---Q----------K-KQ-Q-KQ-A-AJ--A-A---J--------J-/J-. The game never ends: the deal itself
-- returns every 1,228 cards and 176 tricks.
def LoopLong2026Period176 : Prop :=
  Loops ([[0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,3,0,3,2,0,2,0,3,2,0,4,0,4,1,0,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 1228) (period_tricks := 176)

-- Long 2026, period 200. Take any physical cards that fit
-- ----AQ-A-KJ--A-----J-----A--J--K---Q--/--Q-K---Q-K-J-. The game never ends: the deal itself
-- returns every 1,264 cards and 200 tricks.
def LoopLong2026Period200 : Prop :=
  Loops ([[0,0,0,0,4,2,0,4,0,3,1,0,0,4,0,0,0,0,0,1,0,0,0,0,0,4,0,0,1,0,0,3,0,0,0,2,0,0], [0,0,2,0,3,0,0,0,2,0,3,0,1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 1264) (period_tricks := 200)

-- Zanotto 2017. Take any physical cards that fit --K-Q-Q-K-KJ-----KJ-/--J--Q----Q-------J-. The
-- game never ends: the deal itself returns every 546 cards and 84 tricks.
def LoopZanotto2017 : Prop :=
  Loops ([[0,0,3,0,2,0,2,0,3,0,3,1,0,0,0,0,0,3,1,0], [0,0,1,0,0,2,0,0,0,0,2,0,0,0,0,0,0,0,1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 546) (period_tricks := 84)

-- Mazzaro 2016. Take any physical cards that fit --Q------QJ----JK---/---Q---J-Q-KJ--K-K--. The
-- game never ends: after 9 cards and 1 trick it enters a loop of 188 cards and 36 tricks.
def LoopMazzaro2016 : Prop :=
  Loops ([[0,0,2,0,0,0,0,0,0,2,1,0,0,0,0,1,3,0,0,0], [0,0,0,2,0,0,0,1,0,2,0,3,1,0,0,3,0,3,0,0]], 0)
    (entry_cards := 9) (entry_tricks := 1) (period_cards := 188) (period_tricks := 36)

-- Gentilini 2012, half deck. Take any physical cards that fit ------K-J-/-J--K-Q-Q-. The game
-- never ends: after 5 cards and 1 trick it enters a loop of 74 cards and 10 tricks.
def LoopGentilini2012HalfDeck : Prop :=
  Loops ([[0,0,0,0,0,0,3,0,1,0], [0,1,0,0,3,0,2,0,2,0]], 0)
    (entry_cards := 5) (entry_tricks := 1) (period_cards := 74) (period_tricks := 10)

-- Constructed, period 156. Take any physical cards that fit
-- -KQ-AAQAAJ------------J--J/--------K-K-QQK--J--------. The game never ends: after 31 cards and 4
-- tricks it enters a loop of 1,284 cards and 156 tricks.
def LoopConstructedPeriod156 : Prop :=
  Loops ([[0,3,2,0,4,4,2,4,4,1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,1], [0,0,0,0,0,0,0,0,3,0,3,0,2,2,3,0,0,1,0,0,0,0,0,0,0,0]], 0)
    (entry_cards := 31) (entry_tricks := 4) (period_cards := 1284) (period_tricks := 156)

-- Constructed, period 194. Take any physical cards that fit
-- --K---Q----Q----K-KQ----AQ-A-A--J--A-----J-----KJ-/J-. The game never ends: the deal itself
-- returns every 1,246 cards and 194 tricks.
def LoopConstructedPeriod194 : Prop :=
  Loops ([[0,0,3,0,0,0,2,0,0,0,0,2,0,0,0,0,3,0,3,2,0,0,0,0,4,2,0,4,0,4,0,0,1,0,0,4,0,0,0,0,0,1,0,0,0,0,0,3,1,0], [1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 1246) (period_tricks := 194)

-- Constructed, period 200. Take any physical cards that fit
-- -----A--J--K---Q----------A-KQ-Q-AQ-K-KJ--A-----J-/J-. The game never ends: the deal itself
-- returns every 1,264 cards and 200 tricks.
def LoopConstructedPeriod200 : Prop :=
  Loops ([[0,0,0,0,0,4,0,0,1,0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,4,0,3,2,0,2,0,4,2,0,3,0,3,1,0,0,4,0,0,0,0,0,1,0], [1,0]], 0)
    (entry_cards := 0) (entry_tricks := 0) (period_cards := 1264) (period_tricks := 200)

-- Endless classic, 2 players. Take any physical cards that fit
-- ----------JKA-KQ-QAQAKJ--J/-----------Q-J--------A-K-. The game never ends: after 28 cards and 2
-- tricks it enters a loop of 1,284 cards and 156 tricks.
def LoopEndlessClassic2Players : Prop :=
  Loops ([[0,0,0,0,0,0,0,0,0,0,1,3,4,0,3,2,0,2,4,2,4,3,1,0,0,1], [0,0,0,0,0,0,0,0,0,0,0,2,0,1,0,0,0,0,0,0,0,0,4,0,3,0]], 0)
    (entry_cards := 28) (entry_tricks := 2) (period_cards := 1284) (period_tricks := 156)

-- Endless classic, 3 players. Take any physical cards that fit
-- J--A---K-Q-Q------/--J--J----Q--Q-J-/A----K----K-A-K-A. The game never ends: after 86 cards and
-- 10 tricks it enters a loop of 314 cards and 41 tricks.
def LoopEndlessClassic3Players : Prop :=
  Loops ([[1,0,0,4,0,0,0,3,0,2,0,2,0,0,0,0,0,0], [0,0,1,0,0,1,0,0,0,0,2,0,0,2,0,1,0], [4,0,0,0,0,3,0,0,0,0,3,0,4,0,3,0,4]], 0)
    (entry_cards := 86) (entry_tricks := 10) (period_cards := 314) (period_tricks := 41)

-- Endless classic, 4 players. Take any physical cards that fit
-- --A--J------K/K--J-J---JK--/Q----Q-------/--A--A--QKQ-A. The game never ends: after 132 cards
-- and 15 tricks it enters a loop of 306 cards and 39 tricks.
def LoopEndlessClassic4Players : Prop :=
  Loops ([[0,0,4,0,0,1,0,0,0,0,0,0,3], [3,0,0,1,0,1,0,0,0,1,3,0,0], [2,0,0,0,0,2,0,0,0,0,0,0,0], [0,0,4,0,0,4,0,0,2,3,2,0,4]], 0)
    (entry_cards := 132) (entry_tricks := 15) (period_cards := 306) (period_tricks := 39)

-- Endless classic, 5 players. Take any physical cards that fit
-- -A-K-A-J---/K---J--J-J-/--Q-K---Q-/AA--------/--Q-K----Q. The game never ends: after 134 cards
-- and 16 tricks it enters a loop of 309 cards and 42 tricks.
def LoopEndlessClassic5Players : Prop :=
  Loops ([[0,4,0,3,0,4,0,1,0,0,0], [3,0,0,0,1,0,0,1,0,1,0], [0,0,2,0,3,0,0,0,2,0], [4,4,0,0,0,0,0,0,0,0], [0,0,2,0,3,0,0,0,0,2]], 0)
    (entry_cards := 134) (entry_tricks := 16) (period_cards := 309) (period_tricks := 42)

-- Endless classic, 6 players. Take any physical cards that fit
-- ----J--Q-/-J--KJA-A/---J-----/--K----K-/--QA-Q--/Q-KA----. The game never ends: after 234 cards
-- and 34 tricks it enters a loop of 208 cards and 29 tricks.
def LoopEndlessClassic6Players : Prop :=
  Loops ([[0,0,0,0,1,0,0,2,0], [0,1,0,0,3,1,4,0,4], [0,0,0,1,0,0,0,0,0], [0,0,3,0,0,0,0,3,0], [0,0,2,4,0,2,0,0], [2,0,3,4,0,0,0,0]], 0)
    (entry_cards := 234) (entry_tricks := 34) (period_cards := 208) (period_tricks := 29)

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

/-! # 5. The proofs -/

/-! ## One step: it conserves the cards, and only their demands matter -/

deriving instance DecidableEq, Repr for State, Moment

theorem item_eq_some {items : List α} {index value} :
    item items index = some value ↔
      ∃ place, offset items index = some place ∧ items[place]? = some value := by
  simp [item, Option.bind_eq_some_iff]

@[simp] theorem item_zero (items : List α) : item items 0 = items[0]? := rfl

@[simp] theorem item_one (items : List α) : item items 1 = items[1]? := rfl

theorem with_hand_eq (hands seat hand) : with_hand hands seat hand = assign hands seat hand := by
  simp [with_hand]

/-- Replacing a hand splits the hands around it. -/
theorem replaced {hands changed : Hands} {seat old new} (was : item hands seat = some old)
    (now : with_hand hands seat new = some changed) :
    ∃ before behind, hands = before ++ old :: behind ∧ changed = before ++ new :: behind := by
  obtain ⟨place, located, held⟩ := item_eq_some.mp was
  obtain ⟨inside, rfl⟩ := List.getElem?_eq_some_iff.mp held
  simp [with_hand_eq, assign, located, inside] at now
  exact ⟨hands.take place, hands.drop (place + 1), by simp,
    by simp [← now, List.set_eq_take_append_cons_drop, inside]⟩

theorem lay_moves_a_card {rules state next} (laid : lay rules state = some next) :
    ∃ card rest, item state.hands state.turn = some (card :: rest) ∧
      with_hand state.hands state.turn rest = some next.hands ∧ next.pile = state.pile ++ [card] := by
  rcases held : item state.hands state.turn with _ | _ | ⟨card, rest⟩ <;>
    simp [lay, held, Option.bind_eq_some_iff] at laid
  grind [Option.bind_eq_some_iff]

theorem collect_moves_the_pile {state seat next} (collected : collect state seat = some next) :
    ∃ hand, item state.hands seat = some hand ∧
      with_hand state.hands seat (hand ++ state.pile) = some next.hands ∧ BetweenTricks next ∧
          next.turn = seat := by
  grind [collect, Option.bind_eq_some_iff, BetweenTricks]

theorem step_eq (rules state) :
    step rules state = if must_collect state then collect state state.claimant else lay rules state := by
  simp [step]

theorem step_conserves {rules state next} (stepped : step rules state = some next) :
    (all_cards next).Perm (all_cards state) := by
  refine List.perm_iff_count.mpr fun card => ?_
  rw [step_eq] at stepped
  split at stepped
  · obtain ⟨hand, was, now, ⟨empty, -⟩, -⟩ := collect_moves_the_pile stepped
    grind [all_cards, replaced was now]
  · obtain ⟨top, rest, was, now, pile⟩ := lay_moves_a_card stepped
    grind [all_cards, replaced was now]

theorem step_begins_a_trick {rules state next} (stepped : step rules state = some next)
    (empty : state.pile = []) : next.pile ≠ [] := by
  simp [step_eq, must_collect, empty] at stepped
  grind [lay_moves_a_card stepped]

theorem step_ends_the_trick {rules state next} (stepped : step rules state = some next)
    (empty : next.pile = []) : BetweenTricks next := by
  rw [step_eq] at stepped
  split at stepped
  · obtain ⟨-, -, -, between, -⟩ := collect_moves_the_pile stepped
    exact between
  · obtain ⟨top, -, -, -, pile⟩ := lay_moves_a_card stepped
    simp [pile] at empty

/-- The same rules, for cards that are named by their demands. -/
def by_demand (rules : Rules) : Rules := { rules with demands := some }

def demand_of (rules : Rules) (card : Card) : Int := (rules.demands card).getD 0

/-- The state with each card replaced by its demand. -/
def relabel (rules : Rules) (state : State) : State :=
  { state with hands := state.hands.map (List.map (demand_of rules)), pile :=
    state.pile.map (demand_of rules) }

theorem Known.top {rules state seat card rest} (known : Known rules state)
    (held : item state.hands seat = some (card :: rest)) : ∃ demand, rules.demands card = some demand := by
  obtain ⟨place, -, held⟩ := item_eq_some.mp held
  have dealt : card ∈ state.hands.flatten := List.mem_flatten_of_mem (List.mem_of_getElem? held) (by simp)
  exact Option.isSome_iff_exists.mp (known card (List.mem_append_left _ dealt))

theorem Known.step {rules state next} (known : Known rules state) (stepped : step rules state = some next) :
    Known rules next :=
  fun card present => known card ((step_conserves stepped).mem_iff.mp present)

theorem offset_map (f : α → β) (items : List α) (index) :
    offset (items.map f) index = offset items index := by
  cases index <;> simp [offset]

theorem item_map (f : α → β) (items : List α) (index) :
    item (items.map f) index = (item items index).map f := by
  simp only [item, offset_map]
  cases offset items index <;> simp

theorem with_hand_map (f : Card → Card) (hands seat hand) :
    with_hand (hands.map (List.map f)) seat (hand.map f) =
      (with_hand hands seat hand).map (List.map (List.map f)) := by
  simp only [with_hand_eq, assign, offset_map]
  cases offset hands seat <;> simp

theorem follower_map (f : Card → Card) (rules hands player claimant) :
    follower (by_demand rules) (hands.map (List.map f)) player claimant =
      follower rules hands player claimant := by
  simp [follower, len, by_demand, item_map, Option.bind_map, Function.comp_def]

theorem is_over_relabel (rules state) : is_over (relabel rules state) = is_over state := by
  simp +instances [is_over, relabel, enumerate, List.zipIdx_map, List.any_filter, List.any_map,
    Function.comp_def]

theorem lay_relabel {rules state} (known : Known rules state) :
    lay (by_demand rules) (relabel rules state) = (lay rules state).map (relabel rules) := by
  simp only [lay, relabel, item_map]
  rcases held : item state.hands state.turn with _ | _ | ⟨card, rest⟩
  · rfl
  · rfl
  obtain ⟨demand, demanded⟩ := known.top held
  have named : demand_of rules card = demand := by simp [demand_of, demanded]
  have same : (by_demand rules).demands = some ∧ (by_demand rules).debt_passes = rules.debt_passes :=
    ⟨rfl, rfl⟩
  simp [with_hand_map, Option.bind_map, Function.comp_def, follower_map, item_map, demanded, named, same,
    apply_ite (Option.map _), relabel]

theorem step_relabel {rules state} (known : Known rules state) :
    step (by_demand rules) (relabel rules state) = (step rules state).map (relabel rules) := by
  have same : must_collect (relabel rules state) = must_collect state := by simp [must_collect, relabel]
  simp only [step_eq, same, lay_relabel known]
  split
  · simp [collect, relabel, item_map, Option.bind_map, Function.comp_def, ← List.map_append, with_hand_map]
  · rfl

theorem mapM_eq_some {f : α → Option β} {g : α → β} {items : List α} {results} {good : α → Prop}
    (each : ∀ x y, f x = some y ↔ good x ∧ g x = y) :
    items.mapM f = some results ↔ (∀ x ∈ items, good x) ∧ items.map g = results := by
  induction items generalizing results <;> simp_all [Option.bind_eq_some_iff] <;> grind

/-- The state between tricks whose cards are the pattern's own demands. -/
def state_of (pattern : Pattern) : State := { hands := pattern.1, turn := pattern.2, claimant := pattern.2 }

theorem fits_iff {rules state pattern} :
    Fits rules state pattern ↔ Known rules state ∧ relabel rules state = state_of pattern := by
  have card (x y) : rules.demands x = some y ↔ (rules.demands x).isSome = true ∧ demand_of rules x = y := by
    unfold demand_of; cases rules.demands x <;> simp
  have hands (x y) := @mapM_eq_some _ _ _ _ x y _ fun x y => @mapM_eq_some _ _ _ _ x y _ card
  obtain ⟨wanted, leader⟩ := pattern
  simp [Fits, BetweenTricks, position, demands_of, Option.bind_eq_some_iff, hands, Known, all_cards, relabel,
    state_of]
  grind

/-! ## One step does not raise -/

theorem item_isSome {items : List α} {index} :
    (item items index).isSome ↔ -(items.length : Int) ≤ index ∧ index < items.length := by
  cases index <;> simp [item, offset] <;> grind

theorem with_hand_succeeds {hands : Hands} {seat old} (was : item hands seat = some old) (new) :
    ∃ changed, with_hand hands seat new = some changed ∧ item changed seat = some new ∧
      changed.length = hands.length := by
  have still (place) : offset (hands.set place new) seat = offset hands seat := by
    cases seat <;> simp [offset]
  grind [with_hand_eq, assign, item_eq_some]

theorem follower_succeeds (rules) {hands : Hands} (seated : 0 < hands.length) (player claimant) :
    ∃ seat, follower rules hands player claimant = some seat ∧
      (seat = claimant ∨ ∃ card rest, item hands seat = some (card :: rest)) := by
  unfold follower
  generalize range 1 (len hands) = distances
  induction distances with
  | nil => simp
  | cons distance farther hypothesis =>
    have positive : 0 < len hands := by simp [len, seated]
    obtain ⟨seat, remainder, inside⟩ :
      ∃ seat, modulo (player + rules.direction * distance) (len hands) = some seat ∧
        0 ≤ seat ∧ seat < len hands :=
      ⟨_, if_neg (by omega), Int.fmod_nonneg_of_pos _ positive, Int.fmod_lt_of_pos _ positive⟩
    obtain ⟨hand, held⟩ := Option.isSome_iff_exists.mp
      ((@item_isSome _ hands seat).mpr (by unfold len at inside; omega))
    by_cases same : seat = claimant <;> cases hand <;> simp_all

/-- The claimant has a seat, and the player on turn has a pile to collect or a card to lay. -/
def Playable (state : State) : Prop :=
  (item state.hands state.claimant).isSome ∧
    (must_collect state ∨ ∃ card rest, item state.hands state.turn = some (card :: rest))

theorem step_succeeds {rules state} (known : Known rules state) (playable : Playable state) :
    ∃ next, step rules state = some next ∧ Playable next := by
  obtain ⟨seated, able⟩ := playable
  rw [step_eq]
  split
  case isTrue must =>
    obtain ⟨hand, held⟩ := Option.isSome_iff_exists.mp seated
    obtain ⟨changed, now, holds, -⟩ := with_hand_succeeds held (hand ++ state.pile)
    have : hand ++ state.pile ≠ [] := by simp_all [must_collect]
    simp [collect, held, now, Playable, holds, List.exists_cons_of_ne_nil this]
  case isFalse need_not =>
    obtain ⟨card, rest, held⟩ := able.resolve_left need_not
    obtain ⟨demand, demanded⟩ := known.top held
    obtain ⟨changed, now, holds, size⟩ := with_hand_succeeds held rest
    have still : (item changed state.claimant).isSome := by rwa [item_isSome, size, ← item_isSome]
    have players : 0 < changed.length := by have := item_isSome.mp still; omega
    obtain ⟨next, follows, able⟩ := follower_succeeds rules players state.turn state.turn
    obtain ⟨heir, inherits, able⟩ := follower_succeeds rules players state.turn state.claimant
    simp [lay, held, now, demanded, follows, inherits, holds]
    cases rest <;> repeat' split
    all_goals simp_all [Playable, must_collect]

/-! ## Whole games -/

/-- Play leads from one state to another, laying so many cards and collecting so many tricks. -/
inductive Leads (rules : Rules) : State → Nat → Nat → State → Prop
  | stays (state) : Leads rules state 0 0 state
  | lays {state next cards tricks last} : is_over state = false → step rules state = some next →
      next.pile ≠ [] → Leads rules next cards tricks last → Leads rules state (cards + 1) tricks last
  | collects {state next cards tricks last} : is_over state = false → step rules state = some next →
      next.pile = [] → Leads rules next cards tricks last → Leads rules state cards (tricks + 1) last

theorem Leads.trans {rules start middle last cards tricks more_cards more_tricks}
    (first : Leads rules start cards tricks middle)
      (second : Leads rules middle more_cards more_tricks last) :
    Leads rules start (cards + more_cards) (tricks + more_tricks) last := by
  induction first <;> grind [Leads]

theorem advance_eq (rules moment) : advance rules moment = (step rules moment.state).map fun state =>
    if state.pile = [] then ⟨state, moment.cards, moment.tricks + 1⟩
      else ⟨state, moment.cards + 1, moment.tricks⟩ := by
  unfold advance
  cases step rules moment.state <;> simp <;> split <;> simp_all

theorem Leads.of_after {rules start steps moment} (reached : after rules start steps = some moment) :
    ∃ cards tricks : Nat, moment.cards = cards ∧ moment.tricks = tricks ∧
      Leads rules start cards tricks moment.state := by
  induction steps generalizing moment with
  | zero => cases reached; exact ⟨0, 0, rfl, rfl, .stays _⟩
  | succ steps hypothesis =>
    simp [after, Option.bind_eq_some_iff, advance_eq] at reached
    obtain ⟨before, reached, going, next, stepped, rfl⟩ := reached
    obtain ⟨cards, tricks, laid, collected, leads⟩ := hypothesis reached
    split
    · exact ⟨_, _, by simpa, by simpa, leads.trans (.collects going stepped ‹_› (.stays _))⟩
    · exact ⟨_, _, by simpa, by simpa, leads.trans (.lays going stepped ‹_› (.stays _))⟩

theorem Leads.to_after {rules start state cards tricks last} (leads : Leads rules state cards tricks last)
    {steps laid collected} (reached : after rules start steps = some ⟨state, laid, collected⟩) :
    after rules start (steps + cards + tricks) = some ⟨last, laid + cards, collected + tricks⟩ := by
  induction leads generalizing steps laid collected with
  | stays => simpa
  | lays going stepped pile _ rest | collects going stepped pile _ rest =>
    have := @rest (steps + 1)
    simp [after, advance_eq, reached, going, stepped, pile] at this
    grind

theorem reaches_iff {rules start state} {cards tricks : Nat} :
    Reaches rules start ⟨state, cards, tricks⟩ ↔ Leads rules start cards tricks state := by
  constructor
  · exact fun ⟨_, reached⟩ => by grind [Leads.of_after reached]
  · exact fun leads => ⟨_, by simpa using leads.to_after (start := start) (steps := 0) rfl⟩

/-- What each step keeps true is true at every moment of the game. -/
theorem Reaches.induction {rules start moment} (reaches : Reaches rules start moment) {kept : State → Prop}
    (first : kept start) (each : ∀ state next, kept state → step rules state = some next → kept next) :
    kept moment.state := by
  obtain ⟨steps, reached⟩ := reaches
  induction steps generalizing moment <;>
    grind [after, advance_eq, Option.bind_eq_some_iff, Option.map_eq_some_iff]

theorem after_fewer {rules start steps more} (fewer : steps < more)
    (reached : (after rules start more).isSome) :
    ∃ moment, after rules start steps = some moment ∧ is_over moment.state = false := by
  induction fewer with
  | refl => cases earlier : after rules start steps <;> grind [after]
  | @step more _ hypothesis =>
    exact hypothesis (by cases earlier : after rules start more <;> simp_all [after])

/-- The way to show that a game never ends: find states that always lead on to one another. -/
theorem never_ends_of_trap {rules start cards tricks state} (trapped : State → Prop)
    (enters : Leads rules start cards tricks state) (inside : trapped state)
    (stays : ∀ state, trapped state →
      ∃ cards tricks next, 0 < tricks ∧ Leads rules state cards tricks next ∧ trapped next) :
    NeverEnds rules start := by
  have far (least) : ∃ cards tricks state, least ≤ tricks ∧ Leads rules start cards tricks state ∧
      trapped state := by
    induction least <;> grind [→ Leads.trans]
  intro steps
  obtain ⟨cards, tricks, _, _, leads, -⟩ := far (steps + 1)
  have reached := leads.to_after (start := start) (steps := 0) rfl
  exact after_fewer (by omega) (Option.isSome_of_eq_some reached)

theorem ends_iff {rules start cards tricks seat} : Ends rules start cards tricks seat ↔
    ∃ state, Leads rules start cards tricks state ∧ is_over state ∧ state.turn = seat := by
  refine ⟨?_, fun ⟨state, leads, wins⟩ => ⟨⟨state, cards, tricks⟩, ?_, by simpa using wins⟩⟩
  · rintro ⟨⟨state, _, _⟩, reached, over, ⟨⟩, ⟨⟩, wins⟩
    exact ⟨state, reaches_iff.mp ⟨_, reached⟩, over, wins⟩
  · simpa using leads.to_after (start := start) (steps := 0) rfl

/-- Play stays where it is, or else its counts show that it has moved. -/
theorem Leads.counts {rules state cards tricks last} (leads : Leads rules state cards tricks last) :
    cards = 0 ∧ tricks = 0 ∧ last = state ∨ is_over state = false ∧
      (state.pile = [] ∨ last.pile ≠ [] → 0 < cards) ∧ (last.pile = [] → 0 < tricks) := by
  induction leads <;> grind [step_begins_a_trick]

/-- There is only one way for a game to go. -/
theorem Leads.either {rules start cards tricks one cards' tricks' other}
    (to_one : Leads rules start cards tricks one) (to_other : Leads rules start cards' tricks' other) :
    ∃ laid more, Leads rules one laid more other ∧ cards' = cards + laid ∧ tricks' = tricks + more ∨
      Leads rules other laid more one ∧ cards = cards' + laid ∧ tricks = tricks' + more := by
  have whole := to_one
  induction to_one generalizing cards' tricks' with
  | stays => exact ⟨_, _, .inl ⟨to_other, by omega⟩⟩
  | lays going stepped pile tail rest | collects going stepped pile tail rest => cases to_other <;> grind

theorem Leads.compare {rules start cards tricks one cards' tricks' other}
    (to_one : Leads rules start cards tricks one) (to_other : Leads rules start cards' tricks' other) :
    let earlier (cards tricks cards' tricks' : Nat) (one other : State) :=
      is_over one = false ∧ cards ≤ cards' ∧ tricks ≤ tricks' ∧
      (one.pile = [] ∨ other.pile ≠ [] → cards < cards') ∧ (other.pile = [] → tricks < tricks')
    cards = cards' ∧ tricks = tricks' ∧ one = other ∨
      earlier cards tricks cards' tricks' one other ∨ earlier cards' tricks' cards tricks other one := by
  obtain ⟨_, _, ⟨onward, _⟩ | ⟨onward, _⟩⟩ := to_one.either to_other <;> grind [onward.counts]

theorem Leads.onward {rules start cards tricks state all_cards all_tricks last}
    (shorter : Leads rules start cards tricks state) (longer : Leads rules start all_cards all_tricks last)
    (empty : state.pile = []) (more) (total : all_tricks = tricks + more) :
    ∃ laid, Leads rules state laid more last := by
  obtain ⟨laid, _, ⟨onward, _⟩ | ⟨back, _⟩⟩ := shorter.either longer
  · exact ⟨laid, by grind⟩
  · exact ⟨0, by grind [back.counts, Leads.stays]⟩

theorem Leads.by_demand {rules start cards tricks last} (leads : Leads rules start cards tricks last)
    (known : Known rules start) :
    Leads (by_demand rules) (relabel rules start) cards tricks (relabel rules last) := by
  have empty (state) : (relabel rules state).pile = [] ↔ state.pile = [] := by simp [relabel]
  induction leads <;> grind [Leads, is_over_relabel, step_relabel, Known.step]

theorem Leads.any_cards {rules first cards tricks last}
    (leads : Leads (_root_.by_demand rules) first cards tricks last)
    {start} (known : Known rules start) (same : relabel rules start = first) :
    ∃ state, Leads rules start cards tricks state ∧ Known rules state ∧ relabel rules state = last := by
  induction leads generalizing start with
  | stays => exact ⟨start, .stays _, known, same⟩
  | lays going stepped pile _ rest | collects going stepped pile _ rest =>
    subst same
    obtain ⟨next, real, rfl⟩ := Option.map_eq_some_iff.mp (step_relabel known ▸ stepped)
    obtain ⟨state, leads, found⟩ := rest (known.step real) rfl
    simp [relabel] at pile
    exact ⟨state, by grind [Leads, is_over_relabel], found⟩

/-- Whatever cards fit a pattern, they play as the pattern itself does. -/
theorem visits_iff {rules start first cards tricks pattern} (fits : Fits rules start first) :
    Visits rules start cards tricks pattern ↔
      Leads (by_demand rules) (state_of first) cards tricks (state_of pattern) := by
  obtain ⟨known, same⟩ := fits_iff.mp fits
  simp only [Visits, reaches_iff, fits_iff]
  exact ⟨fun ⟨_, leads, _, last⟩ => same ▸ last ▸ leads.by_demand known, fun leads =>
    leads.any_cards known same⟩

theorem cards_are_conserved : CardsAreConserved :=
  fun _ start _ reaches => reaches.induction (kept := fun state => (all_cards state).Perm (all_cards start))
    .rfl fun _ _ so_far stepped => (step_conserves stepped).trans so_far

theorem over_means_one_holds_all : OverMeansOneHoldsAll := by
  intro state
  simp +instances [is_over, enumerate, List.mem_zipIdx_iff_getElem?]
  grind

theorem some_games_end : SomeGamesEnd := by
  unfold SomeGamesEnd Ends
  decide +kernel

theorem repeat_means_forever : RepeatMeansForever := by
  rintro rules start earlier later sooner ⟨pattern, ⟨_, state, enters, fits⟩, ⟨_, again, returns, fits_again⟩⟩
  rw [reaches_iff] at enters returns
  obtain ⟨cards, lap⟩ := enters.onward returns fits.1.1 (later - earlier) (by omega)
  have any_lap := (visits_iff fits).mp ⟨again, reaches_iff.mpr lap, fits_again⟩
  refine never_ends_of_trap (Fits rules · pattern) enters fits fun state fits => ?_
  obtain ⟨next, reaches, fits⟩ := (visits_iff fits).mpr any_lap
  exact ⟨_, _, next, by omega, reaches_iff.mp reaches, fits⟩

/-! ## Playing a trick quickly

Lean's kernel takes milliseconds for one `step`. So it plays two-handed tricks with `duel`, which is
proved here to find only what `step` does. No statement mentions it. -/

/-- The rest of a trick, in which `mine` is on turn, and `second` says whether that is player 2's hand.
It gives whether player 2 wins, what is left of each player's hand, and the cards laid. -/
def duel : (fuel : Nat) → (second : Bool) → (mine theirs : Cards) → (owed : Nat) →
    Option (Bool × Cards × Cards × Cards)
  | fuel + 1, second, .ofNat card :: mine, theirs, owed =>
    let rest := match card, owed with
      | demand + 1, _ => duel fuel (!second) theirs mine (demand + 1)
      | 0, 0 => duel fuel (!second) theirs mine 0
      | 0, 1 => if second then some (false, theirs, mine, []) else some (true, mine, theirs, [])
      | 0, owed + 2 => duel fuel second mine theirs (owed + 1)
    match rest with
    | some (winner, one, two, laid) => some (winner, one, two, .ofNat card :: laid)
    | none => none
  | _, _, _, _, _ => none

theorem duel_needs_a_card {fuel second mine theirs owed result}
    (played : duel fuel second mine theirs owed = some result) :
    mine ≠ [] := by
  grind [duel]

def seat_of (second : Bool) : Seat := if second then 1 else 0

/-- The state that `duel` stands for. Player 1 may hold `extra` cards, which it never reaches. -/
def duelling (second : Bool) (mine theirs extra pile : Cards) (owed : Nat) : State :=
  { hands := if second then [theirs ++ extra, mine] else [mine ++ extra, theirs], pile, owed,
    turn := seat_of second, claimant := seat_of (if pile = [] then second else !second) }

def after_collecting (second : Bool) (one two pile : Cards) : Pattern :=
  if second then ([one, two ++ pile], 1) else ([one ++ pile, two], 0)

@[simp] theorem with_first_hand (one two hand) : with_hand [one, two] 0 hand = some [hand, two] := rfl

@[simp] theorem with_second_hand (one two hand) : with_hand [one, two] 1 hand = some [one, hand] := rfl

theorem follower_of_two {rules} (either : EitherDirection rules) (one two : Cards) :
    (two ≠ [] → follower (by_demand rules) [one, two] 0 0 = some 1) ∧
    (one ≠ [] → follower (by_demand rules) [one, two] 1 1 = some 0) := by
  have distances : range 1 2 = [1] := rfl
  rcases either with direction | direction <;>
    simp +contextual [follower, by_demand, direction, CLOCKWISE, COUNTERCLOCKWISE, len, distances, modulo,
      Int.fmod_eq_emod]

theorem duelling_step (rules second card mine theirs extra pile owed) :
    step rules (duelling second (card :: mine) theirs extra pile owed) =
      lay rules (duelling second (card :: mine) theirs extra pile owed) := by
  cases second <;> simp +contextual [step_eq, must_collect, duelling, seat_of]

theorem duel_is_sound {rules}
    (either : EitherDirection rules) {fuel second mine theirs owed winner one two laid}
    (played : duel fuel second mine theirs owed = some (winner, one, two, laid))
    (extra pile) (opened : pile = [] → owed = 0) :
    Leads (by_demand rules) (duelling second mine theirs extra pile owed) laid.length 1
      (state_of (after_collecting winner (one ++ extra) two (pile ++ laid))) := by
  induction fuel generalizing second mine theirs owed laid pile with
  | zero => simp [duel] at played
  | succ fuel hypothesis =>
    rcases mine with _ | ⟨card | _, mine⟩ <;> simp only [duel, reduceCtorEq] at played
    split at played <;> cases played
    rename_i later rest
    rw [List.append_cons pile]
    have demands : (by_demand rules).demands = some := rfl
    have going (holds : pile = [] → theirs ≠ []) :
        is_over (duelling second (.ofNat card :: mine) theirs extra pile owed) = false := by
      cases second <;> simp +contextual [is_over, duelling, enumerate, seat_of, holds]
    split at rest
    case h_1 | h_2 =>
      have holds := duel_needs_a_card rest
      refine .lays (going fun _ => holds) ?_ (by simp [duelling]) (hypothesis rest _ (by simp))
      rw [duelling_step]
      cases second <;> simp [lay, duelling, seat_of, demands, follower_of_two either, holds]
    case h_3 =>
      have begun : pile ≠ [] := fun empty => nomatch opened empty
      refine .lays (next := ⟨[one ++ extra, two], pile ++ [0], seat_of winner, 0, seat_of winner⟩)
        (going (absurd · begun)) ?_ (by simp) ?_
      · rw [duelling_step]
        cases second <;> cases rest <;> simp [lay, duelling, seat_of, demands, begun]
      · obtain rfl : later = [] := by cases second <;> cases rest <;> rfl
        refine .collects (by simp [is_over]) ?_ rfl (.stays _)
        cases winner <;> simp [step_eq, must_collect, collect, seat_of, after_collecting, state_of]
    case h_4 owed =>
      have begun : pile ≠ [] := fun empty => nomatch opened empty
      have holds := duel_needs_a_card rest
      refine .lays (going (absurd · begun)) ?_ (by simp [duelling]) (hypothesis rest _ (by simp))
      have several : ¬ (owed + 1 + 1 : Int) = 0 ∧ 1 < (owed + 1 + 1 : Int) := by omega
      rw [duelling_step]
      cases second <;> simp [lay, duelling, seat_of, demands, begun, holds, several]

/-- More than any trick or passage can use, in a deal of up to a million cards. -/
def FUEL : Nat := 1000001

def duel_from (second : Bool) (one two : Cards) : Option (Bool × Cards × Cards × Cards) :=
  if second then duel FUEL true two one 0 else duel FUEL false one two 0

theorem duel_from_is_sound {rules} (either : EitherDirection rules) {second one two winner one' two' laid}
    (played : duel_from second one two = some (winner, one', two', laid)) (extra) :
    Leads (by_demand rules) (state_of ([one ++ extra, two], seat_of second)) laid.length 1
      (state_of (after_collecting winner (one' ++ extra) two' laid)) := by
  cases second <;> exact duel_is_sound either played extra [] fun _ => rfl

/-- The rest of a trick among any number of players, by `step` itself. -/
def finish_trick (rules : Rules) : (fuel : Nat) → State → Option (Nat × Pattern)
  | 0, _ => none
  | fuel + 1, state => do
    if is_over state then none
    let next ← step rules state
    if next.pile = [] then return (0, next.hands, next.turn)
    let (cards, pattern) ← finish_trick rules fuel next
    return (cards + 1, pattern)

theorem BetweenTricks.eq {state} (between : BetweenTricks state) :
    state_of (state.hands, state.turn) = state := by
  cases state; simp_all [BetweenTricks, state_of]

theorem finish_trick_is_sound {rules fuel state cards pattern}
    (played : finish_trick rules fuel state = some (cards, pattern)) :
    Leads rules state cards 1 (state_of pattern) := by
  induction fuel generalizing state cards <;>
    grind [finish_trick, Option.bind_eq_some_iff, Leads, → step_ends_the_trick, BetweenTricks.eq]

/-- The cards that the next trick lays, and the pattern after it. `duel` gives up if a player runs out. -/
def trick (rules : Rules) (pattern : Pattern) : Option (Nat × Pattern) :=
  match quickly pattern with
  | some played => played
  | none => finish_trick (by_demand rules) FUEL (state_of pattern)
where
  collected := Option.map fun (winner, one, two, laid) => (laid.length, after_collecting winner one two laid)
  quickly : Pattern → Option (Nat × Pattern)
  | ([one, two], 0) => collected (duel_from false one two)
  | ([one, two], 1) => collected (duel_from true one two)
  | _ => none

theorem trick_is_sound {rules} (either : EitherDirection rules) {pattern cards next}
    (played : trick rules pattern = some (cards, next)) :
    Leads (by_demand rules) (state_of pattern) cards 1 (state_of next) := by
  unfold trick trick.quickly at played
  split at played
  case h_2 => exact finish_trick_is_sound played
  case h_1 quick =>
    cases played
    split at quick <;> try contradiction
    all_goals
      obtain ⟨⟨_, _, _, _⟩, fought, same⟩ := Option.map_eq_some_iff.mp quick
      cases same
      simpa [seat_of] using duel_from_is_sound either fought []

/-! ## Checking a loop -/

/-- Play leads from one pattern to the other in so many tricks. -/
def Becomes (rules : Rules) (first : Pattern) (tricks : Nat) (last : Pattern) : Prop :=
  ∃ cards, Leads (by_demand rules) (state_of first) cards tricks (state_of last)

theorem Becomes.trans {rules first middle last tricks more} :
    Becomes rules first tricks middle → Becomes rules middle more last →
      Becomes rules first (tricks + more) last :=
  fun ⟨_, one⟩ ⟨_, other⟩ => ⟨_, one.trans other⟩

theorem Becomes.onward {rules first middle last tricks more} :
    Becomes rules first tricks middle → Becomes rules first (tricks + more) last →
      Becomes rules middle more last :=
  fun ⟨_, shorter⟩ ⟨_, longer⟩ => shorter.onward longer rfl more rfl

theorem Becomes.unique {rules first one other tricks} (to_one : Becomes rules first tricks one)
    (to_other : Becomes rules first tricks other) : one = other := by
  obtain ⟨⟨_, to_one⟩, ⟨_, to_other⟩⟩ := And.intro to_one to_other
  grind [to_one.compare to_other, state_of]

theorem Leads.passes {rules state cards tricks last} (leads : Leads rules state cards tricks last) {fewer}
    (less : fewer < tricks) :
    ∃ laid pattern, Leads rules state laid (fewer + 1) (state_of pattern) := by
  induction leads generalizing fewer with
  | stays => omega
  | lays going stepped pile _ rest =>
    obtain ⟨_, pattern, leads⟩ := rest less
    exact ⟨_, pattern, .lays going stepped pile leads⟩
  | @collects _ next _ _ _ going stepped pile _ rest =>
    cases fewer with
    | zero => exact ⟨0, (next.hands, next.turn),
      .collects going stepped pile ((step_ends_the_trick stepped pile).eq.symm ▸ .stays _)⟩
    | succ fewer =>
      obtain ⟨_, pattern, leads⟩ := @rest fewer (by omega)
      exact ⟨_, pattern, .collects going stepped pile leads⟩

/-- A game that has a cycle has a pattern after any number of tricks. -/
theorem Becomes.always {rules start first entry period} (enters : Becomes rules start entry first)
    (lap : Becomes rules first period first) (positive : 0 < period) (tricks) :
      ∃ pattern, Becomes rules start tricks pattern := by
  have laps (count) : Becomes rules start (entry + period * count) first := by
    induction count <;> grind [→ Becomes.trans]
  cases tricks with
  | zero => exact ⟨start, 0, .stays _⟩
  | succ tricks =>
    obtain ⟨_, leads⟩ := laps (tricks + 1)
    have far := Nat.le_mul_of_pos_left (tricks + 1) positive
    obtain ⟨_, pattern, leads⟩ := leads.passes (fewer := tricks) (by omega)
    exact ⟨pattern, _, leads⟩

/-- In a sequence where each term decides the rest, one lap and one look back settle every repeat. -/
theorem repeats_iff {term : Nat → α} {entry period : Nat}
    (decides : ∀ one other more, term one = term other → term (one + more) = term (other + more))
    (positive : 0 < period) (returns : term entry = term (entry + period))
    (not_sooner : ∀ less, 0 < less → less < period → term entry ≠ term (entry + less))
    (not_before : entry = 0 ∨ term (entry - 1) ≠ term (entry - 1 + period))
    (earlier gap : Nat) (apart : 0 < gap) :
      term earlier = term (earlier + gap) ↔ entry ≤ earlier ∧ period ∣ gap := by
  have laps (time) (late : entry ≤ time) (count) : term (time + period * count) = term time := by
    induction count with
    | zero => rfl
    | succ count hypothesis =>
      have := decides _ _ (time - entry + period * count) returns
      rw [← hypothesis]
      exact .trans (congrArg term (by grind)) (this.symm.trans (congrArg term (by omega)))
  refine ⟨fun same => ?_, fun ⟨late, count, whole⟩ => whole ▸ (laps _ late _).symm⟩
  have still (time) (late : earlier ≤ time) : term time = term (time + gap) :=
    .trans (congrArg term (by omega)) ((decides _ _ (time - earlier) same).trans (congrArg term (by omega)))
  have divides : period ∣ gap := by
    have late := Nat.le_mul_of_pos_left earlier positive
    have : term entry = term (entry + gap % period) := by
      rw [← laps entry (by omega) earlier, still _ (by omega),
        ← laps (entry + gap % period) (by omega) (earlier + gap / period)]
      exact congrArg term (by have := Nat.mod_add_div gap period; rw [Nat.mul_add]; omega)
    exact Nat.dvd_of_mod_eq_zero
      (Nat.eq_zero_of_not_pos fun left => not_sooner _ left (Nat.mod_lt _ positive) this)
  refine ⟨Nat.le_of_not_lt fun early => not_before.resolve_left (by omega) ?_, divides⟩
  obtain ⟨_ | count, rfl⟩ := divides
  · omega
  · rw [still _ (by omega), ← laps (entry - 1 + period) (by omega) count]
    exact congrArg term (by rw [Nat.mul_succ]; omega)

/-- A repeat is the game's loop if its pattern is not back sooner, and the trick before does not repeat. -/
theorem loops_from {rules start pattern first entry_cards entry period_cards period}
    (fits : Fits rules start pattern) (enters : Visits rules start entry_cards entry first)
    (returns : Visits rules start (entry_cards + period_cards) (entry + period) first) (positive : 0 < period)
    (not_sooner : ∀ less, 0 < less → less < period → ¬ Repeats rules start entry (entry + less))
    (not_before : entry = 0 ∨ ¬ Repeats rules start (entry - 1) (entry - 1 + period)) :
    LoopsFrom rules start entry_cards entry period_cards period := by
  have again : Repeats rules start entry (entry + period) := ⟨_, ⟨_, enters⟩, ⟨_, returns⟩⟩
  refine ⟨repeat_means_forever _ _ _ _ (by omega) again, positive, ⟨_, enters, returns⟩, ?_⟩
  rw [visits_iff fits] at enters returns
  have comes : Becomes rules pattern entry first := ⟨_, enters⟩
  obtain ⟨term, is_term⟩ := Classical.axiomOfChoice (comes.always (comes.onward ⟨_, returns⟩) positive)
  have term_eq {tricks found} := (is_term tricks).unique (other := found)
  have repeats (earlier later) : Repeats rules start earlier later ↔ term earlier = term later := by
    simp only [Repeats, visits_iff fits]
    exact ⟨fun ⟨_, one, other⟩ => (term_eq one).trans (term_eq other).symm, fun same =>
      ⟨_, is_term _, same ▸ is_term _⟩⟩
  simp only [repeats] at again not_sooner not_before ⊢
  intro earlier later sooner
  rw [← repeats_iff ?_ positive again not_sooner not_before _ _ (by omega), Nat.add_sub_cancel' (by omega)]
  exact fun one other more same => term_eq ((is_term one).trans (same ▸ (is_term other).onward (is_term _)))

/-- Play leads from one pattern to the other, and no trick on the way ends at the pattern `avoid`. -/
structure Walks (rules : Rules) (avoid : Option Pattern) (first : Pattern) (cards tricks : Nat)
    (last : Pattern) : Prop where
  leads : Leads (by_demand rules) (state_of first) cards tricks (state_of last)
  avoids : ∀ fewer < tricks, ∃ pattern, Becomes rules first (fewer + 1) pattern ∧ avoid ≠ some pattern

theorem Walks.stop {rules avoid pattern} : Walks rules avoid pattern 0 0 pattern := ⟨.stays _, by simp⟩

theorem Walks.trans {rules avoid first middle last cards tricks more_cards more_tricks}
    (one : Walks rules avoid first cards tricks middle)
    (other : Walks rules avoid middle more_cards more_tricks last) :
    Walks rules avoid first (cards + more_cards) (tricks + more_tricks) last := by
  refine ⟨one.leads.trans other.leads, fun fewer less => ?_⟩
  by_cases early : fewer < tricks
  · exact one.avoids fewer early
  obtain ⟨more, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt early)
  obtain ⟨pattern, becomes, differs⟩ := other.avoids more (by omega)
  exact ⟨pattern, Nat.add_assoc .. ▸ Becomes.trans ⟨_, one.leads⟩ becomes, differs⟩

/-- The cards that so many tricks lay, and the pattern after them. It gives up if it comes to `avoid`. -/
def walk (rules : Rules) (avoid : Option Pattern) : (tricks : Nat) → Pattern → Option (Nat × Pattern)
  | 0, pattern => some (0, pattern)
  | tricks + 1, pattern => do
    let (cards, next) ← trick rules pattern
    if avoid == some next then none else do
      let (more, last) ← walk rules avoid tricks next
      return (cards + more, last)

theorem walk_is_sound {rules} (either : EitherDirection rules) {avoid tricks cards first last}
    (walked : walk rules avoid tricks first = some (cards, last)) :
    Walks rules avoid first cards tricks last := by
  induction tricks generalizing cards first with
  | zero => cases walked; exact .stop
  | succ tricks hypothesis =>
    simp only [walk, bind, Option.bind_eq_some_iff, Option.ite_none_left_eq_some] at walked
    obtain ⟨⟨laid, next⟩, played, differs, ⟨_, _⟩, rest, same⟩ := walked
    cases same
    have leads := trick_is_sound either played
    have once : Walks rules avoid first laid 1 next :=
      ⟨leads, fun _ less => Nat.lt_one_iff.mp less ▸ ⟨next, ⟨_, leads⟩, by simpa using differs⟩⟩
    exact Nat.add_comm 1 _ ▸ once.trans (hypothesis rest)

/-- The kernel keeps all that it works out until a check is over. So a long walk is checked in legs. -/
theorem Walks.leg {rules avoid first last more_cards more_tricks} (cards tricks next)
    (checked : EitherDirection rules ∧ walk rules avoid tricks first = some (cards, next))
    (rest : Walks rules avoid next more_cards more_tricks last) :
    Walks rules avoid first (cards + more_cards) (tricks + more_tricks) last :=
  (walk_is_sound checked.1 checked.2).trans rest

instance {rules} : Decidable (EitherDirection rules) := inferInstanceAs (Decidable (_ ∨ _))

/-- The cycle begins at `first` and ends at `last`, and the game enters it from `before`. -/
theorem loops_of_walks {pattern entry_cards entry_tricks period_cards period_tricks direction debt_passes}
    (first) {before last early most way_in lap_tricks}
    (to_before : Walks ⟨some, direction, debt_passes⟩ none pattern early way_in before)
    (to_last : Walks ⟨some, direction, debt_passes⟩ (some first) first most lap_tricks last)
    (checked : EitherDirection ⟨some, direction, debt_passes⟩ ∧
      way_in = entry_tricks - 1 ∧ period_tricks = lap_tricks + 1 ∧
      early ≤ entry_cards ∧ most ≤ period_cards ∧ (entry_tricks = 0 ∨ before ≠ last) ∧
      walk ⟨some, direction, debt_passes⟩ none (min 1 entry_tricks) before =
        some (entry_cards - early, first) ∧
      trick ⟨some, direction, debt_passes⟩ last = some (period_cards - most, first)) :
    Loops pattern entry_cards entry_tricks period_cards period_tricks direction debt_passes := by
  rintro rules start rfl rfl fits
  obtain ⟨either, rfl, rfl, within_entry, within_lap, differs, to_first, to_again⟩ := checked
  have enters := (to_before.trans (walk_is_sound either to_first)).leads
  have lap := to_last.leads.trans (trick_is_sound either to_again)
  rw [Nat.add_sub_cancel' ‹_›] at enters lap
  rw [show entry_tricks - 1 + min 1 entry_tricks = entry_tricks by omega] at enters
  have comes : Becomes rules pattern entry_tricks first := ⟨_, enters⟩
  refine loops_from fits ((visits_iff fits).mpr enters) ((visits_iff fits).mpr (enters.trans lap))
    (by omega) ?_ (Decidable.or_iff_not_imp_left.mpr fun late => ?_) <;> simp only [Repeats, visits_iff fits]
  · rintro (_ | fewer) _ _ ⟨_, one, other⟩
    · omega
    · obtain ⟨_, becomes, differs⟩ := to_last.avoids fewer (by omega)
      exact differs (congrArg some ((comes.unique one).trans (Becomes.unique other (comes.trans becomes))))
  · rintro ⟨_, one, other⟩
    rw [show entry_tricks - 1 + (lap_tricks + 1) = entry_tricks + lap_tricks by omega] at other
    exact differs.resolve_left late <|
      (Becomes.unique ⟨_, to_before.leads⟩ one).trans (Becomes.unique other (comes.trans ⟨_, to_last.leads⟩))

/-- Plays the way in and one lap, and compares them with these figures. -/
def check_loop (rules : Rules) (start : Pattern)
    (entry_cards entry_tricks period_cards period_tricks : Nat) : Option Unit := do
  let (early, before) ← walk rules none (entry_tricks - 1) start
  let (entering, first) ← walk rules none (min 1 entry_tricks) before
  let (most, last) ← walk rules first (period_tricks - 1) first
  let (closing, again) ← trick rules last
  guard (EitherDirection rules ∧ 0 < period_tricks ∧ early + entering = entry_cards ∧
    most + closing = period_cards ∧ again = first ∧ (entry_tricks = 0 ∨ before ≠ last))

/-- To prove a loop of your own, of up to a few hundred tricks, write `loops_of_check (by decide +kernel)`. -/
theorem loops_of_check {pattern entry_cards entry_tricks period_cards period_tricks direction debt_passes}
    (checked : check_loop ⟨some, direction, debt_passes⟩ pattern
      entry_cards entry_tricks period_cards period_tricks = some ()) :
    Loops pattern entry_cards entry_tricks period_cards period_tricks direction debt_passes := by
  simp only [check_loop, bind, Option.bind_eq_some_iff, guard, Option.ite_some_none_eq_some, pure, failure,
    and_true, Prod.exists (α := Nat)] at checked
  obtain ⟨_, _, to_before, _, first, to_first, _, _, to_last, _, _, to_again, either, figures⟩ := checked
  exact loops_of_walks first (walk_is_sound either to_before) (walk_is_sound either to_last) (by grind)

/-! ## `play` is correct -/

/-- A loop over `moments` comes to a good end, if each pass does or else keeps `kept` and lowers `left`. -/
theorem over_moments {rules start} {variables : α} {body : Moment → α → Option (ForInStep α)}
    {rest : α → Option β} {good : β → Prop} (kept : Moment → α → Prop) (left : Moment → Nat)
    (first : kept ⟨start, 0, 0⟩ variables)
    (each : ∀ moment variables, kept moment variables → ∃ result ∈ body moment variables,
      if result matches .done _ || is_over moment.state then ∃ value ∈ rest result.value, good value
      else ∃ next ∈ advance rules moment, left next < left moment ∧ kept next result.value) :
    ∃ value ∈ forIn (moments rules start) variables body >>= rest, good value := by
  have : Nonempty α := ⟨variables⟩
  have lifted {γ} (value : γ) : (monadLift (some value) : ExceptT α Option γ) = pure value := rfl
  simp only [forIn, moments]
  generalize Moment.mk start 0 0 = moment at first ⊢
  induction measured : left moment using Nat.strongRecOn generalizing moment variables with
  | _ _ hypothesis =>
    obtain ⟨result, passes : _ = _, onward⟩ := each moment variables first
    rw [Lean.Loop.forIn_eq_of_monadTail]
    change ∃ value ∈ (StateT.run (σ := α) (m := ExceptT α Option) _ _).run >>= _ >>= _, _
    rcases result with changed | changed
    · have thrown : StateT.run (throw changed : InLoop α Unit) variables = throw changed := rfl
      simpa [passes, lifted, thrown] using onward
    cases over : is_over moment.state
    · obtain ⟨next, advances, less, kept⟩ := by simpa [over] using onward
      have := hypothesis _ (measured ▸ less) next kept rfl
      change ∃ value ∈ (StateT.run (σ := α) (m := ExceptT α Option) _ _).run >>= _ >>= _, _ at this
      simpa [passes, lifted, advances] using this
    · simpa [passes, lifted, over] using onward

theorem Visits.compare {rules start cards tricks one cards' tricks' other}
    (to_one : Visits rules start cards tricks one) (to_other : Visits rules start cards' tricks' other) :
    (cards < cards' ↔ tricks < tricks') ∧ (tricks = tricks' → cards = cards' ∧ one = other) := by
  obtain ⟨⟨_, to_one, ⟨_, -⟩, _⟩, _, to_other, ⟨_, -⟩, _⟩ := And.intro to_one to_other
  grind [(reaches_iff.mp to_one).compare (reaches_iff.mp to_other)]

theorem IsRight.unique {rules start max_cards one other} (is_one : IsRight rules start max_cards one)
    (is_other : IsRight rules start max_cards other) : one = other := by
  have repeats {entry_cards entry cards period} :
      LoopsFrom rules start entry_cards entry cards period → Repeats rules start entry (entry + period) :=
    fun ⟨_, _, ⟨_, enters, returns⟩, _⟩ => ⟨_, ⟨_, enters⟩, ⟨_, returns⟩⟩
  have endless {cards tricks seat} (never : NeverEnds rules start) : ¬Ends rules start cards tricks seat := by
    grind [Ends, never (cards + tricks)]
  cases is_one <;> cases is_other
  case finished.finished ends _ _ _ _ other_ends _ =>
    obtain ⟨⟨_, one, _⟩, _, other, _⟩ := And.intro (ends_iff.mp ends) (ends_iff.mp other_ends)
    grind [one.compare other]
  case unfinished.unfinished one _ _ _ _ _ other _ _ _ =>
    rw [← Int.natCast_add_one, reaches_iff] at one other
    grind [one.compare other]
  case loop.loop one _ _ _ _ _ other _ =>
    have ⟨_, _, ⟨_, enters, returns⟩, least⟩ := one
    have ⟨_, _, ⟨_, other_enters, other_returns⟩, other_least⟩ := other
    have ⟨_, divides⟩ := (least _ _ (by omega)).mp (repeats other)
    have ⟨_, is_divided⟩ := (other_least _ _ (by omega)).mp (repeats one)
    rw [Nat.add_sub_cancel_left] at divides is_divided
    grind [Nat.dvd_antisymm divides is_divided, enters.compare other_enters, returns.compare other_returns]
  all_goals first
    | exact absurd ‹Ends ..› (endless ‹LoopsFrom ..›.1)
    | obtain ⟨_, positive, ⟨_, _, returns⟩, _⟩ := id ‹LoopsFrom rules start _ _ _ _›
      have beyond := ‹∀ (earlier later cards : Nat) (pattern : Pattern), _›
      have := beyond _ _ _ _ (Nat.lt_add_of_pos_right positive) (repeats ‹_›) returns
      omega
    | grind

/-- `seen` holds the patterns that the game has had with fewer cards laid, each with its counts. -/
def Remembers (rules : Rules) (start : State) (limit : Nat) (seen : Pattern → Option (Int × Int)) : Prop :=
  (∀ pattern entry, seen pattern = some entry →
    ∃ cards < limit, ∃ tricks, Visits rules start cards tricks pattern ∧ entry = (↑cards, ↑tricks)) ∧
  ∀ pattern cards tricks, Visits rules start cards tricks pattern → cards < limit →
    seen pattern = some (↑cards, ↑tricks)

/-- A dictionary has one entry for each pattern, so none has come twice. -/
theorem Remembers.no_repeat {rules start limit seen} (remembers : Remembers rules start limit seen)
    {earlier later cards pattern} (sooner : earlier < later) (repeats : Repeats rules start earlier later)
    (visits : Visits rules start cards later pattern) : limit ≤ cards := by
  obtain ⟨_, ⟨_, one⟩, ⟨_, other⟩⟩ := repeats
  refine Nat.le_of_not_lt fun within => ?_
  obtain ⟨rfl, -⟩ := (other.compare visits).2 rfl
  have fewer := (one.compare other).1.mpr sooner
  have := (remembers.2 _ _ _ one (by omega)).symm.trans (remembers.2 _ _ _ other within)
  simp at this; omega

theorem Remembers.loops {rules start pattern first cards tricks entry_cards entry seen}
    (remembers : Remembers rules start cards seen) (fits : Fits rules start pattern)
    (enters : Visits rules start entry_cards entry first) (returns : Visits rules start cards tricks first)
    (sooner : entry_cards < cards) : entry < tricks ∧
    LoopsFrom rules start entry_cards entry (cards - entry_cards) (tricks - entry) := by
  have earlier := (enters.compare returns).1.mp sooner
  have first {one two} (repeats : Repeats rules start one two) (apart : one < two) : tricks ≤ two := by
    have ⟨_, _, _, visits⟩ := repeats
    grind [remembers.no_repeat apart repeats visits, visits.compare returns]
  exact ⟨earlier, loops_from fits enters (by grind) (by omega) (by grind) (by grind)⟩

theorem BetweenTricks.fits {rules state} (between : BetweenTricks state) (known : Known rules state) :
    ∃ pattern, Fits rules state pattern :=
  ⟨((relabel rules state).hands, state.turn), by grind [fits_iff, relabel, state_of, BetweenTricks]⟩

theorem play_from_is_right {rules start} (max_cards : Nat) (between : BetweenTricks start)
    (known : Known rules start) (playable : Playable start) :
    ∃ outcome ∈ play_from rules start max_cards, IsRight rules start max_cards outcome := by
  obtain ⟨_, start_fits⟩ := between.fits known
  refine over_moments
    (fun moment (_, seen, _) => ∃ cards tricks : Nat, moment.cards = cards ∧ moment.tricks = tricks ∧
      Leads rules start cards tricks moment.state ∧ Remembers rules start cards seen ∧
      (max_cards < cards → cards = max_cards + 1 ∧ moment.state.pile ≠ []))
    (fun moment => 2 * (max_cards + 1 - moment.cards).toNat + if moment.state.pile = [] then 0 else 1)
    ⟨0, 0, rfl, rfl, .stays _, by simp [Remembers], by simp⟩ ?_
  rintro ⟨state, _, _⟩ ⟨_, seen, _⟩ ⟨cards, tricks, ⟨⟩, ⟨⟩, leads : Leads _ _ _ _ state, remembers, budget⟩
  obtain ⟨known, playable, between⟩ := (reaches_iff.mpr leads).induction
    (kept := fun state => Known rules state ∧ Playable state ∧ (state.pile = [] → BetweenTricks state))
    ⟨known, playable, fun _ => between⟩ fun _ _ ⟨known, playable, _⟩ stepped =>
      ⟨known.step stepped, by grind [step_succeeds known playable], step_ends_the_trick stepped⟩
  dsimp only at known playable between budget
  by_cases spent : max_cards < cards
  · obtain ⟨rfl, pile⟩ := budget spent
    simp [show (max_cards : Int) < max_cards + 1 by omega]
    refine .unfinished (reaches_iff.mpr leads) pile (fun _ _ _ ends => ?_) fun _ _ _ _ => remembers.no_repeat
    obtain ⟨_, to_end, _⟩ := ends_iff.mp ends
    grind [leads.compare to_end, over_means_one_holds_all _]
  obtain ⟨next, stepped, -⟩ := step_succeeds known playable
  by_cases pile : state.pile = []
  · obtain ⟨pattern, fits⟩ := (between pile).fits known
    have visits : Visits rules start cards tricks pattern := ⟨_, reaches_iff.mpr leads, fits⟩
    have lays := step_begins_a_trick stepped pile
    cases entry : seen pattern
    · cases going : is_over state <;>
        simp [spent, pile, fits.2, setdefault, entry, advance_eq, stepped, lays, -exists_and_left]
      · refine ⟨by omega, cards + 1, tricks, rfl, rfl, leads.trans (.lays going stepped lays (.stays _)),
          ⟨by grind [setdefault, remembers.1], fun _ _ _ other => ?_⟩, by omega⟩
        grind [setdefault, remembers.2 _ _ _ other, visits.compare other, other.compare visits]
      · exact .finished (ends_iff.mpr ⟨_, leads, going, rfl⟩) (by omega)
    · obtain ⟨entry_cards, sooner, entry_tricks, enters, rfl⟩ := remembers.1 _ _ entry
      obtain ⟨earlier, loops⟩ := remembers.loops start_fits enters visits sooner
      simp [spent, pile, fits.2, setdefault, entry, earlier]
      have := IsRight.loop (max_cards := max_cards) loops (by omega)
      grind
  have going : is_over state = false := by simp [is_over, pile]
  by_cases lays : next.pile = [] <;> simp [spent, pile, going, advance_eq, stepped, lays, -exists_and_left]
  · have onward := leads.trans (.collects going stepped lays (.stays _))
    exact ⟨cards, tricks + 1, rfl, rfl, onward, remembers, by omega⟩
  · have onward := leads.trans (.lays going stepped lays (.stays _))
    refine ⟨by omega, cards + 1, tricks, rfl, rfl, onward, ⟨by grind [remembers.1], ?_⟩, by omega⟩
    intro _ _ _ other
    have ⟨_, to_other, ⟨_, _⟩, _⟩ := other
    rw [reaches_iff] at to_other
    grind [remembers.2 _ _ _ other, leads.compare to_other, onward.compare to_other]

theorem play_from_is_correct : PlayFromIsCorrect := by
  intro rules start max_cards between known holds
  have playable : Playable start := by grind [Playable, BetweenTricks]
  obtain ⟨outcome, plays, right⟩ := play_from_is_right max_cards between known playable
  exact ⟨outcome, plays, fun _ => ⟨(· ▸ right), right.unique⟩⟩

theorem play_deal {rules hands start} (max_cards : Nat) (opens : opening hands = some start)
    (known : Known rules start) : ∃ outcome, play rules hands max_cards = some outcome ∧
      ∀ other, outcome = other ↔ IsRight rules start max_cards other := by
  simp only [play, opens, bind, Option.bind_some]
  rcases hands with _ | ⟨_ | ⟨card, rest⟩, others⟩ <;>
    simp [opening, show len ([] : Hands) ∉ PLAYERS by decide] at opens
  apply play_from_is_correct <;> grind [BetweenTricks, item_zero]

theorem play_never_raises : PlayNeverRaises :=
  fun _ _ _ max_cards opens known => by grind [play_deal max_cards opens known]

theorem play_is_correct : PlayIsCorrect :=
  fun _ _ _ max_cards opens known => by grind [play_deal max_cards opens known]

theorem lasts_of_walks {pattern last cards tricks}
    (walks : Walks (by_demand CLASSIC_RULES) none pattern cards tricks last)
    (checked : is_over (state_of last) ∧ cards ≤ DEFAULT_MAX_CARDS.toNat) :
    Lasts pattern cards tricks last.2 := by
  intro hands start opens fits
  obtain ⟨known, same⟩ := fits_iff.mp fits
  obtain ⟨state, leads, -, found⟩ := Leads.any_cards (rules := CLASSIC_RULES) walks.leads known same
  have ends : Ends CLASSIC_RULES start cards tricks last.2 :=
    ends_iff.mpr ⟨state, leads, is_over_relabel .. ▸ found ▸ checked.1, congrArg State.turn found⟩
  exact ⟨ends, (play_is_correct _ _ _ _ opens known _).mpr (.finished ends checked.2)⟩

/-! ## Casella's construction -/

/-- Plays until the long hand has laid all of `long`, and gives the piles that it has won meanwhile. -/
def winnings : (fuel : Nat) → (second : Bool) → (long short won : Cards) → Option Cards
  | 0, _, _, _, _ => none
  | fuel + 1, second, long, short, won =>
    match duel_from second long short with
    | none => none
    | some (true, long, short, laid) => winnings fuel true long (short ++ laid) won
    | some (false, long, short, laid) =>
      if long = [] ∧ short = [1, 0] then some (won ++ laid) else winnings fuel false long short (won ++ laid)

theorem winnings_is_sound {rules} (either : EitherDirection rules) {fuel second long short won all}
    (played : winnings fuel second long short won = some all) (others) :
    ∃ tricks, 0 < tricks ∧ Becomes rules ([long ++ (others ++ won), short], seat_of second) tricks
      ([others ++ all, [1, 0]], 0) := by
  induction fuel generalizing second long short won with
  | zero => cases played
  | succ fuel hypothesis =>
    unfold winnings at played
    split at played
    · cases played
    all_goals have once : Becomes _ _ _ _ := ⟨_, duel_from_is_sound either ‹_› (others ++ won)⟩
    · obtain ⟨_, _, rest⟩ := hypothesis played
      exact ⟨_, by omega, once.trans rest⟩
    · split at played
      · exact ⟨1, by omega, by simp_all [after_collecting]⟩
      · obtain ⟨_, _, rest⟩ := hypothesis played
        exact ⟨_, by omega, once.trans (by simpa [after_collecting, seat_of] using rest)⟩

/-- The plain card that ended the hand becomes the first of the next phase. -/
def won_back (phase : Cards) : Option Cards := winnings FUEL false (phase ++ [1]) [1, 0] [0]

def next_phase (phase : Cards) : Cards := ((won_back phase).getD []).take phase.length

theorem passage_of_check {phase next} (checked : won_back phase = some (next ++ [1, 0])) :
    Passage phase next := by
  intro rules start others either fits
  obtain ⟨tricks, positive, cards, leads⟩ := winnings_is_sound either checked others
  exact ⟨cards, tricks, positive, (visits_iff fits).mpr (by simpa [against_jack, seat_of] using leads)⟩

/-- Each of these phases passes to one of them. -/
abbrev ComeRound (phases : List Cards) : Prop :=
  ∀ phase ∈ phases, next_phase phase ∈ phases ∧ won_back phase = some (next_phase phase ++ [1, 0])

/-- To prove a piece of your own, write `is_piece_of_phases [...] (by decide +kernel)`. -/
theorem is_piece_of_phases (phases : List Cards) {piece} (checked : piece ∈ phases ∧ ComeRound phases) :
    IsPiece piece := by
  have listed (count) : Nat.repeat next_phase count piece ∈ phases := by
    induction count with
    | zero => exact checked.1
    | succ _ earlier => exact (checked.2 _ earlier).1
  exact ⟨(Nat.repeat next_phase · piece), rfl, fun count => passage_of_check (checked.2 _ (listed count)).2⟩

theorem pieces_never_end : PiecesNeverEnd := by
  intro pieces some_pieces all_pieces rules start either fits
  refine never_ends_of_trap
    (fun state => ∃ pieces, pieces ≠ [] ∧ (∀ piece ∈ pieces, IsPiece piece) ∧
      Fits rules state (against_jack (with_jacks pieces)))
    (.stays _) ⟨pieces, some_pieces, all_pieces, fits⟩ ?_
  rintro state ⟨_ | ⟨piece, others⟩, some_pieces, all_pieces, fits⟩
  · contradiction
  obtain ⟨phase, rfl, passages⟩ := all_pieces piece (by simp)
  obtain ⟨cards, tricks, positive, next, reaches, fits⟩ :=
    passages 0 rules state (with_jacks others) either fits
  have still : IsPiece (phase 1) := ⟨fun count => phase (count + 1), rfl, fun _ => passages _⟩
  exact ⟨cards, tricks, next, positive, reaches_iff.mp reaches, others ++ [phase 1], by simp, by grind,
    by simpa [with_jacks] using fits⟩

def phases_of (piece : Cards) : (passages : Nat) → List Cards
  | 0 => [piece]
  | passages + 1 => piece :: phases_of (next_phase piece) passages

theorem pieces_of_check (passages : Nat) {pieces : List Cards}
    (checked : ∀ piece ∈ pieces, ComeRound (phases_of piece passages)) : ∀ piece ∈ pieces, IsPiece piece :=
  fun piece listed => is_piece_of_phases _ ⟨by cases passages <;> simp [phases_of], checked piece listed⟩

theorem family_of_pieces {allowed} (are : ∀ piece, allowed piece → IsPiece piece) : FamilyNeverEnds allowed :=
  fun pieces some_pieces chosen => pieces_never_end pieces some_pieces fun _ => are _ ∘ chosen _

theorem casella_is_made_of_pieces : CasellaIsMadeOfPieces :=
  ⟨pieces_of_check 4 (by decide +kernel), fun _ fits =>
    (visits_iff fits).mpr (walk_is_sound (.inl rfl) (avoid := none) (by decide +kernel)).leads⟩

/-- Casella's deal, in real cards. -/
theorem a_standard_game_never_ends : AStandardGameNeverEnds :=
  ⟨[10,9,8,13,7,6,5,12,4,13,12,14,11,3,2,10,9,8,14,14,11,7,6,11,5,4],
   [3,2,10,9,8,7,6,5,4,3,12,2,10,9,8,13,12,7,11,6,5,4,3,2,13,14], _, by decide +kernel, rfl, rfl, rfl,
   (@loops_of_check _ 34 4 440 62 _ _ (by decide +kernel) _ _ rfl rfl ⟨⟨rfl, rfl, rfl⟩, rfl⟩).1⟩

/-- With their jacks, the pieces `--` and `-----K` have 3 and 7 cards, and so make up any number from 12. -/
theorem endless_games_of_every_size : EndlessGamesOfEverySize := by
  intro size large
  obtain ⟨threes, sevens, rfl⟩ : ∃ threes sevens, size = 3 * threes + 7 * sevens + 3 :=
    ⟨(size - 3 - 7 * (size % 3)) / 3, size % 3, by omega⟩
  let long : Cards := (List.replicate threes ([0, 0, 11] : Cards)).flatten ++
    (List.replicate sevens ([0, 0, 0, 0, 0, 13, 11] : Cards)).flatten ++ [0]
  have are_pieces := pieces_of_check 2 (pieces := [[0, 0], [0, 0, 0, 0, 0, 3]]) (by decide +kernel)
  refine ⟨[long, [11, 0]], { hands := [long, [11, 0]] }, ?_, by simp [long]; omega, ?_⟩
  · simp [opening, len, long, show 2 ∈ PLAYERS by decide]
  refine pieces_never_end (List.replicate threes [0, 0] ++ List.replicate sevens [0, 0, 0, 0, 0, 3])
    (by simp; omega) (by grind) _ _ (.inl rfl) (fits_iff.mpr ?_)
  have demands : CLASSIC_RULES.demands 0 = some 0 ∧ CLASSIC_RULES.demands 11 = some 1 ∧
    CLASSIC_RULES.demands 13 = some 3 := by decide
  constructor
  · intro card dealt
    have : card = 0 ∨ card = 11 ∨ card = 13 := by simp [all_cards, long, and_assoc] at dealt; grind
    rcases this with rfl | rfl | rfl <;> rfl
  · simp [relabel, state_of, against_jack, with_jacks, long, demand_of, demands, List.flatMap_replicate]

/-! # 6. The theorems -/

theorem casella_never_ends : CasellaNeverEnds :=
  loops_of_walks ([[0,0,0,4,4,1,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,0,0,0,0,0,2,0,2,0,3,0,0,0,2,0,3,4,2,1,0], [0,0,0,0,0,3,4,0,1,0]], 1)
    (
      .leg 31 3 ([[0,0,0,0,0,4,4,1,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,0,0,0,0,0,2,0,2,0,3,0,0,0,2,0,3,4,2,1,0], [1,0,0,0,0,0,3,4]], 0) (by decide +kernel) <|
      .stop)
    (
      .leg 431 61 ([[0,0,4,0,0,0,0,4,4,1,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,0,0,0,0,0,2,0,2,0,3,0,0,0,2,0,3,4,2,1,0], [0,0,3,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem nessler_lasts_8344_cards : NesslerLasts8344Cards :=
  lasts_of_walks
    (
      .leg 2006 276 ([[3,4,1,0,0,0,1,0,0,0,0,0,0,0,3,0,0,1,0,0,0,0,0,4,0,1,0,0,4,0,0,0,4,0,0,3,2,0,0], [0,2,0,0,0,2,0,0,2,3,0,0,0]], 0) (by decide +kernel) <|
      .leg 2005 276 ([[2,0,4,0,0,0,3,0,0,3,2,0,0,0,0,0,0,4,0,4,2,0,0,0,3,0,0,4,0,3,0,0,0], [1,0,1,0,0,0,0,0,0,2,1,0,0,0,0,0,0,1,0]], 0) (by decide +kernel) <|
      .leg 2000 285 ([[0,0,4,2,0,0,2,0,0,4,4,0,0,0,0,0,0,2,0,0], [0,0,1,2,1,4,0,3,0,0,0,0,0,1,3,0,0,3,0,3,0,0,0,0,0,0,0,0,0,0,1,0]], 0) (by decide +kernel) <|
      .leg 2003 283 ([[0,0,0,0,2,0,0,0,2,3,0,3,0,0,0,0,3,0,0,0,0,0,0,1,3,4,1,4,0,4,0,0,0,0], [0,1,2,0,0,0,0,0,0,1,0,0,4,0,0,2,0,0]], 1) (by decide +kernel) <|
      .leg 330 44 ([[], [3,0,2,3,0,0,4,3,0,0,0,0,0,0,0,1,0,0,0,1,1,0,0,0,0,2,0,0,1,0,3,0,0,0,2,0,2,4,0,0,0,0,0,0,0,4,0,4,0,0,0,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_long_2026_period_6_on_the_cycle : LoopLong2026Period6OnTheCycle :=
  loops_of_walks ([[3,0,4,0,0,0,0,0,2,0,0,0,2,0,4,0,0,0,2,3,0,4,0,0,0,0,0,2,0,0], [0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0,0,0,0,1,0]], 0)
    (
      .stop)
    (
      .leg 34 5 ([[2,3,0,4,0,0,0,0,0,2,0,0,0,2,0,4,0,0,0,2,3,0,4,0,0,0,0], [0,0,0,0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_long_2026_period_6 : LoopLong2026Period6 :=
  loops_of_walks ([[0,0,0,2,3,0,4,0,0,0,0,0,2,0,0,0,2,0,4,0,0,0,2,3,0,4,0,0,0,0], [0,1,0,0,0,0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0]], 0)
    (
      .stop)
    (
      .leg 23 5 ([[2,0,0,0,2,0,4,0,0,0,2,3,0,4,0,0,0,0,0,2,0,0], [0,0,4,3,0,0,0,0,0,1,0,0,0,0,1,0,3,0,1,0,0,4,3,0,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_long_2026_period_156 : LoopLong2026Period156 :=
  loops_of_walks ([[0,0,0,0,0,0,0,0,2,0,3,0,3,2,3,0,1,0], [3,2,0,4,4,2,4,4,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0]], 0)
    (
      .leg 19 1 ([[1,0,0,0,0,0,0,0,0,2,0,3,0,3,2,3], [0,0,3,2,0,4,4,2,4,4,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (
      .leg 1267 155 ([[0,0,0,0,0,3,2,0,1,0], [0,0,0,2,0,3,3,0,3,2,0,4,4,2,4,4,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0]], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_long_2026_period_176 : LoopLong2026Period176 :=
  loops_of_walks ([[0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,3,0,3,2,0,2,0,3,2,0,4,0,4,1,0,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [1,0]], 0)
    (
      .stop)
    (
      .leg 1219 175 ([[0,0,0,1,0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,3,0,3,2,0,2,0,3,2,0,4,0,4,1,0,0,4,0,4,0,0,0,1,0], [0,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_long_2026_period_200 : LoopLong2026Period200 :=
  loops_of_walks ([[0,0,0,0,4,2,0,4,0,3,1,0,0,4,0,0,0,0,0,1,0,0,0,0,0,4,0,0,1,0,0,3,0,0,0,2,0,0], [0,0,2,0,3,0,0,0,2,0,3,0,1,0]], 0)
    (
      .stop)
    (
      .leg 1261 199 ([[2,0,0,0,0,4,2,0,4,0,3,1,0,0,4,0,0,0,0,0,1,0,0,0,0,0,4,0,0,1,0,0,3,0,0,0], [0,0,0,0,2,0,3,0,0,0,2,0,3,0,1,0]], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_zanotto_2017 : LoopZanotto2017 :=
  loops_of_walks ([[0,0,3,0,2,0,2,0,3,0,3,1,0,0,0,0,0,3,1,0], [0,0,1,0,0,2,0,0,0,0,2,0,0,0,0,0,0,0,1,0]], 0)
    (
      .stop)
    (
      .leg 539 83 ([[0,0,1,0,0,3,0,2,0,2,0,3,0,3,1,0], [0,0,3,0,0,0,1,0,0,2,0,0,0,0,2,0,0,0,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_mazzaro_2016 : LoopMazzaro2016 :=
  loops_of_walks ([[0,0,0,0,2,1,0,0,0,0,1,3,0,0,0], [0,0,0,1,0,2,0,3,1,0,0,3,0,3,0,0,0,0,0,0,2,0,2,0,0]], 1)
    (
      .stop)
    (
      .leg 180 35 ([[0,2,0,0,0,0,0,0,2,1,0,0,0,0,1,3,0,0,0], [0,0,0,2,0,0,0,1,0,2,0,3,1,0,0,3,0,3,0,0,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_gentilini_2012_half_deck : LoopGentilini2012HalfDeck :=
  loops_of_walks ([[0,0,0,3,0,1,0], [0,0,3,0,2,0,2,0,0,0,0,1,0]], 1)
    (
      .stop)
    (
      .leg 70 9 ([[0,0,0,0,0,3,0,1,0], [0,1,0,0,3,0,2,0,2,0,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_constructed_period_156 : LoopConstructedPeriod156 :=
  loops_of_walks ([[0,0,0,0,0,0,0,0,0,1,0,0,1,0,0,3,0,0,0,2,0,0,0,0,4,0,3,4,0,3,2,0,2,4,2,4,3,1,0], [0,0,0,0,0,0,0,0,0,0,0,1,0]], 1)
    (
      .leg 26 3 ([[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,1,0,0,3,0,0,0,2,0,0,0,0,4,0,3,4,0,3,2,0,2,4,2,4,3,1,0], [0,1,0,0,0,0,0,0,0,0]], 0) (by decide +kernel) <|
      .stop)
    (
      .leg 1272 155 ([[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,1,0,0,3,0,0,0,2,0,0,0,0,4,0,3,4,0,3,2,0,2,4,2,4,3,1,0], [0,0,0,0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_constructed_period_194 : LoopConstructedPeriod194 :=
  loops_of_walks ([[0,0,3,0,0,0,2,0,0,0,0,2,0,0,0,0,3,0,3,2,0,0,0,0,4,2,0,4,0,4,0,0,1,0,0,4,0,0,0,0,0,1,0,0,0,0,0,3,1,0], [1,0]], 0)
    (
      .stop)
    (
      .leg 1239 193 ([[0,0,1,0,0,3,0,0,0,2,0,0,0,0,2,0,0,0,0,3,0,3,2,0,0,0,0,4,2,0,4,0,4,0,0,1,0,0,4,0,0,0,0,0,1,0], [0,0,3,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_constructed_period_200 : LoopConstructedPeriod200 :=
  loops_of_walks ([[0,0,0,0,0,4,0,0,1,0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,4,0,3,2,0,2,0,4,2,0,3,0,3,1,0,0,4,0,0,0,0,0,1,0], [1,0]], 0)
    (
      .stop)
    (
      .leg 1261 199 ([[1,0,0,0,0,0,4,0,0,1,0,0,3,0,0,0,2,0,0,0,0,0,0,0,0,0,0,4,0,3,2,0,2,0,4,2,0,3,0,3,1,0,0,4,0,0,0,0], [0,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_endless_classic_2_players : LoopEndlessClassic2Players :=
  loops_of_walks ([[3,2,0,2,4,2,4,3,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0], [0,0,0,0,0,0,0,0,4,0,3,0,3,2,4,0,1,0]], 1)
    (
      .leg 22 1 ([[3,4,0,3,2,0,2,4,2,4,3,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0], [2,0,1,0,0,0,0,0,0,0,0,4,0,3,0]], 0) (by decide +kernel) <|
      .stop)
    (
      .leg 1267 155 ([[0,0,0,4,0,3,4,0,3,2,0,2,4,2,4,3,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0], [0,0,0,0,0,3,2,0,1,0]], 1) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_endless_classic_3_players : LoopEndlessClassic3Players :=
  loops_of_walks ([[1,0], [0,0,2,0,0,0,0,2,0,2,0,3,0,2,0,1,0,0,4,0,4,0,3,0,4,0,4,0,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3,1,0], []], 1)
    (
      .leg 67 9 ([[0,0,0,0,0,0,3,0,1,0], [0,0,0,0,0,0,0,1,0,0,2,0,0,0,0,2,0,2,0,3,0,2,0,1,0,0,4,0,4,0,3,0,4,0,4,0,3,1,0], [0,0,0]], 1) (by decide +kernel) <|
      .stop)
    (
      .leg 202 27 ([[0,0,0,0,1,0], [0,0,0,1,0,0,2,0,0,0,0,2,0,2,0,2,0,3,0,1,0,0,4,0,4,0,3,0,4,0,3,0,4,1,0,0,0,0,0,0,0,0,3,0,0,0], []], 1) (by decide +kernel) <|
      .leg 93 13 ([[0,0,0,0,0,0,0,0,3,0,1,0], [0,0,0,0,0,0,0,0,1,0,0,2,0,0,0,0,2,0,2,0,3,0,2,0,1,0,0,4,0,4,0,3,0,4,0,4,0,3,1,0], []], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_endless_classic_4_players : LoopEndlessClassic4Players :=
  loops_of_walks ([[0,0,0,0,0,0,0,0,3,0,3,0,3,2,0,4,0,1,0], [3,2,0,2,0,4,2,0,4,0,4,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [], []], 0)
    (
      .leg 114 14 ([[0,0,0,0,3,2,0,1,0], [0,0,3,0,3,0,4,0,3,2,0,2,0,4,2,0,4,0,4,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [], [0,0]], 0) (by decide +kernel) <|
      .stop)
    (
      .leg 204 26 ([[0,0,0,0,0,0,0,0,3,0,3,0,2,2,0,4,0,1,0], [3,2,0,3,0,4,2,0,4,0,4,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [], []], 0) (by decide +kernel) <|
      .leg 84 12 ([[0,0,0,0,0,3,2,0,1,0], [0,0,0,3,0,3,0,4,0,3,2,0,2,0,4,2,0,4,0,4,0,0,1,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,0], [], []], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_endless_classic_5_players : LoopEndlessClassic5Players :=
  loops_of_walks ([[0,0,0,0,0,1,0], [0,0,0,1,0,0,2,0,0,0,0,4,0,2,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,3,4,0,3,2,2,0,1,0], [], [], []], 0)
    (
      .leg 128 15 ([[0,1,0], [0,0,0,0,0,0,1,0,0,2,0,0,0,0,4,0,2,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,3,4,0,3,2,2,0,1,0], [], [], [0]], 1) (by decide +kernel) <|
      .stop)
    (
      .leg 200 27 ([[0,0,1,0], [0,0,0,0,0,0,1,0,0,2,0,0,0,0,4,0,2,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,3,2,0,3,4,2,0,1,0], [], [], []], 0) (by decide +kernel) <|
      .leg 103 14 ([[0,0,1,0], [0,0,0,0,0,0,1,0,0,2,0,0,0,0,4,0,2,0,4,0,4,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,3,4,0,3,2,2,0,1,0], [], [], []], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

theorem loop_endless_classic_6_players : LoopEndlessClassic6Players :=
  loops_of_walks ([[0,0,0,0,0,0,0,0,4,0,1,0], [3,4,4,0,0,0,1,0,0,2,0,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,4,0,2,0,3,0,2,0,2,1,0], [], [], [], []], 0)
    (
      .leg 206 31 ([[1,0,0,2,0,2,0,0], [0,0,3,0,3,1,0,0,0,4,0,3,4,4,0,0,0,1,0,0,2,0,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0], [], [], [0,4,0,2,0,0], []], 1) (by decide +kernel) <|
      .leg 17 2 ([[0,0,0,0,1,0], [0,0,0,4,0,3,4,4,0,0,0,1,0,0,2,0,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,4,0,2,0,3,0,2,0,2,1,0], [], [], [0], []], 1) (by decide +kernel) <|
      .stop)
    (
      .leg 197 28 ([[0,0,0,0,0,1,0], [0,0,0,4,0,3,4,4,0,0,0,1,0,0,2,0,0,0,0,1,0,0,0,0,0,0,0,0,3,0,0,0,0,3,4,0,2,0,3,0,2,0,2,1,0], [], [], [], []], 0) (by decide +kernel) <|
      .stop)
    (by decide +kernel)

example : AStandardGameNeverEnds := a_standard_game_never_ends
example : CasellaIsMadeOfPieces := casella_is_made_of_pieces
example : CardsAreConserved := cards_are_conserved
example : PlayNeverRaises := play_never_raises
example : PlayIsCorrect := play_is_correct
example : PlayFromIsCorrect := play_from_is_correct
example : OverMeansOneHoldsAll := over_means_one_holds_all
example : SomeGamesEnd := some_games_end
example : RepeatMeansForever := repeat_means_forever
example : PiecesNeverEnd := pieces_never_end
example : EndlessGamesOfEverySize := endless_games_of_every_size

#print axioms casella_never_ends
#print axioms nessler_lasts_8344_cards
#print axioms loop_long_2026_period_6_on_the_cycle
#print axioms loop_long_2026_period_6
#print axioms loop_long_2026_period_156
#print axioms loop_long_2026_period_176
#print axioms loop_long_2026_period_200
#print axioms loop_zanotto_2017
#print axioms loop_mazzaro_2016
#print axioms loop_gentilini_2012_half_deck
#print axioms loop_constructed_period_156
#print axioms loop_constructed_period_194
#print axioms loop_constructed_period_200
#print axioms loop_endless_classic_2_players
#print axioms loop_endless_classic_3_players
#print axioms loop_endless_classic_4_players
#print axioms loop_endless_classic_5_players
#print axioms loop_endless_classic_6_players
#print axioms a_standard_game_never_ends
#print axioms casella_is_made_of_pieces
#print axioms cards_are_conserved
#print axioms play_never_raises
#print axioms play_is_correct
#print axioms play_from_is_correct
#print axioms over_means_one_holds_all
#print axioms some_games_end
#print axioms repeat_means_forever
#print axioms pieces_never_end
#print axioms endless_games_of_every_size
