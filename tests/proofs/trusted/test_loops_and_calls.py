"""The rules for loops and calls accept a right proof, and no proof of wrong code."""

from collections import deque
from dataclasses import replace

import pytest
import z3

from beggar_proofs.lemmas.tools.summaries import Summary, calling
from beggar_proofs.trusted import executor
from beggar_proofs.trusted.kernel import define, prove
from beggar_proofs.trusted.logic import all_of, equal
from beggar_proofs.trusted.programs.calls import Call, observe
from beggar_proofs.trusted.programs.loops import Invariant
from beggar_proofs.trusted.programs.verifying import Plan, Use
from beggar_proofs.trusted.stand_ins.compiled.words import Word
from beggar_proofs.trusted.stand_ins.python import Dictionaries
from beggar_proofs.trusted.stand_ins.shapes import any_like, matched
from beggar_proofs.trusted.stand_ins.values import Int, term, truth
from tests.proofs.proving import assert_refused, assert_refuted

n, m = z3.Ints("n m")
FALSE = z3.BoolVal(False)


def of_a_number(function, ensures, *, results=(0,), requires=(n >= 0,), **plan):
    call = Call(function, Int(n), results=results)
    return Summary(call, requires, lambda result, _: ensures(result), Plan(**plan))


def double(number):
    total = 0
    while number > 0:
        total, number = total + 2, number - 1
    return total


def slips_late(number):
    total = 0
    while number > 0:
        total, number = total + 2 + (total == 4000), number - 1
    return total


def stops_early(number):
    total = 0
    while number > 0:
        total, number = total + 2, number - 1
        if total > 10**9:
            break
    return total


def sticks(number):
    total = 0
    while number > 0:
        if number == 10**6:
            continue
        total, number = total + 2, number - 1
    return total


def counts_in_secret(number):
    total = passed = 0
    while number > 0:
        total, number, passed = total + 2 + (passed == 5), number - 1, passed + 1
    return total


def starts_wrong(number):
    total = 1
    while number > 0:
        total, number = total + 2, number - 1
    return total


def is_twice(total):
    return term(total) == 2 * n


def keeps_count(now):
    return all_of(term(now.number) >= 0, term(now.total + 2 * now.number) == 2 * n)


def doubling(function, each_path=False, **changes):
    loop = replace(Invariant(function, "while", keeps_count, lambda now: now.number), **changes)
    return of_a_number(function, is_twice, loops=[loop], each_path=each_path)


@pytest.mark.parametrize("each_path", [False, True])
def test_a_loop_is_proved_and_the_fact_is_the_promise(each_path):
    proved = doubling(double, each_path)
    assert proved.fact.formula.eq(proved.promise.formula)


@pytest.mark.parametrize("each_path", [False, True])
@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (slips_late, "after a pass"),
        (stops_early, "breaks the claim"),
        (sticks, "in sticks ends"),
        (counts_in_secret, "after a pass"),
        (starts_wrong, "at entry"),
    ],
)
def test_a_wrong_loop_is_refuted(function, reason, each_path):
    assert_refuted(lambda: doubling(function, each_path).fact, reason)


def test_a_false_invariant_excuses_nothing():
    assert_refuted(lambda: doubling(double, holds=lambda _: FALSE).fact, "at entry")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"measure": None}, "needs a measure"),
        ({"header": "for"}, "double has no loop that begins `for`"),
        ({"holds": lambda now: term(now.sum) >= 0}, "names a variable `sum`"),
        ({"holds": lambda now: all_of(now.total >= 0)}, "may not branch"),
        ({"holds": lambda now: all_of({}[0])}, "a lemma raises KeyError"),
        ({"holds": lambda now: z3.Int("total!!99") >= 0}, "comes later"),
    ],
)
def test_an_invariant_that_is_no_formula_about_the_loop_is_refused(change, reason):
    assert_refused(lambda: doubling(double, **change).fact, reason)


def test_an_invariant_that_changes_between_runs_is_refused():
    answers = iter([keeps_count, lambda _: FALSE])
    assert_refused(lambda: doubling(double, holds=lambda now: next(answers)(now)).fact, "run again")


