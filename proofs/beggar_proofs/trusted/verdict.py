"""What a theorem is, and when it is proved."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import z3

from beggar_proofs.errors import UndecidedError, UnsupportedError
from beggar_proofs.trusted.facts import Fact, formula_of
from beggar_proofs.trusted.logic import Formula, Pairs, all_of, implies, is_defined, is_open, subterms
from beggar_spec.rule_sets import RuleSet


@dataclass(frozen=True)
class Claim:
    """Whatever the variables are, if all of `given` is true, so is `then`."""

    given: Sequence[Formula]
    then: Formula

    example: Pairs = field(default_factory=list)
    """A real input, as a value for some variables, constants and entries of tables. It must meet `given`."""

    @property
    def formula(self) -> Formula:
        return implies(self.given, self.then)

    @property
    def is_met(self) -> Formula:
        """That the example meets the premises, which therefore do not contradict each other."""
        values = {name: value for name, value in self.example if not name.eq(value)}
        for name, value in values.items():
            is_entry = is_open(name) and not is_defined(name) and all(map(z3.is_int_value, name.children()))
            if not is_entry or any(map(is_open, subterms(value))):
                raise UnsupportedError(f"an example gives plain values to names, and not {value} to {name}")
        return implies([name == value for name, value in values.items()], all_of(*self.given))


@dataclass(frozen=True)
class Theorem:
    name: str
    words: str

    cases: Mapping[str, partial[Claim]]
    """The theorem is all of these. Each is a function of plain values, so that any process can prove it."""

    covers: Callable[[RuleSet], bool] = lambda rule_set: rule_set.choices is None
    """Whether it says anything about this rule set. Most are about those without choices."""

    trusts: Sequence[str] = ()
    """What lies between the formulas and the words, beyond the base that all theorems share."""

    slow: bool = False


def accept(case: partial[Claim], proof: Callable[[Claim], Iterable[Fact]]) -> str:
    """Gives a receipt for the case, if the proof concludes its very formula, and that its example is one."""
    claim = case()
    wanted = [claim.formula, *([claim.is_met] if claim.given else [])]
    concluded = list(map(formula_of, proof(claim)))
    if not all(any(map(formula.eq, concluded)) for formula in wanted):
        raise UndecidedError(
            "the proof does not conclude the statement's formula, and that its premises can be met"
        )
    return _receipt(case)


def is_proved(theorem: Theorem, receipts: Iterable[str | None]) -> bool:
    return bool(theorem.cases) and set(map(_receipt, theorem.cases.values())) <= set(receipts)


def _receipt(case: partial[Claim]) -> str:
    return f"{case.func.__module__}.{case.func.__qualname__}{case.args}{case.keywords}"
