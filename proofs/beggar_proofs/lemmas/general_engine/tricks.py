"""The functions of `engine.tricks`: a card laid is a step of the game, and so is a pile taken."""

from collections.abc import Iterable

import z3

from beggar.engine import tricks as engine
from beggar.engine.tape import SEATS, Tape
from beggar.engine.tricks import House, Progress, Trick
from beggar.limits import LARGEST_COUNT
from beggar_proofs.lemmas.game.counts import unfold
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.general_engine import games, tapes
from beggar_proofs.lemmas.general_engine.games import IS_SOUND, OPENING, next_step, seen
from beggar_proofs.lemmas.general_engine.stretches import NO_CARDS, cut, length, one_more
from beggar_proofs.lemmas.general_engine.tapes import DEAL_SIZE, SIZE_IS_ALLOWED, SPARE, TAPE
from beggar_proofs.lemmas.tools.machines import any_words, cells, law
from beggar_proofs.lemmas.tools.summaries import Summary, calling, summary
from beggar_proofs.statements.general_engine_refines_spec import (
    FIRST_BYTE,
    GAME,
    STREAM,
    STREAM_LENGTH,
    deal_size,
    spells,
)
from beggar_proofs.statements.vocabulary.engines import LONGEST_ARRAY, stretch
from beggar_proofs.statements.vocabulary.states import DIRECTION, EITHER_WAY, RULES
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of, substitute
from beggar_proofs.trusted.programs.calls import Call
from beggar_proofs.trusted.programs.loops import Invariant, Variables
from beggar_proofs.trusted.programs.verifying import Plan
from beggar_proofs.trusted.stand_ins.compiled.arrays import BYTE_VALUES, Followers, follower, has_bit, stored
from beggar_proofs.trusted.stand_ins.compiled.words import Word, power_of_two, within
from beggar_proofs.trusted.stand_ins.containers import tupled
from beggar_proofs.trusted.stand_ins.values import SEQUENCE, term

TRICK, NOW = any_words(Trick, "trick"), any_words(Progress, "now")
PILE = z3.Const("pile", SEQUENCE)
TURN, OWED, CLAIMANT, HOLDERS, LAID = map(term, TRICK)

MOST_CARDS = 3 * LARGEST_COUNT
"""No game is played on past this, which leaves its counts room in a word."""

HOUSE = House._make([Followers(Word(DIRECTION)), RULES.debt_passes])
HOLDS = z3.Bools([f"holds{seat}" for seat in range(SEATS)])


def holders_of(holds: Iterable[Formula]) -> Term:
    return z3.Sum(*(z3.If(held, 1 << seat, 0) for seat, held in enumerate(holds)))


@law(games.STATE, CLAIMANT, *HOLDS)
def the_table_is_right() -> Fact:
    """The table gives `next_up`, if `HOLDS` says who holds cards in `games.STATE`, the mover aside."""
    seats, holders = (games.PLAYER, CLAIMANT), holders_of(HOLDS)
    are_bits = all_of(*(has_bit(HOLDERS, 1 << seat) == held for seat, held in enumerate(HOLDS)))
    premise = all_of(
        all_of(EITHER_WAY, *(within(seat, SEATS) for seat in seats)),
        *(
            any_of(seat == games.PLAYER, HOLDS[seat] == (z3.Length(each) > 0))
            for seat, each in enumerate(games.HANDS)
        ),
    )
    is_right = z3.Implies(
        premise, follower()(DIRECTION, HOLDERS, *seats) == games.next_up(games.STATE, CLAIMANT)
    )
    by = [follower().at(DIRECTION, HOLDERS, *seats), games.next_up.at(games.STATE, CLAIMANT)]
    by = [
        prove("the-table", is_right, [are_bits], by).where({HOLDERS: holders}),
        prove("the-bits-of-holders", substitute(are_bits, {HOLDERS: holders})),
    ]
    return prove("the-next-player", substitute(is_right, {HOLDERS: holders}), by=by)


def _is_tidy() -> Formula:
    sizes = [tapes.size(TAPE, seat) for seat in range(SEATS)]
    return all_of(
        *(tapes.has_room(TAPE, seat) for seat in range(SEATS)),
        all_of(SIZE_IS_ALLOWED, LAID >= 0, z3.Sum(*sizes) + LAID <= DEAL_SIZE),
        all_of(within(TURN, SEATS), within(CLAIMANT, SEATS), within(OWED, BYTE_VALUES)),
        holders_of(held > 0 for held in sizes) == HOLDERS,
        z3.Implies(LAID == 0, all_of(OWED == 0, TURN == CLAIMANT)),
        z3.Implies(goes_on(TRICK), tapes.size(TAPE, TURN) > 0),
    )


