"""Each kind of mistake, made the way a beginner makes it, gets its name and its setting."""

import re

import pytest

import beggar
from beggar.conformance.reports.text import in_words
from beggar.notation import read_deal, write_deal
from tests.conformance.here import check_here
from tests.conformance.student import student

QUICK = {"effort": "quick", "skip": ["record/*", "*loop/long-*", "*loop/constructed-*"]}

KEY = '("".join(hands[0]), "".join(hands[1]), player)'
TABLE = '{"J": 1, "Q": 2, "K": 3, "A": 4}'
NEW_DEBT = "owed = DEMANDS[card]"
COLLECT = "hands[player].extend(pile)"
STUCK = "winner = 2 - player"
FINISHED = '"finished", "cards": cards, "tricks": tricks, "winner": winner'

MISTAKES = {
    "wrong-demands=J:4/Q:3/K:2/A:1": (TABLE, '{"J": 4, "Q": 3, "K": 2, "A": 1}'),
    "wrong-demands=J:11/Q:12/K:13/A:14": (TABLE, '{"J": 11, "Q": 12, "K": 13, "A": 14}'),
    "wrong-demands=A:0": (', "A": 4', ""),
    "debts-add-up": (NEW_DEBT, "owed += DEMANDS[card]"),
    "old-debt-kept": (NEW_DEBT, "owed = owed or DEMANDS[card]"),
    "pay-card-ignored-in-payment": ("if card in DEMANDS:", "if card in DEMANDS and not owed:"),
    "pay-card-ignored-in-payment=last": ("if card in DEMANDS:", "if card in DEMANDS and owed != 1:"),
    "alternates-in-payment=next-collects": ("owed -= 1", "owed -= 1; player ^= owed > 0"),
    "last-pay-card-wins-pile": (
        "player = 1 - player  # to pay",
        "player ^= bool(hands[player])\n            if last:"
        " hands[player], pile, owed, tricks = pile, [], 0, tricks + 1",
        "pile.append(card)",
        "pile.append(card); last = not hands[player]",
    ),
    "plain-card-keeps-turn": ("player = 1 - player  # to follow", "pass"),
    "pile-on-top": (COLLECT, "hands[player] = pile + hands[player]"),
    "pile-loses-cards=last": (COLLECT, "hands[player].extend(pile[:-1])"),
    "large-pile-cut=40": (COLLECT, "hands[player].extend(pile[:40])"),
    "full-hand-seems-empty=52/2/paid": ("1 if hands[0] else 2", "1 if len(hands[0]) % 52 else 2"),
    "wrong-player-collects": ("player = 1 - player  # to collect", "pass"),
    "lead-ignores-trick=1": ("pile = []\n", "pile, player = [], 0\n"),
    "draws-from-bottom": (".pop(0)", ".pop()"),
    "hands-upside-down": ("list(first), list(second)", "list(first[::-1]), list(second[::-1])"),
    "long-hand-cut-short=26": ("list(first), list(second)", "list(first[:26]), list(second[:26])"),
    "pile-for-each-player=in-seat-order": (
        *("pile.append(card)", "pile.append((player, card))"),
        *(COLLECT, "hands[player] += [c for seat in (0, 1) for owner, c in pile if owner == seat]"),
    ),
    "player-2-leads": ("player = owed = 0", "player, owed = 1, 0"),
    "extra-card-read=line-break": ("list(second)", "list(second + '-')"),
    "loop-by-hand-sizes": (KEY, "(len(hands[0]), len(hands[1]), player)"),
    "loop-by-hand-sizes=only": (KEY, "(len(hands[0]), len(hands[1]))"),
    "loop-by-part-of-hands=joined": (KEY, '("".join(hands[0] + hands[1]), player)'),
    "loop-only-to-opening": ("seen.add(position)", "seen = seen or {position}"),
    "loop-found-late": ("seen.add(position)", "seen.add(position) if tricks % 3 == 2 else None"),
    "crash-on-empty-hand": ("if not hands[player]:", "if False:"),
    "crash-on-long-game": ("pile.append(card)", "pile.append(card); assert cards < 500"),
    "cards-off-by=+1": ("cards = 0", "cards = 1"),
    "tricks-off-by=-1/+0": (FINISHED, FINISHED.replace(": tricks", ": tricks - 1")),
    "cards-uncounted=payments": ("cards += 1", "cards += not owed"),
    "counts-unpaid-cards": (STUCK, f"{STUCK}; cards += owed"),
    "tricks-miscounted=answers-too": (NEW_DEBT, f"tricks += owed > 0; {NEW_DEBT}"),
    "count-overflows=8": (
        FINISHED,
        FINISHED.replace(": cards", ": cards % 256").replace(": tricks", ": tricks % 256"),
    ),
    "winner-by-cards-held": (STUCK, "winner = 1 if hands[0] else 2"),
    "winner-by-cards-held=1": (STUCK, "winner = 2 if hands[1] else 1"),
    "winner-inverted=short/unanswered/unfollowed": (STUCK, "winner = 1 + player"),
    "other-winner-names=0,1": ('"winner": winner', '"winner": winner - 1'),
    "other-winner-names=A,B": ('"winner": winner', '"winner": " AB"[winner]'),
    "other-status-names=finished,infinite": ('"loop"', '"infinite"'),
    "winner-in-loop": ('"winner": None', '"winner": 0'),
    "keeps-state": ("    cards = 0\n", "    global cards\n", "def play", "cards = 0\ndef play"),
    "answers-vary": (COLLECT, f"__import__('random').shuffle(pile); {COLLECT}"),
}
ONLY_GAMES_THAT_END = ("count-overflows=8",)


