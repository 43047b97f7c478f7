"""The watched game in the lanes' own terms: queues of gaps and demands. All of it is linear arithmetic.

A view is computed from the specification's state. `one_step` proves how each step changes it, and after
that no query needs to mention a sequence. Induction then gives where a whole run of plain cards leads.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import z3

from beggar_proofs.lemmas.game.counts import unfold
from beggar_proofs.lemmas.game.gaps import in_range, joined, unfolded
from beggar_proofs.lemmas.tools.concluding import LINEAR
from beggar_proofs.lemmas.tools.machines import law
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.engine_refines_spec import HANDS
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.gaps import DEMAND, GAP, NUMBER, PAY_CARDS
from beggar_proofs.statements.vocabulary.states import DEBT_PASSES, fields
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import Definition, define, induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, any_of
from beggar_proofs.trusted.stand_ins.values import but_first, first, term
from beggar_spec.state import Seat, State

GAME = game_of(2)
START = GAME.pack(State(HANDS, (), 0, 0, 0))

NOW, THEN = z3.Ints("now then")
"""Numbers of steps from the start."""


class Queue(NamedTuple):
    """A player's hand followed by the pile."""

    held: Term  # the pay cards in the hand
    tail: Term  # the plain cards that end the hand
    gap: Callable[[Term | int], Term]
    demand: Callable[[Term | int], Term]

    @property
    def front(self) -> Term:
        """The plain cards on top of the hand."""
        return z3.If(self.held > 0, self.gap(0), self.tail)

    @property
    def holds_a_card(self) -> Formula:
        return any_of(self.held > 0, self.tail > 0)


class View(NamedTuple):
    queues: tuple[Queue, ...]
    piled: Term  # the pay cards in the pile
    trailing: Term  # the plain cards that end the pile
    size: Term  # all the cards in play
    turn: Term
    owed: Term
    claimant: Term
    cards: Term
    tricks: Term
    lasts: Formula  # the game was not over at any earlier step

    @property
    def has_a_pile(self) -> Formula:
        return any_of(self.piled > 0, self.trailing > 0)

    @property
    def is_over(self) -> Formula:
        return z3.Not(any_of(self.has_a_pile, all_of(*(queue.holds_a_card for queue in self.queues))))

    def pay_cards_in(self, seat: Seat) -> Term:
        return self.queues[seat].held + self.piled

    def has(self, seat: Seat, number: Term | int) -> Formula:
        return all_of(term(number) >= 0, number < self.pay_cards_in(seat))

    def last_gap(self, seat: Seat) -> Term:
        return z3.If(self.piled > 0, self.trailing, self.queues[seat].tail + self.trailing)

    def with_queue(self, seat: Seat, **changes: Term) -> "View":
        queues = (
            queue._replace(**changes) if each == seat else queue for each, queue in enumerate(self.queues)
        )
        return self._replace(queues=(*queues,))

    def with_control(self, turn: Term | int, owed: Term | int, claimant: Seat) -> "View":
        return self._replace(turn=term(turn), owed=term(owed), claimant=term(claimant))

    def turn_after(self, seat: Seat) -> Term:
        return z3.If(self.queues[1 - seat].holds_a_card, 1 - seat, seat)

    def after_plain_cards(self, seat: Seat, count: Term | int) -> "View":
        """This moves the cards, and leaves whose turn it is to the caller."""
        held, tail, gap, _ = self.queues[seat]
        return self.with_queue(
            seat,
            tail=z3.If(held > 0, tail, tail - count),
            gap=lambda number: z3.If(term(number) == 0, gap(number) - count, gap(number)),
        )._replace(trailing=self.trailing + count, cards=self.cards + count)

    def after_pay_card(self, seat: Seat) -> "View":
        """It leaves the front of one queue, and joins the back of both."""
        demand = self.queues[seat].demand(0)

        def changed(each: Seat, queue: Queue) -> Queue:
            left = int(each == seat)
            kept = self.pay_cards_in(each) - left
            return Queue(
                queue.held - left,
                queue.tail,
                lambda number: z3.If(number < kept, queue.gap(number + left), self.last_gap(each)),
                lambda number: z3.If(number < kept, queue.demand(number + left), demand),
            )

        queues = tuple(changed(each, queue) for each, queue in enumerate(self.queues))
        laid = self._replace(queues=queues, piled=self.piled + 1, trailing=term(0), cards=self.cards + 1)
        return laid.with_control(self.turn_after(seat), demand, seat)

    def after_collecting(self, seat: Seat) -> "View":
        """No queue changes. One hand grows to the whole of its queue, and the other queue is cut short."""
        taken = self.with_queue(seat, held=self.pay_cards_in(seat), tail=self.last_gap(seat))
        return taken._replace(piled=term(0), trailing=term(0), tricks=self.tricks + 1).with_control(
            seat, 0, seat
        )

    def numbers(self) -> list[Term]:
        return [*(each for queue in self.queues for each in queue[:2]), *self[1:]]


