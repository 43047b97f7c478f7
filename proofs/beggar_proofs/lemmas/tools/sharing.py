"""Proves each lemma once in a run, however many theorems and processes use it.

The first process to need a lemma proves it, and leaves the result in the run's own temporary folder.
"""

import pickle
from collections.abc import Callable
from functools import partial, wraps
from hashlib import sha256
from importlib.util import find_spec
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from filelock import FileLock

from beggar_proofs.bookkeeping import Note, Scope, Settings, current_scope, record, scope
from beggar_proofs.errors import ProofError
from beggar_proofs.explaining.failures import explained
from beggar_proofs.trusted.transport import pickled

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


class Attempt(NamedTuple):
    value: Any
    error: ProofError | None
    notes: tuple[Note, ...]


_known: dict[tuple[Settings, str, str], Attempt] = {}


def lemma(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """For a module's function of plain values, which returns facts or terms, alone or in tuples.

    Whatever calls a lemma in a module that is named after a theorem is reported to use that theorem.
    """

    @wraps(function)
    def once(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
        name = name_of_call(function, *arguments, *keywords.items())
        return shared(function.__module__, name, partial(function, *arguments, **keywords))

    return once


def name_of_call(function: Callable[..., object], *arguments: object) -> str:
    return f"{function.__qualname__}({', '.join(map(repr, arguments))})"


def shared(module: str, name: str, build: Callable[[], Value]) -> Value:
    settings = current_scope().settings
    key = settings, module, name
    if key not in _known:
        _known[key] = _from_ledger(settings, f"{module}.{name}", partial(_attempt_lemma, module, name, build))
    value, error, notes = _known[key]
    record(*notes)
    if error:
        raise error
    return cast(Value, value)


def attempt(name: str, settings: Settings, build: Callable[[], object]) -> Attempt:
    """Build a proof in a scope of its own, and gather all that it rests on."""
    token = scope.set(here := Scope(name, settings))
    try:
        return Attempt(build(), None, (*here.notes,))
    except OSError:
        raise
    except Exception as error:
        # Changed source can fail in any way on stand-ins. That settles nothing, and other proofs go on.
        return Attempt(None, explained(error), (*here.notes,))
    finally:
        scope.reset(token)


def _attempt_lemma(module: str, name: str, build: Callable[[], object]) -> Attempt:
    home = module.rpartition(".")[2]
    theorem = home.replace("_", "-") if find_spec(f"beggar_proofs.statements.{home}") else None
    # The name becomes a file's, which must be short, and must differ for different arguments.
    short = f"{name[:60]}-{sha256(name.encode()).hexdigest()[:6]}"
    value, error, notes = attempt(f"{home}.{short}", current_scope().settings, build)
    if error:
        error.theorem = error.theorem or theorem
    return Attempt(value, error, (*notes, Note("theorem", theorem)) if theorem else notes)


def _from_ledger(settings: Settings, name: str, make: Callable[[], Attempt]) -> Attempt:
    if settings.ledger is None:
        return make()
    file = settings.ledger / sha256(name.encode()).hexdigest()
    # A lemma cannot rest on itself, so no two processes wait for each other.
    with FileLock(file.with_suffix(".lock")):
        if file.exists():
            return cast(Attempt, pickle.loads(file.read_bytes()))
        made = make()
        file.write_bytes(pickled(made))
        return made
