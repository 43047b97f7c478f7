"""Files as people save them. Each is also read in tiny blocks, which cut it at every place."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beggar.batch import source
from beggar.batch.files import read_entries
from beggar.errors import InputError
from beggar.notation import Reader, read_deal, write_deal, write_position
from beggar_spec.rule_sets import CLASSIC

DEALS = ["-K-A/J-Q", "J--/-J-", "Q-/--K"]

TEXTS = {
    "clean": "-K-A/J-Q\nJ--/-J-\nQ-/--K\n",
    "untidy": "# name, deal\n\n  -k-a/j-q  # first\n\n\nj-- | -j-\nq-\t--k",
    "labels": "1: -K-A\n2: J-Q\n\n1: J--\n\n2: -J-\n2: --K\n1: Q-\n",
    "labels above": "Player 1:\n-K-A\nPlayer 2:\nJ-Q\nA: JCC B: CJC\nQ-/--K\n",
    "demands": "0304-102\n100 | 010\n20-003\n",
    "ranks": "2,K,10,A / J,9,Q\nJ56/7J8\nQ 2 / 3 4 K\n",
    "suits": "2♥ K♣ 10♠ A♦ / J♥ 9♣ Q♠\nJH 2C 3C / 4C JS 5C\nQD 2D / 3D 4D KD\n",
    "json": json.dumps(DEALS),
    "json hands": json.dumps([deal.split("/") for deal in DEALS], indent=1),
    "json lines": "".join(f'{{"deal": "{deal}"}}\n' for deal in DEALS),
    "exercism": '[{"playerA": ["2", "K", "3", "A"], "playerB": ["J", "10", "Q"]},\n'
    '{"playerA": ["J", "2", "3"], "playerB": ["4", "J", "5"]}, {"playerA": "Q2", "playerB": "34K"}]',
    "cases": json.dumps({"cases": [{"input": {"deal": deal}} for deal in DEALS]}, indent=2),
    "python": "('-K-A', 'J-Q')\n{'deal': 'J--/-J-', 'seen': True}\n((2, 0), (0, 0, 3))\n",
    "pretty python": "[('-K-A', 'J-Q'),\n ('J--', '-J-'),\n ('Q-', '--K')]\n",
    "python list": '[\n    "-K-A/J-Q",\n    "J--/-J-",\n    "Q-/--K",\n]\n',
    "python lines": '("-K-A", "J-Q"),\n("J--", "-J-"),\n("Q-", "--K"),\n',
    "deck key": "".join(
        '{{"deck": "usual", "p1": "{}", "p2": "{}"}}\n'.format(*deal.split("/")) for deal in DEALS
    ),
    "pandas": ",0\n0,-K-A/J-Q\n1,J--/-J-\n2,Q-/--K\n",
    "fenced": "# Deals\n\nSome that I found.\n\n```text\n-K-A/J-Q\nJ--/-J-\nQ-/--K\n```\n",
    "comments": "Name,Deal,+/-\n# old,J/-\nx,-K-A/J-Q\n# checked, twice\n#2,J--/-J-\nz,Q-/--K\n",
    "numbered": "My games\n01/02/2024\n1. -K-A/J-Q\n2. J--/-J-\n3. Q-/--K\n",
    "markdown": "| A | B |\n|---|---|\n| -K-A | J-Q |\n| J-- | -J- |\n| Q- | --K |\n",
    "sizes": "deal,Hand 1,Hand 2\n-K-A/J-Q,4,3\nJ--/-J-,3,3\nQ-/--K,2,3\n",
    "numbers beside": "-K-A/J-Q,1,2\nJ--/-J-,1,1\nQ-/--K,2,1\n",
    "one column": 'Best games\nDeal\n-K-A/J-Q\n\'J--/-J-\n"Q-/--K"\n',
    "deal column": 'name,deal\nx,-K-A/J-Q\ny,100-010\nz,"Q,2/3,4,K"\n',
    "hand columns": 'Title;;\n;;\nName;Player 1;Player 2\nZoë;-K-A;J-Q\n;;\n"a;\nb";J--;-J-\nc;Q-;--K\n',
    "seats reversed": "sep=\t\nB\tA\tC\nJ-Q\t-K-A\n-J-\tJ--\t\n--K\tQ-\t\t\n",
    "numbered deals": "Deal, P1, P2\n1, -K-A, J-Q\n2, J--, -J-\n3, Q-, --K\n",
    "named players": "Player 1,Player 2,Deal\nAnn,Bo,-K-A/J-Q\nAnn,Bo,J--/-J-\nAnn,Bo,Q-/--K\n",
}

ONLY_AS_CSV = {
    "no headings": "x,-K-A,J-Q\ny,J--,-J-\nz,Q-,--K\n",
    "title only": "Best games,\n\n-K-A/J-Q,\nJ--/-J-,\nQ-/--K,\n",
    "other headings": "n;Spiel\n1;-K-A/J-Q\n2;J--/-J-\n3;Q-/--K\n",
}

SAVINGS = {
    "unix": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank ends": lambda text: f"\n \n{text}\n\n",
}


@pytest.fixture(params=[7, source.BLOCK_BYTES])
def batch(request, monkeypatch, run, tmp_path):
    monkeypatch.setattr(source, "BLOCK_BYTES", request.param)

    def on_file(content, name="deals", *options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        result = run("batch", tmp_path / name, *options)
        return [json.loads(line) for line in result.stdout.splitlines()], result

    return on_file


@pytest.mark.parametrize("kind", TEXTS | ONLY_AS_CSV)
def test_every_kind_of_file_gives_the_same_deals(batch, kind):
    name = "deals.CSV" if kind in ONLY_AS_CSV else "deals"
    for saved in SAVINGS.values():
        outcomes, result = batch(saved((TEXTS | ONLY_AS_CSV)[kind]), name)
        assert ([outcome["deal"] for outcome in outcomes], result.stderr) == (DEALS, "")


@pytest.mark.parametrize(
    ("text", "extras"),
    [
        (TEXTS["hand columns"], [{"Name": "Zoë"}, {"Name": "a;\nb"}, {"Name": "c"}]),
        ("deal,cards\nJ/-, many \nJ/-,'=1\n", [{"input_cards": "many"}, {"input_cards": "=1"}]),
        (
            "n,n,deal,\n1,2,J/-,\n1,2,J/-,3\n",
            [{"n": "1", "n 2": "2"}, {"n": "1", "n 2": "2", "column 4": "3"}],
        ),
        ('{"deal": "J/-", "id": [{}, {}]}\n{"deal": "J/-", "id": "%}"}\n', [{"id": [{}, {}]}, {"id": "%}"}]),
        ("deal,cards,input_cards\nJ/-,1,2\n", [{"input_input_cards": "1", "input_cards": "2"}]),
        ('{"deal": "J/-"}\n{"id": 2, "playerA": "J", "playerB": "2"}\n', [{}, {"id": 2}]),
    ],
)
def test_other_columns_are_carried(batch, text, extras):
    assert [dict(list(outcome.items())[6:]) for outcome in batch(text)[0]] == extras


@pytest.mark.parametrize(
    ("content", "answered", "message"),
    [
        ("J/-\n\n# note\nJ/Z\nJ/-\n", 1, "line 4: unknown card 'Z'"),
        ("J- --\nJ- --\nJ\n", 2, "line 3: the deal has only one hand"),
        ("J/-\n23/32\n", 1, "line 2: the deal has two readings"),
        ("J/-\n" + "J/" * 6 + "J\n", 1, "line 2: the deal has 7 hands"),
        ("Best games\n", 0, "line 1: unknown card"),
        ("1OO-O1O\n100-010\n", 0, "line 1: unknown card 'O'"),
        ("Deal\n#NAME?\nJ/-\n", 0, "line 2: a spreadsheet has put"),
        ("before,after\nJ-/Q,Q-/J\n", 0, "--column"),
        ("x,J--,-J-,\ny,J--,-J-,Q-\n", 1, "line 2: this row has cards in other columns"),
        ("1: J-- -J-\n2: Q- -K\n", 0, "2 numbered deals, or one deal"),
        ("Player Two;Player One\n-J-;J--\n", 0, "--column"),
        ("x,J--,-J-,-\n", 0, "--column"),
        ("2,K,Z,A/J,9,Q\n", 0, "--column"),
        ("deal,north,south\n1-2,J--,-J-\n", 0, "--column"),
        ("Player 1,J--,-Q-\nPlayer 2,-J-,--K\n", 0, "a row must be one deal"),
        ('deal,who\nJ--/-J-,"\n-Q-/--K,"\n', 0, "line 2: a quotation mark joins"),
        ("P1,P2\n3.00E+25,1.02E+21\n", 0, "a spreadsheet may have changed"),
        ("p1: J--\np2: -J-\nleader: 2\n", 0, "line 1 to line 3: 'LEADER:' is no card"),
        ("p1: J--\np2: -J\n-Q\n", 0, "line 1 to line 3: "),
        ("1. 23/32\nJ/-\n", 0, "line 1: the deal has two readings"),
        ("3\nJ/-\n", 0, "line 1: the deal has only one hand"),
        ("- J--\n- -J-\n", 0, "line 1: '-' may be cards, or a bullet"),
        ("K, A, C, Z | C, J\n", 0, "line 1: "),
        ("Casela 2024\nJ/-\n", 0, "line 1: this is no deal or record"),
        ('{"deal": "J/-", "id": 1' + "0" * 4300 + "}", 0, "line 1: "),
        ('{"deal": "J/-", "leader": 0x' + "f" * 4300 + "}", 0, "line 1: "),
        ("[1" + "0" * 4300 + "]", 0, "line 1: "),
        ("- J--/-J-\n", 0, "'-' may be cards, or a bullet"),
        ("n,deck\n1," + "1234" * 4 + "0" * 34, 0, "line 2: these digits are not a whole deck"),
        ('{"deal": "2/3", "rules": "slap"}', 0, "line 1: in slap the players choose"),
        ("1: J\n2: -\n1: J\n2: Z\n", 1, "line 3 to line 4: unknown card 'Z'"),
        ("1: J\n2: -\n1: J\n", 1, "line 3: '1:' is no card"),
        ('name,deal\n"a\nb",J/-\nc,J/Z\n', 1, "line 4: unknown card 'Z'"),
        ("name,deal\na,J/-\nb,\n", 1, "line 3: the row has text but no cards"),
        ("name,deal\na,J/-\nb,J/5,6\n", 1, "line 3: the row has 3 cells"),
        ("A,B\nJ,-\nJ/-,-\n", 1, "line 3: unknown card '/'"),
        ("A,B\nJ,-\nJ,\n", 1, "line 3: hand 2 is empty"),
        ('name,deal\na,J/-\n"b,J/-\nc,J/-\n', 1, "line 3: a quotation mark is never closed"),
        ('{"deal": "J/-"}\n{"deal": "J/-"}\n{"deal": "J/Z"}\n', 2, "line 3: unknown card 'Z'"),
        ('{"deal": "J/-"}\n{"deal": J}\n{"deal": "J/-"}\n', 1, "line 2: not valid JSON"),
        ('[\n"J/-",\n"J/-"', 2, "line 3: not valid JSON"),
        ('[["J", "5"], ["6", "7"]]', 0, "line 1: this list may be one deal or several"),
        (
            "name,deal\na,J/-\nZoë,J/-\n".encode("latin-1"),
            1,
            'line 3: the text is not UTF-8; save it as UTF-8, in Excel as "CSV UTF-8"',
        ),
        ("J/-\n".encode("utf-16"), 0, "line 1: the text is not UTF-8"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_line_is_named_and_the_answers_before_it_are_kept(batch, content, answered, message):
    outcomes, result = batch(content)
    assert (len(outcomes), result.exit_code, result.stderr.count("\n")) == (answered, 2, 1)
    assert message in result.stderr


def test_a_slip_in_a_first_row_is_not_taken_for_a_title(batch):
    assert "line 1: unknown card 'Z'" in batch("x,--Z-/J--\ny,J/-\n", "deals.csv")[1].stderr
    assert "line 1: cannot tell which columns" in batch("1,0010,0100\n", "deals.csv")[1].stderr


@pytest.mark.parametrize(
    ("text", "columns", "deal"),
    [
        ("before,after\nJ-/Q,Q-/J\n", ["After"], "Q-/J"),
        ("J-/Q,Q-/J\n", ["2"], "Q-/J"),
        ("n,south,north,notation\n1,100,020,demands\n", ["north", "south"], "-Q-/J--"),
        (",0,1\n0,J-,Q\n", ["0", "1"], "J-/Q"),
        ('{"game": "J-/Q", "deal": "K/-"}', ["game"], "J-/Q"),
    ],
)
def test_columns_can_be_named(batch, text, columns, deal):
    outcomes, _ = batch(text, "deals", *(f"--column={column}" for column in columns))
    assert [outcome["deal"] for outcome in outcomes] == [deal]


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing\n", "[]", "name,deal\n"])
def test_no_deals_give_no_answers(batch, text):
    outcomes, result = batch(text)
    assert (outcomes, result.exit_code, result.stderr) == ([], 0, "The input holds no deals.\n")


def deals_in(content, name, block_size):
    """Each deal with its extras, then any refusal, from a file that gives a few bytes at a time."""

    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(block_size)

    file, found = Trickle(content), []
    file.name = name
    try:
        for _, deal, extras, _ in read_entries(file, Reader(CLASSIC), (), lambda: None):
            words = deal.split() if isinstance(deal, str) else [write_position(deal.position)]
            found += [(word, extras) for word in words]
    except InputError as refusal:
        found.append(str(refusal))
    return found


@settings(max_examples=200)
@given(st.data(), st.sampled_from(list(TEXTS.values())), st.sampled_from(["deals", "deals.csv"]))
def test_a_damaged_file_reads_alike_in_blocks_of_any_size(data, text, name):
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text('-J/|,;"\n\t#:[]{} 1\0é', max_size=3))
    content = (text[:start] + damage + text[start + data.draw(st.integers(0, 3)) :]).encode()
    assert deals_in(content, name, 1) == deals_in(content, name, 30) == deals_in(content, name, 1000)


@settings(max_examples=200)
@given(st.text("--Jq/| \t", min_size=1, max_size=8).filter(lambda line: line.strip()))
def test_the_short_ways_agree_with_the_full_reader(line):
    try:
        expected = write_deal(read_deal(line)), {}
    except InputError as refusal:
        expected = f"line 2: {refusal}"
    assert deals_in(f"J/-\n{line}\n".encode(), "deals", 100) == [("J/-", {}), expected]
