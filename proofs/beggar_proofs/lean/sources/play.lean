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
