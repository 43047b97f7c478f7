"""Every small deal, and random ones."""

from collections.abc import Iterator
from itertools import combinations, count, islice, pairwise, product
from random import Random

from beggar.conformance.cases.shapes import Shape, cut
from beggar.conformance.results import Draft
from beggar.notation import write_deal
from beggar.position import Position
from beggar_spec.game import moments, opening
from beggar_spec.state import Cards, Hands, Rules


def small_deals(shape: Shape, most: int) -> Iterator[Draft]:
    """Of every kind of card, then of the two lowest kinds alone, which loop soonest."""
    for kinds in (shape.kinds, shape.kinds[:2]):
        for hands in _every_deal(shape, kinds, most):
            yield Draft(f"small/{write_deal(hands, shape.rule_set)}", hands)


def _every_deal(shape: Shape, kinds: Cards, most: int) -> Iterator[Hands]:
    """Each size in full, for as many sizes as stay within `most` deals."""
    for size in [shape.max_size] if shape.sizes else range(shape.players, shape.max_size + 1):
        if len(kinds) ** size > most:
            return
        splits = [_sizes(cuts, size) for cuts in combinations(range(1, size), shape.players - 1)]
        splits = [sizes for sizes in splits if shape.fits(cut(size * kinds[:1], sizes))]
        if (most := most - len(splits) * len(kinds) ** size) < 0:
            return
        yield from (cut(cards, sizes) for cards in product(kinds, repeat=size) for sizes in splits)


def random_deals(shape: Shape, seed: int) -> Iterator[Draft]:
    """Full deals, as people play them."""
    random = Random(f"random {seed}")
    for number in count(1):
        yield Draft(f"random/{number}", shape.in_blocks(shape.draw(random, shape.max_size)))


def uneven_deals(shape: Shape, seed: int) -> Iterator[Draft]:
    """Mostly of few cards, split anywhere, with any share of pay cards."""
    random = Random(f"uneven {seed}")
    for number in () if shape.whole_deck else count(1):
        size = shape.players + int((shape.max_size - shape.players + 1) * random.random() ** 3)
        if shape.sizes:
            size = shape.max_size
        elif shape.equal:
            size -= size % shape.players
        weights = [random.choice([1, 4, 12]), *(random.random() for _ in shape.kinds[1:])]
        cards = tuple(random.choices(shape.kinds, weights, k=size))
        cuts = tuple(sorted(random.sample(range(1, size), shape.players - 1)))
        hands = shape.in_blocks(cards) if shape.sizes or shape.equal else cut(cards, _sizes(cuts, size))
        yield Draft(f"uneven/{number}", hands)


def positions(rules: Rules, hands: Hands, tricks: int) -> list[Position]:
    """Where a game stands after each of its first tricks."""
    states = (state for state, _, _ in moments(rules, opening(hands)) if not state.pile)
    return [Position(state.hands, state.turn) for state in islice(states, 1, tricks + 1)]


def _sizes(cuts: tuple[int, ...], size: int) -> tuple[int, ...]:
    return tuple(end - start for start, end in pairwise((0, *cuts, size)))
