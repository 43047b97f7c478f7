"""Which claims a user has asked for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from beggar.errors import InputError
from beggar.notation import DealLike, read_game
from beggar_proofs.contracts import Contract, all_contracts
from beggar_proofs.running import catalogue
from beggar_proofs.statements.known_loops_never_end import theorem_of_deal
from beggar_proofs.statements.pieces_never_end import theorem_of_pieces
from beggar_proofs.trusted.verdict import Theorem
from beggar_spec.rule_sets import CLASSIC, RuleSet


class Claims(NamedTuple):
    theorems: Sequence[Theorem]
    contracts: Sequence[Contract] = ()


def choose_claims(
    names: Sequence[str],
    everything: bool,
    contracts: bool,
    deal: "DealLike | None",
    pieces: str | Iterable[str],
    rule_set: RuleSet | None,
    max_cards: int,
) -> Claims:
    texts = [*pieces] if isinstance(pieces, Iterable) and not isinstance(pieces, str) else [pieces]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"a piece is written as text, such as --K-A, and not as {pieces!r:.40}")
    if sum(map(bool, (names, everything, contracts, deal is not None, texts))) > 1:
        raise InputError(
            "give only one of `all=True`, `contracts=True`, `deal=`, pieces and the names of theorems"
        )
    if contracts and rule_set:
        raise InputError("`rules=` applies to theorems, and not to `contracts=True`")
    if contracts:
        return Claims([], all_contracts())
    if deal is not None:
        return Claims([theorem_of_deal(*read_game(deal, rule_set), max_cards)])
    if texts:
        return Claims([theorem_of_pieces(rule_set or CLASSIC, texts, max_cards)])
    return Claims(select(names, everything, rule_set), all_contracts() if everything and not rule_set else [])


def select(names: Sequence[str], with_slow: bool, rule_set: RuleSet | None) -> list[Theorem]:
    """The named theorems, or else all that cover the rule set."""
    chosen = [catalogue.load(name) for name in names or catalogue.names()]
    if not names:
        chosen = sorted((each for each in chosen if with_slow or not each.slow), key=lambda each: each.slow)
    if rule_set:
        beside_the_point = [each.name for each in chosen if not each.covers(rule_set)]
        if names and beside_the_point:
            raise InputError(f"{beside_the_point[0]} is not about the rule set {rule_set.name!r}")
        chosen = [each for each in chosen if each.name not in beside_the_point]
        if not chosen:
            raise InputError(f"no theorem covers the rule set {rule_set.name!r}")
    return list({each.name: each for each in chosen}.values())
