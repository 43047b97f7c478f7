"""What is known of each step of a game that is a cycle."""

import z3

from beggar_proofs.lemmas.game.counts import by_steps
from beggar_proofs.lemmas.game.gaps import BEHIND, in_range, joined, unfolded
from beggar_proofs.lemmas.game.only_demands_matter import demands_of_a_hand
from beggar_proofs.lemmas.game.repeat_means_forever import never_over, play_repeats
from beggar_proofs.lemmas.game.sequences import lengths
from beggar_proofs.lemmas.game.soundness import always_sound
from beggar_proofs.lemmas.tools.sharing import lemma
from beggar_proofs.statements.shortest_cycle_is_6 import IS_A_CYCLE, NOW, leader_at, same_gaps
from beggar_proofs.statements.vocabulary.games import EARLIER, LATER, STEPS
from beggar_proofs.statements.vocabulary.gaps import CARDS, DEMAND, GAP, NUMBER, PAY_CARDS
from beggar_proofs.statements.vocabulary.leads import GAME, START
from beggar_proofs.statements.vocabulary.states import demands, fields, size, stacks, well_formed
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import induct, prove
from beggar_proofs.trusted.logic import Formula, Term, all_of, implies
from beggar_proofs.trusted.stand_ins.folds import FRONT
from beggar_proofs.trusted.stand_ins.values import but_first, first
from beggar_spec.state import Seat

ON_A_CYCLE = [GAME.is_sound(START), IS_A_CYCLE]


def stacks_at(steps: Term) -> list[Term]:
    """The two hands and the pile."""
    return stacks(GAME.unpack(GAME.after(START, steps)))


def control_at(steps: Term) -> list[Term]:
    """The turn, the debt and the claimant."""
    return fields(GAME.unpack(GAME.after(START, steps)))[-3:]


def is_between_tricks(steps: Term) -> Formula:
    return GAME.is_between_tricks(GAME.after(START, steps))


def trailing(cards: Term) -> Term:
    """The plain cards that end a stack."""
    return GAP(cards, PAY_CARDS(cards))


def one_if(condition: Formula) -> Term:
    return z3.If(condition, 1, 0)


@lemma
def play_goes_on() -> Fact:
    """On a cycle, the state after `STEPS` steps is well formed, and between tricks both hold cards."""
    state, (*hands, _) = GAME.after(START, STEPS), stacks_at(STEPS)
    both_play = z3.Implies(is_between_tricks(STEPS), all_of(*(size(hand) > 0 for hand in hands)))
    return prove(
        "play-goes-on",
        all_of(well_formed(GAME.unpack(state)), both_play),
        [*ON_A_CYCLE, STEPS >= 0],
        [
            always_sound(2),
            GAME.is_sound.at(state),
            never_over(2).where({EARLIER: 0}),
            GAME.is_over.at(state),
            *lengths(*hands),
        ],
    )


def _top_card_is_laid(seat: Seat) -> Formula:
    (*hands, pile), (*new_hands, new_pile) = stacks_at(STEPS - 1), stacks_at(STEPS)
    (_, owed, claimant), (new_turn, new_owed, new_claimant) = control_at(STEPS - 1), control_at(STEPS)
    hand, rest, other = hands[seat], new_hands[seat], hands[1 - seat]
    pays = all_of(PAY_CARDS(hand) > 0, GAP(hand, 0) == 0)
    hands_on = all_of(new_claimant == seat, new_turn == z3.If(size(other) > 0, 1 - seat, seat))
    goes_on = all_of(owed > 1, size(rest) > 0)
    pays_a_debt = all_of(
        new_claimant == claimant,
        z3.If(goes_on, all_of(new_turn == seat, new_owed == owed - 1), new_turn == claimant),
    )
    return all_of(
        new_hands[1 - seat] == other,
        size(rest) == size(hand) - 1,
        size(new_pile) == size(pile) + 1,
        PAY_CARDS(rest) == PAY_CARDS(hand) - one_if(pays),
        PAY_CARDS(new_pile) == PAY_CARDS(pile) + one_if(pays),
        trailing(new_pile) == z3.If(pays, 0, trailing(pile) + 1),
        z3.If(
            pays,
            all_of(hands_on, new_owed == DEMAND(hand, 0), new_owed > 0),
            all_of(GAP(hand, 0) > 0, z3.If(owed == 0, all_of(hands_on, new_owed == 0), pays_a_debt)),
        ),
        z3.Implies(
            NUMBER >= 0,
            z3.If(
                pays,
                all_of(*(of(rest, NUMBER) == of(hand, NUMBER + 1) for of in (GAP, DEMAND))),
                all_of(
                    GAP(rest, NUMBER) == GAP(hand, NUMBER) - one_if(NUMBER == 0),
                    DEMAND(rest, NUMBER) == DEMAND(hand, NUMBER),
                ),
            ),
        ),
        z3.Implies(
            all_of(NUMBER >= 0, PAY_CARDS(new_pile) > NUMBER),
            all_of(
                GAP(new_pile, NUMBER) == GAP(pile, NUMBER),
                DEMAND(new_pile, NUMBER)
                == z3.If(PAY_CARDS(pile) > NUMBER, DEMAND(pile, NUMBER), DEMAND(hand, 0)),
            ),
        ),
    )


