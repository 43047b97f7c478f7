"""The part of the Lean file that comes from the specification."""

import ast
from collections.abc import Iterable
from importlib import import_module
from inspect import getsource

from beggar_proofs.lean.translator.modules import Module, as_comment
from beggar_proofs.lean.translator.terms import UntranslatableError
from beggar_spec.cards import STANDARD_DECK
from beggar_spec.rule_sets import CLASSIC_RULES

WANTED = {
    "state": ("Card", "Cards", "Hands", "Seat", "CLOCKWISE", "COUNTERCLOCKWISE", "Rules", "State"),
    "step": ("step", "is_over"),
    "outcome": ("Outcome",),
    "game": ("opening", "play"),
}
"""Each module comes after those that it imports. Whatever these names need is translated with them."""


def translated_specification() -> str:
    modules: dict[str, Module] = {}
    for short_name, names in WANTED.items():
        name = f"beggar_spec.{short_name}"
        try:
            module = modules[name] = Module(getsource(import_module(name)), modules)
            for each in names:
                if module.declared(each) is None:
                    raise LookupError(f"{name} does not define {each}")
        except UntranslatableError as error:
            error.args = (f"{name} cannot be translated: {error}",)
            raise
    sections = [
        f"/-! ## {name}\n\n{as_comment(ast.get_docstring(module.tree) or '')} -/\n\n{module.text()}"
        for name, module in modules.items()
    ]
    return "\n\n".join([*sections, _classic()])


def _classic() -> str:
    rules = CLASSIC_RULES
    demands = ", ".join(map(str, rules.demands.items()))
    return (
        "/-! ## The classic game\n\n"
        "A card is its rank, from 2 to 14; 0 is a plain card whose rank is not known. -/\n\n"
        f"def CLASSIC_RULES : Rules :=\n  {{ demands := fun card => List.lookup card [{demands}],\n"
        f"    direction := {rules.direction}, debt_passes := {str(rules.debt_passes).lower()} }}\n\n"
        f"def STANDARD_DECK : Cards :=\n  {cards_literal(STANDARD_DECK)}"
    )


def cards_literal(cards: Iterable[int]) -> str:
    return f"[{','.join(map(str, cards))}]"
