import pytest

from tests.conformance import plain
from tests.conformance.faulty import Table, faulty
from tests.conformance.here import check_here

SMALLEST = {
    "counts-failed-draw": "-/-",
    "no-stop-at-sweep": "J/-",
    "forfeit-trick-uncounted": "-/-",
    "stop-on-any-empty-hand": "-/-",
    "last-card-never-played": "-/-",
    "stop-on-last-plain-card": "-/-",
    "loop-ignores-leader": "-J-/--J-",
    "loop-skips-opening": "--J-/J-",
    "loop-up-to-swap": "--J-/J-",
    "reversed-pickup": "J/--",
    "loser-leads": "J/-J",
    "winner-inverted": "-/-",
    "cap-instead-of-loop": "--J-/J-",
    "no-loop-check": "--J-/J-",
    "deck-size-hard-coded": "-/-",
    "crash-on-short-payment": "Q/-",
}


def program_with(name):
    return faulty(cards=1000) if name == "cap-instead-of-loop" else faulty(name)


def quick_check(program, **options):
    return check_here(
        program, effort="quick", skip=["record/*", "long/*", "*loop/long-*", "*loop/constructed-*"], **options
    )


def test_without_mistakes_the_faulty_program_passes():
    assert quick_check(faulty()).passed


@pytest.mark.parametrize("name", SMALLEST)
def test_each_deviation_is_named_with_its_smallest_witness(name):
    report = check_here(
        program_with(name), only=["rule/*", "small/*", "*loop/s*", "loop/cas*", "random/?"], effort="quick"
    )
    assert (report.passed, report.diagnosis, report.smallest.deal) == (False, [name], SMALLEST[name])


@pytest.mark.parametrize(
    "names",
    [
        ["counts-failed-draw", "no-stop-at-sweep"],
        ["no-stop-at-sweep", "forfeit-trick-uncounted", "loop-up-to-swap"],
        ["loop-ignores-leader", "loop-skips-opening"],
        ["forfeit-trick-uncounted", "stop-on-any-empty-hand", "no-loop-check"],
        ["counts-failed-draw", "stop-on-last-plain-card", "reversed-pickup", "winner-inverted"],
        ["reversed-pickup", "loser-leads", "crash-on-short-payment"],
        ["no-loop-check", "crash-on-short-payment"],
    ],
    ids="+".join,
)
@pytest.mark.thorough
def test_combinations_are_named(names):
    assert quick_check(faulty(*names)).diagnosis == names


@pytest.mark.parametrize("cap", [{"tricks": 100}, {"cards": 1000}])
@pytest.mark.parametrize("fields", [("status", "cards", "tricks"), ("cards", "tricks"), ("status",)])
@pytest.mark.thorough
def test_a_cap_is_named_whatever_its_limit_and_whatever_is_reported(cap, fields):
    def program(deal):
        return {name: value for name, value in faulty(**cap)(deal).items() if name in fields}

    assert check_here(program, effort="quick", only=["record/[c-k]*", "rule/*", "random/*"]).diagnosis == [
        "cap-instead-of-loop"
    ]


def test_a_cap_far_beyond_every_game_is_named():
    def program(deal):
        outcome = plain.play(deal)
        return {"status": outcome["status"], "cards": 10**9 if outcome["loop"] else outcome["cards"]}

    assert quick_check(program).diagnosis == ["cap-instead-of-loop"]


def test_a_cap_is_named_beside_another_deviation():
    report = quick_check(faulty("last-card-never-played", cards=2000))
    assert report.diagnosis == ["last-card-never-played", "cap-instead-of-loop"]


def test_a_deviation_that_another_hides_is_not_named():
    report = quick_check(faulty("stop-on-any-empty-hand", "stop-on-last-plain-card"))
    assert report.diagnosis == ["stop-on-any-empty-hand"]


@pytest.mark.parametrize(
    "program",
    [
        lambda deal: {"cards": 7},
        lambda deal: {"status": "loop"},
        lambda deal: {"cards": plain.play(deal)["cards"] % 300},
        lambda deal: faulty("counts-failed-draw")(deal.replace("AAA", "AAK")),
    ],
    ids=["constant", "always-loops", "remainder", "known-and-unknown"],
)
@pytest.mark.thorough
def test_any_other_cause_is_unknown(program):
    report = quick_check(program)
    assert (report.passed, report.diagnosis) == (False, [])


@pytest.mark.parametrize("name", SMALLEST)
@pytest.mark.thorough
def test_an_accepted_deviation_passes(name):
    report = quick_check(program_with(name), accept=name)
    assert report.passed
    assert report.deals > 80


def test_the_rest_is_still_checked_when_a_deviation_is_accepted():
    assert quick_check(faulty("reversed-pickup", "loser-leads"), accept="loser-leads").diagnosis == [
        "reversed-pickup"
    ]
    capped = faulty("winner-inverted", cards=1000)
    assert quick_check(capped, accept="cap-instead-of-loop").diagnosis == ["winner-inverted"]
    assert not quick_check(plain.play, accept="loser-leads").passed


@pytest.mark.parametrize("mistakes", [set(), {"reversed-pickup"}])
def test_hands_after_each_trick_show_the_first_that_differs(mistakes):
    def program(deal):
        table = Table(deal, mistakes, {})
        table.play()
        return {"after_tricks": table.after_tricks}

    report = quick_check(program)
    assert report.diagnosis == list(mistakes)
    wrong = report.smallest and report.smallest.first_wrong_trick
    assert wrong == ({"trick": 1, "expected": "J-/", "actual": "-J/"} if mistakes else None)
