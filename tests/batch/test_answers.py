import csv
import io
import json
import random
import shutil
import subprocess
import sys
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest

import beggar
from beggar import engine, oracle
from beggar.batch import objects
from beggar.batch.source import MAX_LINE
from beggar.notation import WRITERS
from beggar.records import all_records

LIBREOFFICE = shutil.which("soffice")
BATCH = [sys.executable, "-m", "beggar", "batch", "-"]
NAMES = ["=1+2", "-A1", "+B2", "@C3", 'Zoë, "Z"', "-5"]
SHEET = "name,deal\n" + "".join(f'"{name.replace(chr(34), 2 * chr(34))}",--J-/J-\n' for name in NAMES)


def mixed_deals():
    generator = random.Random(1)
    hands = ("".join(generator.choices("-----JQKA", k=generator.randint(1, 30))) for _ in range(10**6))
    dealt = ["/".join(next(hands) for _ in range(generator.choice([2, 2, 3, 6]))) for _ in range(150)]
    return [
        *dealt,
        *(record.deal for record in all_records() if record.rules == "classic"),
        "-" * 1700 + "/J",
    ]


@pytest.fixture(params=[0, 100_000, 10**12], ids=["engine", "both", "specification"])
def shared_work(request, monkeypatch):
    monkeypatch.setattr(oracle, "SPECIFICATION_WORK", request.param)
    monkeypatch.setattr(oracle, "TYPICAL_GAME", 1)


@pytest.mark.usefixtures("shared_work")
def test_each_line_is_what_play_gives(run):
    deals = mixed_deals()
    outcomes = [beggar.play(deal, max_cards=2000) for deal in deals]
    assert {outcome.status for outcome in outcomes} == {"finished", "loop", "unfinished"}
    as_json = run("batch", "-", "--max-cards", 2000, stdin="\n".join(deals)).stdout
    assert as_json.splitlines() == [json.dumps(outcome.as_json()) for outcome in outcomes]

    as_csv = run("batch", "-", "--max-cards", 2000, "--format", "csv", stdin="\n".join(deals)).stdout
    for row, outcome in zip(csv.DictReader(io.StringIO(as_csv)), outcomes, strict=True):
        fields = outcome.as_json() | (outcome.as_json()["loop"] or {})
        assert {name: cell.lstrip("'") for name, cell in row.items()} == {
            name: "" if fields.get(name) is None else str(fields[name]) for name in row
        }


@pytest.mark.usefixtures("shared_work")
def test_rules_in_which_a_number_pays(run, tmp_path):
    rules = tmp_path / "sevens.toml"
    rules.write_text("demands = {7 = 2, J = 1, Q = 2, K = 3, A = 4}")
    answers = run("batch", "-", "--rules", rules, stdin="7--/--J\n7 2 3 / 4 5 J\n").stdout.splitlines()
    assert list(map(json.loads, answers)) == 2 * [beggar.play("7--/--J", rules).as_json()]


@pytest.mark.parametrize("format_name", ["jsonl", "csv"])
def test_output_reads_back_unchanged(run, format_name):
    output = run("batch", "-", "--format", format_name, stdin=SHEET).stdout
    assert output.count("--J-/J-") == len(NAMES)
    assert run("batch", "-", "--format", format_name, stdin=output).stdout == output


def test_a_key_with_no_column_is_reported(run):
    result = run("batch", "-", "--format", "csv", stdin='{"deal": "J/-", "a": 1}\n{"deal": "J/-", "b": 2}\n')
    assert result.stdout.splitlines()[1:] == ["J/-,finished,2,1,1,,,,,1", "J/-,finished,2,1,1,,,,,"]
    assert "'b' is left out" in result.stderr


@pytest.mark.thorough
@pytest.mark.skipif(not LIBREOFFICE, reason="LibreOffice is not installed")
def test_a_spreadsheet_opens_csv_as_text_and_saves_it_readably(run, tmp_path):
    output = run("batch", "-", "--format", "csv", stdin=SHEET).stdout
    (tmp_path / "ours.csv").write_text(output, encoding="utf-8")
    (tmp_path / "unguarded.csv").write_text(SHEET, encoding="utf-8")

    def convert(target, *names):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        options = ["--headless", "--infilter=CSV:44,34,76", "--convert-to", target, "--outdir", "saved"]
        subprocess.run(
            [LIBREOFFICE, profile, *options, *names], cwd=tmp_path, check=True, capture_output=True
        )

    def formulas(name):
        cells = ElementTree.parse(tmp_path / "saved" / name).iter()
        return [value for cell in cells for key, value in cell.items() if key.endswith("}formula")]

    convert("fods", "ours.csv", "unguarded.csv")
    assert formulas("unguarded.fods")
    assert not formulas("ours.fods")
    convert("csv:Text - txt - csv (StarCalc):59,34,76", "ours.csv")
    assert run("batch", tmp_path / "saved" / "ours.csv", "--format", "csv").stdout == output


