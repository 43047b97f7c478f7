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
    RANGE,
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
RELATIONS = {ast.Lt: "<", ast.Gt: ">", ast.GtE: "≥", ast.Eq: "=", ast.NotEq: "≠", ast.NotIn: "∉"}
CONNECTIVES = {ast.And: ("∧", AND), ast.Or: ("\N{LOGICAL OR}", OR)}

OPERATIONS = {"len", "range", "enumerate", "map", "modulo", "item", "assign", "setdefault"}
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

    def holds(self, name: str, kind: str) -> bool:
        return name in self.variables and self.variables[name].kind == kind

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
        """A numeral is refused here, as Lean takes it for a natural number unless its type is known."""
        match node:
            case ast.Name(name) if name in self.variables:
                return Term(name, self.variables[name])
            case ast.Name(name) if (declaration := self.declared(name)) and declaration.role == "constant":
                return Term(name, declaration.type)
            case ast.Attribute(owner, name) if name in (record := self.value(owner)).type.fields:
                return Term(f"{record.at(ATOM)}.{name}", record.type.fields[name])
            case ast.Tuple([first, *_]):
                return self.typed(node, Type("tuple", (self.value(first).type,)))
            case ast.Subscript(whole, index):
                return self._subscript(node, self.value(whole), index)
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                return self._operation(node, self.value(left), operator, right)
            case ast.UnaryOp(ast.Not(), operand):
                term = self.value(operand)
                negated = Term(f"¬ {term.at(APPLICATION)}", BOOL, NOT)
                return negated if term.type == BOOL else _truth_of(operand, term, "=")
            # On other types, `and` and `or` give back one of their operands.
            case ast.BoolOp(connective, [first, *others]):
                symbol, precedence = CONNECTIVES[type(connective)]
                rest = [never_raising(each, self.typed(each, BOOL)) for each in others]
                texts = [term.at(precedence + 1) for term in (self.typed(first, BOOL), *rest)]
                return Term(f" {symbol} ".join(texts), BOOL, precedence)
            case ast.Call(ast.Name(name)) if name not in self.variables:
                declaration = self.declared(name)
                return self._call(node, name, declaration) if declaration else self._builtin(node, name)
        raise UntranslatableError(node)

    def typed(self, node: ast.expr, wanted: Type) -> Term:
        """The expression, where this type is needed. Lean would take a list for a tuple, and Python not."""
        match node, wanted.kind:
            case ast.Constant(bool(truth)), "bool":
                return Term(str(truth).lower(), wanted)
            case ast.Constant(int(number)), "int":
                return Term(f"{number:d}", wanted)
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))), "int":
                return Term(f"-{number:d}", wanted, SUM)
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
        return _truth_of(node, self.value(node))

    def _subscript(self, node: ast.expr, whole: Term, index: ast.expr) -> Term:
        match whole.type.kind, index:
            case "tuple", ast.Slice(ast.Constant(int(start)), None, None):
                return Term(f"{whole.at(ATOM)}.drop {start}", whole.type, APPLICATION)
            case "tuple" | "list", _:
                return unless_it_raises(applied("item", whole, self.typed(index, INT)), *whole.type.parts)
            case "mapping", _:
                key, entry = whole.type.parts
                return unless_it_raises(applied(whole.at(ATOM), self.typed(index, key)), entry)
        raise UntranslatableError(node)

    def _operation(
        self, node: ast.expr, left: Term, operator: ast.operator | ast.cmpop, operand: ast.expr
    ) -> Term:
        right = self.typed(operand, RANGE if isinstance(operator, ast.NotIn) else left.type)
        match left.type.kind, operator:
            case "int", ast.Mod():
                return unless_it_raises(applied("modulo", left, right), INT)
            case "int", ast.operator() if type(operator) in ARITHMETIC:
                symbol, precedence = ARITHMETIC[type(operator)]
                return Term(f"{left.at(precedence)} {symbol} {right.at(precedence + 1)}", INT, precedence)
            case "int", ast.cmpop() if type(operator) in RELATIONS:
                return Term(f"{left.at(SUM)} {RELATIONS[type(operator)]} {right.at(SUM)}", BOOL, RELATION)
            # Lean has a `+` on lists of integers too, which adds them item by item.
            case "tuple", ast.Add():
                return Term(f"{left.at(SUM)} ++ {right.at(SUM + 1)}", left.type, SUM)
        raise UntranslatableError(node)

    def _call(self, node: ast.Call, name: str, callee: Declaration) -> Term:
        types = callee.parameters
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
                items = self._items(source)
                return items._replace(type=Type(name, items.type.parts))
            case "len", [source], []:
                return Term(applied(name, self._sequence(source)), INT, APPLICATION)
            case "range", [start, stop], []:
                limits = self.typed(start, INT), self.typed(stop, INT)
                return Term(applied(name, *limits), RANGE, APPLICATION)
        raise UntranslatableError(node)

    def _sequence(self, node: ast.expr) -> Term:
        if (term := self.value(node)).type.kind not in SEQUENCES:
            raise UntranslatableError(node, "this is no sequence")
        return term

    def _items(self, node: ast.expr) -> Term:
        """What one pass over the expression yields, as a list."""
        match node:
            case ast.Call(ast.Name("enumerate"), [source], []):
                items = self._sequence(source)
                pairs = Type("list", (Type("pair", (INT, *items.type.parts)),))
                return Term(applied("enumerate", items), pairs, APPLICATION)
            case ast.Call(ast.Name("map"), [ast.Attribute(owner, "__getitem__"), source], []):
                mapping, keys = self.value(owner), self._sequence(source)
                if mapping.type.kind == "mapping" and keys.type.parts[0] == mapping.type.parts[0]:
                    values = Type("list", mapping.type.parts[1:])
                    return unless_it_raises(applied(f"{keys.at(ATOM)}.mapM", mapping), values)
            case ast.GeneratorExp(element, [clause]):
                items, pattern, scope = self._clause(clause)
                if (each := scope.value(element)).action and "←" not in each.action:
                    text = f"{items.at(ATOM)}.mapM fun {pattern} => {each.action}"
                    return unless_it_raises(text, Type("list", (each.type,)))
        return self._sequence(node)

    def _clause(self, clause: ast.comprehension) -> tuple[Term, str, "Scope"]:
        """The items of `for target in source if test`, and how each is bound."""
        items = self._items(clause.iter)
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
