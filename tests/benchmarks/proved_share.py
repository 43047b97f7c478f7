"""The share of the statements behind `play` and `play_many` that the quick proofs run on stand-ins.

    python -m tests.benchmarks.proved_share [--missed]

A function is behind them if some deal below calls it, or if the engine names it in such a function, since
compiled calls cannot be watched. All of its statements then count, docstrings aside. No solver is asked.
"""

import ast
import inspect
import sys
from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

import beggar
from beggar_proofs.bookkeeping import Settings
from beggar_proofs.running.prover import prove_here
from beggar_proofs.running.selection import select
from beggar_proofs.trusted import executor, kernel
from beggar_proofs.trusted.programs.blind_spots import named_by, plain_function

ROOT = Path(__file__).parents[2]
SHIPPED = (str(ROOT / "spec"), str(ROOT / "reference"))

SPECIFICATION, COMPILED, PYTHON, REST = GROUPS = (
    "The specification",
    "The engine's compiled code",
    "The engine's Python: arrays, chunks, dispatch",
    "Reading deals and rules, and wrapping results",
)


def play_some():
    """Every way to an outcome: the specification, the lanes and the general engine, from text and arrays."""
    long_deal = "/".join(2 * ["--J-Q--K----A" * 300])
    deals = ["Casella 2024", "-Q---/--K-", "J--/-J-/--Q", long_deal]
    for deal in deals:
        beggar.play(deal, max_cards=10**5)
    list(beggar.play_many(deals, max_cards=10**5))
    list(beggar.play_many(200 * ["-Q---/--K-", "J--/-J-"]))
    table = np.random.default_rng(0).permuted(np.tile([0] * 36 + [1, 2, 3, 4] * 4, (200, 1)), axis=1)
    for players in (2, 3):
        list(beggar.play_many(table, players=players))


@contextmanager
def tracing(on_line):
    def in_frame(frame, event, _):
        if event == "line":
            on_line(frame)
        return in_frame

    sys.settrace(lambda frame, *_: in_frame if frame.f_code.co_filename.startswith(SHIPPED) else None)
    try:
        yield
    finally:
        sys.settrace(None)


@cache
def functions_in(file):
    tree = ast.parse(Path(file).read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def function_at(file, line):
    """The outermost function that holds this line, decorators included."""
    starts = (
        (min(each.lineno for each in [node, *node.decorator_list]), node) for node in functions_in(file)
    )
    return next((node for start, node in starts if start <= line <= node.end_lineno), None)


def statements(function):
    """The lines of each statement. Those of an `if` or a loop are the ones before its body."""
    for node in ast.walk(function):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and node is not function and not is_docstring:
            last = node.body[0].lineno - 1 if hasattr(node, "body") else node.end_lineno
            yield range(node.lineno, max(last, node.lineno) + 1)


def group_of(file, function):
    if file.startswith(SHIPPED[0]):
        return SPECIFICATION
    if Path(file).parent.name != "engine":
        return REST
    return (
        COMPILED
        if {"kernel", "inlined", "unrolled"} & set(map(ast.unparse, function.decorator_list))
        else PYTHON
    )


def behind_play():
    # The first time, modules are imported and the engine is compiled, which is no part of playing.
    play_some()
    places, named = set(), {}

    def note(frame):
        places.add((frame.f_code.co_filename, frame.f_lineno))
        if Path(frame.f_code.co_filename).parent.name == "engine":
            named.update({id(each): each for each in map(frame.f_globals.get, frame.f_code.co_names)})

    with tracing(note):
        play_some()
    waiting, seen = list(named.values()), set()
    while waiting:
        function = plain_function(waiting.pop())
        if (
            inspect.isfunction(function)
            and function.__code__.co_filename.startswith(SHIPPED)
            and function not in seen
        ):
            seen.add(function)
            places.add((function.__code__.co_filename, function.__code__.co_firstlineno))
            waiting += (value for _, value in named_by(function))
    return {(file, function) for file, line in places if (function := function_at(file, line))}


def run_by_proofs():
    lines = set()

    def note(frame):
        if (run := executor._running.get(None)) and run.pruner:
            lines.add((frame.f_code.co_filename, frame.f_lineno))

    with patch.object(kernel, "rule_out"), tracing(note):
        for theorem in select([], with_slow=False, rule_set=None):
            assert (verdict := prove_here(theorem, Settings())).status == "proved", verdict.failure
    return lines


def main():
    functions, lines = behind_play(), run_by_proofs()
    counts = defaultdict(list)
    for file, function in sorted(functions, key=lambda pair: (pair[0], pair[1].lineno)):
        ran = [any((file, line) in lines for line in each) for each in statements(function)]
        counts[group_of(file, function)] += ran
        if "--missed" in sys.argv and not all(ran):
            print(f"{sum(ran):3} of {len(ran):3}  {Path(file).relative_to(ROOT)}: {function.name}")
    rows = {group: counts[group] for group in GROUPS} | {
        "All": [each for ran in counts.values() for each in ran]
    }
    for group, ran in rows.items():
        print(f"{sum(ran):4} of {len(ran):4}  {sum(ran) / len(ran):4.0%}  {group}")


if __name__ == "__main__":
    main()
