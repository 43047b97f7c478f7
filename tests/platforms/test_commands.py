"""Every command, once. `.ci/arm` and `.ci/windows` run this under emulators, so each use is a cheap one."""

import json
import sys

import pytest

from beggar.cli import MODULES

pytestmark = pytest.mark.thorough

CASELLA = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
LOG = '{"version": 1, "rules": "slap", "deal": "5K/5", "actions": ["1 lay", "2 lay", "2 slap"]}'
BATCH = sys.executable, "-m", "beggar", "batch", "-"

# For each command: its arguments, its input, and something that it must print.
USES = {
    "play": (["Casella 2024", "--html", "game.html"], None, "440 cards and 62 tricks"),
    "batch": (["-"], f"{CASELLA}\n", '"period_cards": 440'),
    "convert": (["-", "--to", "zeros"], "J--/-J-\n", "J00/0J0"),
    "records": ([], None, "8,344"),
    "rules": (["classic", "--toml"], None, "demands"),
    "referee": (["-"], LOG, "Every action is legal"),
    "check": (["--only", "rule/*", "--timeout", 3600, "--", *BATCH], None, "PASSED"),
    "vectors": (["--deal", "J--/-J-"], None, "loop"),
    "search": (["--range", "0:1000"], None, "1,000 deals in order"),
    "hunt": (["--range", "19532766:19532767"], None, "4,504 cards"),
    "ancestors": (["Casella 2024"], None, CASELLA),
    "construct": (["--deck", "----JJ", "--any-split", "--rounds", 1], None, "6 cards"),
    "prove": (["winner-holds-all", "--jobs", 1], None, "winner-holds-all: proved"),
}

# A checkpoint holds every figure and game of a run as whole numbers and text, with their hash.
HASHES_ON_X86_64 = {
    "search --random 300000 --seed 1": "d83259d645be4249",
    "search --random 20000 --players 4": "480ac8424394b407",
    "search --random 2000 --rules jokers": "26faa45e3aab1648",
    "search --random 200 --top 1 --deck " + ("-" * 36 + "JQKA" * 4) * 2: "fdcb61251b9e12e4",
    "search --all --deck ----------JJ": "527fdd1cd1e109df",
    "search --random 20 --rules ratscrew --false-slap 0.02": "84c63ea74bb09f28",
    "hunt --range 0:300000 --seed 1": "06f01821146c7680",
}


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", MODULES)
def test_a_command_works(run, command):
    arguments, stdin, expected = USES[command]
    result = run(command, *arguments, stdin=stdin)
    assert result.exit_code == 0, result.output
    assert expected in result.stdout


@pytest.mark.parametrize("words", HASHES_ON_X86_64)
def test_a_long_run_finds_what_it_does_on_x86_64(run, tmp_path, words):
    result = run(*words.split(), "--checkpoint", "run.json")
    assert result.exit_code == 0, result.output
    saved = json.loads((tmp_path / "run.json").read_bytes())
    assert saved["sha256"][:16] == HASHES_ON_X86_64[words], result.stdout