def causes(report):
    return list(map(str, report.causes))


def test_without_a_mistake_the_program_passes():
    assert check_here(student(), **QUICK).passed


# One of each kind runs always. The rest differ from these only in the deviation that is found.
ALWAYS = (
    "wrong-demands=J:11",
    "debts",
    "pile-on",
    "draws",
    "alternates",
    "loop-by-hand-sizes",
    "cards-off",
    "tricks-off",
)
ALWAYS += (
    "winner-by",
    "other-winner-names=0",
    "crash-on-empty",
    "keeps",
    "answers",
    "large-pile",
    "loop-found",
)


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=() if name.startswith(ALWAYS) else pytest.mark.slow) for name in MISTAKES],
)
def test_a_mistake_is_named_with_its_setting(name):
    check = beggar.check if name == "keeps-state" else check_here
    report = check(student(*MISTAKES[name]), loops=name not in ONLY_GAMES_THAT_END, **QUICK)
    assert (report.passed, causes(report)) == (False, [name])


@pytest.mark.parametrize(
    "name", ["wrong-demands=A:0", "debts-add-up", "cards-off-by=+1", "large-pile-cut=40"]
)
@pytest.mark.thorough
def test_what_was_learned_can_be_accepted(name):
    assert check_here(student(*MISTAKES[name]), accept=name, **QUICK).passed


@pytest.mark.parametrize(
    "names",
    [
        ["wrong-demands=A:0", "pile-on-top", "other-winner-names=0,1"],
        ["debts-add-up", "loop-by-hand-sizes", "cards-off-by=+1"],
    ],
    ids="+".join,
)
@pytest.mark.thorough
def test_several_mistakes_are_named(names):
    edits = [part for name in names for part in MISTAKES[name]]
    assert causes(check_here(student(*edits), **QUICK)) == names


@pytest.mark.parametrize("name", ["wrong-demands=J:4/Q:3/K:2/A:1", "debts-add-up", "winner-by-cards-held"])
@pytest.mark.thorough
def test_mistakes_are_named_from_whole_decks_alone(name):
    assert causes(check_here(student(*MISTAKES[name]), hands="26/26", **QUICK)) == [name]