def _view_of(hands: list[Term], pile: Term, control: list[Term], steps: Term) -> View:
    def queue(hand: Term) -> Queue:
        held = PAY_CARDS(hand)
        return Queue(
            held,
            GAP(hand, held),
            lambda number: (
                z3.If(number <= held, GAP(hand, number), 0)
                + z3.If(number >= held, GAP(pile, number - held), 0)
            ),
            lambda number: z3.If(number < held, DEMAND(hand, number), DEMAND(pile, number - held)),
        )

    piled, size, cards = PAY_CARDS(pile), z3.Sum(*map(z3.Length, (*hands, pile))), GAME.cards(START, steps)
    counts = cards, steps - cards, all_of(steps >= 0, GAME.lasts(START, steps))
    return View._make([(*map(queue, hands),), piled, GAP(pile, piled), size, *control, *counts])


def _state(steps: Term) -> tuple[list[Term], Term, list[Term]]:
    *hands, pile, turn, owed, claimant = fields(GAME.unpack(GAME.after(START, steps)))
    return hands, pile, [turn, owed, claimant]


@cache
def _definitions() -> tuple[list[Definition], list[Definition]]:
    """Each part of the view as a function of the steps alone, which hides the sequences from the solvers."""
    whole = _view_of(*_state(NOW), NOW)
    names = [*(f"{name}{seat}" for seat in (0, 1) for name in Queue._fields[:2]), *View._fields[1:]]
    numbers = [define(name, [NOW], each) for name, each in zip(names, whole.numbers(), strict=True)]
    return numbers, [
        define(f"{name}{seat}", [NOW, NUMBER], getattr(queue, name)(NUMBER))
        for seat, queue in enumerate(whole.queues)
        for name in Queue._fields[2:]
    ]


def _call(definition: Definition, *arguments: Term | int) -> Term:
    """The same as calling it, and several times quicker."""
    return definition.term.decl()(*map(term, arguments))


def view(steps: Term) -> View:
    """The watched game after this many steps."""
    numbers, functions = _definitions()
    held, tail, other_held, other_tail, *rest = (_call(each, steps) for each in numbers)
    gap, demand, other_gap, other_demand = (partial(_call, each, steps) for each in functions)
    return View(
        (Queue(held, tail, gap, demand), Queue(other_held, other_tail, other_gap, other_demand)), *rest
    )


def meaning(steps: Term, *numbers: Term | int) -> list[Fact]:
    """What the view is, in terms of the specification's state."""
    scalars, functions = _definitions()
    return [
        *(each.at(steps) for each in scalars),
        *(each.at(steps, k) for each in functions for k in numbers),
    ]


def agrees(actual: View, expected: View) -> Formula:
    """The two are the same view, if this holds for every `NUMBER`."""
    same_cards = (
        z3.Implies(
            expected.has(seat, NUMBER),
            all_of(mine.gap(NUMBER) == theirs.gap(NUMBER), mine.demand(NUMBER) == theirs.demand(NUMBER)),
        )
        for seat, (mine, theirs) in enumerate(zip(actual.queues, expected.queues, strict=True))
    )
    pairs = zip(actual.numbers(), expected.numbers(), strict=True)
    return all_of(*(mine == theirs for mine, theirs in pairs), *same_cards)


def comes_to(expected: View) -> Formula:
    """Play comes to this view, after as many steps as it counts. `THEN` is a name for that number."""
    return z3.Implies(expected.cards + expected.tricks == THEN, agrees(view(THEN), expected))


def instances(fact: Fact, now: Term, then: Term, *numbers: Term | int) -> list[Fact]:
    return [fact.where({NOW: now, THEN: then, NUMBER: number}) for number in numbers]


