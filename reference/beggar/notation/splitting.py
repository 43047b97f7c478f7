"""How a run of cards becomes hands, and what hands a deal may have."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from beggar.errors import InputError
from beggar.limits import MAX_DEAL_SIZE, hand_sizes
from beggar.notation.marks import TOO_LARGE
from beggar_spec import game
from beggar_spec.state import Hands, Seat


class Cut(NamedTuple):
    """The options that split a run of cards. With none, a whole deck is halved."""

    halve: bool = False
    deal_out: bool = False
    players: int | None = None

    @property
    def needs_run(self) -> bool:
        return self.halve or self.deal_out

    def places(self, cards: int) -> Hands:
        """For each hand, the places of its cards in a run of this many."""
        sizes = hand_sizes(cards, self.players or 2)
        if self.deal_out:
            return game.deal_out(tuple(range(cards)), len(sizes))
        if cards % 2 and (self.halve or not self.players):
            raise InputError(f"a deck of {cards:,} cards has no halves; put a / between the hands")
        return tuple(tuple(range(*ends)) for ends in pairwise(accumulate(sizes, initial=0)))

    def hands(self, run: str) -> list[str]:
        return ["".join([run[place] for place in hand]) for hand in self.places(len(run))]

    def check_split(self, hands: list[str]) -> None:
        """A deal that is already split must be as the options would split it."""
        if self.deal_out or (self.halve and (len(hands) != 2 or len(hands[0]) != len(hands[1]))):
            option = "`deal_out=True`" if self.deal_out else "`halve=True`"
            raise InputError(f"{option} is for one run of cards, and this deal is already split into hands")
        if self.players not in (None, len(hands)):
            raise InputError(f"`players=` is for {self.players} players, and the deal has {len(hands)} hands")


def check_hands(hands: list[str], leader: Seat | None) -> None:
    """Rule 1, and the limit on size. Seats may be empty only where the leader is given."""
    if sum(map(len, hands)) > MAX_DEAL_SIZE:
        raise InputError(TOO_LARGE)
    if len(hands) not in game.PLAYERS:
        raise InputError(f"the deal has {len(hands):,} hands; write two to six, with a / between them")
    if leader is None:
        if not all(hands):
            empty = hands.index("") + 1
            raise InputError(f"hand {empty} is empty; if that is meant, say who leads, as in J--//-J-@1")
    elif leader not in range(len(hands)):
        raise InputError(f"player {leader + 1} leads, but there are only {len(hands)} players")
    elif not hands[leader]:
        raise InputError(f"player {leader + 1} leads, but holds no cards")