def goes_on(trick: Trick) -> Formula:
    return any_of(term(trick.turn) != term(trick.claimant), term(trick.laid) == 0)


def _parts(tape: Tape, trick: Trick, pile: Term) -> list[Term]:
    return [*map(cells, tapes.the_hands(tape)), pile, *map(term, trick)]


_tidy = define("is_tidy", _parts(TAPE, TRICK, PILE), _is_tidy())
_state = define(
    "on_the_tape",
    _parts(TAPE, TRICK, PILE),
    tupled([*(tapes.hand(TAPE, seat) for seat in range(SEATS)), PILE, TURN, OWED, CLAIMANT]),
)


class Reading:
    """A tape and a trick in progress, read as a state of the game. A `Progress` is a trick not yet begun."""

    def __init__(self, tape: Tape, trick: Trick | Progress) -> None:
        if isinstance(trick, Progress):
            self.parts = _parts(tape, Trick(trick.leader, 0, trick.leader, trick.holders, 0), NO_CARDS)
        else:
            self.parts = _parts(tape, trick, stretch(cells(tape.pile), 0, term(trick.laid)))
        self.tape, self.laid = tape, self.parts[-1]

    @property
    def is_tidy(self) -> Formula:
        """Every hand has room, `holders` is right, and whoever is to lay a card has one."""
        return _tidy(*self.parts)

    @property
    def state(self) -> Term:
        return _state(*self.parts)

    def details(self) -> list[Fact]:
        """What `is_tidy` and `state` mean, and the lengths of its sequences."""
        sizes = [
            *(length(*tapes.extent(self.tape, seat)) for seat in range(SEATS)),
            length(cells(self.tape.pile), 0, self.laid),
        ]
        return [_tidy.at(*self.parts), _state.at(*self.parts), *sizes, *lengths(NO_CARDS)]


def steps(now: Progress) -> Term:
    return term(now.cards) + term(now.tricks)


def is_reached(now: Progress) -> Formula:
    """The game comes to a moment between tricks with these counts, this leader, and these holders if won."""
    moment, leader = steps(now), term(now.leader)
    return all_of(
        all_of(term(now.tricks) >= 0, term(now.tricks) <= term(now.cards), within(leader, SEATS)),
        all_of(games.lasts(moment), games.is_between_tricks(moment), games.cards(moment) == term(now.cards)),
        games.turn(moment) == leader,
        games.is_over(moment) == (term(now.holders) == power_of_two(leader)),
    )


def shows(tape: Tape, now: Progress) -> Formula:
    """The tape holds the game as it is at that moment."""
    reading = Reading(tape, now)
    return all_of(is_reached(now), reading.is_tidy, reading.state == seen(steps(now)))


@law(TAPE, NOW)
def between_tricks() -> Fact:
    """If `TAPE` shows the game after the steps that `NOW` counts, then `NOW` has its leader and its end."""
    reading, moment, leader = Reading(TAPE, NOW), steps(NOW), term(NOW.leader)
    claim = all_of(
        within(leader, SEATS),
        games.is_between_tricks(moment),
        games.turn(moment) == leader,
        games.is_over(moment) == (term(NOW.holders) == power_of_two(leader)),
    )
    premise = all_of(IS_SOUND, moment >= 0, reading.is_tidy, reading.state == seen(moment))
    by = [*reading.details(), next_step(moment), GAME.is_over.at(reading.state)]
    return prove("the-holders-show-the-end", z3.Implies(premise, claim), by=by)


@law(TAPE, SPARE, NOW)
def copies_are_alike() -> Fact:
    """A copy of the hands shows the same state."""
    reading, copy = Reading(TAPE, NOW), Reading(SPARE, NOW)
    claim = z3.Implies(
        all_of(reading.is_tidy, tapes.is_a_copy(SPARE)), all_of(copy.is_tidy, copy.state == reading.state)
    )
    return prove("a-copy-shows-the-same", claim, by=[*reading.details(), *copy.details()])


