import subprocess
import sys

import pytest

import beggar
from beggar import oracle
from beggar.cli import MODULES
from beggar.deviations import DEVIATIONS
from beggar.records import all_records

CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"


def test_casella_works_as_typed(run):
    assert (
        "after 34 cards and 4 tricks it enters a loop of 440 cards and 62 tricks"
        in run("play", CASELLA).stdout
    )


def test_the_json_of_an_outcome(run_json):
    loop = {"entry_cards": 2, "entry_tricks": 1, "period_cards": 6, "period_tricks": 2}
    outcome = {"deal": "J--/-J-", "status": "loop", "cards": 8, "tricks": 3, "winner": None, "loop": loop}
    assert run_json("play", "J--/-J-") == outcome


@pytest.mark.parametrize(
    ("words", "deal"),
    [
        (["--/-J"], "--/-J"),
        (["-", "-"], "-/-"),
        (["---", "-J"], "---/-J"),
        (["--jq", "-k", "--max-cards", "99"], "--JQ/-K"),
        (["--max-cards=99", "--q-a/-"], "--Q-A/-"),
        (["--", "--", "J"], "--/J"),
        (["--", "-J/--"], "-J/--"),
        (["2 A 7", "3 4 Q"], "-A-/--Q"),
        (["casella", "2024"], CASELLA),
    ],
)
def test_deals_as_arguments(run_json, words, deal):
    assert run_json("play", *words)["deal"] == deal


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["J-Z/--"], "Z"),
        (["J--"], "one hand"),
        (["-/-/-/-/-/-/-"], "7"),
        (["J-/"], "hand 2"),
        (["-" * 10_000 + "/J"], "10,000"),
        ([""], "empty"),
        (["Long", "2026"], "Long 2026, "),
        (["casella"], "did you mean 'Casella 2024'"),
        (["J/-", "--players", "3"], "--players"),
        (["J/-", "--seed", "3"], "--seed"),
        (["J/-", "--deck", "JJ--"], "--deck"),
        (["--halve"], "there is none"),
        (["5/6", "--rules", "ratscrew", "--as", "reversed-pickup"], "--as is for games without choices"),
        (["A 2 5", "3 J 7", "--rules", "camicia"], "demands = {A = 1"),
        (["J/-", "--log", "log.json"], "--log"),
        (["J/-", "--physical", "--as", "loser-leads"], "--as"),
        (["J/-", "--html", "no/such/folder.html"], "no folder"),
        (["--index", "1e30"], "no deal"),
    ],
)
def test_bad_input_gets_one_line(run, words, cause):
    result = run("play", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_each_argument_is_one_hand_however_it_is_wrapped(run_json):
    wrapped = [" ".join(hand[:13]) + "\n" + " ".join(hand[13:]) for hand in CASELLA.split("/")]
    assert run_json("play", *wrapped)["deal"] == CASELLA


def test_a_deck_is_halved_openly_or_dealt_out(run, run_json):
    deck = CASELLA.replace("/", "")
    for words in ([deck], list(deck), ["-", deck]):
        result = run("play", *words)
        assert result.stdout.startswith(CASELLA)
        assert "cut in half. Add --deal-out" in result.stderr
    assert not run("play", deck, "--halve").stderr
    assert run_json("play", deck, "--deal-out")["deal"] == f"{deck[::2]}/{deck[1::2]}"


def test_an_italian_two_is_not_taken_for_plain_in_silence(run):
    assert "Twos and threes were read as plain" in run("play", "2 5/3 7", "--rules", "camicia").stderr


def test_a_misspelt_option_is_not_taken_for_a_deal(run):
    assert "--trace" in run("play", "J/-", "--trcae").stderr


def test_the_trace_tells_each_card_and_trick(run):
    assert run("play", "K/-", "--trace-cards").stdout.splitlines()[:5] == [
        "deal      K/-",
        "  card 1: player 1 lays K; player 2 owes 3 cards",
        "  card 2: player 2 lays - and runs out",
        "trick 1   K-/@1  player 1 takes K-",
        "Player 1 wins after 2 cards and 1 trick.",
    ]


def test_the_trace_of_a_loop_ends_at_the_first_repeat(run_json):
    trace = run_json("play", "J--/-J-", "--trace")["trace"]
    assert [scene["hands"] for scene in trace] == ["J--/-J-", "--J-/J-", "J-/--J-", "--J-/J-"]


def test_the_physical_period(run_json):
    assert run_json("play", CASELLA, "--physical")["physical_loop"]["period_tricks"] == 4650


def test_a_budget_that_runs_out(run_json):
    assert run_json("play", CASELLA, "--max-cards", "4e2")["status"] == "unfinished"


def test_playing_under_a_deviation(run_json):
    assert run_json("play", "-/-", "--as", "counts-failed-draw")["cards"] == 3


@pytest.mark.parametrize(
    ("rules", "players", "sizes"), [("jokers", 4, [14, 14, 13, 13]), ("slap", 2, [26, 26])]
)
def test_a_random_deal_follows_from_its_seed(run_json, rules, players, sizes):
    first, again, other = (
        run_json("play", "--seed", seed, "--rules", rules, "--players", players) for seed in (1, 1, 2)
    )
    assert first == again != other
    assert list(map(len, first["deal"].split("/"))) == sizes


def test_a_costly_game_is_finished_by_the_engine(monkeypatch):
    expected = beggar.play(CASELLA)
    monkeypatch.setattr(oracle, "SPECIFICATION_WORK", 100)
    assert beggar.play(CASELLA) == expected


def test_records_are_replayed_with_their_credit(run_json):
    for listed, record in zip(run_json("records"), all_records(), strict=True):
        assert listed.items() >= (record.reported | {"name": record.name, "credit": record.credit}).items()


@pytest.mark.parametrize("words", [["play", CASELLA], ["--help"]])
def test_no_heavy_library_is_loaded(words):
    command = [sys.executable, "-X", "importtime", "-m", "beggar", *words]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert imported & {"click", "numpy", "numba", "rich", "hypothesis", "z3"} == {"click"}


@pytest.mark.parametrize("name", MODULES)
def test_every_command_has_help(run, name):
    assert f"{name} [OPTIONS]" in run(name, "--help").stdout


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "beggar", "play", "Nessler 2022", "--trace-cards"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_shell_completion_offers_commands_and_options():
    def offers(words):
        environment = {
            "_BEGGAR_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        return subprocess.check_output([sys.executable, "-m", "beggar"], env=environment, text=True).split()

    assert offers("beggar pl") == ["plain,play"]
    assert offers("beggar play -J/- --ph") == ["plain,--physical"]
    assert offers("beggar play --rules cam") == ["plain,camicia"]


def test_a_new_random_deal_says_how_to_get_it_again(run, run_json):
    *game, advice = run("play", "--players", "3").stdout.splitlines()
    assert run("play", "--players", "3", *advice.split()[5:7]).stdout.splitlines() == game
    first = run_json("play")
    assert run_json("play", "--seed", first.pop("seed")) == first


@pytest.mark.parametrize(
    "arguments",
    [
        ["Casella 2024"],
        ["-Q-K/J--A/--K-/-J"],
        ["-Q-K/J--A/--K-/-J", "--rules", "suck-the-well-dry"],
        ["2 3 J 4 / 3 2 4 2 J 3", "--notation", "ranks"],
    ],
    ids=" ".join,
)
def test_every_position_of_a_trace_plays_on_as_the_game_did(run, run_json, arguments):
    rules = arguments[1:] if "--rules" in arguments else []
    whole = run_json("play", *arguments, "--trace")
    printed = [
        line.split()[1 if line.startswith("deal") else 2]
        for line in run("play", *arguments, "--trace").stdout.splitlines()[: len(whole["trace"])]
    ]
    assert printed == [step["position"] for step in whole["trace"]]
    for step in whole["trace"]:
        rest = run_json("play", step["position"], *rules)
        assert (rest["status"], rest["winner"]) == (whole["status"], whole["winner"])
        if whole["winner"]:
            assert (rest["cards"], rest["tricks"]) == (
                whole["cards"] - step["cards"],
                whole["tricks"] - step["tricks"],
            )
        assert beggar.play_many([step["position"]], *rules[1:])[0].as_json() == rest


def test_a_finished_position_says_so(run):
    assert "The game is already over: player 2 has won." in run("play", "/J--@2").stdout


def test_a_trace_keeps_real_cards(run):
    assert "J2" in run("play", "J 5 / 2 9", "--trace").stdout.splitlines()[1].split()[2]


def test_a_position_with_choices_is_logged_and_refereed(run_json, tmp_path):
    played = run_json("play", "5J38//5Q92@3", "--rules", "slap", "--log", tmp_path / "log.json")
    judged = run_json("referee", tmp_path / "log.json")
    assert [judged[key] for key in ("deal", "cards", "winner")] == [
        played[key] for key in ("deal", "cards", "winner")
    ]


@pytest.mark.parametrize("name", ["mine.toml", "./mine.toml", "link"])
def test_no_output_goes_onto_the_rule_file(run, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("reach = 2")
    (tmp_path / "link").hardlink_to("mine.toml")
    for option in ("--html", "--log"):
        assert "same file" in run("play", "J/-", option, name, "--rules", "mine.toml").stderr
    assert (tmp_path / "mine.toml").read_text() == "reach = 2"


def test_two_outputs_do_not_share_a_file(run, tmp_path):
    result = run("play", "5/6", "--rules", "slap", "--html", tmp_path / "new", "--log", tmp_path / "new")
    assert "same file" in result.stderr


@pytest.mark.parametrize("deviation", DEVIATIONS)
def test_any_deviation_can_be_watched(run, tmp_path, deviation):
    arguments = ["play", "2H QS 3C 4D KH 5S / JD 6C 7H AS 8D", "--as", deviation, "--max-cards", "200"]
    plain, watched = run(*arguments), run(*arguments, "--trace-cards", "--html", tmp_path / "game.html")
    assert watched.exit_code == plain.exit_code
    assert watched.stdout.splitlines()[-2:] == plain.stdout.splitlines()[-2:]
    assert plain.exit_code or deviation in (tmp_path / "game.html").read_text(encoding="utf-8")


def test_a_trace_follows_the_house_rule(run):
    assert "trick 1   -J/-  " in run("play", "J/--", "--as", "reversed-pickup", "--trace").stdout
