import numpy as np
import pytest
from numba.core.caching import NullCache

from beggar.engine.compiling import inlined, kernel, unrolled
from beggar.engine.memory import rows
from beggar.engine.vectors import WIDTH


@pytest.mark.parametrize(("mark", "has_a_loop"), [(inlined, True), (unrolled, False)])
def test_a_loop_that_llvm_finds_too_long_is_unrolled_when_marked(mark, has_a_loop):
    @mark
    def running_total(memory):
        for row in range(1, 200):
            memory[row] = memory[row] + memory[row - 1]

    def add_up(numbers):
        running_total(rows(numbers))

    compiled, numbers = kernel(add_up), np.ones((200, WIDTH), np.uint8)
    compiled._cache = NullCache()
    compiled(numbers)
    assert numbers[:, 7].tolist() == list(range(1, 201))
    body = compiled.inspect_llvm(*compiled.signatures).partition("\n}")[0]
    assert (" = phi " in body) == has_a_loop
