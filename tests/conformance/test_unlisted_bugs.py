"""A bug that the catalogue lacks gets no name, whichever fields show it."""

from itertools import combinations

import pytest

from beggar.conformance.diagnosis import hypothesis
from tests.conformance.here import check_here
from tests.conformance.student import student
from tests.conformance.test_beginners import COLLECT, FINISHED, KEY, NEW_DEBT, QUICK, STUCK, causes

BUGS = {
    "loser-named-after-7n-cards": ('"winner": winner', '"winner": winner if cards % 7 else 3 - winner'),
    "pile-rotated": (COLLECT, "hands[player].extend(pile[1:] + pile[:1])"),
    "large-piles-reversed": (COLLECT, "hands[player].extend(pile[::-1] if len(pile) > 9 else pile)"),
    "only-player-2-adds-debts": (NEW_DEBT, "owed = DEMANDS[card] + owed * player"),
    "king-on-king-takes-two": (NEW_DEBT, f"{NEW_DEBT} - (pile[-2:] == ['K', 'K'])"),
    "loser-leads-every-fifth": ("tricks += 1  # paid", "tricks += 1; player ^= tricks % 5 == 0"),
    "failed-draw-of-player-1": (STUCK, f"{STUCK}; cards += player == 0"),
    "repeat-by-three-cards": (KEY, "(*hands[0][:3], '/', *hands[1][:3], len(hands[0]), player)"),
    "crash-on-two-aces": ("pile.append(card)", "pile.append(card); assert pile[-2:] != ['A', 'A']"),
    "loops-count-minus-one": (
        '"loop", "cards": cards, "tricks": tricks',
        '"loop", "cards": -1, "tricks": -1',
    ),
    "long-games-halved": (FINISHED, FINISHED.replace(": cards", ": cards // (1 + (cards > 400))")),
}
FIELDS = ("status", "cards", "tricks", "winner")
SUBSETS = [subset for size in range(1, 5) for subset in combinations(FIELDS, size)]
ALWAYS = [("loser-named-after-7n-cards", ("winner",)), ("pile-rotated", ("status",))]


def reporting(fields, play):
    return lambda deal: {name: value for name, value in play(deal).items() if name in fields}


def marks(bug, fields):
    if (bug, fields) in ALWAYS:
        return ()
    return pytest.mark.thorough if fields in (("winner",), FIELDS) else pytest.mark.slow


@pytest.mark.parametrize(
    ("bug", "fields"),
    [
        pytest.param(bug, fields, marks=marks(bug, fields), id=f"{bug}:{'+'.join(fields)}")
        for bug in BUGS
        for fields in SUBSETS
    ],
)
def test_an_unlisted_bug_is_not_misnamed(bug, fields):
    assert causes(check_here(reporting(fields, student(*BUGS[bug])), **QUICK)) == []


@pytest.mark.thorough
def test_a_program_with_no_loop_check_is_not_told_that_its_loop_check_is_wrong():
    play = student(*BUGS["loser-named-after-7n-cards"], "seen.add(position)", "pass")
    assert causes(check_here(reporting(["winner"], play), effort="quick")) == []


def test_a_guess_that_fits_every_case_is_refuted_by_new_deals():
    only = {"effort": "quick", "only": ["rule/*", "small/*"]}
    miscounting = student(STUCK, f"{STUCK}; cards += 1")
    assert causes(check_here(miscounting, **only)) == ["counts-failed-draw"]
    assert causes(check_here(lambda deal: (miscounting if len(deal) < 9 else student())(deal), **only)) == []


def test_an_unknown_fault_on_loops_hides_no_other_mistake():
    play = student(NEW_DEBT, "owed += DEMANDS[card]", '"loop", "cards": cards', '"loop", "cards": cards**2')
    report = check_here(play, **QUICK)
    assert (causes(report), report.hints) == (
        ["debts-add-up"],
        ["Some failures have a further cause, which is unknown."],
    )


def test_the_work_on_a_cause_is_bounded_and_shown(monkeypatch):
    monkeypatch.setattr(hypothesis, "ALLOWANCE", 100_000)
    shown = []
    report = check_here(
        student(*BUGS["pile-rotated"]), diagnosis_progress=lambda *pair: shown.append(pair), **QUICK
    )
    assert (report.causes, shown[-1]) == ([], (100_000, 100_000))
    assert shown == sorted(shown)
    assert len(shown) > 5
