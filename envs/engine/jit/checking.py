"""What a checked game gets as it is compiled: its loops are timed, and its errors carry the place that raised them.

Indexes and stores are checked in `lowering.py`, and division by Numba itself.
"""

import sys
from functools import cached_property
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import register_pass
from numba.core.ir import Return
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from quintain.envs.engine.jit.sites import NO_SITE, site_of
from quintain.envs.files.tracebacks import NEVER_RETURNS, is_authors

LONG = ir.IntType(64)
LAPS_A_GLANCE = 1 << 14  # at the clock, so that an ordinary rule never looks at it
# The first glance sees a new second, so a rule is stopped after one to two: before Ctrl-C would seem to be ignored.
MOST_SECONDS_SEEN = 2
CLOCK = "_time64" if sys.platform == "win32" else "time"


class _CheckingLower(Lower):
    @cached_property
    def _code(self) -> Any:
        """None unless the rule is the author's own."""
        code = self.func_ir.func_id.code
        return code if is_authors(code.co_filename) else None

    @cached_property
    def _loop_starts(self) -> list[Any]:
        """Our own `for` loops all end, and timing them would keep them from vectorising."""
        starts = [self.blocks[label] for label in compute_cfg_from_blocks(self.blocks).loops()]
        return [block.body[0] for block in starts if self._code or not any(block.find_exprs("iternext"))]

    @cached_property
    def _counters(self) -> list[Any]:
        """Each is 0 as the rule begins."""
        return [cgutils.alloca_once(self.builder, LONG) for _ in ("laps", "second", "seconds seen")]

    def lower_inst(self, inst: Any) -> None:
        first, known = self.builder.block, len(self.function.blocks)
        if any(inst is each for each in self._loop_starts):
            self._time_lap()
        super().lower_inst(inst)
        if self._code and not isinstance(inst, Return):  # so any return that it made is for an error
            for block in (first, *self.function.blocks[known:]):
                if isinstance(block.terminator, ir.Ret):
                    _sign(block, site_of(self._code, inst.loc.line))

    def _time_lap(self) -> None:
        builder, (laps, second, seconds_seen) = self.builder, self._counters
        builder.store(count := builder.add(builder.load(laps), LONG(1)), laps)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, builder.urem(count, LONG(LAPS_A_GLANCE)))):
            clock = cgutils.get_or_insert_function(builder.module, ir.FunctionType(LONG, [cgutils.voidptr_t]), CLOCK)
            now = builder.call(clock, [cgutils.voidptr_t(None)])
            is_new = builder.zext(builder.icmp_signed("!=", now, builder.load(second)), LONG)
            builder.store(now, second)
            builder.store(seen := builder.add(builder.load(seconds_seen), is_new), seconds_seen)
            with cgutils.if_unlikely(builder, builder.icmp_signed(">", seen, LONG(MOST_SECONDS_SEEN))):
                self.call_conv.return_user_exc(builder, RuntimeError, (NEVER_RETURNS,))


def _sign(block: Any, site: int) -> None:
    """The error leaves with this site as its status, unless a rule further in has signed it."""
    builder, leaving = ir.IRBuilder(block), block.terminator
    status = leaving.return_value
    builder.position_before(leaving)
    unsigned = builder.icmp_signed("==", status, status.type(NO_SITE))
    leaving.operands = [builder.select(unsigned, status.type(site), status)]


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(NativeLowering):
    _name = "checked_lowering"
    lowering_class = _CheckingLower


def replace_pass(pipelines: list[Any], old: type, new: type) -> list[Any]:
    for pipeline in pipelines:
        pipeline.passes = [(new if each is old else each, about) for each, about in pipeline.passes]
        pipeline.finalize()
    return pipelines
