import json
import re
from importlib import import_module
from inspect import getsource
from itertools import islice
from pathlib import Path

import pytest

from beggar.loops.phases import passages_of, read_pieces
from beggar.notation import read_position
from beggar.rule_sets import load_rules
from beggar_proofs.lean import claims, specification
from beggar_proofs.lean.checking import STANDARD_AXIOMS, Check, check
from beggar_proofs.lean.document import document
from beggar_spec.game import moments, play_from
from beggar_spec.rule_sets import CLASSIC
from tests.proofs.lean.installed import needs_lean, run_lean

DOCS = Path(__file__).parents[3] / "docs"
MANUAL, COMMITTED = DOCS / "infinite-game.md", DOCS / "Beggar.lean"

HEADLINES = {
    "casella_never_ends",
    "a_standard_game_never_ends",
    "loop_long_2026_period_200",
    "nessler_lasts_8344_cards",
    "casella_is_made_of_pieces",
    "play_is_correct",
    "play_from_is_correct",
    "cards_are_conserved",
    "play_never_raises",
    "over_means_one_holds_all",
    "some_games_end",
    "repeat_means_forever",
    "pieces_never_end",
    "endless_games_of_every_size",
}


@pytest.fixture
def without_lean(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def seed(monkeypatch):
    def seed(old, new):
        assert (
            sum(getsource(import_module(f"beggar_spec.{name}")).count(old) for name in specification.WANTED)
            == 1
        )
        monkeypatch.setattr(specification, "getsource", lambda module: getsource(module).replace(old, new))

    return seed


def test_the_committed_file_is_fresh():
    is_fresh = COMMITTED.read_text(encoding="utf-8") == document(claims.record_claims())
    assert is_fresh, "run `beggar prove --lean docs/Beggar.lean`"


def test_the_statement_about_casellas_pieces_has_his_deal():
    text = re.sub(r"\s", "", COMMITTED.read_text(encoding="utf-8"))
    hands = re.search(r"defCasellaNeverEnds:Prop:=Loops\((\[\[.*?]])", text)[1]
    assert f"letcasella:Hands:={hands}" in text


@needs_lean
@pytest.mark.thorough
def test_lean_accepts_the_file(run_json, tmp_path):
    report = run_json("prove", "--lean", tmp_path / "Beggar.lean")
    assert report["passed"]
    assert {theorem["name"] for theorem in report["theorems"]} > HEADLINES
    for theorem in report["theorems"]:
        assert theorem["status"] == "proved"
        assert set(theorem["axioms"]) <= set(STANDARD_AXIOMS)


@needs_lean
@pytest.mark.thorough
def test_lean_accepts_other_deals_and_pieces_and_the_theorems_of_the_manual(monkeypatch):
    monkeypatch.setattr(claims, "CARDS_IN_A_DUEL_LEG", 10)
    monkeypatch.setattr(claims, "CARDS_IN_A_LEG", 10)
    games = [
        ("J--/-J-", "classic"),
        ("J-//--J-@3", "classic"),
        ("--K-AJ--J-/J-", "classic"),
        ("J-/-JJ-/-J-", "suck-the-well-dry"),
        ("Q-J/J--/-Q-", "debt-passes"),
        ("-Q----JKK/-K-J----J/-A------J/-Q--QA---/--A--A-Q/-K------", "classic"),
    ]
    asked = []
    for number, (deal, name) in enumerate(games):
        rule_set = load_rules(name)
        start = read_position(deal, rule_set)
        asked.append(
            claims.loop_claim(f"game_{number}", rule_set, start, play_from(rule_set.rules, start.state).loop)
        )
    pieces = read_pieces(["--K-A", "--", "--J--"], CLASSIC)
    asked.append(claims.pieces_claim(CLASSIC, [passages_of(CLASSIC, piece, 1000) for piece in pieces]))
    own = re.search(r'```lean title="mine.lean"\n(.*?)```', MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    verdict = check(document(asked) + own, seconds=3000)
    assert verdict.failure is None
    assert all(verdict.proves(claim.name) for claim in asked)


ENDS_EARLY = "while not is_over(moment.state):", "while not is_over(moment.state) and moment.cards < 300:"

BUGS = [
    ("state.pile + (card,)", "state.pile + (card, card)"),
    ("state.hands[collector] + state.pile", "state.pile + state.hands[collector]"),
    ("state.pile + (card,)", "(card,) + state.pile"),
    ("state.owed > 1 and hands[player]", "state.owed > 2 and hands[player]"),
    ("if demand > 0:", "if demand > 1:"),
    ("if demand > 0:", "if demand > 0 and len(pile) != 40:"),
    ("if seat != claimant and hands[seat]:", "if seat != claimant:"),
    ("if seat != state.turn)", "if seat == state.turn)"),
    ("rules.direction * distance", "distance"),
    ("and rules.debt_passes", "and not rules.debt_passes"),
    ("moment.cards + 1", "moment.cards + 2"),
    ("for hand in state.hands), state.turn", "for hand in state.hands), 0"),
    ("not all(hands)", "not any(hands)"),
    ("if cards > max_cards:", "if cards >= max_cards:"),
    ("if entry_tricks < tricks:", "if entry_tricks + 2 < tricks:"),
    ("cards - entry_cards", "cards"),
    ("winner=state.turn + 1", "winner=state.turn"),
    ("opening(hands), max_cards)", "opening(hands), max_cards + 1)"),
]


@pytest.mark.parametrize("bug", [ENDS_EARLY, *BUGS])
def test_each_seeded_bug_reaches_lean(seed, bug):
    sound = specification.translated_specification()
    seed(*bug)
    assert specification.translated_specification() != sound


@needs_lean
@pytest.mark.slow
@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_in_the_specification_makes_lean_fail(seed, bug):
    seed(*bug)
    text = document(claims.record_claims()[:1])
    lean = run_lean(text, "-DmaxErrors=1")
    assert lean.returncode == 1
    assert is_among_the_proofs(lean.stdout, text)


def is_among_the_proofs(errors, text):
    first_error = int(re.search(r":(\d+):\d+: error", errors)[1])
    return "# 5. The proofs" in "\n".join(text.splitlines()[:first_error])


@needs_lean
@pytest.mark.thorough
def test_lean_refuses_moments_that_end_early_even_for_a_deal_too_short_to_show_it(run, seed, tmp_path):
    seed(*ENDS_EARLY)
    file = tmp_path / "Own.lean"
    result = run("prove", "--lean", file, "--deal", "J--/-J-")
    assert result.exit_code == 1
    assert "play_is_correct: unknown" in result.stdout
    assert is_among_the_proofs(result.stdout, file.read_text(encoding="utf-8"))


def test_moments_that_end_a_record_early_are_a_failure(run, monkeypatch, tmp_path):
    monkeypatch.setattr(claims, "moments", lambda *game: islice(moments(*game), 300))
    result = run("prove", "--lean", tmp_path / "Beggar.lean")
    assert result.exit_code == 1
    assert "before trick 66" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("return tuple(changed)", "return changed", "`changed`: this list is not the Hands"),
        ("state.hands[player][1:])", "list(state.hands[player][1:]))", "this list is not the Cards"),
        ("opening(hands), max_cards)", "opening(list(hands)), max_cards)", "this list is not the Hands"),
        ("state.owed > 1 and hands[player]", "state.owed // 2 and hands[player]", "`state.owed // 2`"),
    ],
)
def test_source_that_cannot_be_translated_is_a_failure(run, seed, tmp_path, old, new, said):
    seed(old, new)
    result = run("prove", "--lean", tmp_path / "Own.lean", "--deal", "J--/-J-")
    assert result.exit_code == 1
    assert re.search(rf"beggar_spec.\w+ cannot be translated: line \d+, .*{said}", result.stdout)


