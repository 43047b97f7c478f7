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
