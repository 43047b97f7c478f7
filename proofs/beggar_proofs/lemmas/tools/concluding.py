"""The last step of every proof."""

from typing import Any

from beggar_proofs.explaining.evaluation import Evaluator
from beggar_proofs.trusted.facts import Fact
from beggar_proofs.trusted.kernel import prove
from beggar_proofs.trusted.logic import all_of
from beggar_proofs.trusted.verdict import Claim

Conclusion = tuple[Fact, ...]


def conclude(claim: Claim, *by: Fact, met: Fact | None = None, **how: Any) -> Conclusion:
    """That the claim follows from these facts, and that its example meets its premises, as `met` may show."""
    follows = prove("the-statement", claim.then, claim.given, by, **how)
    return (follows, met or is_met(claim)) if claim.given else (follows,)


def is_met(claim: Claim, *by: Fact, **how: Any) -> Fact:
    """By unfolding each definition in the premises at the example's values, and by any further facts."""
    evaluator = Evaluator(dict(claim.example).get)
    evaluator.value(all_of(*claim.given))
    options = {"opaque": False, "z3_options": SUBSTITUTING, **how}
    return prove("the-example-meets-the-premises", claim.is_met, by=[*evaluator.facts, *by], **options)


BY_CASES: dict[str, Any] = {"cvc5_options": {"simplification": "none"}}
"""How to ask about a whole step, which has many cases and little else."""

LINEAR: dict[str, Any] = {
    "logic": "QF_AUFLIA",
    "z3_options": {"arith.solver": 2},
    "cvc5_options": {"decision": "justification"},
}
"""How to ask about linear arithmetic. These options make each solver several times quicker."""

SUBSTITUTING = {"tactics": "simplify propagate-values solve-eqs smt"}
"""Z3 options under which a variable that is equated to a value is first replaced by it."""
