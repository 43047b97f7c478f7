"""An outcome as users get it: with its deal, and as JSON."""

from dataclasses import dataclass
from typing import Any, Self

from beggar_spec import outcome as spec


@dataclass(frozen=True, kw_only=True)
class Outcome(spec.Outcome):
    """How a game turns out: `status`, `cards`, `tricks`, and the `winner` or the `loop`."""

    deal: str
    """The deal, or the position, in dash notation."""

    @classmethod
    def of(cls, deal: str, outcome: spec.Outcome) -> Self:
        return cls(outcome.status, outcome.cards, outcome.tricks, outcome.winner, outcome.loop, deal=deal)

    def as_json(self) -> dict[str, Any]:
        return {"deal": self.deal, **vars(self), "loop": self.loop and dict(vars(self.loop))}
