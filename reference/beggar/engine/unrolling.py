"""A Numba pipeline that tells LLVM to unroll every loop, which by itself it does for some CPUs only."""

from typing import Any

from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering


class LoopMarker(Lower):
    def post_block(self, block: Any) -> None:
        """A hint goes on the jump back to a loop's head, in a node that starts with itself."""
        super().post_block(block)
        for head, loop in compute_cfg_from_blocks(self.blocks).loops().items():
            if head in block.terminator.get_targets() and block in map(self.blocks.get, loop.body):
                hint = self.module.add_metadata(["llvm.loop.unroll.full"])
                node = self.module.add_metadata([f"loop {head}"])
                node.operands = node, hint
                self.builder.block.terminator.set_metadata("llvm.loop", node)


@register_pass(mutates_CFG=True, analysis_only=False)
class Marking(NativeLowering):
    _name, lowering_class = "marking_loops", LoopMarker


class Unroller(Compiler):
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        place = [step for step, _ in pipeline.passes].index(NativeLowering)
        pipeline.passes[place] = Marking, "native lowering, with every loop marked"
        return [pipeline]
