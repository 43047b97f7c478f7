"""What the engine's code means. Compiled code checks neither overflow nor bounds, so these stand-ins do."""

from itertools import accumulate
from types import SimpleNamespace

import numpy as np

from beggar.engine import crowds, memory, tricks
from beggar_proofs.trusted.stand_ins.compiled import arrays, lanes, words
from beggar_proofs.trusted.stand_ins.python import PYTHON, Dialect

NUMPY = SimpleNamespace(
    zeros=arrays.zeros,
    array=arrays.listed,
    diff=arrays.Differences,
    **{each.__name__: each for each in (np.uint8, np.uint16, np.uint32, np.int64)},
)

COMPILED = Dialect(
    words.Word,
    {
        len: PYTHON.stand_ins[len],
        range: words.counting,
        int: words.checked,
        accumulate: accumulate,
        np: NUMPY,
        np.uint64: words.checked,
        memory.rows: arrays.WholeVectors,
        memory.aligned: lanes.aligned,
        memory.strip: lanes.strip,
        memory.scatter: lanes.scatter,
        crowds.STRIPS: lanes.Strips(),
        tricks.follower_table: arrays.Followers,
    },
)
