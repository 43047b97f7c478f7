"""The games that a theorem ranges over, and its cases: one for each way of seating the players."""

from collections.abc import Callable, Iterable
from functools import partial

from beggar_proofs.trusted.verdict import Claim
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import CLOCKWISE, COUNTERCLOCKWISE

DIRECTIONS = {"clockwise": CLOCKWISE, "counterclockwise": COUNTERCLOCKWISE}

IN_EVERY_GAME = (
    "This holds for 2 to 6 players, hands of any length, any demands and any rules without choices."
)


def cases(*claims: Callable[[int], Claim], players: Iterable[int] = range(2, 7)) -> dict[str, partial[Claim]]:
    return {
        f"{_name(claim)}, {number} players": partial(claim, number) for number in players for claim in claims
    }


def each_seating(claim: Callable[[int, int], Claim]) -> dict[str, partial[Claim]]:
    return {
        f"{_name(claim)}, {players} players, {name}": partial(claim, players, direction)
        for players in range(2, 7)
        for name, direction in DIRECTIONS.items()
    }


def _name(claim: Callable[..., Claim]) -> str:
    return claim.__name__.replace("_", " ")


def has_choices(rule_set: RuleSet) -> bool:
    return rule_set.choices is not None
