"""Whether a program that fails is right for another shape of deal, notation or rule set."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from beggar.conformance.cases.generated import random_deals
from beggar.conformance.examination import Examination
from beggar.conformance.options import Options
from beggar.conformance.results import Result
from beggar.conformance.suites.suite import Suite
from beggar.errors import InputError
from beggar.notation import WRITERS
from beggar_spec.rule_sets import RULE_SETS

SMALLEST_MAX_SIZE = 10


def other_options(options: Options, examination: Examination, results: Sequence[Result]) -> list[str]:
    """Advice to use the first options under which the program is right."""
    for changes in () if options.given else _candidates(options, examination.suite, results):
        # A program may have no loop check as well, and a hang would take long to find.
        if _passes(examination, replace(options, **changes, effort="quick", loops=False, only=(), skip=())):
            flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in changes.items())
            return [
                f"With {flags}, the program passes a quick check of games that end."
                " If it is meant for such input, check it that way."
            ]
    return []


def _passes(earlier: Examination, options: Options) -> bool:
    """A few deals go first, since most options fail at once."""
    try:
        suite = options.suite()
        program = replace(earlier.program, suite=suite)
        examination = Examination(suite, program, replace(earlier.clock), [], None)
        first = list(filter(None, map(suite.case, islice(random_deals(suite.shape, 0), 3))))
        return bool(first) and not (examination.fails(first) or examination.fails(options.cases(suite)))
    except InputError:  # the options do not go together
        return False


def _candidates(options: Options, suite: Suite, results: Sequence[Result]) -> Iterator[dict[str, Any]]:
    shape, rule_set = suite.shape, suite.rule_set
    failed = [result.case for result in results if result.grade != "passed"]
    mostly_fails = 2 * len(failed) > len(results)
    whole = tuple(map(len, shape.in_blocks(shape.deck)))
    room = min(case.dealt for case in failed) - 1
    narrower: list[tuple[dict[str, Any], Callable[[tuple[int, ...]], bool]]] = [
        ({"max_size": room}, lambda sizes: sum(sizes) <= max(room, SMALLEST_MAX_SIZE)),
        ({"hands": "equal"}, lambda sizes: len(set(sizes)) == 1),
        ({"hands": "/".join(map(str, whole))}, lambda sizes: sizes == whole),
    ]
    for changes, holds in () if shape.sizes else narrower:
        inside = [holds(tuple(map(len, result.case.hands))) for result in results]
        fails_inside = any(holds(tuple(map(len, case.hands))) for case in failed if not case.loops)
        # A rare mistake is absent from a narrower shape only by chance.
        if not fails_inside and 3 * len(failed) > inside.count(False) > 0:
            yield changes
    for name, other_set in RULE_SETS.items() if shape.players > 2 else ():
        same_cards = other_set.rules.demands == rule_set.rules.demands and other_set.deck == rule_set.deck
        if same_cards and not other_set.choices and other_set.rules != rule_set.rules:
            yield {"rules": name}
    if mostly_fails and not any(result.grade == "timed-out" for result in results):
        yield from ({"notation": name} for name in WRITERS if name != options.notation)
        if not shape.sizes and shape.players == 2:
            yield {"notation": "deck", "hands": narrower[-1][0]["hands"]}
            for name in ("dashes", "demands"):
                yield {"notation": name, "rules": "camicia", "hands": "20/20"}
