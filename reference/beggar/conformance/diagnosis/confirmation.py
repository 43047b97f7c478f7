"""Putting a guess on trial. It must predict answers that were not used to find it, and chance must not."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile, zip_longest

from beggar.conformance.cases.generated import random_deals, small_deals, uneven_deals
from beggar.conformance.diagnosis.hypothesis import ExhaustedError, Hypothesis, Inquiry, Mistakes, said
from beggar.conformance.diagnosis.search import Search
from beggar.conformance.examination import Examination
from beggar.conformance.limits import possible_limits
from beggar.conformance.results import Case, Draft, Result, spread
from beggar_spec.state import Hands

LARGEST_CHANCE, ANSWERS_DRAWN = 1e-3, 100
"""That answers drawn at random from the program's own would bear out one mistake as well."""

TRIALS, COST_OF_A_HANG = 20, 4
"""For each mistake, so many new deals are sought on which it makes a difference. A hang counts as several."""

MOST_GUESSES = 12
SMALLEST_SAMPLED, OTHERS_SAMPLED, LONG = 12, 16, 1000

# Out of the allowance.
SEARCHING, SEEKING_TRIALS, CHECKING = 2_000_000, 400_000, 500_000


class Diagnosis:
    def __init__(self, inquiry: Inquiry, examination: Examination, may_ask: bool) -> None:
        self.inquiry, self.suite, self.examination = inquiry, inquiry.suite, examination
        self.may_ask, self.with_loops = may_ask, True
        self.trials: dict[str, Result] = {}
        self.known: list[Result] = []

        self.used: dict[str, Result] = {}
        """The results that a search has seen, which therefore confirm nothing."""

    def run(self) -> tuple[Mistakes, bool]:
        """The mistakes that are borne out, and whether they explain every answer."""
        with suppress(ExhaustedError):
            guess = self._surviving_guess()
            if not guess and len({result.case.loops for result in self.examination.failures()}) > 1:
                self.with_loops = False  # so that what it does with loops hides no other mistake
                guess = self._surviving_guess()
            if guess:
                rivals = zip(guess.mistakes, _rivals(guess), strict=True)
                mistakes = tuple(mistake for mistake, rival in rivals if self._is_borne_out(guess, rival))
                return mistakes, self.with_loops and mistakes == guess.mistakes
        return (), False

    def _surviving_guess(self) -> Hypothesis | None:
        """A result that refutes one guess goes into the search for the next."""
        self._take_stock()
        for _ in range(MOST_GUESSES):
            self.used |= {result.case.text: result for result in _sample(self.known)}
            sample = sorted((one for one in self.used.values() if self._counts(one.case)), key=_simplicity)
            guess = Search(self.inquiry, sample, SEARCHING if self.with_loops else SEARCHING // 4).run()
            if not (guess and (surprise := self._surprise(guess))):
                return guess
            self.used[surprise.case.text] = surprise
        return None

    def _counts(self, case: Case) -> bool:
        return not case.is_very_long and (self.with_loops or not case.loops)

    def _take_stock(self) -> None:
        """The failures come first. Where there are too many results to replay, they are thinned out."""
        results = [*self.examination.results.values(), *self.trials.values()]
        self.inquiry.limits = possible_limits(results, self.examination.accepts_cap)
        kept = [one for one in results if self._counts(one.case)]
        parts = [one for one in kept if one.grade != "passed"], [one for one in kept if one.grade == "passed"]
        self.known = [
            one for part in parts for one in part[:: sum(30 + _length(one) for one in part) // CHECKING + 1]
        ]

    def _surprise(self, guess: Hypothesis) -> Result | None:
        """A result that the guess does not explain. The program is asked more until there is one."""
        for ask in (self._ask_the_rest, self._ask_new_deals) if self.may_ask else ():
            if not all(map(guess.explains, self.known)):
                break
            ask(guess)
            self._take_stock()
        return next((result for result in self.known if not guess.explains(result)), None)

    def _ask_the_rest(self, guess: Hypothesis) -> None:
        """The cases that mishaps left unasked, unless the guess foretells another."""
        unasked = sorted(self.examination.unasked(self.examination.cases), key=lambda case: case.size)
        end = self.inquiry.spent + CHECKING
        chosen = takewhile(lambda _: self.inquiry.spent < end, filter(self._counts, unasked))
        self.examination.ask([case for case in chosen if not guess.foretold(case.hands)])

    def _ask_new_deals(self, guess: Hypothesis) -> None:
        """Each foretold mishap needs a run of its own."""
        foretold = [(case, guess.foretold(case.hands)) for case in self._telling_cases(guess)]
        runs = [([case], mishap) for case, mishap in foretold if mishap]
        for cases, mishap in ([case for case, mishap in foretold if not mishap], None), *runs:
            clock = self.examination.clock.for_foretold_hang(cases[0]) if mishap == "timed-out" else None
            for result in self.examination.run(cases, clock):
                self.trials[result.case.text] = result
                if result.answer.mishap not in (None, mishap):
                    return

    def _telling_cases(self, guess: Hypothesis) -> Iterator[Case]:
        """New deals on which the guess predicts another answer than it does without one of its mistakes."""
        fields = {name for result in self.examination.results.values() for name in said(result.answer)}
        fields |= {"status", "cards"} if fields & {"loop", "after_tricks"} else set()
        # A program's own words change no prediction. They are borne out by the results held back.
        wanted = {
            rival: TRIALS
            for rival in _rivals(guess)
            if (rival.misreading.mistakes, rival.limits) != (guess.misreading.mistakes, guess.limits)
        }
        for hands in self._new_deals():
            if not (rivals := [rival for rival in wanted if wanted[rival] > 0]):
                return
            predicted = guess.prediction(hands, fields)
            told = [rival for rival in rivals if predicted and rival.prediction(hands, fields) != predicted]
            if told and (case := self.suite.case(Draft("trial", hands))) and self._counts(case):
                yield case
                for rival in told:
                    wanted[rival] -= COST_OF_A_HANG if predicted == "timed-out" else 1

    def _new_deals(self) -> Iterator[Hands]:
        """Equal work goes to random deals, small ones, cases left unasked, and neighbours of failures."""
        shape, seed, examination = self.suite.shape, -2 - len(self.trials), self.examination
        failed = [result.case for result in examination.failures() if self._counts(result.case)]
        neighbours = zip_longest(*map(self.suite.simpler, spread(failed, TRIALS)))
        sources: list[Iterator[Draft | Case]] = [
            chain(uneven_deals(shape, seed), random_deals(shape, seed)),
            reversed(list(small_deals(shape, 3200))),
            (case for case in reversed(examination.cases) if self._counts(case)),
            filter(None, chain.from_iterable(neighbours)),
        ]
        work = dict.fromkeys(sources, 0)
        old = {result.case.hands for result in (*examination.results.values(), *self.trials.values())}
        end = self.inquiry.spent + SEEKING_TRIALS
        while (before := self.inquiry.spent) < end:
            if (deal := next(source := min(work, key=work.__getitem__), None)) and deal.hands not in old:
                old.add(deal.hands)
                yield deal.hands
            self.inquiry.spend(5)
            work[source] += self.inquiry.spent - before if deal else SEEKING_TRIALS

    def _is_borne_out(self, guess: Hypothesis, rival: Hypothesis) -> bool:
        """By the unused results that the guess explains and the rival does not."""
        drawn, chance = spread(list(self.examination.results.values()), ANSWERS_DRAWN), 1.0
        telling = (one for one in self.known if one.case.text not in self.used and not rival.explains(one))
        for result in islice(telling, 2 * TRIALS):
            swapped = (other._replace(case=result.case) for other in drawn)
            lucky = sum(guess.explains(one) and not rival.explains(one) for one in swapped)
            if (chance := chance * (lucky + 1) / (len(drawn) + 1)) <= LARGEST_CHANCE:
                return True
        return False


def _rivals(guess: Hypothesis) -> list[Hypothesis]:
    """The guess without each of its mistakes."""
    others = (tuple(other for other in guess.mistakes if other != one) for one in guess.mistakes)
    return [Hypothesis(guess.inquiry, mistakes) for mistakes in others]


def _length(result: Result) -> int:
    """A count far beyond `LONG` is most likely a cap, and the game itself short."""
    length: int = max(min(result.answer.fields.get("cards") or 0, 2 * LONG), result.case.expected["cards"])
    return length


def _simplicity(result: Result) -> tuple[bool, int, int]:
    """Games that the program saw through come first, so that its play is settled before its loops."""
    ended = not result.answer.mishap and result.answer.fields.get("status") not in ("loop", "unfinished")
    return not ended, result.case.dealt, _length(result)


def _sample(results: Sequence[Result]) -> Iterator[Result]:
    """Some answers of each kind, right and wrong, small and large. At least half are held back."""
    kinds: dict[object, list[Result]] = {}
    for result in sorted(results, key=_simplicity):
        if _length(result) < LONG or result.grade != "passed":
            kinds.setdefault((result.grade, _simplicity(result)[0], result.case.dealt > 8), []).append(result)
    for kind in kinds.values():
        yield from (*kind[::2][:SMALLEST_SAMPLED], *spread(kind[::2], OTHERS_SAMPLED))
