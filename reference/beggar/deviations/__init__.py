"""The ways in which programs misread the rules, each playable as a game of its own.

`simulation` is the game that they change. docs/deviations.md lists them.
"""

# Each module adds its deviations as it loads. Where two explain the same answers, the earlier is named.
# isort: off
from beggar.deviations import endings, debts, piles, hands, repeats, reporting, symptoms  # noqa: F401

# isort: on
from beggar.deviations.deviation import DEVIATIONS, Mistake
from beggar.deviations.misreading import Misreading, Step, play_as, read_mistakes

__all__ = ["DEVIATIONS", "Misreading", "Mistake", "Step", "play_as", "read_mistakes"]
