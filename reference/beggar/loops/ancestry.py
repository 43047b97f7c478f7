"""Every position that runs into a deal, or into its cycle."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, NamedTuple

from beggar.errors import InputError
from beggar.limits import Number, whole_budget, whole_number
from beggar.loops.backward import Link, walk_back
from beggar.loops.positions import Lead, check_size, hands_of, is_even, positions
from beggar.notation import DealLike, read_game, write_deal
from beggar.oracle import Oracle
from beggar.outcome import Outcome
from beggar.position import Position
from beggar.rule_sets import RulesLike, load_rules, refuse_choices
from beggar.wording import counted
from beggar_spec.game import DEFAULT_MAX_CARDS
from beggar_spec.rule_sets import RuleSet
from beggar_spec.state import Hands

DEFAULT_MAX_POSITIONS = 1_000_000


class Ancestor(NamedTuple):
    """One position in the tree. Positions are written as deals, with the leader's hand first."""

    position: str

    depth: int
    """The tricks from here to the cycle or, if the game ends, to the deal that was asked about."""

    cards: int
    """The cards laid in those tricks."""

    successor: str | None
    """The position one trick later. None for the deal that was asked about, if the game ends."""


@dataclass(frozen=True, repr=False)
class Ancestors:
    """What backward play found."""

    outcome: Outcome
    """Of the deal that was asked about."""

    deals: tuple[str, ...]
    """The evenly split positions, leader first, sorted."""

    positions: int
    """Of any split, up to swapping seats, with the cycle's own or the finite deal itself."""

    complete: bool
    """False if there are more positions than the limit. The other fields then tell of those visited."""

    longest: Outcome | None
    """For a game that ends, the even deal that lays the most cards, if there is an even deal."""

    _links: dict[Lead, Link] = field(hash=False)
    _rule_set: RuleSet = field(compare=False)

    def __repr__(self) -> str:
        counts = f"{counted(len(self.deals), 'even deal')} among {counted(self.positions, 'position')}"
        return f"<Ancestors: {counts}{'' if self.complete else ', and more'}>"

    @cached_property
    def tree(self) -> tuple[Ancestor, ...]:
        """Every position, by depth. `pandas.DataFrame(found.tree)` makes a table of them."""
        leads = {*self._links, *(link.successor for link in self._links.values() if all(link.successor))}
        written = {lead: write_lead(lead, self._rule_set) for lead in leads}
        tree = (
            Ancestor(written[lead], link.tricks, link.cards, written.get(link.successor))
            for lead, link in self._links.items()
        )
        return tuple(sorted(tree, key=lambda each: (each.depth, each.position)))

    def as_json(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.as_json(),
            "deals": list(self.deals),
            "positions": self.positions,
            "complete": self.complete,
            "longest": self.longest and self.longest.as_json(),
            "tree": [each._asdict() for each in self.tree],
        }


def ancestors(
    deal: DealLike,
    rules: RulesLike | None = None,
    *,
    max_positions: Number = DEFAULT_MAX_POSITIONS,
    max_cards: Number = DEFAULT_MAX_CARDS,
    notation: str | None = None,
    halve: bool = False,
) -> Ancestors:
    """Play backward from the cycle of a two-player deal or position or, if the game ends, from itself."""
    if rules is not None:
        rules = load_rules(rules)
        refuse_choices(rules)
    rule_set, start = read_game(deal, rules, notation, halve=halve)
    limit = whole_number(max_positions, "the limit of positions", 1)
    check_supported(start)
    outcome = Oracle(rule_set, whole_budget(max_cards)).outcome(start)
    successors = roots(start.as_deal(), rule_set, outcome)

    walk = walk_back(successors.keys())
    links = dict(islice(walk, limit))
    if outcome.loop:
        links |= {lead: Link(successor, 0, 0) for lead, successor in successors.items() if lead in links}
    even = [lead for lead in links if is_even(lead)]
    longest = None
    if even and not outcome.loop:
        farthest = max(even, key=lambda lead: links[lead].cards)
        oracle = Oracle(rule_set, outcome.cards + links[farthest].cards)
        longest = oracle.outcome(Position(hands_of(farthest, rule_set)))
    deals = tuple(sorted(write_lead(lead, rule_set) for lead in even))
    return Ancestors(outcome, deals, len(links), next(walk, None) is None, longest, links, rule_set)


def check_supported(start: Position) -> None:
    if start.is_over:
        raise InputError(
            f"the game is already over: player {start.leader + 1} has won; give a position before its end"
        )
    if (hands := len(start.seats_in_play)) != 2:
        raise InputError(f"ancestors plays backward for two players, and this deal has {hands} hands")
    check_size("ancestors", sum(map(len, start.hands)))


def roots(hands: Hands, rule_set: RuleSet, outcome: Outcome) -> dict[Lead, Lead]:
    """The positions of the cycle or, if the game ends, the deal alone. Each gives the one that follows it."""
    if outcome.status == "unfinished":
        raise InputError(
            f"this game neither ends nor repeats within {outcome.cards:,} cards; raise `max_cards=`"
        )
    first, stop = (outcome.loop.entry_tricks, outcome.tricks) if outcome.loop else (0, 1)
    return dict(islice(pairwise(positions(rule_set.rules, hands)), first, stop))


def write_lead(lead: Lead, rule_set: RuleSet) -> str:
    return write_deal(hands_of(lead, rule_set), rule_set)
