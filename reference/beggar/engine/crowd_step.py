"""One step of a game of up to six players, in every lane at once and without a branch.

A lane sees its cards as one line: each hand in the order of the seats, and then the pile. It keeps only where
each hand ends, and the place and demand of each pay card. Laying a card moves it to the end of the line.
Collecting moves the later hands there instead, which leaves the pile behind the collector's hand.
"""

from beggar.engine.compiling import unrolled
from beggar.engine.tape import SEATS
from beggar.engine.vectors import Rows, Vector

SLOTS = 18
"""The most pay cards that a lane can hold."""

# The rows of a game.
TURN, OWED, CLAIMANT = range(3)
WINNER = 3  # counted from 1, and 0 until the game is over
LENGTH = 4  # of the line
ENDS = 5  # for each seat, the place after its last card
PLACES = ENDS + SEATS  # for each slot, and a spare one
DEMANDS = PLACES + SLOTS + 1
ROWS = DEMANDS + SLOTS + 1

# The rows of its score, which are 16 bits wide.
CARDS, TRICKS = range(2)


@unrolled
def take_step(games: Rows, scores: Rows, clockwise: bool, debt_passes: bool) -> None:
    """Lay a card or collect the pile. A game that is over collects a pile of nothing, and counts nothing."""
    player, owed, claimant, length = games[TURN], games[OWED], games[CLAIMANT], games[LENGTH]
    head, tail = end_of_hands_before(games, player), end_of_hands_before(games, player + 1)
    held = games[ENDS + SEATS - 1]
    over = tail - head == length
    lays = (player != claimant) | ((held == length) & ~over)

    card = send_to_back(games, lays.choose(head, tail), lays.choose(head + 1, held))
    for seat in range(SEATS):
        end = games[ENDS + seat]
        games[ENDS + seat] = (player <= seat).choose(lays.choose(end - 1, end + (length - held)), end)

    opens = lays & ((card > 0) | (owed == 0))
    pays_on = lays & (owed > 1) & (tail - head > (0 if debt_passes else 1))
    claimant = opens.choose(player, claimant)
    games[TURN] = (opens | pays_on).choose(nearest_holder(games, player, claimant, clockwise), claimant)
    games[OWED] = opens.choose(card, pays_on.choose(owed - 1, 0))
    games[CLAIMANT], games[WINNER] = claimant, over.choose(player + 1, 0)
    scores[CARDS] = scores[CARDS] + lays.choose(1, 0).widened()
    scores[TRICKS] = scores[TRICKS] + (lays | over).choose(0, 1).widened()


@unrolled
def end_of_hands_before(games: Rows, player: Vector) -> Vector:
    end = player & 0
    for seat in range(SEATS):
        end = (player > seat).choose(games[ENDS + seat], end)
    return end


@unrolled
def send_to_back(games: Rows, start: Vector, stop: Vector) -> Vector:
    """Move this stretch of cards to the end of the line. Gives the demand of the card that was at `start`."""
    card, forward, back = start & 0, games[LENGTH] - stop, stop - start
    for slot in range(SLOTS):
        place = games[PLACES + slot]
        card = (place == start).choose(games[DEMANDS + slot], card)
        games[PLACES + slot] = (place < start).choose(
            place, (place < stop).choose(place + forward, place - back)
        )
    return card


@unrolled
def nearest_holder(games: Rows, player: Vector, claimant: Vector, clockwise: bool) -> Vector:
    """The first seat from the player's own onward that holds a card and is not the claimant's, if any."""
    zero = player & 0
    nearest, least, head = claimant, zero + 255, zero
    for seat in range(SEATS):
        # Seats on the other side of the player wrap round to large distances, in the right order.
        distance = zero + seat - player if clockwise else player - seat
        nearer = (games[ENDS + seat] > head) & (claimant != seat) & (distance <= least)
        nearest, least, head = (
            nearer.choose(seat, nearest),
            nearer.choose(distance, least),
            games[ENDS + seat],
        )
    return nearest