@law(NOW, NUMBER)
def every_view_is_sound() -> Fact:
    """No count is negative after `NOW` steps, and pay card `NUMBER` of each queue is a real one."""
    now, (hands, pile, _) = view(NOW), _state(NOW)
    claims = [now.piled >= 0, now.trailing >= 0, now.cards + now.tricks == NOW]
    by = [*meaning(NOW, NUMBER), *in_range(pile, PAY_CARDS(pile))]
    for seat, (held, tail, gap, demand) in enumerate(now.queues):
        is_a_card = all_of(gap(NUMBER) >= 0, gap(NUMBER) < now.size, demand(NUMBER) > 0)
        claims += [held >= 0, tail >= 0, tail <= now.size, z3.Implies(now.has(seat, NUMBER), is_a_card)]
        own = PAY_CARDS(hands[seat])
        by += [*in_range(hands[seat], own, NUMBER), *in_range(pile, NUMBER - own)]
    return prove("views-are-sound", all_of(*claims), by=by)


def soundness(steps: Term, *numbers: Term | int) -> list[Fact]:
    return [every_view_is_sound(steps, number) for number in numbers]


def _emptiness(*stacks: Term) -> list[Fact]:
    return [fact for cards in stacks for fact in in_range(cards, PAY_CARDS(cards))]


@lemma
def what_over_means() -> Fact:
    """The view is over when the game is."""
    state, (hands, pile, _) = GAME.after(START, NOW), _state(NOW)
    by = [*meaning(NOW), *_emptiness(*hands, pile), GAME.is_over.at(state)]
    return prove("over-in-the-view", view(NOW).is_over == GAME.is_over(state), by=by)


@lemma
def the_first_view() -> Fact:
    """The view after no steps is that of the hands as dealt."""
    dealt = _view_of([*map(term, HANDS)], term(()), [term(0)] * 3, term(0))
    dealt = dealt._replace(piled=term(0), trailing=term(0), cards=term(0), tricks=term(0), lasts=all_of())
    by = [*meaning(THEN, NUMBER), *unfold(GAME, START, THEN), *unfolded(term(()), 0)]
    return prove("the-first-view", comes_to(dealt), by=by)


def may_lay(now: View, seat: Seat) -> Formula:
    is_leading = all_of(now.claimant == seat, now.owed == 0, now.queues[1 - seat].holds_a_card)
    is_following = all_of(now.claimant == 1 - seat, now.owed >= 0)
    has_turn = all_of(now.lasts, now.turn == seat, now.queues[seat].holds_a_card)
    return all_of(has_turn, z3.If(now.has_a_pile, is_following, is_leading))


def after_one_plain_card(now: View, seat: Seat) -> View:
    laid = now.after_plain_cards(seat, 1)
    goes_on = all_of(now.owed > 1, laid.queues[seat].holds_a_card)
    return laid._replace(
        turn=z3.If(now.owed == 0, now.turn_after(seat), z3.If(goes_on, seat, 1 - seat)),
        owed=z3.If(any_of(goes_on, all_of(now.owed > 1, DEBT_PASSES)), now.owed - 1, 0),
        claimant=z3.If(now.owed == 0, seat, term(1 - seat)),
    )


@lemma
def one_step(seat: Seat) -> tuple[Fact, Fact, Fact]:
    """This player lays a plain card, lays a pay card, or collects."""
    now, (hands, pile, _) = view(NOW), _state(NOW)
    state, hand, other = GAME.after(START, NOW), hands[seat], hands[1 - seat]
    card, rest, held = z3.Unit(first(hand)), but_first(hand), PAY_CARDS(hand)
    known = [
        *meaning(NOW, 0, NUMBER, NUMBER + 1),
        *meaning(NOW + 1, NUMBER),
        *unfold(GAME, START, NOW + 1),
        GAME.step.at(state),
        what_over_means(),
        *_emptiness(*hands, pile),
    ]
    longer = z3.Concat(pile, card)
    on_laying = [
        *unfolded(hand, 0, NUMBER, NUMBER + 1, held),
        *joined(pile, card, NUMBER - PAY_CARDS(rest), NUMBER - PAY_CARDS(other), PAY_CARDS(longer)),
        *unfolded(card, 0, 1),
        *unfolded(but_first(card), 0, 1),
        *in_range(rest, 0, PAY_CARDS(rest)),
    ]
    on_collecting = [*joined(hand, pile, NUMBER, held + PAY_CARDS(pile)), *unfolded(term(()), 0)]
    is_due = all_of(now.lasts, now.has_a_pile, now.turn == seat, now.claimant == seat)
    is_plain = now.queues[seat].front > 0

    def step(name: str, when: Formula, expected: View, by: list[Fact]) -> Fact:
        return prove(name, agrees(view(NOW + 1), expected), [when], [*known, *by])

    return (
        step(
            "a-plain-card", all_of(may_lay(now, seat), is_plain), after_one_plain_card(now, seat), on_laying
        ),
        step("a-pay-card", all_of(may_lay(now, seat), z3.Not(is_plain)), now.after_pay_card(seat), on_laying),
        step("collecting", is_due, now.after_collecting(seat), on_collecting),
    )


