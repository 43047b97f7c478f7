"""How soon `ancestors` answers, `construct` finds an even deal, and the listing of pieces reaches a size.

python tests/benchmarks/loops.py [CARDS]
"""

import sys
import time

from beggar.loops.ancestry import ancestors
from beggar.loops.constructing import construct

CARDS = int(sys.argv[1]) if sys.argv[1:] else 32


def timed(function, *arguments, **options):
    wall, processor = time.perf_counter(), time.process_time()
    result = function(*arguments, **options)
    return result, f"{time.perf_counter() - wall:.2f} s, {time.process_time() - processor:.2f} s of CPU"


def until(is_done):
    def watch(result):
        if is_done(result):
            raise KeyboardInterrupt

    return watch


construct(rounds=2)  # compiles

for record in ("Casella 2024", "Long 2026, period 156"):
    found, took = timed(ancestors, record)
    print(f"ancestors of {record}: {found.positions:,} positions in {took}")

for seed in range(3):
    result, took = timed(construct, seed=seed, watch=until(lambda result: result.loops))
    print(f"seed {seed}: {'an' if result.loops else 'NO'} even deal after {result.rounds} rounds, {took}")

for players in range(3, 7):
    for seed in range(3):
        result, took = timed(construct, players=players, seed=seed, threads=1)
        print(f"{players} players, seed {seed}: {result}, {took}")

watch = until(lambda result: result.pieces.size >= CARDS)
result, took = timed(construct, methods="pieces", any_split=True, rounds=10**6, watch=watch)
print(f"pieces of up to {result.pieces.size} cards give {result.longest.loop.period_tricks} tricks in {took}")
