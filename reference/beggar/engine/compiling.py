"""Compiling with Numba."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import register_jitable

from beggar.engine.cache import KernelCache
from beggar.engine.unrolling import Unroller
from beggar.version import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILING = "Compiling the engine for this CPU. This takes a few seconds, the first time only."

# Kernels work on arrays that the caller owns. Without Numba's runtime they count no references.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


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
    compiled = Kernel(function, targetoptions={"nopython": True, "nogil": True, **OPTIONS})
    compiled._cache = KernelCache(function, source_digest())
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A part of a kernel. Called from Python, as the proofs call it, it is the plain function."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))


def unrolled(function: Function) -> Function:
    """The same, for a function whose loops all have a constant length."""
    return cast(Function, register_jitable(forceinline=True, pipeline_class=Unroller, **OPTIONS)(function))


class Announcer(event.Listener):
    """Explains the pause, once."""

    announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced and started.data["dispatcher"].py_func.__module__.startswith("beggar."):
            self.announced = True
            logging.getLogger("beggar").warning(COMPILING)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", Announcer())
