"""Time `beggar batch`, whole process, on each kind of file, against yardstick.c in the same run.

python tests/benchmarks/batch.py [DEALS [KIND...]]

Times are CPU times, the best of three. The kinds that the full reader must read get a tenth of the deals.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

DEMANDS = str.maketrans("-JQKA/", "01234-")
RULES = ("classic", "debt-passes")


def ranks(hand):
    return hand.replace("-", "7")


def exercism(deal):
    return json.dumps(dict(zip(("playerA", "playerB"), map(list, ranks(deal).split("/")), strict=True)))


# For each kind: its share of the deals, the start of the file, a deal's line, and the options.
KINDS = {
    "dashes": (1, "", lambda deal: f"{deal}\n", []),
    "dashes-to-csv": (1, "", lambda deal: f"{deal}\n", ["--format", "csv"]),
    "windows-lower-case": (1, "\ufeff", lambda deal: f"{deal.lower()}\r\n", []),
    "double-spaced": (0.1, "", lambda deal: f" {deal.replace('/', ' ')} \n\n", []),
    "csv": (1, "Player 1,Player 2\r\n", lambda deal: f"{deal.replace('/', ',')}\r\n", []),
    "csv-with-names": (1, "name,deal\r\n", lambda deal: f"game {hash(deal) % 9999},{deal}\r\n", []),
    "csv-with-rules": (1, "deal,rules\n", lambda deal: f"{deal},{RULES[hash(deal) % 2]}\n", []),
    "json-lines": (1, "", lambda deal: f'{{"deal": "{deal}"}}\n', []),
    "demands": (0.1, "", lambda deal: f"{deal.translate(DEMANDS)}\n", []),
    "ranks": (0.1, "", lambda deal: f"{' '.join(ranks(deal))}\n", []),
    "labels": (0.1, "", lambda deal: "1: {}\n2: {}\n".format(*deal.split("/")), []),
    "exercism": (0.1, "", lambda deal: f"{exercism(deal)}\n", []),
}


def write_deals(path, kind, count):
    import numpy as np

    _, start, line, _ = KINDS[kind]
    generator, deck = np.random.default_rng(1), np.frombuffer(b"-" * 36 + b"JQKA" * 4, np.uint8)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(start)
        for done in range(0, count, 100_000):
            decks = generator.permuted(np.tile(deck, (min(100_000, count - done), 1)), axis=1)
            deals = np.insert(decks, [26, 52], list(b"/\n"), axis=1).tobytes().decode().split()
            file.writelines(map(line, deals))


def measure(command, output):
    """CPU seconds and peak megabytes."""
    runs = []
    for _ in range(3):
        with output.open("wb") as sink:
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=sink).pid, 0)
        assert status == 0, command
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(runs)


def main(count, kinds, folder):
    deals, output, yardstick = folder / "deals", folder / "output", folder / "yardstick"
    source = Path(__file__).with_name("yardstick.c")
    subprocess.run(["cc", "-O2", "-march=native", source, "-o", yardstick], check=True)
    baseline = 1_000_000 / measure([yardstick, "1000000"], output)[0]
    print(f"{'yardstick':20}{baseline:33,.0f} deals/s")
    for kind in kinds:
        share, _, _, options = KINDS[kind]
        size = int(count * share)
        # In another process, because a child's peak memory starts from its parent's.
        writer = multiprocessing.Process(target=write_deals, args=(deals, kind, size))
        writer.start()
        writer.join()
        seconds, megabytes = measure([sys.executable, "-m", "beggar", "batch", deals, *options], output)
        speed = f"{size / seconds:11,.0f} deals/s {size / seconds / baseline:6.2f} yardsticks"
        print(f"{kind:20}{size:11,} {seconds:7.2f} s {speed} {megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(float(sys.argv[1])) if sys.argv[1:] else 2_000_000, sys.argv[2:] or KINDS, Path(scratch))
