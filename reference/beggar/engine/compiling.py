"""Compiling with Numba."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import register_jitable

from beggar.engine.cache import KernelCache
from beggar.engine.unrolling import Unroller
from beggar.version import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILING = "Compiling the engine for this CPU. This takes a few seconds, the first time only."

# Kernels work on arrays that the caller owns. Without Numba's runtime they count no references.
OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy"}


@cache
def announce() -> None:
    logging.getLogger("beggar").warning(COMPILING)


class Announcer(Compiler):
    """Explains the pause, once. Numba asks for a pipeline only if a kernel is not in the cache."""

    def define_pipelines(self) -> Any:
        announce()
        return super().define_pipelines()


class Kernel(CPUDispatcher):
    def compile(self, signature: Any) -> Any:
        """Vector operations exist only in compiled code, so NUMBA_DISABLE_JIT does not apply to kernels."""
        with global_compiler_lock:
            disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = disabled


def kernel(function: Function) -> Function:
    """Compile on first call. The function cannot allocate, and runs without the GIL."""
    compiled = Kernel(function, targetoptions={"nogil": True, **OPTIONS}, pipeline_class=Announcer)
    compiled._cache = KernelCache(function, source_digest())
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A part of a kernel. Called from Python, as the proofs call it, it is the plain function."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def unrolled(function: Function) -> Function:
    """The same, for a function whose loops all have a constant length."""
    return cast(Function, register_jitable(forceinline=True, pipeline_class=Unroller, **OPTIONS)(function))
