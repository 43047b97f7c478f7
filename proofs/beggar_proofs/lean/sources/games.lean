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
