"""What the failing deals have in common, for when their cause is unknown."""

from collections.abc import Callable, Iterator, Sequence

from beggar.conformance.results import Result, spread
from beggar.conformance.suites.deals import DealSuite
from beggar.deviations.reporting import ENDINGS
from beggar.deviations.simulation import Simulation
from beggar_spec.cards import SYMBOLS

FEWEST_FAILURES = 3
MOST_TOLD = 3
MOST_PLAYED = 400
"""Of the passing deals."""

MOST_CARDS = 500_000
"""In all the failing games, which are played again."""

MEASURES: dict[str, Callable[[Simulation], int]] = {
    "{:,} cards or more are dealt": lambda game: sum(map(len, game.start.hands)),
    "{:,} cards or more are laid": lambda game: game.cards,
    "a pile reaches {:,} cards": lambda game: game.largest_pile,
    "a hand reaches {:,} cards": lambda game: game.largest_hand if game.tricks > 1 else 0,
    "there are {:,} tricks or more": lambda game: game.tricks,
}


def in_common(suite: DealSuite, results: Sequence[Result]) -> list[str]:
    """Sentences about all the failures, the most telling first."""
    failed = [result for result in results if result.grade != "passed"]
    passed = [result for result in results if result.grade == "passed"]
    if len(failed) < FEWEST_FAILURES:
        return []
    if not failed[0].answer.mishap and all(one.answer.fields == failed[0].answer.fields for one in results):
        return ["The program gives the same answer to every deal."]
    sentences = list(_about_fields(suite, failed))
    if not passed or sum(result.case.expected["cards"] for result in failed) > MOST_CARDS:
        return sentences
    bad, good = (
        [suite.played(suite.house_rules, one.case.hands) for one in some]
        for some in (failed, spread(passed, MOST_PLAYED))
    )
    traits = list(map(_traits, good))
    shares = {
        trait: sum(trait in some for some in traits) / len(good)
        for trait in sorted(set.intersection(*map(_traits, bad)))
    }
    for words, measure in MEASURES.items():
        least = min(map(measure, bad))
        shares[words.format(least)] = sum(measure(game) >= least for game in good) / len(good)
    for trait in sorted(shares, key=shares.__getitem__)[:MOST_TOLD]:
        if shares[trait] < 0.5:
            sentences.append(
                f"In every failing deal {trait}, against about {shares[trait]:.0%} of those that pass."
            )
    return sentences


def _about_fields(suite: DealSuite, failed: Sequence[Result]) -> Iterator[str]:
    wrong = {name for case, answer, _ in failed for name in suite.differences(case, answer)}
    given = {name for result in failed for name in result.answer.fields if name != "deal"}
    if any(result.answer.mishap for result in failed):
        return
    if right := [name for name in suite.compared if name in given - wrong]:
        yield f"These fields are always right: {', '.join(right)}."
    for name in sorted(wrong & {"cards", "tricks"}):
        errors = [(answer.fields.get(name) or 0) - case.expected[name] for case, answer, _ in failed]
        if min(errors) >= 0 or max(errors) <= 0:
            yield f"The count of {name} is never too {'low' if min(errors) >= 0 else 'high'}."


def _traits(game: Simulation) -> set[str]:
    """Of the correct game."""
    hands, tally = game.start.hands, game.tally
    traits = {
        "the game loops": game.status == "loop",
        "the hands differ in size": len(set(map(len, hands))) > 1,
        "a pay card turns up in a payment": tally["counters"] > 0,
        "a debt is paid in full": tally["paid"] > 0,
        "a plain card is laid with no debt open": tally["passes"] > 0,
    }
    if game.status == "finished":
        traits[f"player {game.winner + 1} wins"] = True
        traits[f"the game ends on {ENDINGS.get(game.last_ending or '', 'an empty hand')}"] = True
        traits["the last pile holds every card"] = not any(game.held)
    for seat, hand in enumerate(hands):
        traits[f"player {seat + 1} collects a pile"] = tally[f"tricks of seat {seat}"] > 0
        traits |= {f"there is a {SYMBOLS[card]}": True for card in hand if game.demands[card]}
    return {trait for trait, holds in traits.items() if holds}
