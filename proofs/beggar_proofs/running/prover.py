"""Proves whole theorems from their cases."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Literal

from beggar_proofs.bookkeeping import Note, Settings
from beggar_proofs.errors import OutOfTimeError, RefutedError, UndecidedError
from beggar_proofs.lemmas.tools.sharing import Attempt, attempt, name_of_call, shared
from beggar_proofs.running.catalogue import home_of, lemmas_for, names
from beggar_proofs.trusted.verdict import Claim, Theorem, accept, is_proved

Status = Literal["proved", "refuted", "unknown"]


@dataclass(frozen=True)
class Verdict:
    status: Status
    notes: tuple[Note, ...] = ()

    failure: str | None = None
    """Where the proof failed, with the counterexample if there is one."""

    rests_on: str | None = None
    """The other theorem whose failure left this one unknown."""

    is_out_of_time: bool = False

    def noted(self, kind: str) -> list[str]:
        return [note.text for note in self.notes if note.kind == kind]


def work_of(theorem: Theorem) -> dict[str, Callable[[], str | None]]:
    """Any groundwork, and then the cases."""
    home = home_of(theorem)
    work: dict[str, Callable[[], str | None]] = {
        label: partial(_lay_groundwork, home, label) for label in _groundwork(home)
    }
    return work | {label: partial(_check, case) for label, case in theorem.cases.items()}


def prove_here(theorem: Theorem, settings: Settings, labels: Iterable[str] = ()) -> Verdict:
    """Prove a theorem's cases in this process, or else do only these parts of the work."""
    work = work_of(theorem)
    return _verdict(
        theorem,
        ((label, _carry_out(theorem.name, work[label], settings)) for label in labels or theorem.cases),
    )


class Proof:
    """A theorem whose work has been handed to a pool."""

    def __init__(self, theorem: Theorem, settings: Settings, pool: Executor) -> None:
        self.theorem = theorem
        self.parts = {
            label: pool.submit(_carry_out, theorem.name, each, settings)
            for label, each in work_of(theorem).items()
        }

    def verdict(self) -> Verdict:
        """Waits for the parts, as far as the first that fails."""
        return _verdict(self.theorem, ((label, part.result()) for label, part in self.parts.items()))


def _groundwork(home: str) -> Mapping[str, Callable[[], object]]:
    return getattr(lemmas_for(home), "groundwork", dict)()


def _lay_groundwork(home: str, label: str) -> None:
    _groundwork(home)[label]()


def _check(case: partial[Claim]) -> str:
    module, name = lemmas_for(case.func.__module__.rpartition(".")[2]), case.func.__name__
    if not hasattr(module, name):
        raise UndecidedError(f"{module.__name__} has no proof named {name}")
    return shared(
        module.__name__,
        f"the case {name_of_call(case.func, *case.args)}",
        partial(accept, case, lambda claim: getattr(module, name)(claim, *case.args)),
    )


def _carry_out(theorem: str, work: Callable[[], str | None], settings: Settings) -> Attempt:
    """Once a part of a theorem has failed, those that have not begun are skipped."""
    has_failed = settings.ledger and settings.ledger / f"{theorem}.failed"
    if has_failed and has_failed.exists():
        return Attempt(None, None, ())
    tried = attempt(theorem, settings, work)
    if has_failed and tried.error:
        has_failed.touch()
    return tried


def _verdict(theorem: Theorem, parts: Iterable[tuple[str, Attempt]]) -> Verdict:
    # A theorem that is made for one deal, or for some pieces, has the proof of a theorem in the catalogue.
    own = theorem.name if theorem.name in names() else home_of(theorem).replace("_", "-")
    notes: dict[Note, None] = {}
    receipts = []
    for label, (receipt, error, noted) in parts:
        notes |= dict.fromkeys(note for note in noted if note != Note("theorem", own))
        receipts.append(receipt)
        if error:
            rests_on = None if error.theorem == own else error.theorem
            status: Status = "refuted" if isinstance(error, RefutedError) and not rests_on else "unknown"
            return Verdict(
                status, (*notes,), f"{label}: {error}", rests_on, isinstance(error, OutOfTimeError)
            )
    if not is_proved(theorem, receipts):
        return Verdict("unknown", (*notes,), "not every case was proved")
    return Verdict("proved", (*notes,))
