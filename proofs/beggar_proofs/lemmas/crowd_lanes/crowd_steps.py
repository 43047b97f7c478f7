"""`engine.crowd_step`, in any one lane: a step of the lane is a step of the game."""

from collections.abc import Iterator
from itertools import pairwise, product

import z3

from beggar.engine import crowd_step as engine
from beggar.engine.crowd_step import CLAIMANT, DEMANDS, LENGTH, OWED, PLACES, SLOTS, TURN
from beggar.engine.tape import SEATS
from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.general_engine import stretches
from beggar_proofs.lemmas.general_engine.games import HANDS, PLAYER, STATE, next_up, one_step
from beggar_proofs.lemmas.general_engine.stretches import NO_CARDS
from beggar_proofs.lemmas.tools.machines import arrays_of, byte, cells, law
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.general_engine_refines_spec import GAME
from beggar_proofs.statements.vocabulary.engines import stretch
from beggar_proofs.statements.vocabulary.rules import at_seat
from beggar_proofs.statements.vocabulary.states import DEBT_PASSES, DIRECTION, EITHER_WAY, stacks
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, define_recursively, for_all, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, equal
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.verifying import Plan, Site, Use
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, CELLS
from beggar_proofs.trusted.stand_ins.compiled.lanes import Aligned, Strip, Vector
from beggar_proofs.trusted.stand_ins.compiled.words import within
from beggar_proofs.trusted.stand_ins.containers import tupled
from beggar_proofs.trusted.stand_ins.values import Flag, term
from beggar_spec.state import CLOCKWISE

GAME_ROWS, MOVED_ROWS, SCORE = z3.Consts("game moved_game score", CELLS)
PLACE, COUNT, START, STOP, NEW_PLACE = z3.Ints("place count start stop new_place")
IS_CLOCKWISE, PASSES = Flag(DIRECTION == CLOCKWISE), Flag(DEBT_PASSES)

SCORE_VALUES = 1 << 16


def any_arrays(watched: str = "lane") -> tuple[Aligned, Aligned]:
    """The games and their scores."""
    return Aligned("game", engine.ROWS, BYTE_VALUES, watched), Aligned("score", 2, SCORE_VALUES, watched)


GAMES = Strip(any_arrays()[0])


def counts(score: Term) -> tuple[Term, Term]:
    return score[engine.CARDS], score[engine.TRICKS]


def _card_at() -> Term:
    card = term(0)
    for slot in range(SLOTS):
        card = z3.If(GAME_ROWS[PLACES + slot] == PLACE, GAME_ROWS[DEMANDS + slot], card)
    return card


card_at = define("card_at", [GAME_ROWS, PLACE], _card_at())
"""The demand at this place in the line. A card that no slot names is plain."""

slots_fit = define(
    "slots_fit",
    [GAME_ROWS],
    all_of(
        GAME_ROWS[LENGTH] < BYTE_VALUES,
        *(within(GAME_ROWS[PLACES + slot], GAME_ROWS[LENGTH]) for slot in range(SLOTS)),
        *(within(GAME_ROWS[DEMANDS + slot], BYTE_VALUES) for slot in range(SLOTS)),
    ),
)

_line = define_recursively(
    "line",
    [GAME_ROWS, COUNT],
    CELLS,
    lambda shorter: z3.If(
        COUNT > 0,
        z3.Store(shorter(GAME_ROWS, COUNT - 1), COUNT - 1, card_at(GAME_ROWS, COUNT - 1)),
        GAME_ROWS,
    ),
    measure=COUNT,
)


def line(game: Term) -> Term:
    """Every card of the lane, as an array."""
    return _line(game, BYTE_VALUES)


@law(GAME_ROWS, PLACE)
def line_has() -> Fact:
    """The line has at `PLACE` what the slots say."""
    claim = z3.Implies(within(PLACE, COUNT), _line(GAME_ROWS, COUNT)[PLACE] == card_at(GAME_ROWS, PLACE))
    return by_steps("the-line", claim, _line.at(GAME_ROWS, COUNT), on=COUNT).where({COUNT: BYTE_VALUES})