def is_next(now: View, seat: Seat) -> Formula:
    """The other player laid the top card, and has the turn again if this one holds no card."""
    return all_of(now.lasts, now.claimant == 1 - seat, now.turn == now.turn_after(1 - seat))


def owes(now: View, seat: Seat) -> Formula:
    return all_of(is_next(now, seat), now.owed > 0, now.piled > 0)


def leads(now: View, seat: Seat) -> Formula:
    """A trick is about to start, in a game that is not over."""
    control = all_of(now.turn == seat, now.owed == 0, now.claimant == seat)
    return all_of(now.lasts, control, z3.Not(now.has_a_pile), z3.Not(now.is_over))


def is_open(now: View, seat: Seat) -> Formula:
    """No pay card has been laid on this pile, and this player is next."""
    follows = all_of(is_next(now, seat), now.owed == 0, now.piled == 0)
    return z3.If(now.has_a_pile, follows, leads(now, seat))


def can_answer(now: View, debtor: Seat) -> Formula:
    return all_of(now.queues[debtor].held > 0, now.queues[debtor].front < now.owed)


def payment(now: View, debtor: Seat) -> Term:
    """The plain cards that a debtor lays."""
    front = now.queues[debtor].front
    return z3.If(front < now.owed, front, now.owed)


def _any_step(seat: Seat) -> list[Fact]:
    """The instances of `one_step` that an induction needs, for this player after `NOW` steps."""
    plain, pay, _ = one_step(seat)
    return [*instances(plain, NOW, THEN, 0, NUMBER, NUMBER + 1), pay]


@lemma
def a_debt_is_settled(debtor: Seat) -> Fact:
    """The debtor lays plain cards, and then either lays a pay card or loses the pile."""
    now, (*_, collects) = view(NOW), one_step(1 - debtor)
    paid = now.after_plain_cards(debtor, payment(now, debtor))
    answered, lost = paid.after_pay_card(debtor), paid.after_collecting(1 - debtor)
    return induct(
        "a-debt-is-settled",
        z3.If(can_answer(now, debtor), comes_to(answered), comes_to(lost)),
        [owes(now, debtor)],
        [*soundness(NOW, 0), *_any_step(debtor), collects, collects.where({NOW: NOW + 1})],
        measure=now.owed,
        hypotheses=[{NOW: NOW + 1}],
        **LINEAR,
    )


def _open_play(now: View, seat: Seat) -> Formula:
    """Both lay plain cards until one has no more. That one lays a pay card, or else has lost the game."""
    own, other = now.queues[seat].front, now.queues[1 - seat].front

    def ends(striker: Seat, own_cards: Term, other_cards: Term) -> Formula:
        laid = now.after_plain_cards(seat, own_cards).after_plain_cards(1 - seat, other_cards)
        strikes, loses = laid.after_pay_card(striker), laid.after_collecting(1 - striker)
        return z3.If(now.queues[striker].held > 0, comes_to(strikes), comes_to(loses))

    return z3.Implies(
        is_open(now, seat), z3.If(own <= other, ends(seat, own, own), ends(1 - seat, other + 1, other))
    )


@lemma
def open_play_ends() -> tuple[Fact, Fact]:
    """For each player who may be next. A plain card hands on the turn, so one induction does both."""
    now = view(NOW)
    by = soundness(NOW, 0)
    for seat in (0, 1):
        by += [*_any_step(seat), one_step(seat)[2]]
    both = induct(
        "open-play-ends",
        all_of(*(_open_play(now, seat) for seat in (0, 1))),
        by=by,
        measure=now.queues[0].front + now.queues[1].front,
        hypotheses=[{NOW: NOW + 1}],
        **LINEAR,
    )
    first, second = (prove("for-one-player", _open_play(now, seat), by=[both], **LINEAR) for seat in (0, 1))
    return first, second