@pytest.mark.parametrize(
    ("opening", "line"), [("", "J--/-J-\n"), ("", '{"deal": "J--/-J-"}\n'), ("deal\n", "J--/-J-\n")]
)
def test_piped_deals_are_answered_one_by_one_without_numba(opening, line):
    # The alarm ends a process that waits for more input, so that this test fails and does not hang.
    program = (
        "import signal, sys; signal.alarm(60); sys.modules.update(numba=None, numpy=None); "
        "from beggar.cli import main; main(['batch', '-'])"
    )
    command = [sys.executable, "-E", "-c", program]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for text in (opening + line, line, line):
            process.stdin.write(text)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["cards"] == 8
    assert process.returncode == 0


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        BATCH, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        process.stdin.write(b"J--/-J-\n")
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("start", "filler", "message"),
    [("J/-\n", "-", "line 2: the line is too long"), ('{"a": "', "-", "line 1: the JSON value is over")],
)
def test_an_endless_line_is_refused(run, monkeypatch, start, filler, message):
    monkeypatch.setattr(objects, "MAX_VALUE", 2_000_000)
    assert message in run("batch", "-", stdin=start + filler * 3_000_000).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--rules", "ratscrew"], "the players choose"),
        (["--json", "--format", "csv"], "give one"),
        (["--players", "3"], "the deal has 2 hands"),
        (["--deal-out"], "already split"),
        (["--column", "deal"], "column 'deal' is not there"),
    ],
)
def test_options_that_make_no_sense_are_refused(run, options, message):
    result = run("batch", "-", *options, stdin="J/-\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_notation_and_halve_apply_to_every_line(run):
    result = run("convert", "-", "--notation", "demands", "--halve", stdin="23/32\n0123\n")
    assert result.stdout == "QK/KQ\n-J/QK\n"


def test_convert_names_the_line_that_it_cannot_write(run):
    result = run("convert", "-", "--to", "deck", stdin="# two deals\nJ-/-J\nJ/--\n")
    assert (result.exit_code, result.stdout) == (2, "J--J\n")
    assert "line 3: only two hands of equal size" in result.stderr


def test_convert_to_json_carries_other_columns(run_json):
    converted = run_json("convert", "-", "--to", "demands", stdin="name,deal\nx,J-/-Q\n")
    assert converted == {"deal": "10-02", "name": "x"}


def test_the_stated_line_limit_is_the_real_one(run):
    longest = "#" * MAX_LINE
    assert run("convert", "-", stdin=f"J/-\n{longest}\nQ/-").stdout == "J/-\nQ/-\n"
    assert "line 2: the line is too long" in run("convert", "-", stdin=f"J/-\n{longest}x\n").stderr


def test_a_json_list_may_be_longer_than_a_line(run):
    deals = ["-" * 1000 + "/J"] * 1100
    assert run("convert", "-", stdin=json.dumps(deals)).stdout.split() == deals


@pytest.mark.parametrize("command", ["batch", "convert"])
def test_output_is_not_appended_to_the_input(tmp_path, command):
    deals = tmp_path / "deals.txt"
    deals.write_text("J/-\n")
    with deals.open("ab") as sink:
        result = subprocess.run(
            [*BATCH[:-2], command, deals], stdout=sink, stderr=subprocess.PIPE, timeout=120
        )
    assert (result.returncode, deals.read_text()) == (2, "J/-\n")
    assert b"the same file" in result.stderr


@pytest.mark.usefixtures("shared_work")
def test_leaders_and_rules_are_obeyed_and_read_back(run):
    table = "deal,leader,rules\nJ-/Q--,B,\nQ/-/J,,debt-passes\nQ/-/J,,\n/J-@2,,\n"
    for format_name in ("csv", "jsonl"):
        output = run("batch", "-", "--format", format_name, stdin=table).stdout
        assert run("batch", "-", "--format", format_name, stdin=output).stdout == output
    assert [
        (each["deal"], each["cards"], each["winner"]) for each in map(json.loads, output.splitlines())
    ] == [
        ("J-/Q--@2", 6, 1),
        ("Q/-/J", 3, 3),
        ("Q/-/J", 5, beggar.play("Q/-/J").winner),
        ("/J-@2", 0, 2),
    ]


@pytest.mark.parametrize(
    "text",
    [
        '{"deal": "J/-", "x": [1e999, NaN]}',
        '{"deal": "J/-",\n"x": [1e999, 0.5]}',
        "{'deal': 'J/-', 'x': {1e999}}",
    ],
)
@pytest.mark.parametrize("command", ["batch", "convert"])
def test_output_is_always_valid_json(run, command, text):
    assert json.loads(run(command, "-", "--json", stdin=text).stdout, parse_constant=pytest.fail)["x"]


@pytest.mark.parametrize("target", WRITERS)
@pytest.mark.parametrize("as_json", [[], ["--json"]])
def test_what_convert_writes_reads_back(run, target, as_json):
    deals = [all_records()[0].deal] + ["J-/Q-", "23/32", "TT/TT", "--/--"] * (target != "uva")
    deals += ["23/32@2", "J-/Q-@2"] * (target not in ("uva", "exercism"))
    objects = [{"deal": deal, "notation": "dashes" if "-" in deal else "ranks"} for deal in deals]
    written = run("convert", "-", "--to", target, *as_json, stdin=json.dumps(objects)).stdout
    read_back = run("convert", "-", *["--halve"] * (target == "deck"), stdin=written)
    assert read_back.stdout.split() == [
        beggar.notation.write_position(beggar.notation.read_position(each["deal"], notation=each["notation"]))
        for each in objects
    ]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "options",
    [[], ["--json"], ["--notation", "demands"], ["--notation", "exercism"], ["--notation", "letters"]],
)
def test_vectors_read_back(run, run_json, options):
    deals = [case["input"] for case in run_json("vectors", "--effort", "quick")["cases"]]
    assert (
        run("convert", "-", stdin=run("vectors", "--effort", "quick", *options).stdout).stdout.split()
        == deals
    )


