"""Whole modules: their types, constants and functions, each after those that it needs."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from inspect import cleandoc
from itertools import zip_longest

from beggar_proofs.lean.translator.expressions import RESERVED, Scope
from beggar_proofs.lean.translator.statements import Body, indented, remarks
from beggar_proofs.lean.translator.terms import BOOL, INT, RANGE, Declaration, Type, UntranslatableError


class Module:
    """Translates a name when it is first asked for, so the rest of the module may be any Python."""

    def __init__(self, source: str, importable: Mapping[str, "Module"]) -> None:
        self.tree, self.source, self.importable = ast.parse(source), source.splitlines(), importable
        self.scope = Scope(self.declared)
        self.translated: dict[str, Declaration] = {}
        self.begun: set[str] = set()
        self.docstrings = _documented(self.tree.body)
        self.statements: dict[str, ast.stmt] = {}
        for node in self.docstrings:
            for name in _names_bound(node):
                if self.statements.setdefault(name, node) is not node or name in RESERVED:
                    raise UntranslatableError(node, f"the name {name} is taken")

    def text(self) -> str:
        """All that has been asked for."""
        return "\n\n".join(declaration.text for declaration in self.translated.values())

    def declared(self, name: str) -> Declaration | None:
        node = self.statements.get(name)
        if isinstance(node, ast.ImportFrom) and node.module and node.module in self.importable:
            return self.importable[node.module].declared(name)
        if node and name not in self.translated:
            if name in self.begun:
                raise UntranslatableError(node, "it refers to itself")
            self.begun.add(name)
            declaration = self._declaration(name, node)
            comments = [line for line in remarks(self.source, node) if line]
            lines = [*comments, *self.docstrings[node], declaration.text]
            self.translated[name] = replace(declaration, text="\n".join(lines))
        return self.translated.get(name)

    def _declaration(self, name: str, node: ast.stmt) -> Declaration:
        match node:
            case ast.Assign([ast.Name()], ast.Name("int") | ast.Subscript(ast.Name("tuple")) as annotation):
                meant = self._type(annotation)
                return Declaration(f"abbrev {name} := {meant}", replace(meant, alias=name), role="alias")
            case ast.Assign([ast.Name()], ast.Subscript(ast.Name("Literal"), ast.Tuple(members))):
                words = tuple(map(ast.literal_eval, members))
                text = " | ".join([f"inductive {name}", *words])
                return Declaration(text, Type(name, words=words), role="alias")
            case ast.Assign([ast.Name()], value):
                term = self.scope.typed(value, RANGE if isinstance(value, ast.Call) else INT)
                if not term.may_raise:
                    return Declaration(f"def {name} : {term.type} := {term.text}", term.type)
            case ast.ClassDef() if _is_record(node):
                return self._structure(node)
            case ast.FunctionDef(decorator_list=[], returns=ast.Subscript(ast.Name("Iterator"), each)):
                return self._function(node, Type("iterator", (self._type(each),)))
            case ast.FunctionDef(decorator_list=[], returns=ast.expr() as returns):
                return self._function(node, self._type(returns))
        raise UntranslatableError(node)

    def _type(self, annotation: ast.expr) -> Type:
        match annotation:
            case ast.Name(name) if declaration := self.declared(name):
                if declaration.role in ("alias", "class"):
                    return declaration.type
            case ast.Name("int" | "bool" as name):
                return INT if name == "int" else BOOL
            case ast.Subscript(ast.Name("tuple"), ast.Tuple([item, ast.Constant(more)])) if more is ...:
                return Type("tuple", (self._type(item),))
            case ast.Subscript(ast.Name("tuple" | "Mapping" as name), ast.Tuple([one, other])):
                return Type("pair" if name == "tuple" else "mapping", (self._type(one), self._type(other)))
            case ast.BinOp(present, ast.BitOr(), ast.Constant(None)):
                return Type("optional", (self._type(present),))
        raise UntranslatableError(annotation, "this type is not known")

    def _structure(self, node: ast.ClassDef) -> Declaration:
        lines, fields = [], {}
        for member, docstring in _documented(node.body).items():
            match member:
                case ast.AnnAssign(ast.Name(name), annotation, default):
                    fields[name] = self._type(annotation)
                    lines += [*docstring, self._slot(name, fields[name], default)]
                case _:
                    raise UntranslatableError(member)
        text = "\n".join([f"structure {node.name} where", *indented(lines)])
        meant = Type(node.name, fields=fields, is_named_tuple=bool(node.bases))
        return Declaration(text, meant, meant.fields, role="class")

    def _slot(self, name: str, of: Type, default: ast.expr | None) -> str:
        """A field or a parameter."""
        return f"{name} : {of}" + (f" := {self.scope.typed(default, of).text}" if default else "")

    def _function(self, node: ast.FunctionDef, result: Type) -> Declaration:
        parameters, body = dict(self._parameters(node)), list(_documented(node.body))
        is_generator = any(isinstance(each, ast.Yield) for each in ast.walk(node))
        if not (is_generator or (body and isinstance(body[-1], ast.Return))):
            raise UntranslatableError(node, "a function must yield, or end by returning")
        scope = replace(self.scope, variables=parameters)
        lines = list(Body(node, result, self.source, self._type).lines(body, scope))
        # Calling a generator runs none of it, so that cannot raise.
        may_raise = not is_generator and (len(body) > 1 or any("←" in line for line in lines))
        if is_generator:
            start = f"{result} := .mk fun yield => do"
        elif may_raise:
            start = f"Option {result.bracketed} := do"
        else:
            start, lines[-1] = f"{result} :=", lines[-1].removeprefix("return ")
        defaults = dict(zip(reversed(parameters), reversed(node.args.defaults), strict=False))
        slots = [f"({self._slot(name, of, defaults.get(name))})" for name, of in parameters.items()]
        text = "\n".join([f"def {node.name} {' '.join(slots)} : {start}", *indented(lines)])
        return Declaration(text, result, parameters, role="function", may_raise=may_raise)

    def _parameters(self, node: ast.FunctionDef) -> Iterator[tuple[str, Type]]:
        given = node.args
        if given.posonlyargs or given.kwonlyargs or given.vararg or given.kwarg:
            raise UntranslatableError(node, "only plain parameters are known")
        for parameter in given.args:
            if parameter.annotation is None or parameter.arg in RESERVED:
                raise UntranslatableError(node, f"{parameter.arg} needs a type, or another name")
            yield parameter.arg, self._type(parameter.annotation)


def _names_bound(node: ast.stmt) -> list[str]:
    """Any other statement is refused, as it might change what a name means."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return [name]
        case ast.ImportFrom(_, names) if not any(each.asname or each.name == "*" for each in names):
            return [each.name for each in names]
    raise UntranslatableError(node)


def _is_record(node: ast.ClassDef) -> bool:
    heading = [ast.unparse(each) for each in (*node.bases, *node.keywords, *node.decorator_list)]
    return heading in (["NamedTuple"], ["dataclass(frozen=True)"])


def _docstring(node: ast.stmt | None) -> str | None:
    match node:
        case ast.Expr(ast.Constant(str(text))):
            return cleandoc(text)
    return None


def _documented(body: list[ast.stmt]) -> dict[ast.stmt, list[str]]:
    """Each statement but the docstrings, with its own in Lean. That of a variable follows it."""
    found = {}
    for node, following in zip_longest(body, body[1:]):
        if _docstring(node) is None:
            text = _docstring(node.body[0] if isinstance(node, ast.FunctionDef | ast.ClassDef) else following)
            found[node] = f"/-- {as_comment(text)} -/".splitlines() if text else []
    return found


def as_comment(text: str) -> str:
    """Deals hold `/-` and `-/`, which open and close Lean's comments."""
    return text.replace("/", " / ") if "/-" in text or "-/" in text else text
