"""The page gives the reason for every kind of event."""

import pytest

from beggar.outcome import Outcome
from beggar.pictures.narration import frames
from beggar.tracing import scenes_of_actions
from tests.choices.games import log_of, verdict_on

FORFEIT = {"base": "slap", "forfeit": True, "burn": 0}


@pytest.mark.parametrize(
    ("rules", "deal", "actions", "words"),
    [
        ("classic", "23/45", "1 lay", "Nothing is owed, so it is player 2's turn."),
        ("classic", "Q3/45", "1 lay", "Now player 2 must pay 2 cards."),
        ("classic", "Q3/45", "1 lay, 2 lay", "They still owe 1 card."),
        ("classic", "Q3/J5", "1 lay, 2 lay", "This pay card cancels their debt of 2."),
        ("classic", "J3/45", "1 lay, 2 lay", "The debt is paid."),
        ("classic", "K3/4", "1 lay, 2 lay", "They have run out, with 2 cards unpaid."),
        ("classic", "2/4", "1 lay, 2 lay", "Nobody else has a card to follow it."),
        ("classic", "2/J", "1 lay, 2 lay", "Nobody else has a card to pay with."),
        ("classic", "2/4", "1 lay, 2 lay, 2 collect", "takes the pile because nobody could follow"),
        ("classic", "J3/45", "1 lay, 2 lay, 1 collect", "takes the pile for laying the last pay card"),
        (
            "classic",
            "J3/4/5",
            "1 lay, 2 lay, 1 collect",
            "Player 2 has no cards, and is out. Player 1 starts the next pile.",
        ),
        ("classic", "J3/4", "1 lay, 2 lay, 1 collect", "Player 1 holds every card, and wins."),
        ("debt-passes", "K3/4/56", "1 lay, 2 lay", "The debt passes on, so player 3 must pay 2 cards."),
        ("hand-of-three", "2K3/4", "1 lay 2", "may lay any of their top 3 cards, and chooses a king."),
        (
            "slap",
            "52/53",
            "1 lay, 2 lay",
            "The pile shows a double, as the top two cards have the same rank.",
        ),
        ("slap", "52/53", "1 lay, 2 lay, 1 lay", "Nobody slaps."),
        ("slap", "Q2/Q3", "1 lay, 2 lay, 1 slap", "first to slap a double. A good slap cancels any debt."),
        ("slap", "52/83", "1 lay, 2 slap", "They burn an eight."),
        (
            "slap",
            "Q2/8/3",
            "1 lay, 2 slap",
            "That was their last card. They have run out, with 2 cards unpaid.",
        ),
        ("slap", "5/83/4", "1 lay, 2 lay, 1 slap", "so they are out for good."),
        ("slap", "5/83", "1 lay, 1 slap", "but stay in, as the pile may yet be theirs."),
        ({"base": "slap", "burn": 0}, "52/83", "1 lay, 2 slap", "It costs them nothing."),
        (FORFEIT, "52/83", "1 lay, 2 slap", "Player 1 takes the pile as a forfeit"),
        ("ratscrew", "J3/4/5", "1 lay, 2 lay, 1 collect", "Player 2 has no cards, but may slap back in."),
        (
            "ratscrew",
            "52//53@1",
            "1 lay, 3 lay, 2 slap",
            "They had no cards, and this keeps them in the game.",
        ),
    ],
)
def test_an_event_is_explained(rules, deal, actions, words):
    log, verdict = log_of(rules, deal, actions), verdict_on(rules, deal, actions)
    outcome = Outcome(verdict.status, verdict.cards, verdict.tricks, verdict.winner, deal=deal)
    told = frames(log.rule_set, scenes_of_actions(log.rule_set, log.position, log.actions), outcome)
    assert words in " ".join(frame.words for frame in list(told)[-2:])
