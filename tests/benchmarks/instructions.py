"""Counts the instructions in the engine's innermost loops, as compiled for Apple silicon. Nothing is run.

    NUMBA_CPU_FEATURES= python -m tests.benchmarks.instructions [FOLDER]

With no features the engine takes 16 lanes at a time, as on ARM. The folder gets each kernel's assembly.
"""

import re
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from llvmlite import binding
from numba import typeof
from numba.core.codegen import CPUCodeLibrary
from numba.core.cpu import CPUContext
from numba.core.registry import cpu_target

from beggar.dealing import shuffling
from beggar.engine import Results, crowds, dispatch, lanes
from beggar.engine.cache import KernelCache
from beggar.engine.memory import LANES
from beggar.engine.turn import NARROW, WIDE
from beggar_spec.rule_sets import CLASSIC_RULES

TRIPLE, CPU = "arm64-apple-darwin", "apple-m1"


class Compiled(Exception):  # noqa: N818
    """Carries a kernel's assembly out of the call that would have run it."""


def assembly(module, name, call):
    """Of this kernel of this module, with the types that `call` gives it."""

    def stop(*arguments):
        signature = tuple(map(typeof, arguments))
        kernel.compile(signature)
        raise Compiled(kernel.inspect_asm(signature))

    kernel = module[name]
    with patch.dict(module, {name: stop}):
        try:
            call()
        except Compiled as compiled:
            return str(compiled)


def compile_for_arm():
    """From here on Numba optimises for the other CPU, and loads nothing."""
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    codegen = cpu_target.target_context.codegen()
    cpu_target.target_context.refresh()
    codegen._tm = binding.Target.from_triple(TRIPLE).create_target_machine(cpu=CPU, opt=3)
    codegen._data_layout = str(codegen._tm.target_data)
    binding.get_process_triple = lambda: TRIPLE
    CPUCodeLibrary._finalize_final_module = lambda library: setattr(library, "_finalized", True)
    # Numba wants a new built-in function for each that it compiles.
    CPUContext.get_executable = lambda _, library, *rest: library.finalize() or [].copy
    KernelCache.load_overload = KernelCache.save_overload = lambda *_: None


def innermost_loops(text):
    """The instructions of each stretch that ends in a jump back to its start, and holds no other."""
    lines = [line.split(";")[0].strip() for line in text.partition("\n__ZN7cpython")[0].splitlines()]
    starts, end = {}, -1
    for number, line in enumerate(lines):
        if line.endswith(":"):
            starts[line[:-1]] = number
        elif (start := starts.get(line.split()[-1] if line else "", -1)) > end:
            end = number
            yield [each for each in lines[start : end + 1] if re.match(r"[a-z]", each)]


def kernels():
    assert LANES == 16, __doc__
    compile_for_arm()
    columns, results, seed = dispatch.new_columns(1, 2), Results.blank(1), np.random.SeedSequence(1)
    for name, capacity in ("narrow lanes", NARROW), ("wide lanes", WIDE):
        with patch.object(dispatch, "needs_wide_lanes", return_value=capacity == WIDE):
            yield (
                name,
                assembly(
                    lanes.KERNELS,
                    capacity,
                    lambda: dispatch.offer_to_lanes(columns, (0, 1), (1, 2), 9, results),
                ),
            )
    yield (
        "crowds",
        assembly(vars(crowds), "run", lambda: crowds.play_crowds(columns, (1, 1), CLASSIC_RULES, 9, results)),
    )
    yield "shuffle", assembly(vars(shuffling), "shuffle", lambda: shuffling.shuffled((0, 1), seed, 1))


if __name__ == "__main__":
    for name, text in kernels():
        if sys.argv[1:]:
            Path(sys.argv[1], f"{name}.s").write_text(text)
        loops = [f"{len(loop)} ({sum('[sp' in line for line in loop)})" for loop in innermost_loops(text)]
        print(f"{name:14}instructions in each loop (on the stack):", ", ".join(loops), flush=True)