def _is_collected(seat: Seat) -> Formula:
    (*hands, pile), (*new_hands, new_pile) = stacks_at(STEPS - 1), stacks_at(STEPS)
    return all_of(
        new_hands[seat] == z3.Concat(hands[seat], pile),
        new_hands[1 - seat] == hands[1 - seat],
        size(new_pile) == 0,
        control_at(STEPS)[0] == seat,
    )


@lemma
def one_step(seat: Seat) -> Fact:
    """What step number `STEPS` does to the gap and the demand of each `NUMBER`, if this player takes it."""
    before, (*hands, pile) = GAME.after(START, STEPS - 1), stacks_at(STEPS - 1)
    hand, card, piled = hands[seat], z3.Unit(first(hands[seat])), PAY_CARDS(pile)
    step = GAME.step.at(before)
    return prove(
        "one-step",
        z3.If(GAME.collects(before), _is_collected(seat), _top_card_is_laid(seat)),
        [*ON_A_CYCLE, STEPS > 0, control_at(STEPS - 1)[0] == seat],
        [
            *(GAME.after.at(START, STEPS), step, play_goes_on().where({STEPS: STEPS - 1})),
            *lengths(step.formula, but_first(card)),
            prove("one-card", first(card) == first(hand)),
            *unfolded(hand, 0, NUMBER, NUMBER + 1),
            *joined(pile, card, NUMBER, piled, piled + 1),
            *unfolded(card, 0, 1),
            *unfolded(but_first(card), 0, 1),
            *in_range(but_first(hand), 0),
        ],
    )


def step_facts_at(*numbers: Term | int) -> list[Fact]:
    """All that is known of step number `STEPS`, and of the states on either side of it."""
    facts = [one_step(seat).where({NUMBER: number}) for seat in (0, 1) for number in numbers]
    for steps in STEPS - 1, STEPS:
        facts += [play_goes_on().where({STEPS: steps})]
        facts += [fact for cards in stacks_at(steps) for fact in in_range(cards, 0, PAY_CARDS(cards))]
    return facts


@lemma
def no_way_back(seat: Seat) -> Fact:
    """A player with no pay card at `NOW` has none after `STEPS` steps, and fewer cards after any trick."""
    was, hand, other = stacks_at(NOW)[seat], stacks_at(STEPS)[seat], stacks_at(STEPS)[1 - seat]
    _, owed, claimant = control_at(STEPS)
    has_lost = size(hand) < size(was)
    claim = all_of(
        PAY_CARDS(hand) == 0,
        size(hand) <= size(was),
        z3.Implies(claimant == seat, owed == 0),
        z3.Implies(
            GAME.collects(GAME.after(START, STEPS)), z3.If(claimant == seat, size(other) == 0, has_lost)
        ),
        z3.Implies(all_of(is_between_tricks(STEPS), STEPS > NOW), has_lost),
    )
    given = [*ON_A_CYCLE, NOW >= 0, STEPS >= NOW, is_between_tricks(NOW), PAY_CARDS(was) == 0]
    by = [*step_facts_at(0), play_goes_on().where({STEPS: NOW})]
    return by_steps("no-way-back", implies(given, claim), *by)


@lemma
def alike_hands_have_the_same_gaps() -> Fact:
    """If `CARDS` and `BEHIND` make the same demands, they have one length, and agree at each `NUMBER`."""
    rests = {CARDS: but_first(CARDS), BEHIND: but_first(BEHIND)}
    by = [
        fact
        for cards in (CARDS, BEHIND)
        for fact in (demands_of_a_hand().where({FRONT: cards}), *unfolded(cards, NUMBER))
    ]
    return induct(
        "alike-hands-have-the-same-gaps",
        all_of(size(CARDS) == size(BEHIND), same_gaps(CARDS, BEHIND)),
        [demands(CARDS) == demands(BEHIND)],
        [*by, *lengths(*rests.values())],
        measure=size(CARDS),
        hypotheses=[rests, rests | {NUMBER: NUMBER - 1}],
    )


@lemma
def the_gaps_come_back() -> Fact:
    """On a cycle, the state after `NOW` steps has the same turn, sizes and gaps as that a lap later."""
    pairs = list(zip(stacks_at(NOW), stacks_at(NOW + LATER), strict=True))
    same = (all_of(size(old) == size(new), same_gaps(old, new)) for old, new in pairs)
    return prove(
        "the-gaps-come-back",
        all_of(leader_at(NOW) == leader_at(NOW + LATER), *same),
        [*ON_A_CYCLE, NOW >= 0],
        [
            play_repeats(2).where({EARLIER: 0, STEPS: NOW}),
            *(GAME.pattern.at(GAME.after(START, steps)) for steps in (NOW, NOW + LATER)),
            *(alike_hands_have_the_same_gaps().where({CARDS: old, BEHIND: new}) for old, new in pairs),
        ],
    )


@lemma
def both_hold_a_pay_card() -> Fact:
    """On a cycle they do after `NOW` steps, if that is between tricks."""
    hands = stacks_at(NOW)[:2]
    return prove(
        "both-hold-a-pay-card",
        all_of(*(PAY_CARDS(hand) > 0 for hand in hands)),
        [*ON_A_CYCLE, NOW >= 0, is_between_tricks(NOW)],
        [
            the_gaps_come_back(),
            *(no_way_back(seat).where({STEPS: NOW + LATER}) for seat in (0, 1)),
            *(fact for hand in hands for fact in in_range(hand, 0)),
        ],
    )
