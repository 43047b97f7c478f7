"""For the test suite of another implementation: one assertion, and Hypothesis strategies."""

from collections.abc import Callable
from typing import Any, ParamSpec

from hypothesis import strategies

from beggar.conformance import Report, check
from beggar.conformance.cases.shapes import Shape, cut
from beggar.conformance.options import Options
from beggar.conformance.reports.text import in_words
from beggar.errors import InputError
from beggar.limits import Number
from beggar.notation import write_deal
from beggar.rule_sets import RulesLike, load_rules
from beggar_spec.game import play as play_hands
from beggar_spec.state import Hands

__all__ = ["assert_conforms", "deals", "looping_deals"]

Arguments = ParamSpec("Arguments")


def _asserting(checked: Callable[Arguments, Report]) -> Callable[Arguments, None]:
    def assert_conforms(*implementation: Any, **options: Any) -> None:
        """Fail, with the whole report, unless `beggar.check` passes. The arguments are those of `check`."""
        __tracebackhide__ = True
        if not (report := checked(*implementation, **options)).passed:
            raise AssertionError(in_words(report))

    return assert_conforms


assert_conforms = _asserting(check)


def deals(
    rules: RulesLike = "classic",
    *,
    players: Number | None = None,
    hands: str = "any",
    max_size: Number | None = None,
    loops: bool = True,
    notation: str = "dashes",
) -> strategies.SearchStrategy[str]:
    """Deals as text, which shrink to few and plain cards. The options are those of `beggar.check`."""
    rule_set = load_rules(rules)
    drawn = _hands(Shape.of(rule_set, players, hands, max_size))
    if not loops:
        drawn = drawn.filter(lambda hands: not play_hands(rule_set.rules, hands).loop)
    return drawn.map(lambda hands: write_deal(hands, rule_set, notation))


def looping_deals(
    rules: RulesLike = "classic",
    *,
    players: Number | None = None,
    hands: str = "any",
    notation: str = "dashes",
) -> strategies.SearchStrategy[str]:
    """Deals that never end, which `deals` seldom finds. They are the loops among the cases of `check`."""
    options = Options(rules=rules, players=players, hands=hands, notation=notation)
    suite = options.suite()
    looping = sorted(
        (case for case in options.cases(suite) if case.loops and not case.is_very_long),
        key=lambda case: case.size,
    )
    if not looping:
        raise InputError("no deal of this shape is known to loop")
    return strategies.sampled_from(list(map(suite.write, looping)))


def _hands(shape: Shape) -> strategies.SearchStrategy[Hands]:
    ranked = shape.rule_set.needs_ranks
    if shape.whole_deck:
        deck = shape.rule_set.deck if ranked else shape.deck
        return strategies.permutations(deck).map(lambda cards: shape.in_blocks(tuple(cards)))
    card = strategies.sampled_from(
        sorted(set(shape.rule_set.deck)) if ranked else shape.kinds[:1] * 4 + shape.kinds
    )

    def of_sizes(sizes: tuple[int, ...]) -> strategies.SearchStrategy[Hands]:
        cards = strategies.lists(card, min_size=sum(sizes), max_size=sum(sizes))
        return cards.map(lambda cards: cut(tuple(cards), sizes))

    share = shape.max_size // shape.players
    if shape.sizes:
        return of_sizes(shape.sizes)
    if shape.equal:
        return strategies.integers(1, share).flatmap(lambda size: of_sizes(shape.players * (size,)))
    hand = strategies.lists(card, min_size=1, max_size=shape.max_size - shape.players + 1).map(tuple)
    return strategies.tuples(*shape.players * [hand]).filter(shape.fits)
