"""Python's expressions, as Lean terms."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from beggar_proofs.lean.translator.terms import (
    AND,
    APPLICATION,
    ATOM,
    BOOL,
    INT,
    NOT,
    OR,
    PRODUCT,
    RELATION,
    SEQUENCES,
    SUM,
    Declaration,
    Term,
    Type,
    UntranslatableError,
    applied,
    never_raising,
    unless_it_raises,
)

ARITHMETIC = {ast.Add: ("+", SUM), ast.Sub: ("-", SUM), ast.Mult: ("*", PRODUCT)}
ORDER = {ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
EQUALITY = {ast.Eq: "=", ast.NotEq: "≠"}
MEMBERSHIP = {ast.In: "∈", ast.NotIn: "∉"}
CONNECTIVES = {ast.And: ("∧", AND), ast.Or: ("\N{LOGICAL OR}", OR)}

OPERATIONS = {"len", "range", "enumerate", "modulo", "item", "assign", "setdefault"}
RESERVED = {*OPERATIONS, "none", "some", "true", "false", "last"}
"""Names that the translation uses, and that the source therefore may not."""


@dataclass(frozen=True)
class Scope:
    """The names that an expression can see."""

    declared: Callable[[str], Declaration | None]
    """What the module means by a name, if it defines or imports it."""

    variables: Mapping[str, Type] = field(default_factory=dict)

    mutable: frozenset[str] = frozenset()
    """The variables that Lean will let change."""

    def kind_of(self, name: str) -> str | None:
        return self.variables[name].kind if name in self.variables else None

    def set_default(self, name: str, *operands: ast.expr) -> tuple[str, Term]:
        """The dictionary after `name.setdefault(key, default)`, and the entry that it then has."""
        if self.kind_of(name) != "dict":
            raise UntranslatableError(operands[0], f"{name} is no dictionary")
        key, default = map(self.typed, operands, self.variables[name].parts)
        return applied(f"setdefault {name}", key, default), unless_it_raises(applied(name, key), default.type)

    def binding(self, target: ast.expr, value: Type) -> tuple[str, "Scope"]:
        """The Lean pattern for an assignment's target, and the scope that has its names."""
        match target:
            case ast.Name(name) if not (name in RESERVED or name in self.variables or self.declared(name)):
                return name, replace(self, variables={**self.variables, name: value})
            case ast.Tuple(targets) if targets and len(targets) == len(value.unpacked):
                scope, patterns = self, []
                for each, part in zip(targets, value.unpacked, strict=True):
                    pattern, scope = scope.binding(each, part)
                    patterns.append(pattern)
                return ("({})" if value.kind == "pair" else "⟨{}⟩").format(", ".join(patterns)), scope
        raise UntranslatableError(target, "this cannot be assigned to")

    def value(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(bool(truth)):
                return Term(str(truth).lower(), BOOL)
            case ast.Constant(int(number)):
                return Term(str(number), INT)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return Term(f"-{number}", INT, SUM)
            case ast.Name(name):
                return self._name(node, name)
            case ast.Attribute(owner, name):
                return self._field(node, self.value(owner), name)
            case ast.Tuple([_, *_] as items):
                return self._tuple(node, items)
            case ast.Subscript(whole, index):
                return self._subscript(node, self.value(whole), index)
            case ast.BinOp():
                return self._operation(node)
            case ast.Call(ast.Name(name)) if name not in self.variables:
                declaration = self.declared(name)
                return self._call(node, name, declaration) if declaration else self._builtin(node, name)
        return self._truth_value(node)

    def typed(self, node: ast.expr, wanted: Type) -> Term:
        """The expression, where this type is needed. Lean would take a list for a tuple, and Python not."""
        match node, wanted.kind:
            case ast.Constant(None), "optional":
                return Term("none", wanted)
            case _, "optional":
                return Term(applied("some", self.typed(node, *wanted.parts)), wanted, APPLICATION)
            case ast.Constant(str(word)), _ if word in wanted.words:
                return Term(f"{wanted}.{word}", wanted)
            case ast.Tuple([one, other]), "pair":
                terms = map(self.typed, (one, other), wanted.parts)
                return Term(f"({', '.join(term.text for term in terms)})", wanted)
            case ast.Tuple(items), "tuple":
                return Term(f"[{', '.join(self.typed(each, *wanted.parts).text for each in items)}]", wanted)
        if (term := self.value(node)).type != wanted:
            raise UntranslatableError(node, f"this {term.type.kind} is not the {wanted} that is needed")
        return term

    def truth(self, node: ast.expr) -> Term:
        """What `if` makes of the expression."""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                if not isinstance(operand, ast.BoolOp) and (term := self.value(operand)).type != BOOL:
                    return _truth_of(operand, term, "=")
                return Term(f"¬ {self.truth(operand).at(APPLICATION)}", BOOL, NOT)
            case ast.BoolOp(connective, operands):
                symbol, precedence = CONNECTIVES[type(connective)]
                terms = [
                    self.truth(operands[0]),
                    *(never_raising(each, self.truth(each)) for each in operands[1:]),
                ]
                return Term(f" {symbol} ".join(term.at(precedence + 1) for term in terms), BOOL, precedence)
        return _truth_of(node, self.value(node))

    def _truth_value(self, node: ast.expr) -> Term:
        match node:
            case ast.Compare(left, [relation], [right]):
                return _comparison(node, self._beside(left, right), relation, self.value(right))
            case ast.UnaryOp(ast.Not()):
                return self.truth(node)
            # On other types, `and` and `or` give back one of their operands.
            case ast.BoolOp(_, operands) if all(self.value(operand).type == BOOL for operand in operands):
                return self.truth(node)
        raise UntranslatableError(node)

    def _beside(self, node: ast.expr, *others: ast.expr) -> Term:
        """Lean takes a numeral for a natural number, unless something beside it is an integer."""
        term = self.value(node)
        if term.type == INT and all(isinstance(each, ast.Constant) for each in (node, *others)):
            return Term(f"({term.text} : Int)", INT)
        return term

    def _name(self, node: ast.expr, name: str) -> Term:
        if name in self.variables:
            return Term(name, self.variables[name])
        if (declaration := self.declared(name)) and declaration.role == "constant":
            return Term(name, declaration.type)
        raise UntranslatableError(node, "this is no variable or constant")

    def _field(self, node: ast.expr, owner: Term, name: str) -> Term:
        if name not in (fields := dict(owner.type.fields)):
            raise UntranslatableError(node, "this is no field")
        return Term(f"{owner.at(ATOM)}.{name}", fields[name])

    def _tuple(self, node: ast.expr, items: list[ast.expr]) -> Term:
        terms = [self._beside(each, *items) for each in items]
        if len({term.type for term in terms}) > 1:
            raise UntranslatableError(node, "the items are of different types")
        return Term(f"[{', '.join(term.text for term in terms)}]", Type("tuple", (terms[0].type,)))

    def _subscript(self, node: ast.expr, whole: Term, index: ast.expr) -> Term:
        match index:
            case ast.Slice(ast.Constant(int(start)), None, None) if whole.type.kind == "tuple":
                return Term(f"{whole.at(ATOM)}.drop {start}", whole.type, APPLICATION)
        key = self.value(index)
        if whole.type.kind == "mapping" and key.type == whole.type.parts[0]:
            return unless_it_raises(applied(whole.at(ATOM), key), whole.type.parts[1])
        if whole.type.kind in SEQUENCES and key.type == INT:
            return unless_it_raises(applied("item", whole, key), whole.type.parts[0])
        raise UntranslatableError(node)

    def _operation(self, node: ast.BinOp) -> Term:
        left, right = self._beside(node.left, node.right), self.value(node.right)
        if left.type == right.type == INT:
            if isinstance(node.op, ast.Mod):
                return unless_it_raises(applied("modulo", left, right), INT)
            if type(node.op) in ARITHMETIC:
                symbol, precedence = ARITHMETIC[type(node.op)]
                return Term(f"{left.at(precedence)} {symbol} {right.at(precedence + 1)}", INT, precedence)
        # Lean has a `+` on lists of integers too, which adds them item by item.
        if isinstance(node.op, ast.Add) and left.type == right.type and left.type.kind == "tuple":
            return Term(f"{left.at(SUM)} ++ {right.at(SUM + 1)}", left.type, SUM)
        raise UntranslatableError(node)

    def _call(self, node: ast.Call, name: str, callee: Declaration) -> Term:
        types = dict(callee.parameters)
        given = dict(zip(types, node.args, strict=False)) | {
            str(word.arg): word.value for word in node.keywords
        }
        if len(given) < len(node.args) + len(node.keywords) or not set(given) <= set(types):
            raise UntranslatableError(node, "the arguments do not fit")
        arguments = {each: self.typed(given[each], types[each]) for each in types if each in given}
        if callee.role == "class":
            fields = [
                each if term.text == each else f"{each} := {term.text}" for each, term in arguments.items()
            ]
            return Term(f"{{ {', '.join(fields)} : {name} }}", callee.type)
        if callee.role != "function" or len(arguments) < len(types):
            raise UntranslatableError(node)
        call = applied(name, *arguments.values())
        return (
            unless_it_raises(call, callee.type) if callee.may_raise else Term(call, callee.type, APPLICATION)
        )

    def _builtin(self, node: ast.Call, name: str) -> Term:
        match name, node.args, node.keywords:
            case "bool", [operand], []:
                return self.truth(operand)
            case "any" | "all", [source], []:
                return self._quantifier(name, source)
            case "tuple" | "list", [source], []:
                items = self.items(source)
                return items._replace(type=Type(name, items.type.parts))
            case "len", [source], []:
                return Term(applied(name, self._sequence(source)), INT, APPLICATION)
            case "range", [start, stop], []:
                limits = self.typed(start, INT), self.typed(stop, INT)
                return Term(applied(name, *limits), Type(name, (INT,)), APPLICATION)
        raise UntranslatableError(node)

    def _sequence(self, node: ast.expr) -> Term:
        if (term := self.value(node)).type.kind not in SEQUENCES:
            raise UntranslatableError(node, "this is no sequence")
        return term

    def items(self, node: ast.expr, is_lazy: bool = False) -> Term:
        """What one pass over the expression yields, as a list, or as a generator if the pass is lazy."""
        match node:
            case ast.Call(ast.Name("enumerate"), [source], []) if not self.declared("enumerate"):
                items = self.items(source)
                pairs = Type("list", (Type("pair", (INT, *items.type.parts)),))
                return Term(applied("enumerate", items), pairs, APPLICATION)
            case ast.Call(ast.Name("map"), [ast.Attribute(owner, "__getitem__"), source], []) if (
                not self.declared("map")
            ):
                mapping, keys = self.value(owner), self.items(source)
                if mapping.type.kind == "mapping" and keys.type.parts[0] == mapping.type.parts[0]:
                    values = Type("list", mapping.type.parts[1:])
                    return unless_it_raises(applied(f"{keys.at(ATOM)}.mapM", mapping), values)
            case ast.GeneratorExp(element, [clause]) | ast.ListComp(element, [clause]):
                items, pattern, scope = self._clause(clause)
                each = scope._beside(element)
                if each.type == BOOL:
                    raise UntranslatableError(node)
                if each.may_raise:
                    is_plain = each.action and "←" not in each.action
                    body = each.action if is_plain else f"do return {each.text}"
                    text = f"{items.at(ATOM)}.mapM fun {pattern} => {body}"
                    return unless_it_raises(text, Type("list", (each.type,)))
                return Term(
                    f"({items.at(ATOM)}.map fun {pattern} => {each.text})", Type("list", (each.type,))
                )
        term = self.value(node)
        return term if is_lazy and term.type.kind == "iterator" else self._sequence(node)

    def _clause(self, clause: ast.comprehension) -> tuple[Term, str, "Scope"]:
        """The items of `for target in source if test`, and how each is bound."""
        items = self.items(clause.iter)
        pattern, scope = self.binding(clause.target, items.type.parts[0])
        for test in clause.ifs:
            kept = never_raising(test, scope.truth(test))
            items = Term(f"({items.at(ATOM)}.filter fun {pattern} => {kept.text})", items.type)
        return items, pattern, scope

    def _quantifier(self, name: str, source: ast.expr) -> Term:
        """`any` and `all` stop at the item that decides them, so what follows it must not matter."""
        match source:
            case ast.GeneratorExp(element, [clause]):
                items, pattern, scope = self._clause(clause)
                test = scope.truth(element)
            case _:
                items, pattern = self._sequence(source), "each"
                test = _truth_of(source, Term(pattern, items.type.parts[0]))
        text = f"{items.at(ATOM)}.{name} (fun {pattern} => {test.text})"
        return never_raising(source, Term(text, BOOL, APPLICATION))


def _truth_of(node: ast.expr, term: Term, relation: str = "≠") -> Term:
    if term.type == BOOL:
        return term
    if term.type == INT or term.type.kind in SEQUENCES:
        return Term(f"{term.at(SUM)} {relation} {'0' if term.type == INT else '[]'}", BOOL, RELATION)
    raise UntranslatableError(node, "this has no known truth value")


def _comparison(node: ast.expr, left: Term, relation: ast.cmpop, right: Term) -> Term:
    symbols: dict[type[ast.cmpop], str] = {}
    if left.type == right.type == INT:
        symbols = {**ORDER, **EQUALITY}
    elif left.type == right.type and left.type.kind == "tuple":
        symbols = {**EQUALITY}
    elif left.type == INT and right.type.kind in SEQUENCES and right.type.parts == (INT,):
        symbols = {**MEMBERSHIP}
    if type(relation) not in symbols:
        raise UntranslatableError(node)
    return Term(f"{left.at(SUM)} {symbols[type(relation)]} {right.at(SUM)}", BOOL, RELATION)