def test_a_repeat_looked_for_in_mid_trick_is_named():
    edits = (
        "if not pile:",
        "if not owed:",
        "if not hands[0] or not hands[1]:",
        "if not pile and not all(hands):",
    )
    assert causes(check_here(student(*edits, "hands[1]), player)", "hands[1]))"), **QUICK)) == [
        "loop-checked-mid-trick"
    ]


def test_plain_cards_told_apart_by_rank_are_named():
    play = student()

    def on_ranks(first, second):
        return play("/".join("".join(hand).replace("10", "T") for hand in (first, second)))

    assert causes(beggar.check(on_ranks, effort="quick", only=["rule/*", "loop/s*"])) == [
        "loop-compares-ranks"
    ]


@pytest.mark.thorough
def test_the_longest_cycle_catches_a_short_memory():
    forgetful = student("seen.add(position)", "seen.add(position) if len(seen) < 5000 else seen.clear()")
    report = check_here(forgetful, only="record/36*", timeout=3)
    assert (report.counts["timed-out"], report.smallest.expected["tricks"]) == (1, 8658)


def uva_solution(*edits, layout="{}{:3}\n"):
    """It ends only when a player cannot lay a card, as the problem says."""
    play = student(
        "if not hands[0] or not hands[1]:",
        "if False:",
        f'{{"status": {FINISHED}}}',
        "3 - winner, len(hands[winner - 1])",
        *edits,
    )
    return lambda deck: layout.format(*play(write_deal(read_deal(deck))))


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        (uva_solution(), []),
        (uva_solution(*MISTAKES["winner-by-cards-held"]), ["winner-by-cards-held"]),
        (uva_solution(*MISTAKES["winner-by-cards-held=1"]), ["winner-by-cards-held=1"]),
        (uva_solution(*MISTAKES["hands-upside-down"]), ["hands-upside-down"]),
        (uva_solution(STUCK, f"{STUCK}; hands[1 - player] += pile"), ["uva-pile-counted"]),
        (uva_solution("if False:", "if not all(hands):"), ["uva-no-last-lead"]),
        (uva_solution(layout="{} {}\n"), ["uva-layout"]),
    ],
)
def test_uva_solutions_are_diagnosed(solution, expected):
    report = check_here(solution, notation="uva", **QUICK)
    assert report.passed == (not expected)
    assert causes(report) == expected
    assert not re.search("player.[12]", in_words(report).lower())


@pytest.mark.parametrize(
    ("edits", "options"),
    [
        (
            ('deal.split("/")', "(d := deal.replace('/', ''))[: len(d) // 2], d[len(d) // 2 :]"),
            "--hands equal",
        ),
        (('deal.split("/")', "deal[:26], deal[27:]; assert second"), "--hands 26/26"),
        (('deal.split("/")', 'deal.split("/"); assert len(deal) <= 33'), "--max-size 32"),
        (
            ('deal.split("/")', "(h.translate(str.maketrans('01234', '-JQKA')) for h in deal.split('-'))"),
            "--notation demands",
        ),
    ],
)
@pytest.mark.thorough
def test_an_option_that_would_suit_the_program_is_suggested(edits, options):
    (hint,) = check_here(student(*edits), **QUICK).hints
    assert hint.startswith(f"With {options}, the program passes")


def test_an_unknown_cause_is_narrowed_down():
    report = check_here(student(STUCK, f"{STUCK}; tricks += (owed == 4) * (player == 0)"), **QUICK)
    assert report.causes == []
    hints = "\n".join(report.hints)
    assert "always right: status, cards, winner" in hints
    assert re.search("every failing deal the game ends on a pay card that nobody answers", hints)
    assert "after_tricks" in hints


def test_one_deal_is_too_little_to_name_a_cause():
    assert check_here(student(*MISTAKES["cards-off-by=+1"]), deals="-/-").causes == []
