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
from numba.core.codegen import CPUCodeLibrary
from numba.core.cpu import CPUContext
from numba.core.registry import cpu_target

from beggar.dealing.shuffling import shuffled
from beggar.engine import dispatch, play_table
from beggar.engine.cache import KernelCache
from beggar.engine.compiling import Kernel
from beggar.engine.memory import LANES
from beggar_spec.rule_sets import CLASSIC_RULES

TRIPLE, CPU = "arm64-apple-darwin", "apple-m1"


class Compiled(Exception):  # noqa: N818
    """Carries a kernel's assembly out of the call that would have run it."""


def assembly(name, function, *arguments):
    """Of the kernel of this name, with the types that the function gives it."""
    compile_kernel = Kernel.compile

    def stop(kernel, signature):
        compiled = compile_kernel(kernel, signature)
        if kernel.py_func.__name__ == name:
            raise Compiled(kernel.inspect_asm(signature))
        return compiled

    with patch.object(Kernel, "compile", stop):
        try:
            function(*arguments)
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
    dispatch.transpose, dispatch.needs_wide_lanes = (
        dispatch.transpose.py_func,
        dispatch.needs_wide_lanes.py_func,
    )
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
    for name, kernel, deal in (
        ("narrow lanes", "run_narrow", [1, 0]),
        ("wide lanes", "run_wide", [5, 0]),
        ("crowds", "run", [1, 0, 0]),
    ):
        yield name, assembly(kernel, play_table, np.tile(deal, (64, 1)), [1] * len(deal), CLASSIC_RULES, 9)
    yield "shuffle", assembly("shuffle", shuffled, (0, 1), np.random.SeedSequence(1), 1)


if __name__ == "__main__":
    for name, text in kernels():
        if sys.argv[1:]:
            Path(sys.argv[1], f"{name}.s").write_text(text)
        loops = [f"{len(loop)} ({sum('[sp' in line for line in loop)})" for loop in innermost_loops(text)]
        print(f"{name:14}instructions in each loop (on the stack):", ", ".join(loops), flush=True)
