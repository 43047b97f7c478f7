"""The ways in which a proof stops."""


class ProofError(Exception):
    theorem: str | None = None
    """The theorem in whose own lemma the proof failed."""


class RefutedError(ProofError):
    """A step of the proof has a counterexample."""


class UndecidedError(ProofError):
    """The claim could be neither proved nor refuted."""


class OutOfTimeError(UndecidedError):
    """A solver reached its limit."""


class UnsupportedError(Exception):
    """The code does something that a proof cannot follow, or a rule of proof was misused."""


class MismatchError(UnsupportedError):
    """A value is not of the shape that the proof has for it."""
