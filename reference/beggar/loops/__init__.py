"""Playing backward, and building games that never end. docs/loops.md explains both."""

METHODS = ("pieces", "sample", "mutate")


def default_seconds(players: int) -> int:
    """Two players' search uses all its time. With more, it stops as soon as it has its deals."""
    return 40 if players == 2 else 300
