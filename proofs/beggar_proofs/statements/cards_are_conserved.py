import z3

from beggar_proofs.statements.vocabulary.cases import IN_EVERY_GAME, cases
from beggar_proofs.statements.vocabulary.games import game_of
from beggar_proofs.statements.vocabulary.specification import any_moment
from beggar_proofs.statements.vocabulary.states import copies, stacks
from beggar_proofs.trusted.logic import Formula, Term
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.game import Moment
from beggar_spec.state import State


def copies_in(state: State) -> Term:
    return z3.Sum(*map(copies, stacks(state)))


def no_card_is_made_or_lost(players: int) -> Claim:
    game = game_of(players)
    start = game.unpack(game.state)

    def has_the_same_cards(moment: Moment | None) -> Formula | bool:
        return moment is None or copies_in(moment.state) == copies_in(start)

    return game.claim(any_moment(start).gives(has_the_same_cards))


THEOREM = Theorem(
    "cards-are-conserved",
    "No game ever makes, loses or changes a card: after any number of steps, the hands and the pile "
    f"together hold as many copies of each card as were dealt. {IN_EVERY_GAME}",
    cases(no_card_is_made_or_lost),
)