def test_a_record_brings_its_rules_unless_others_are_given(run):
    record = next(
        each for each in all_records() if each.rules == "suck-the-well-dry" and each.deal.count("/") > 1
    )
    text = f"J/-\nQ/-\n{record.name}\nK/-\n"
    output = run("batch", "-", stdin=text).stdout
    answers = list(map(json.loads, output.splitlines()))
    assert [(each["status"], each.get("rules")) for each in answers] == [
        *2 * [("finished", None)],
        ("loop", record.rules),
        ("finished", None),
    ]
    assert run("batch", "-", stdin=output).stdout == output
    assert '"loop": {' not in run("batch", "-", "--rules", "classic", stdin=text).stdout
    assert "line 3: the deal has its own rules" in run("convert", "-", stdin=text).stderr


def test_alternating_rules_go_to_the_engine_in_groups(run, monkeypatch):
    monkeypatch.setattr(oracle, "SPECIFICATION_WORK", 0)
    play_stream = Mock(wraps=engine.play_stream)
    monkeypatch.setattr(engine, "play_stream", play_stream)
    answers = run("batch", "-", stdin="deal,rules\n" + "Q/-/J,classic\nQ/-/J,debt-passes\n" * 50).stdout
    assert [json.loads(answer)["cards"] for answer in answers.splitlines()] == [5, 3] * 50
    assert play_stream.call_count == 2


def test_given_rules_win_over_those_of_a_whole_file(run):
    vectors = "# beggar vectors, version 1, rules debt-passes\n# name\tinput\nx\tQ/-/J\n"
    for text in (vectors, '{"rules": "debt-passes", "cases": [{"input": "Q/-/J"}]}'):
        assert json.loads(run("batch", "-", stdin=text).stdout)["cards"] == 3
        assert json.loads(run("batch", "-", "--rules", "classic", stdin=text).stdout)["cards"] == 5


@pytest.mark.parametrize("command", ["batch", "convert"])
def test_runs_can_be_dealt_out(run_json, command):
    assert run_json(command, "-", "--deal-out", "--players", 3, stdin="JQK---\n")["deal"] == "J-/Q-/K-"


@pytest.mark.parametrize(
    ("fields", "columns", "deal"),
    [
        ({"p0": "J-", "p1": "Q", "leader": 1}, ["p0", "p1"], "J-/Q@2"),
        ({"A": "J-", "B": "Q", "leader": "B"}, ["B", "A"], "Q/J-"),
        ({"north": "J-", "south": "Q", "leader": "south"}, ["north", "south"], "J-/Q@2"),
    ],
)
def test_naming_the_columns_keeps_the_leader(run_json, fields, columns, deal):
    options = [f"--column={column}" for column in columns]
    assert run_json("convert", "-", *options, stdin=json.dumps(fields))["deal"] == deal
