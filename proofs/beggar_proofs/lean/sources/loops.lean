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