new_place = define(
    "new_place",
    [PLACE, START, STOP, COUNT],
    z3.If(PLACE < START, PLACE, z3.If(PLACE < STOP, PLACE + COUNT - STOP, PLACE - (STOP - START))),
)
"""In a line of `COUNT` cards, once those from `START` to `STOP` have gone to its end."""

_SENT = START, STOP, GAME_ROWS[LENGTH]
_MOVE = GAME_ROWS, MOVED_ROWS, START, STOP

has_moved = for_all(
    "has_moved",
    _MOVE,
    [PLACE],
    z3.Implies(
        within(PLACE, GAME_ROWS[LENGTH]),
        card_at(MOVED_ROWS, new_place(PLACE, *_SENT)) == card_at(GAME_ROWS, PLACE),
    ),
)

_IS_A_STRETCH = all_of(START >= 0, START <= STOP, GAME_ROWS[LENGTH] >= STOP)


def _slots_have_moved(later: Term) -> Formula:
    game = GAME_ROWS
    return all_of(
        *(later[row] == game[row] for row in (LENGTH, *range(DEMANDS, engine.ROWS))),
        *(later[row] == new_place(game[row], *_SENT) for row in range(PLACES, PLACES + SLOTS)),
    )


_MAY_SEND = all_of(slots_fit(GAME_ROWS), _IS_A_STRETCH)


@summary
def send_to_back_summary() -> Summary:
    """It gives the card at `START`, and moves each slot to its new place."""
    game = GAME_ROWS

    def is_sent(card: Vector, games: Strip, *_: object) -> Formula:
        return all_of(
            *(cells(games)[row] == game[row] for row in range(PLACES)),
            card.term == card_at(game, START),
            z3.Implies(_MAY_SEND, all_of(within(card, BYTE_VALUES), _slots_have_moved(cells(games)))),
        )

    places = [new_place.at(game[PLACES + slot], *_SENT) for slot in range(SLOTS)]
    arguments = GAMES, byte(START), byte(STOP)
    return Summary(
        Call(engine.send_to_back, *arguments, results=[byte(START)], changes=arrays_of),
        requires=[],
        ensures=is_sent,
        plan=Plan(by=[slots_fit.at(game), card_at.at(game, START), *places]),
    )


@law(MOVED_ROWS, START, STOP)
def _cards_move_with_their_slots() -> Fact:
    """If the slots have moved, so has every card, because no two places become one."""
    game, size = GAME_ROWS, _SENT[-1]
    one, other = new_place(PLACE, *_SENT), new_place(NEW_PLACE, *_SENT)
    stay_apart = prove(
        "places-stay-apart",
        all_of(
            within(one, size), z3.Implies(within(NEW_PLACE, size), (one == other) == (PLACE == NEW_PLACE))
        ),
        [_IS_A_STRETCH, within(PLACE, size)],
        [new_place.at(each, *_SENT) for each in (PLACE, NEW_PLACE)],
    )
    (place,) = has_moved.counterexample(*_MOVE)
    by = [stay_apart.where({PLACE: game[PLACES + slot], NEW_PLACE: place}) for slot in range(SLOTS)]
    by += [
        *map(slots_fit.at, _MOVE[:2]),
        card_at.at(game, place),
        card_at.at(MOVED_ROWS, new_place(place, *_SENT)),
    ]
    claim = z3.Implies(
        all_of(_MAY_SEND, _slots_have_moved(MOVED_ROWS)), all_of(slots_fit(MOVED_ROWS), has_moved(*_MOVE))
    )
    return prove("cards-move-with-their-slots", claim, by=by)


@law(START, STOP, PLACE, COUNT, NEW_PLACE)
def _a_stretch_moves_whole() -> Fact:
    """A stretch that lies before the cards that are sent back, among them or after them, stays whole."""
    end = PLACE + COUNT
    is_whole = any_of(end <= START, all_of(START <= PLACE, end <= STOP), STOP <= PLACE)
    is_taken_there = any_of(COUNT == 0, all_of(is_whole, new_place(PLACE, *_SENT) == NEW_PLACE))
    pair = line(GAME_ROWS), PLACE, line(MOVED_ROWS), NEW_PLACE, COUNT
    (depth,) = stretches.agree.counterexample(*pair)
    premise = all_of(has_moved(*_MOVE), _MAY_SEND, is_taken_there, PLACE >= 0, end <= GAME_ROWS[LENGTH])
    by = [slots_fit.at(GAME_ROWS), stretches.equal_if_agreed(*pair), has_moved.at(*_MOVE, PLACE + depth)]
    by += [line_has(GAME_ROWS, PLACE + depth), line_has(MOVED_ROWS, NEW_PLACE + depth)]
    by += [new_place.at(each, *_SENT) for each in (PLACE, PLACE + depth)]
    claim = stretch(*pair[2:]) == stretch(*pair[:2], COUNT)
    return prove("a-stretch-moves-whole", z3.Implies(premise, claim), by=by)


