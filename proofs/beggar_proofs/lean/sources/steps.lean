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
