"""What the summaries say of leads is carried over to real games."""

from collections.abc import Callable

from beggar_proofs.lemmas.backward.real_games import (
    a_game_that_reaches_a_root_meets_it,
    meeting,
    reaching,
    the_first_trick,
)
from beggar_proofs.lemmas.backward.rewinding import ALL_GIVEN, predecessors_summary, taking_back
from beggar_proofs.lemmas.backward.walking import walk_summary
from beggar_proofs.lemmas.tools.concluding import Conclusion, conclude
from beggar_proofs.statements.backward_play_is_exact import LAID, ONE_TRICK_BACK, WALKING_BACK
from beggar_proofs.statements.vocabulary.games import STEPS
from beggar_proofs.statements.vocabulary.leads import ANY_HANDS, LEAD, lead_after, packed_lead
from beggar_proofs.trusted.stand_ins.values import term
from beggar_proofs.trusted.verdict import Claim


def groundwork() -> dict[str, Callable[[], object]]:
    return {
        "taking back a card": lambda: taking_back().fact,
        "real games": a_game_that_reaches_a_root_meets_it,
    }


def one_trick_back(claim: Claim) -> Conclusion:
    (_, laid), _ = ONE_TRICK_BACK.results
    is_given = ALL_GIVEN.at(packed_lead(ANY_HANDS), term(ONE_TRICK_BACK.yielded.keys), lead_after(0))
    tricks = the_first_trick(), the_first_trick().where({LAID: term(laid)})
    return conclude(claim, predecessors_summary().fact, is_given, *tricks)


def the_whole_tree(claim: Claim) -> Conclusion:
    (_, link), _ = WALKING_BACK.results
    return conclude(
        claim,
        walk_summary().fact.where({LEAD: lead_after(0)}),
        *(*meeting(STEPS), *reaching(term(link.tricks), term(link.cards)), the_first_trick()),
    )