def bounds(game: Term) -> list[Term]:
    """Where each hand starts, and the pile, and where the pile ends."""
    return [term(0), *(game[engine.ENDS + seat] for seat in range(SEATS)), game[LENGTH]]


def extents(game: Term) -> list[tuple[Term, Term]]:
    """The start and the size of each hand, and of the pile."""
    return [(start, stop - start) for start, stop in pairwise(bounds(game))]


def _is_tidy(game: Term) -> Formula:
    *sizes, pile = (size for _, size in extents(game))
    turn, claimant = game[TURN], game[CLAIMANT]
    return all_of(
        *(size >= 0 for size in (*sizes, pile)),
        all_of(
            slots_fit(game), within(turn, SEATS), within(claimant, SEATS), within(game[OWED], BYTE_VALUES)
        ),
        z3.Implies(pile == 0, all_of(game[OWED] == 0, turn == claimant)),
        z3.Implies(any_of(pile == 0, turn != claimant), at_seat(sizes, turn) > 0),
    )


def _state(game: Term) -> Term:
    stacks = (stretch(line(game), *extent) for extent in extents(game))
    return tupled([*stacks, game[TURN], game[OWED], game[CLAIMANT]])


is_tidy = define("lane_is_tidy", [GAME_ROWS], _is_tidy(GAME_ROWS))
state_of = define("in_the_lane", [GAME_ROWS], _state(GAME_ROWS))


def details(game: Term) -> list[Fact]:
    return [
        is_tidy.at(game),
        state_of.at(game),
        *(stretches.length(line(game), *each) for each in extents(game)),
        *lengths(NO_CARDS),
    ]


def _lays() -> Formula:
    before = state_of(GAME_ROWS)
    return z3.Not(any_of(GAME.is_over(before), GAME.collects(before)))


@lemma
def _the_cards_move_rightly(player: int, lays: bool) -> Fact:
    """`MOVED_ROWS` holds the right hands and pile, if its ends have moved with the cards."""
    game, later, before = GAME_ROWS, MOVED_ROWS, state_of(GAME_ROWS)
    old, new = extents(game), bounds(later)
    (head, held), (_, pile) = old[player], old[SEATS]
    # What is sent back is the top card, or else the hands after the collector's.
    start, stop = (head, head + 1) if lays else (bounds(game)[player + 1], bounds(game)[SEATS])
    shifts = [0] * (player + 1) + [-1 if lays else pile] * (SEATS - player) + [0]
    premise = all_of(
        all_of(is_tidy(game), game[TURN] == player, _lays() == lays, has_moved(game, later, start, stop)),
        *(place == was + shift for place, was, shift in zip(new, bounds(game), shifts, strict=True)),
    )
    after = GAME.unpack(z3.If(GAME.is_over(before), before, GAME.step_on_demands(before)))
    claim = equal(zip(stacks(GAME.unpack(state_of(later))), stacks(after), strict=True))

    moves = [(*extent, place) for extent, place in zip(old, new, strict=False)]
    if lays:
        moves[player : player + 1] = (head + 1, held - 1, head), (head, 1, new[SEATS] + pile)
        by = [
            stretches.cut(line(game), head, held),
            stretches.short(line(game), head),
            stretches.join(line(later), new[SEATS], pile, 1),
        ]
    else:
        moves[SEATS] = *old[SEATS], head + held
        by = [
            stretches.join(line(later), head, held, pile),
            stretches.short(line(later), new[SEATS]),
            stretches.short(line(game), old[SEATS][0]),
        ]
    by += [_a_stretch_moves_whole(start, stop, *move) for move in moves]
    by += [new_place.at(place, start, stop, _SENT[-1]) for place, _, _ in moves]
    by += [*details(game), state_of.at(later), one_step(before), GAME.is_over.at(before)]
    return prove("the-cards-move-rightly", z3.Implies(premise, claim), by=by)