def has_seven(number):
    found = False
    for each in range(number):
        if each == 7:
            found = True
    return found


@pytest.mark.parametrize(
    "holds", [lambda now: all_of(now.found is False), lambda now: all_of(isinstance(now.found, bool))]
)
def test_an_invariant_cannot_tell_the_entry_from_the_head(holds):
    never = of_a_number(
        has_seven,
        lambda found: z3.Not(truth(found)),
        results=[False],
        loops=[Invariant(has_seven, "for", holds)],
    )
    assert_refuted(lambda: never.fact, "at entry")


def area(height):
    total = odd = 0
    for _row in range(height):
        for _column in range(1 + odd):
            total += 1
        odd = 1 - odd
    return total, odd


def area_summary(in_two_rows):
    def by_rows(now):
        return all_of(
            term(2 * now.total + now.odd) == in_two_rows * term(now.passes),
            term(now.passes % 2) == term(now.odd),
        )

    loops = [
        Invariant(area, "for _row", by_rows),
        Invariant(area, "for _column", lambda now: term(now.total) == term(now.outer.total + now.passes)),
    ]
    return of_a_number(
        area, lambda both: equal(matched(both, (Int(3 * n / 2), Int(n % 2)))), results=[(0, 0)], loops=loops
    )


def test_loops_nest():
    assert area_summary(3).fact
    assert_refuted(lambda: area_summary(4).fact, "after a pass")


def test_cases_of_an_argument_leave_out_no_value():
    assert_refuted(
        lambda: of_a_number(quadruple_if_small, lambda four: term(four) == 4 * n, cases={n: (0, 1)}).fact
    )


def quadruple_if_small(number):
    return 4 * number if number < 2 else 0


def quadruple(number):
    return double(double(number))


def quadrupling(use, requires=(n >= 0,)):
    return of_a_number(quadruple, lambda total: term(total) == 4 * n, requires=requires, calls={double: use})


def test_a_promise_stands_for_a_call_that_meets_its_premises():
    assert quadrupling(doubling(double)).fact
    assert_refuted(lambda: quadrupling(doubling(double), []).fact, "what double requires")


@pytest.mark.parametrize(
    "use",
    [
        lambda _: Use(doubling(double).promise, prove("another fact", n == n)),
        lambda _: Use(replace(doubling(double).promise, then=FALSE), doubling(double).fact),
        of_a_number(quadruple_if_small, lambda _: True),
        lambda site: 2 * site.arguments[0],
    ],
    ids=[
        "an unrelated fact",
        "more than was proved",
        "another function's promise",
        "a function in its place",
    ],
)
def test_nothing_but_a_proved_promise_of_the_function_stands_for_it(use):
    assert_refused(lambda: quadrupling(use).fact)


def same(number):
    return number


def same_again(number):
    return same(number)


def test_a_promise_about_a_defined_term_follows_its_variable():
    """Otherwise `same(5)` and `same(6)` would both be proved equal to one constant."""
    it = define("the_variable", [], n)
    inner = of_a_number(same, lambda result: term(result) == it(), by=[it.at()])
    outer = of_a_number(same_again, lambda result: term(result) == it(), calls=calling(inner))
    calls = [
        each.where({n: number}) for number in (5, 6) for each in (outer.fact, observe(outer.call, number)[1])
    ]
    assert_refuted(lambda: prove("false", FALSE, by=calls))


def test_a_real_call_gives_a_fact_about_its_result():
    call = doubling(double).call
    result, observed = observe(call, 21)
    assert result == 42
    assert prove("is 42", call.gives(lambda total: term(total) == 42), [n == 21], [observed])
    assert_refuted(lambda: prove("is always 42", call.gives(lambda total: term(total) == 42), by=[observed]))
    assert_refused(lambda: observe(call, Int(m)), "plain values")


def test_nothing_is_known_of_a_call_until_it_is_proved():
    assert_refuted(lambda: prove("returns", doubling(double).call.returns))


def adder(amount):
    def add(number):
        return number + amount

    return add


def test_a_closure_has_no_promise_for_its_twin_to_share():
    assert_refused(lambda: Call(adder(1), Int(n)), "not a module's function")


