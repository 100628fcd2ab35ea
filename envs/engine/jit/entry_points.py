"""A game's entry point: a C function from five longs to one.

No exception can leave such a function. It returns 0 instead, with Python's error set for its caller to pass on.
"""

import ctypes
from collections.abc import Callable
from typing import Any, NoReturn

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.ccallback import CFunc
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from quintain.envs.engine.core import CoreSetup
from quintain.envs.engine.jit.caching import DiskCache
from quintain.envs.engine.jit.checking import LONG, replace_pass
from quintain.envs.engine.jit.compiling import interruptible
from quintain.envs.engine.jit.layout import storage
from quintain.envs.engine.jit.linking import ProgramLibrary

Arguments = tuple[int, int, int, int, int]  # the request, the state, the setup, a number and an address for output
OnFailure = Callable[[BaseException, int, Arguments], NoReturn]  # is also given the site that failed

_handlers: dict[int, OnFailure] = {}  # by the entry point's address


def entry_point(function: Any, cache: DiskCache, checked: bool, on_failure: OnFailure) -> tuple[int, Any, object]:
    """Its address, the function as Python calls it, and what keeps its machine code alive."""
    options = {"_nrt": False, "boundscheck": checked}
    compiled: Any = CFunc(function, ((numba.int64,) * 5, numba.int64), {}, options, _EntryCompiler)
    compiled._cache = cache
    interruptible(compiled.compile)()
    _handlers[compiled.address] = on_failure
    return compiled.address, ctypes.PYFUNCTYPE(*[ctypes.c_int64] * 6)(compiled.address), compiled


def _fail(raised: Any, site: int, *arguments: Any) -> NoReturn:
    kind, values, _ = raised
    _handlers[storage(CoreSetup).from_address(arguments[2]).entry]((kind or RuntimeError)(*values), site, arguments)


class _EntryLower(Lower):
    def create_cfunc_wrapper(self) -> None:
        """Numba's own would print the error and forget it."""
        about, module = self.fndesc, self.context.create_module("entry_point")
        inner = ir.Function(
            module, self.call_conv.get_function_type(about.restype, about.argtypes), about.llvm_func_name
        )
        outer = ir.Function(module, ir.FunctionType(LONG, [LONG] * 5), about.llvm_cfunc_wrapper_name)
        builder = ir.IRBuilder(outer.append_basic_block())
        status, answer = self.call_conv.call_function(
            builder, inner, about.restype, about.argtypes, outer.args, attrs=("noinline",)
        )
        with cgutils.if_unlikely(builder, status.is_error):
            python = self.context.get_python_api(builder)
            lock = python.gil_ensure()
            numbers = map(python.long_from_longlong, [builder.sext(status.code, LONG), *outer.args])
            objects = [python.unserialize(each) for each in (python.serialize_object(_fail), status.excinfoptr)]
            objects += numbers
            python.call_function_objargs(objects[0], objects[1:])
            for each in objects:
                python.decref(each)
            python.gil_release(lock)
        builder.ret(answer)
        self.library.add_ir_module(module)


@register_pass(mutates_CFG=True, analysis_only=False)
class _EntryLowering(NativeLowering):
    _name = "entry_lowering"
    lowering_class = _EntryLower


class _EntryCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        library = ProgramLibrary(target.codegen(), "program")
        library.enable_object_caching()
        super().__init__(typing, target, library, *rest)

    def define_pipelines(self) -> Any:
        return replace_pass(super().define_pipelines(), NativeLowering, _EntryLowering)
