from functools import partial

from beggar.notation import read_deal
from beggar_proofs.statements.known_loops_never_end import never_ends, never_ends_in_words
from beggar_proofs.statements.step_follows_the_rules import the_game_is_the_shipped_one
from beggar_proofs.trusted.verdict import Claim, Theorem
from beggar_spec.outcome import Loop
from beggar_spec.rule_sets import CLASSIC
from beggar_spec.state import State

DEAL = "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"
LOOP = Loop(entry_cards=34, entry_tricks=4, period_cards=440, period_tricks=62)


def casellas_deal_never_ends() -> Claim:
    return never_ends(CLASSIC.rules, State(read_deal(DEAL)), LOOP)


THEOREM = Theorem(
    "casella-never-ends",
    never_ends_in_words(f"Casella's deal {DEAL}", LOOP),
    {"Casella": partial(casellas_deal_never_ends)} | the_game_is_the_shipped_one([2]),
    covers=lambda rule_set: rule_set == CLASSIC,
)
