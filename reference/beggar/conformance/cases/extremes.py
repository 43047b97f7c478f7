"""Deals that a shuffle never gives."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from beggar.conformance.cases.shapes import Shape, cut
from beggar.conformance.results import Draft
from beggar_spec.state import Cards


def extremes(shape: Shape) -> Iterator[Draft]:
    for name, cards in _orders(shape):
        yield Draft(f"extreme/{name}/in-turn", shape.in_turn(cards))
        yield Draft(f"extreme/{name}/in-blocks", shape.in_blocks(cards))
    cards, singles = shape.draw(Random(0), shape.max_size), (shape.players - 1) * (1,)
    rest = shape.max_size - len(singles)
    yield Draft("extreme/first-hand-has-nearly-all", cut(cards, (rest, *singles)))
    yield Draft("extreme/last-hand-has-nearly-all", cut(cards, (*singles, rest)))
    yield from _late_reversals(shape)


def _orders(shape: Shape) -> Iterator[tuple[str, Cards]]:
    """Dealt in turn, a run of plain cards makes a huge pile, and of pay cards a chain of reversals."""
    demands = shape.rule_set.rules.demands
    rising = tuple(sorted(shape.draw(Random(0), shape.max_size), key=demands.__getitem__))
    plain = sum(not demands[card] for card in rising)
    yield "plain-then-rising", rising
    yield "plain-then-falling", rising[:plain] + rising[plain:][::-1]
    yield "rising-then-plain", rising[plain:] + rising[:plain]
    yield "falling-then-plain", rising[::-1]
    yield "only-pay-cards", tuple(islice(cycle(shape.kinds[1:] or shape.kinds), shape.max_size))
    for kind in shape.kinds:
        run = shape.max_size // 2 * (kind,)
        yield f"all-demand-{demands[kind]}", shape.max_size * (kind,)
        yield f"run-of-demand-{demands[kind]}", run + (shape.max_size - len(run)) * shape.kinds[:1]


def _late_reversals(shape: Shape) -> Iterator[Draft]:
    """Each debt is voided by the last card that it could take, so one trick empties every hand."""
    for kind in shape.kinds[1:]:
        demand = shape.rule_set.rules.demands[kind]
        payments = shape.max_size * ((demand - 1) * shape.kinds[:1] + (kind,))
        first, *others = map(len, shape.in_blocks(shape.max_size * (kind,)))
        hands = ((kind,) + payments)[:first], *(payments[:size] for size in others)
        yield Draft(f"extreme/late-reversals-of-{demand}", hands)
