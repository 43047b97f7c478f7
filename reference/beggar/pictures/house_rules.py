"""What the replay page says under a house rule: only what the cards did, and where the true game differs.

The rules' reasons may not hold in such a game, nor may its own idea of the debt, the turn and the counts.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from beggar.pictures.narration import TOP_CARD, TURN, WINNER, Frame, player, roles_of
from beggar.tracing import Scene
from beggar.wording import counted
from beggar_spec.outcome import Outcome

PARTING = "Here the two games part"


def house_frames(scenes: Iterable[Scene], outcome: Outcome, true_scenes: Iterator[Scene]) -> Iterator[Frame]:
    before, parted = None, False
    cards = tricks = 0
    for scene, following in pairwise(chain(scenes, [None])):
        assert scene
        sentences = [_event(before, scene)]
        if following and following.action:
            roles = {following.action.seat: TURN}
        else:
            roles = {outcome.winner - 1: WINNER} if outcome.winner else {}
            sentences.append(_ending(outcome))
        if not parted and (difference := _difference(scene, true_scenes, is_last=not following)):
            parted = True
            sentences.append(f"{PARTING}: by the true rules, {difference}.")
        if scene.action:
            cards += scene.action.kind == "lay"
            tricks += scene.action.kind == "collect"
        yield Frame(scene._replace(cards=cards, tricks=tricks), " ".join(sentences), roles_of(scene, roles))
        before = scene


def _event(before: Scene | None, scene: Scene) -> str:
    if not (before and scene.action):
        return "The cards are dealt."
    kind, seat, _ = scene.action
    held, holds = (len(each.table.state.hands[seat]) for each in (before, scene))
    if kind == "lay":
        return f"{player(seat).capitalize()} lays {TOP_CARD}{'' if held else ' from an empty hand'}."
    stays = " The pile stays on the table." if scene.table.state.pile else ""
    return f"The trick goes to {player(seat)}, who had {counted(held, 'card')} and now has {holds:,}.{stays}"


def _ending(outcome: Outcome) -> str:
    if outcome.winner:
        return f"The game ends here, and {player(outcome.winner - 1)} is named the winner."
    return f"The game stops here, {'and is called a loop' if outcome.status == 'loop' else 'with no winner'}."


def _difference(scene: Scene, true_scenes: Iterator[Scene], is_last: bool) -> str | None:
    """Takes the true game one step on, and says how that step is unlike this one."""
    if not (true := next(true_scenes, None)):
        return "the result is already known"
    if true.action and true.action != scene.action:
        return (
            f"{player(true.action.seat)} {'lays a card' if true.action.kind == 'lay' else 'takes the pile'}"
        )
    ours, theirs = scene.table.state, true.table.state
    if (ours.hands, ours.pile) != (theirs.hands, theirs.pile):
        return "the cards lie differently"
    return "play goes on" if is_last and next(true_scenes, None) else None
