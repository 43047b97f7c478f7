"""Runs a proof as the prover does, so that a failure comes back in words."""

from beggar_proofs.bookkeeping import Settings
from beggar_proofs.errors import RefutedError, UndecidedError
from beggar_proofs.lemmas.tools.sharing import attempt


def failure_of(build, **settings):
    """The error with which the proof stops, or None."""
    return attempt("test", Settings(**{"solvers": ("z3",), **settings}), build).error


def assert_refuted(build, reason=""):
    error = failure_of(build)
    assert type(error) is RefutedError, error
    assert reason in str(error)


def assert_refused(build, reason=""):
    error = failure_of(build)
    assert type(error) is UndecidedError, error
    assert reason in str(error)
    assert len(str(error).splitlines()) == 1