@summary
def nearest_holder_summary() -> Summary:
    """It finds who is next, if the ends say who holds cards in `STATE`. They may be wrong about the mover."""
    player, claimant = z3.Ints("player new_claimant")
    holds = [size > 0 for _, size in extents(GAME_ROWS)[:SEATS]]
    premise = all_of(
        all_of(EITHER_WAY, player == PLAYER, within(player, SEATS), within(claimant, SEATS)),
        *(any_of(player == seat, holds[seat] == (z3.Length(hand) > 0)) for seat, hand in enumerate(HANDS)),
    )
    nearest = z3.If(all_of(player != claimant, at_seat(holds, player)), player, next_up(STATE, claimant))
    arguments = GAMES, byte(player), byte(claimant), IS_CLOCKWISE
    return Summary(
        Call(engine.nearest_holder, *arguments, results=[byte(player)]),
        requires=[],
        ensures=lambda seat, *_: z3.Implies(premise, seat.term == nearest),
        plan=Plan(by=[next_up.at(STATE, claimant)], each_path=True),
    )


def _taking_a_step(watched: str) -> Call:
    return Call(engine.take_step, *map(Strip, any_arrays(watched)), IS_CLOCKWISE, PASSES, changes=arrays_of)


def _is_a_step(_: None, games: Strip, scores: Strip, *__: object) -> Formula:
    game, before = cells(games), state_of(GAME_ROWS)
    (cards, tricks), (new_cards, new_tricks) = counts(SCORE), counts(cells(scores))
    rests = all_of(
        all_of(state_of(game) == before, game[engine.WINNER] == term(GAME.unpack(before).turn) + 1),
        all_of(new_cards == cards, new_tricks == tricks),
    )
    goes_on = all_of(
        all_of(state_of(game) == GAME.step_on_demands(before), game[engine.WINNER] == 0),
        new_cards == cards + z3.If(GAME.collects(before), 0, 1),
        new_cards + new_tricks == cards + tricks + 1,
    )
    has_room = all_of(cards >= 0, tricks >= 0, cards + tricks < SCORE_VALUES - 1)
    is_right = all_of(is_tidy(game), z3.If(GAME.is_over(before), rests, goes_on))
    return z3.Implies(all_of(EITHER_WAY, is_tidy(GAME_ROWS), has_room), is_right)


@summary
def take_step_summary() -> Summary:
    """The lane makes one step of its game and counts it, or else rests at the end and names the winner."""
    game, before = GAME_ROWS, state_of(GAME_ROWS)
    head, tail = (at_seat(places, game[TURN]) for places in (bounds(game)[:SEATS], bounds(game)[1:-1]))
    sent = z3.If(_lays(), head, tail), z3.If(_lays(), head + 1, bounds(game)[SEATS])

    def hints(_: None, games: Strip, *__: object) -> Iterator[Fact]:
        moved = cells(games)
        yield from (_cards_move_with_their_slots(moved, *sent), is_tidy.at(moved), state_of.at(moved))
        for seat, lays in product(range(SEATS), (True, False)):
            yield _the_cards_move_rightly(seat, lays).where({MOVED_ROWS: moved})

    by = [*details(game), slots_fit.at(game), one_step(before), GAME.is_over.at(before)]
    by += [stretches.cut(line(game), head, tail - head), line_has(game, head)]
    calls = calling(send_to_back_summary())
    calls[engine.nearest_holder] = lambda _: nearest_holder_summary().use({STATE: before})
    return Summary(
        _taking_a_step("lane"), [], _is_a_step, Plan(calls=calls, hints=hints, by=by, each_path=True)
    )


@summary
def a_step_elsewhere_summary() -> Summary:
    """In a strip without the watched lane, it is enough that it returns."""
    return Summary(_taking_a_step("no lane"), requires=[], ensures=all_of())


def for_a_step(site: Site) -> Use:
    is_watched = site.arguments[0].array.watched == "lane"
    return (take_step_summary() if is_watched else a_step_elsewhere_summary()).use()