def test_a_stand_in_cannot_be_defined_outside_the_trusted_code():
    assert_refused(lambda: type("Generous", (Int,), {"__module__": __name__}), "belongs in `trusted`")


def add_up(cells, number):
    for _ in range(number):
        cells[0] += 1


def adding(changes=lambda cells, _: [cells], loop_changes=lambda now: [now.cells]):
    loop = Invariant(
        add_up, "for", lambda now: term(now.cells[0]) == m + term(now.passes), changes=loop_changes
    )
    call = Call(add_up, [Int(m)], Int(n), changes=changes)
    return Summary(call, [n >= 0], lambda _, cells, __: term(cells[0]) == m + n, Plan(loops=[loop]))


def test_a_write_must_be_declared():
    assert adding().fact
    assert_refused(lambda: adding(changes=lambda *_: []).fact, "`changes` omits it")
    assert_refused(lambda: adding(loop_changes=lambda _: []).fact, "`changes` omits it")


def test_a_lemma_cannot_change_what_the_code_is_run_on():
    proved = adding()
    proved.call.arguments[0][0] = proved.call.after[0][0] = 0
    assert proved.fact.formula.eq(adding().promise.formula)
    assert_refused(lambda: adding(loop_changes=lambda now: [now.cells.__imul__(2)]).fact, "grown or shrunk")


def is_big(number):
    return number > 9


def test_a_result_of_two_shapes_is_refused():
    assert_refused(lambda: observe(Call(is_big, Int(n), results=[0, False]), 10), "has 2 of the shapes")


def test_a_promise_about_the_values_of_a_run_is_refused():
    assert_refused(
        lambda: Summary(Call(same, Int(z3.Int("total!!1")), results=[0]), [], all_of()).fact, "another run"
    )


def test_a_dictionary_ignores_no_part_of_its_keys():
    assert_refused(Dictionaries(([0], 0), 0), "is made of numbers")


def test_a_loop_without_an_invariant_is_refused_and_does_not_hang(monkeypatch):
    monkeypatch.setattr(executor, "MOST_BRANCHES", 20)
    assert_refused(lambda: of_a_number(double, is_twice).fact, "has no invariant")


def copy_first(source, target):
    target[0] = 0
    target[0] = source[0]


def copy_to_itself(number):
    cells = [number]
    copy_first(cells, cells)
    return cells[0]


def test_a_promise_about_two_lists_says_nothing_of_one_list_passed_twice():
    call = Call(copy_first, [Int(n)], [Int(m)], changes=lambda _, target: [target])
    copying = Summary(call, [], lambda _, __, target: term(target[0]) == n)
    keeps_it = of_a_number(copy_to_itself, lambda result: term(result) == n, calls=calling(copying))
    assert_refused(lambda: keeps_it.fact, "one object stands where the proof has two")


def popping(number):
    take, last = [3, 2, 1].pop, 1
    for _ in range(number):
        last = take()
    return last


def draining(number):
    items, last = map(abs, (1, 2, 3)), 1
    for _ in range(number):
        for last in items:  # noqa: B007
            break
    return last


def enclosing(number):
    items, last = [3, 2, 1], 1

    def take(items=items):
        return items.pop()

    items = ()
    for _ in range(number):
        last = take()
    return last


@pytest.mark.parametrize("function", [popping, draining, enclosing])
def test_no_state_hides_from_a_loop(function):
    loop = Invariant(function, "for _", lambda now: term(now.last) == 1)
    assert_refused(
        lambda: of_a_number(function, lambda last: term(last) == 1, loops=[loop]).fact,
        "without the proof seeing",
    )


RECENT = deque(maxlen=1000)


def remembering(number):
    RECENT.append(0)
    return number if len(RECENT) < 100 else 0


def test_no_state_hides_in_a_global():
    assert_refused(lambda: Call(remembering, Int(n)), "`RECENT`")


def up_to(stop):
    number = 0
    while number < stop:
        yield (number,)
        number += 1


def stalls(stop):
    number = 0
    while number < stop:
        if number != 10**6:
            yield (number,)
            number += 1