def test_without_lean_the_file_is_written_and_nothing_is_called_proved(run, without_lean, tmp_path):
    file = tmp_path / "Beggar.lean"
    result = run("prove", "--lean", file)
    assert result.exit_code == 1
    assert "Lean is not installed" in result.stdout
    assert "proved" not in result.stdout.replace(str(file), "")
    text = file.read_text(encoding="utf-8")
    assert not re.search(r"sorry|admit|native|^import|^axiom", text, re.MULTILINE)
    assert text.index("def CasellaNeverEnds") < text.index("def PiecesNeverEnd") < text.index("\ntheorem ")
    report = json.loads(run("prove", "--lean", file, "--json").stdout)
    assert (report["passed"], {each["status"] for each in report["theorems"]}) == (False, {"unchecked"})


@pytest.mark.parametrize(
    ("arguments", "stated"),
    [
        (["--deal", "J-/--J-@2"], "Loops ([[1,0], [0,0,1,0]], 1)"),
        (["--deal", "J-/-JJ-/-J-", "--rules", "suck-the-well-dry"], "(direction := COUNTERCLOCKWISE)"),
        (["--piece=--K-A", "--piece=--"], "FamilyNeverEnds (· ∈ [[0,0,3,0,4], [0,0]])"),
    ],
)
def test_the_file_states_what_was_asked(run, without_lean, tmp_path, arguments, stated):
    run("prove", "--lean", tmp_path / "Own.lean", *arguments)
    assert stated in (tmp_path / "Own.lean").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("saved", "is_replaced"),
    [
        (lambda written: written, True),
        (lambda written: written.replace(b"\n", b"\r\n"), True),
        (lambda written: b"", True),
        (lambda written: written + b"example : True := trivial\n", False),
        (lambda written: b"-- Mine.\n" + written, False),
        (lambda written: written.replace(b"\n", b" Mine.\n", 1), False),
        (lambda written: written.replace(b"26", b"27", 1), False),
        (lambda written: b"\xff\xfe\0", False),
    ],
)
def test_only_an_untouched_file_is_replaced(run, without_lean, tmp_path, saved, is_replaced):
    file, before = tmp_path / "Own.lean", saved(COMMITTED.read_text(encoding="utf-8").encode())
    file.write_bytes(before)
    result = run("prove", "--lean", file, "--deal", "J--/-J-")
    assert (file.read_bytes() != before, result.exit_code) == (is_replaced, 1 if is_replaced else 2)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--deal", "J/--"], "REFUTED: J/--: Player 1 wins"),
        (["--deal", "Casella 2024", "--max-cards", 10], "UNKNOWN"),
        (["--piece=-K"], "UNKNOWN: -K is no piece. It fails at passage 1"),
    ],
)
def test_what_is_not_so_is_not_written(run, tmp_path, arguments, said):
    file = tmp_path / "Own.lean"
    result = run("prove", "--lean", file, *arguments)
    assert (result.exit_code, file.exists()) == (1, False)
    assert said in result.stdout


@pytest.mark.parametrize(
    "verdict",
    [
        Check("4", {"deal_never_ends": []}, "error: unsolved goals"),
        Check("4", {"deal_never_ends": ["propext", "sorryAx"]}, None),
        Check("4", {}, None),
    ],
)
def test_an_error_or_another_axiom_is_a_failure(run, monkeypatch, tmp_path, verdict):
    monkeypatch.setattr("beggar_proofs.lean.exporting.check", lambda *_: verdict)
    result = run("prove", "--lean", tmp_path / "Own.lean", "--deal", "J--/-J-")
    assert result.exit_code == 1
    assert "deal_never_ends: unknown" in result.stdout


@needs_lean
def test_the_axioms_are_read_from_lean():
    theorems = "theorem sound : True := trivial\ntheorem unsound : False := sorry\n"
    verdict = check(theorems + "#print axioms sound\n#print axioms unsound", seconds=600)
    assert (verdict.proves("sound"), verdict.proves("unsound")) == (True, False)
