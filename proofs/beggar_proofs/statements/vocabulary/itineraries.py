"""Every way that the pay cards can travel round a cycle. It is plain Python, and is trusted to miss none."""

from collections.abc import Iterator

from beggar_proofs.statements.vocabulary.moves import Deck, Move, moves

Itinerary = tuple[Move, ...]

Places = list[int]
"""For each place among the pay cards, the number that the card now there had at the start."""

Orbits = list[set[int]]
"""Sets of pay cards that take one another's places in a lap, and so must have one demand."""


def itineraries(deck: Deck, held: int, most_tricks: int) -> Iterator[tuple[Itinerary, Orbits]]:
    """Each ring of moves that gives the lead back to its first leader, who starts with `held` pay cards.

    Its first move must be its least, and no orbit may be larger than the deck has cards of one demand.
    """
    pay_cards, largest = deck.total() - deck[0], max(deck[kind] for kind in deck if kind)

    def go_on(made: Itinerary, places: Places, same_leader: bool) -> Iterator[tuple[Itinerary, Orbits]]:
        has_time = len(made) + 1 < most_tricks
        for move in moves(pay_cards, made[-1].held_after if made else held):
            is_back = move.held_after == held and same_leader == move.keeps_the_lead
            if (is_back or has_time) and (not made or move >= made[0]):
                moved = [places[card] for card in move.order]
                if is_back and (orbits := _orbits(moved, largest)):
                    yield (*made, move), orbits
                if has_time:
                    yield from go_on((*made, move), moved, same_leader == move.keeps_the_lead)

    return go_on((), list(range(pay_cards)), True)


def _orbits(places: Places, largest: int) -> Orbits:
    """None, if one is too large."""
    orbits: Orbits = []
    for start, card in enumerate(places):
        orbit = {start}
        while card != start:
            if len(orbit) == largest:
                return []
            orbit.add(card)
            card = places[card]
        if start == min(orbit):
            orbits.append(orbit)
    return orbits


def leaks(itinerary: Itinerary, orbits: Orbits) -> bool:
    """Whether the gaps of some orbit lose plain cards and gain none, so that they cannot come back."""
    cards, filled, drained = sorted(set().union(*orbits)), set[int](), set[int]()
    for move in itinerary:
        filled.add(cards[move.pile[0]])
        drained.update(cards[place] for place in move.drained)
        cards = [cards[place] for place in move.order]
    return any(orbit & drained and not orbit & filled for orbit in orbits)
