import ast
import re
import sys
from inspect import getsource

import pytest

from beggar_proofs.lean.specification import translated_specification
from beggar_proofs.lean.translator.modules import Module
from beggar_proofs.lean.translator.terms import UntranslatableError
from beggar_spec import game, outcome, state, step
from beggar_spec.rule_sets import CLASSIC_RULES

HEADING = "def f(n: int, cards: tuple[int, ...]) -> int:\n    "
GENERATOR = "def g(n: int) -> Iterator[int]:\n    yield n\n"


def translate(source):
    module = Module(source, {})
    module.declared("f")
    return module.text()


@pytest.mark.parametrize("module", [state, step, outcome])
def test_every_name_comment_and_docstring_is_kept(module):
    source, lean = getsource(module), " ".join(translated_specification().split())
    tree = ast.parse(source)
    names = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    assert names
    assert [name for name in names if not re.search(rf"(def|structure) {name} ", lean)] == []
    remarks = re.findall(r"# (.*)", source) + re.findall(r'"""(.*?)"""', source, re.DOTALL)
    assert [remark for remark in remarks if " ".join(remark.split()) not in lean] == []


@pytest.mark.parametrize(
    "body",
    [
        "return n // 2",
        "return n**2",
        "return 1.5",
        "return abs(n)",
        "return unknown",
        "return len(cards * 2)",
        "return len(cards[:2])",
        "return len(cards[n:])",
        "return len(cards + list(cards))",
        "return cards.count(n)",
        "return n or 1",
        "return n + (n > 0)",
        "return 0 < n < 3",
        "return cards < cards",
        "return cards == list(cards)",
        "return n is n",
        "return len([each for each in cards])",
        "return len(tuple(each + 1 for each in cards))",
        # Lean would take these numerals for natural numbers.
        "if 1 - 2 < 0:\n        return 1\n    return 0",
        "for each in (1, 2):\n        return each - 3\n    return 0",
        # Python might never look at these cards.
        "return n > 0 and cards[0] > 0",
        "return any(cards[each] for each in cards)",
        "if n > 0 or cards[0] > 0:\n        return 1\n    return 0",
        "if n or cards[0]:\n        return 1\n    return 0",
        # Lean would forget these changes.
        "if n:\n        n = n + 1\n    return n",
        "for n in cards:\n        return 1\n    return n",
        "one = list(cards)\n    other = one\n    other[0] = 1\n    return one[0]",
        "one = list(cards)\n    for each in one:\n        one[1] = each\n    return one[0]",
        "one: dict[int, int] = {}\n    other = one\n    return n",
        "one: dict[int, int] = {}\n    return one.setdefault(n, n)",
        "one: dict[int, int] = {}\n    found = one.setdefault(cards, n)\n    return n",
        "found = cards.setdefault(n, n)\n    return n",
        "one = n\n    one = cards\n    return n",
        "for each in cards:\n        one = each\n    return one",
        "yield n",
        "cards[0] = 1\n    return n",
        "n += 1\n    return n",
        "while n:\n        return 1\n    return 0",
        "if n:\n        return 1",
        "print(n)\n    return n",
        "item = n\n    return item",
        "return f(n, cards)",
    ],
)
def test_a_body_that_is_not_known_is_refused(body):
    with pytest.raises(UntranslatableError, match=r"^line \d+, `"):
        translate(HEADING + body)


@pytest.mark.parametrize(
    "source",
    [
        f"@cache\n{HEADING}return n",
        f"{HEADING}return n\nf = abs",
        f"{HEADING}return n\nif True:\n    f = abs",
        f"from elsewhere import len\n{HEADING}return len(cards)",
        f"from elsewhere import tuple\n{HEADING}return len(tuple(cards))",
        f"from elsewhere import *\n{HEADING}return n",
        "def f(map: int, to: Mapping[int, int], cards: tuple[int, ...]) -> tuple[int, ...]:\n"
        "    return tuple(map(to.__getitem__, cards))",
        "def f(n: int = ()) -> int:\n    return n",
        "def f(n: int) -> Iterator[int]:\n    yield n\n    return n",
        # A generator is used up by one pass.
        f"{GENERATOR}{HEADING}once = g(n)\n    return n",
        f"{GENERATOR}{HEADING}return len(tuple(g(n)))",
        "def f(n) -> int:\n    return n",
        "def f(n: float) -> int:\n    return n",
        "class f(NamedTuple):\n    n: int\n    def __bool__(self): return False",
        "@dataclass\nclass f:\n    n: int",
    ],
)
def test_a_definition_that_is_not_known_is_refused(source):
    with pytest.raises(UntranslatableError):
        translate(source)


@pytest.mark.parametrize(
    "body",
    [
        "return same(list(cards))",
        "return same(cards=range(0, n))",
        "return list(cards)",
        "return Box(list(cards)).cards",
        "rows = list((cards,))\n    rows[0] = list(cards)\n    return rows[0]",
    ],
)
def test_lean_has_one_kind_of_list_so_the_translator_tells_them_apart(body):
    source = (
        "Cards = tuple[int, ...]\nclass Box(NamedTuple):\n    cards: Cards\n"
        "def same(cards: Cards) -> Cards:\n    return cards\n"
        f"def f(n: int, cards: Cards) -> Cards:\n    {body}"
    )
    with pytest.raises(UntranslatableError, match=r"this (list|range) is not the Cards that is needed"):
        translate(source)
    assert translate(re.sub(r"list\(cards\)|range\(0, n\)", "cards", source))


def test_every_function_that_play_runs_is_translated():
    called = set()
    sys.setprofile(lambda frame, *_: called.add((frame.f_globals["__name__"], frame.f_code.co_name)))
    try:
        game.play(CLASSIC_RULES, ((11, 0, 0), (0, 11, 0)))
    finally:
        sys.setprofile(None)
    names = {name for module, name in called if module.startswith("beggar_spec") and name[0].isalpha()}
    assert names > {"play", "play_from", "moments", "step"}
    assert names <= set(re.findall(r"^def (\w+)", translated_specification(), re.MULTILINE))


def test_a_deal_in_a_docstring_cannot_close_its_comment():
    lean = translate(f'{HEADING}"""As in J--/-J-."""\n    return n')
    assert (lean.count("/-"), lean.count("-/")) == (1, 1)
