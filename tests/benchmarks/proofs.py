"""The processor time of each claim, on one core: python -m tests.benchmarks.proofs [NAME...]"""

import sys
from collections import Counter
from functools import partial
from time import process_time

from beggar_proofs.bookkeeping import Settings
from beggar_proofs.contracts import all_contracts, check_contract
from beggar_proofs.running.prover import prove_here
from beggar_proofs.running.selection import select

theorems = select([], with_slow=True, rule_set=None)
claims = [
    (each.name, "slow theorems" if each.slow else "quick theorems", partial(prove_here, each, Settings()))
    for each in theorems
]
claims += [(each.name, "contracts", partial(check_contract, each)) for each in all_contracts()]

totals = Counter()
for name, kind, establish in claims:
    if name in sys.argv[1:] or not sys.argv[1:]:
        start = process_time()
        status = establish().status
        totals[kind] += (seconds := process_time() - start)
        print(f"{seconds:6.1f} s  {name}: {status}", flush=True)
for kind, seconds in totals.items():
    print(f"{seconds:6.1f} s  in all for the {kind}")
