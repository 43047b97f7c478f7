"""The options of a check, and the suite and the cases that they choose."""

import fnmatch
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from beggar.conformance.cases import EFFORTS
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.results import Case, Draft
from beggar.conformance.suites.deals import DealSuite, UvaSuite
from beggar.conformance.suites.logs import LogSuite
from beggar.conformance.suites.suite import Suite, distinct
from beggar.deviations import read_mistakes
from beggar.errors import InputError
from beggar.limits import LARGEST_COUNT, Number, whole_number
from beggar.notation import WRITERS, DealLike, read_game
from beggar.rule_sets import RulesLike, load_rules
from beggar_spec.rule_sets import RuleSet

Words = str | Sequence[str]

Progress = Callable[[int, int], None]
"""Told how much is done, and how much there is."""


@dataclass(frozen=True, kw_only=True)
class Options:
    # Which deals the program takes.
    rules: RulesLike | None = None
    players: Number | None = None
    hands: str = "any"
    max_size: Number | None = None
    loops: bool = True
    notation: str | None = None

    # What it must answer.
    accept: Words = ()
    require: Words = ()

    # Which cases it gets.
    effort: str | None = None
    seed: Number = 0
    only: Words = ()
    skip: Words = ()
    deals: str | Mapping[str, object] | Iterable[DealLike] = ()

    # How it is asked.
    pattern: Words = ()
    stdin: str | None = None
    winners: Sequence[object] | str = ()
    timeout: Number | None = None

    # In cases answered, and in the work allowed for finding a cause.
    progress: Progress | None = None
    diagnosis_progress: Progress | None = None

    @cached_property
    def given(self) -> list[DealLike]:
        """The deals to be used instead of the generated cases."""
        if isinstance(self.deals, str | Mapping):
            return [self.deals] if self.deals else []
        if not isinstance(self.deals, Iterable):
            raise InputError(f"`deals=` is a deal or a list of deals, not {self.deals!r:.40}")
        return list(self.deals)

    @cached_property
    def rule_set(self) -> RuleSet:
        """Unless rules are given, a record brings its own."""
        if self.rules is not None:
            return load_rules(self.rules)
        names = sorted({read_game(deal, None)[0].name for deal in self.given}) or ["classic"]
        if names[1:]:
            raise InputError(f"these deals are of {' and '.join(names)}; choose one with `rules=`")
        return load_rules(names[0])

    def suite(self) -> Suite:
        if not isinstance(self.winners, Iterable):
            raise InputError(f"`winners=` is a list of names, not {self.winners!r:.40}")
        winners = self.winners.split(",") if isinstance(self.winners, str) else list(map(str, self.winners))
        required = ",".join(texts(self.require)).replace(",", " ").split()
        accepted, patterns = read_mistakes(self.accept), texts(self.pattern)
        shape = Shape.of(self.rule_set, self.players, self._hands(), self.max_size)
        if self.rule_set.choices:
            if accepted or self.notation or self.hands != "any":
                raise InputError(
                    f"{self.rule_set.name} is checked on logs, so takes no `accept=`, `notation=` or `hands=`"
                )
            return LogSuite(shape, patterns, winners, required)
        if self.notation != "uva":
            return DealSuite(shape, patterns, winners, required, self.notation, self.loops, accepted)
        if accepted or patterns or winners:
            raise InputError(
                "UVa answers are compared byte for byte, so take no `accept=`, `pattern=` or `winners=`"
            )
        return UvaSuite(shape, patterns, winners, required, self.notation, loops=False)

    def _hands(self) -> str:
        if self.notation not in (None, *WRITERS):
            raise InputError(f"no notation is named {self.notation!r}; choose from {', '.join(WRITERS)}")
        implied = {"uva": "26/26", "deck": "equal"}.get(self.notation or "", "any")
        return implied if self.hands == "any" else self.hands

    def cases(self, suite: Suite, usual_effort: str = "normal") -> list[Case]:
        if (effort := self.effort or usual_effort) not in list(EFFORTS):
            raise InputError(f"the effort is one of {', '.join(EFFORTS)}, not {effort!r}")
        seed = whole_number(self.seed, "the seed", -LARGEST_COUNT)
        made = map(suite.given, self.given) if self.given else suite.drafts(EFFORTS[effort], seed)
        if not (cases := list(filter(None, map(suite.case, self._chosen(list(distinct(made))))))):
            raise InputError("these options leave no case to check")
        return cases

    def _chosen(self, drafts: list[Draft]) -> list[Draft]:
        names = [draft.name for draft in drafts]
        kept = (_matching(names, self.only) or set(names)) - _matching(names, self.skip)
        return [draft for draft in drafts if draft.name in kept]


def _matching(names: list[str], patterns: Words) -> set[str]:
    """A pattern that matches nothing is stale or mistyped."""
    matching: set[str] = set()
    for pattern in texts(patterns):
        if not (matches := fnmatch.filter(names, pattern)):
            raise InputError(f"no case has a name like {pattern!r}; `beggar vectors` lists the names")
        matching.update(matches)
    return matching


def texts(words: Words) -> list[str]:
    given = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not all(isinstance(text, str) for text in given):
        raise InputError(f"expected a text or a list of texts, not {words!r:.40}")
    return given