@summary
def lay_summary() -> Summary:
    """Laying a card is one step of the game."""
    before = Reading(TAPE, TRICK)

    def is_a_step(trick: Trick, tape: Tape, *_: object) -> Formula:
        after = Reading(tape, trick)
        return all_of(
            after.is_tidy, after.state == GAME.step_on_demands(before.state), after.laid == LAID + 1
        )

    def hints(trick: Trick, tape: Tape, *_: object) -> list[Fact]:
        holds = (tapes.size(tape, seat) > 0 for seat in range(SEATS))
        return [*Reading(tape, trick).details(), the_table_is_right(before.state, trick.claimant, *holds)]

    row, head, held = tapes.extent(TAPE, TURN)
    by = [
        *before.details(),
        *(cut(row, head, held), stretch.at(row, head + 1, held - 1), stretch.at(row, 0, 0)),
        one_more(cells(TAPE.pile), LAID, stored(row[head])),
        games.one_step(before.state),
    ]
    return Summary(
        Call(engine.lay, TAPE, HOUSE, TRICK, results=[TRICK], changes=lambda tape, *_: tape),
        requires=[EITHER_WAY, before.is_tidy, goes_on(TRICK)],
        ensures=is_a_step,
        plan=Plan(hints=hints, by=by, each_path=True),
    )


def is_in_the_trick(tape: Tape, trick: Trick) -> Formula:
    reading = Reading(tape, trick)
    moment = steps(NOW) + reading.laid
    return all_of(
        all_of(reading.is_tidy, reading.state == seen(moment), within(reading.laid, DEAL_SIZE + 1)),
        all_of(games.lasts(moment), z3.Not(games.is_over(moment))),
        games.cards(moment) == term(NOW.cards) + reading.laid,
    )


@summary
def advance_summary() -> Summary:
    """The tape then shows the game one trick later."""

    def hints(before: Variables, now: Variables) -> list[Fact]:
        reading = Reading(now.tape, now.trick)
        collecting = [games.one_step(reading.state)] if before is now else []
        return [*reading.details(), next_step(steps(NOW) + reading.laid), *collecting]

    def is_a_trick_later(now: Progress, tape: Tape, *_: object) -> Formula:
        laid = term(now.cards) - term(NOW.cards)
        return all_of(shows(tape, now), term(now.tricks) == term(NOW.tricks) + 1, laid > 0, laid <= DEAL_SIZE)

    loop = Invariant(
        engine.play_trick,
        "while",
        lambda now: is_in_the_trick(now.tape, now.trick),
        measure=lambda now: DEAL_SIZE - term(now.trick.laid),
        changes=lambda now: now.tape,
        hints=hints,
    )
    is_in_play = all_of(z3.Not(games.is_over(steps(NOW))), term(NOW.cards) <= MOST_CARDS)
    return Summary(
        Call(engine.advance, TAPE, HOUSE, NOW, results=[NOW], changes=lambda tape, *_: tape),
        requires=[IS_SOUND, shows(TAPE, NOW), is_in_play],
        ensures=is_a_trick_later,
        plan=Plan(
            loops=[loop],
            calls=calling(lay_summary(), tapes.take_pile_summary()),
            hints=lambda now, tape, *_: [*Reading(tape, now).details(), between_tricks(tape, now)],
            by=[stretch.at(cells(TAPE.pile), 0, 0)],
            each_path=True,
            how={"cvc5_options": {"decision": "justification"}},
        ),
    )


IS_DEALT = [
    all_of(IS_SOUND, spells(FIRST_BYTE, OPENING), FIRST_BYTE >= 0, STREAM_LENGTH < LONGEST_ARRAY),
    all_of(SIZE_IS_ALLOWED, deal_size(FIRST_BYTE) <= DEAL_SIZE),
]


@summary
def set_out_summary() -> Summary:
    """The tape then shows the opening."""

    def hints(now: Progress, tape: Tape, *_: object) -> list[Fact]:
        empty = [stretch.at(cells(tape.cards)[seat], 0, 0) for seat in range(SEATS)]
        return [*Reading(tape, now).details(), between_tricks(tape, now), *empty]

    by = [spells.at(FIRST_BYTE, OPENING), deal_size.at(FIRST_BYTE), *unfold(GAME, OPENING, 0)]
    return Summary(
        Call(engine.set_out, TAPE, STREAM, Word(FIRST_BYTE), results=[NOW], changes=tapes.the_hands),
        requires=IS_DEALT,
        ensures=lambda now, tape, *_: all_of(shows(tape, now), term(now.cards) == 0),
        plan=Plan(calls=calling(tapes.deal_hand_summary()), hints=hints, by=by, each_path=True),
    )
