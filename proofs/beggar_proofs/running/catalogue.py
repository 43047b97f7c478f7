"""Finds the theorems and their proofs. Every module in `statements` is a theorem, so none is forgotten."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import cast

from beggar.errors import InputError
from beggar_proofs import lemmas, statements
from beggar_proofs.errors import UndecidedError
from beggar_proofs.trusted.verdict import Theorem

STORY = (
    "step-follows-the-rules",
    "states-stay-well-formed",
    "cards-are-conserved",
    "tricks-end",
    "winner-holds-all",
    "only-demands-matter",
    "repeat-means-forever",
    "moments-are-the-game",
    "play-is-correct",
    "casella-never-ends",
    "known-loops-never-end",
    "pieces-never-end",
    "general-engine-refines-spec",
    "engine-refines-spec",
    "crowd-lanes-refine-spec",
    "backward-play-is-exact",
    "casella-has-30-deals",
)
"""An order in which each builds on those before. Any others follow."""


def names() -> list[str]:
    found = [
        module.name.replace("_", "-") for module in iter_modules(statements.__path__) if not module.ispkg
    ]
    return sorted(found, key=lambda name: STORY.index(name) if name in STORY else len(STORY))


def load(name: str) -> Theorem:
    if not isinstance(name, str) or name not in names():
        advice = "give a deal with `deal=`" if "/" in str(name) else f"choose from {', '.join(names())}"
        raise InputError(f"no theorem is named {name!r:.80}; {advice}")
    return cast(Theorem, import_module(f"{statements.__name__}.{name.replace('-', '_')}").THEOREM)


def home_of(theorem: Theorem) -> str:
    """The name of the module that states it. Cases that it borrows from other theorems come last."""
    return next(iter(theorem.cases.values())).func.__module__.rpartition(".")[2]


def statement_file(theorem: Theorem) -> str:
    """Relative to the package."""
    return f"statements/{home_of(theorem)}.py"


def lemmas_for(home: str) -> ModuleType:
    for file in Path(lemmas.__file__).parent.glob(f"*/{home}.py"):
        return import_module(f"{lemmas.__name__}.{file.parent.name}.{home}")
    raise UndecidedError(f"no module in `lemmas` is named {home}")