def counting(function):
    call = Call(function, Int(n), results=[(0,), None])
    given = term(call.yielded.count)
    loop = Invariant(
        function,
        "while",
        lambda now: all_of(term(now.number) == term(now.yielded.count), term(now.number) <= n),
    )
    return Summary(
        call,
        [n >= 0],
        lambda item, _: given == n if item is None else all_of(term(item[0]) == given, given < n),
        Plan(loops=[loop]),
    )


def test_a_generator_needs_no_measure_but_must_keep_yielding():
    assert counting(up_to).fact
    assert_refuted(lambda: counting(stalls).fact, "yields")


def how_many(stop):
    total = 0
    for _ in up_to(stop):
        total += 1
    return total


def how_many_at_once(stop):
    return len(list(up_to(stop)))


def test_a_loop_goes_through_what_a_generator_promises():
    loop = Invariant(
        how_many, "for", lambda now: term(now.total) == term(now.passes), lambda now: n - term(now.passes)
    )
    plan = {"loops": [loop], "calls": calling(counting(up_to))}
    assert of_a_number(how_many, lambda total: term(total) == n, **plan).fact
    assert_refuted(lambda: of_a_number(how_many, lambda total: term(total) == 0, **plan).fact)


@pytest.mark.parametrize(
    "plan",
    [{"loops": counting(up_to).plan.loops}, {"calls": calling(counting(up_to))}],
    ids=["a cut generator", "a promise outside a loop"],
)
def test_no_state_hides_in_the_consumer_of_a_generator(plan):
    assert_refused(lambda: of_a_number(how_many_at_once, lambda total: term(total) == 0, **plan).fact)


def counts_an_inner_generator(stop):
    def numbers():
        for number in range(stop):
            yield (number,)

    return len(list(numbers()))


def test_no_state_hides_in_the_consumer_of_an_inner_generator():
    loop = Invariant(counts_an_inner_generator, "for", lambda _: all_of(), lambda now: n - term(now.passes))
    always_none = of_a_number(counts_an_inner_generator, lambda total: term(total) == 0, loops=[loop])
    assert_refused(lambda: always_none.fact, "has no loop")


def scaled(number, *, by=1):
    return number * by


def trebled(number):
    return scaled(number, by=3)


def test_a_promise_does_not_ignore_a_keyword():
    def is_unchanged(result):
        return term(result) == n

    unscaled = of_a_number(scaled, is_unchanged)
    assert_refused(lambda: of_a_number(trebled, is_unchanged, calls=calling(unscaled)).fact, "keyword")


def is_known(number):
    seen = {}
    return number in seen


def test_a_lemma_cannot_supply_the_dictionary_itself():
    """Otherwise one that it had filled would stand for an empty one."""
    filled = Dictionaries(0, 0)()
    filled[Int(n)] = 0
    assert_refused(lambda: of_a_number(is_known, truth, results=[False], dictionaries=lambda: filled).fact)


def clear(cells):
    cells[0] = 0


def test_an_observed_call_hides_no_write():
    assert_refused(lambda: observe(Call(clear, [Int(n)]), [5]), "plain values")


def first_entry(table):
    return table[0]


def test_an_observed_call_forgets_no_argument():
    """Otherwise two tables would give two results for one term, and anything would follow."""
    call = Call(first_entry, any_like({0: 1}, "table"), results=[0])
    assert_refused(lambda: observe(call, {0: 1}), "plain values")


def one_less(number):
    return number - 1


def test_cases_do_not_spare_a_word_the_check_of_its_width():
    call = Call(one_less, Word(n), results=[Word(m)])
    assert_refuted(lambda: Summary(call, [n >= 0, n < 9], all_of(), Plan(cases={n: (0,)})).fact, "width")


def adds_its_own(number):
    for each in (1, 2):
        number += each
    return number


def test_a_loop_through_plain_items_takes_no_invariant():
    loop = Invariant(adds_its_own, "for", lambda _: all_of())
    assert_refused(lambda: of_a_number(adds_its_own, is_twice, loops=[loop]).fact, "neither a symbolic range")
