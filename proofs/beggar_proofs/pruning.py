"""Guesses which branches cannot be taken. A wrong guess only makes a proof fail, so this is not trusted.

It asks of *outlines*, which are formulas with all that they say of sequences forgotten but their lengths.
That is many times quicker than asking of sequences.
"""

from collections.abc import Iterable

import z3

# In Z3's own steps, so that a busy machine finds the same paths. A branch in doubt is kept.
PRUNING_EFFORT = 200_000


class Pruner:
    def __init__(self, assumptions: Iterable[z3.BoolRef]) -> None:
        self.outline = Outlines()
        self.solver = z3.SimpleSolver()
        self.solver.set(rlimit=PRUNING_EFFORT)
        self.solver.add(*map(self.outline, assumptions))

    def allows(self, *conditions: z3.BoolRef) -> bool:
        with self.solver:
            for condition in conditions:
                # The wrapper in Python would check the sorts again, at many times the cost.
                z3.Z3_solver_assert(self.solver.ctx.ref(), self.solver.solver, self.outline(condition).ast)
            return bool(self.solver.check() != z3.unsat)


class Outlines:
    def __init__(self) -> None:
        # Z3 reuses the identifier of a term that is freed, so each is kept beside its outline.
        self.known: dict[int, tuple[z3.ExprRef, z3.ExprRef]] = {}

    def __call__(self, term: z3.ExprRef) -> z3.ExprRef:
        """The outline of a sequence is its length."""
        key = term.get_id()
        if key not in self.known:
            self.known[key] = term, self._length(term) if z3.is_seq(term) else self._value(term)
        return self.known[key][1]

    def variables(self) -> list[tuple[z3.ExprRef, z3.ExprRef]]:
        """The sequence variables met so far, each with its length."""
        return [pair for pair in self.known.values() if z3.is_seq(pair[0]) and _is_name(pair[0])]

    def _value(self, term: z3.ExprRef) -> z3.ExprRef:
        if z3.is_bool(term) and not _mentions_a_sequence(term):
            return term
        if z3.is_app_of(term, z3.Z3_OP_SEQ_LENGTH):
            return self(term.arg(0))
        if z3.is_eq(term) and z3.is_seq(term.arg(0)):
            return z3.And(self(term.arg(0)) == self(term.arg(1)), z3.FreshBool())
        if not z3.is_app(term) or any(map(z3.is_seq, term.children())):
            return z3.FreshConst(term.sort())
        return term.update(*map(self, term.children()))

    def _length(self, sequence: z3.ExprRef) -> z3.ExprRef:
        if z3.is_app_of(sequence, z3.Z3_OP_SEQ_EMPTY):
            return z3.IntVal(0)
        if z3.is_app_of(sequence, z3.Z3_OP_SEQ_UNIT):
            return z3.IntVal(1)
        if z3.is_app_of(sequence, z3.Z3_OP_SEQ_CONCAT):
            return z3.Sum(*map(self, sequence.children()))
        if z3.is_app_of(sequence, z3.Z3_OP_SEQ_EXTRACT):
            whole, start, most = map(self, sequence.children())
            taken = z3.If(most < whole - start, most, whole - start)
            return z3.If(z3.And(start >= 0, taken > 0), taken, 0)
        return z3.Abs(z3.FreshInt())


def _mentions_a_sequence(formula: z3.ExprRef) -> bool:
    """Printing a large formula, with its declarations, is far quicker than walking it in Python."""
    printer = z3.SimpleSolver()
    printer.add(formula)
    return "seq" in printer.sexpr().lower()


def _is_name(term: z3.ExprRef) -> bool:
    return bool(z3.is_const(term) and z3.is_app_of(term, z3.Z3_OP_UNINTERPRETED))
