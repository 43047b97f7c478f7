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
