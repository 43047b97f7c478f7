"""The deals that a program is checked on. A name and a seed always give the same deal."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from beggar.conformance.cases.coverage import rule_deals
from beggar.conformance.cases.covering import covering_deals
from beggar.conformance.cases.extremes import extremes
from beggar.conformance.cases.generated import random_deals, small_deals, uneven_deals
from beggar.conformance.cases.notable import notable_deals
from beggar.conformance.cases.shapes import Shape
from beggar.conformance.cases.stored import stored_cover
from beggar.conformance.results import Draft


class Effort(NamedTuple):
    small: int
    """The most deals in each exhaustive family."""

    random: int
    """How many full deals. There are five times as many uneven ones."""

    near_loops: int
    """For each known loop."""

    covering: int
    """How many cards may be laid in search of coverage, for a shape whose deals are not stored."""


EFFORTS = {
    "quick": Effort(70, 12, 1, 15_000),
    "normal": Effort(3200, 150, 4, 200_000),
    "thorough": Effort(100_000, 5000, 50, 2_000_000),
}


def deals(shape: Shape, effort: Effort, seed: int) -> Iterator[Draft]:
    """A deal may come up more than once, first under its most telling name."""
    candidates = chain(
        rule_deals(shape),
        notable_deals(shape, effort.near_loops, seed),
        extremes(shape),
        small_deals(shape, effort.small),
        islice(uneven_deals(shape, seed), 5 * effort.random),
        islice(random_deals(shape, seed), effort.random * (3 if shape.sizes else 1)),
        stored_cover(shape) or covering_deals(shape, effort.covering),
    )
    return (draft for draft in candidates if shape.fits(draft.hands))
