"""Compiles a game's rules as one program.

Numba would optimise each rule together with all that it calls and turn that into machine code, again at every level
of the call tree. No rule is ever called from Python, so we keep each as it is lowered, and link them all once.
"""

from typing import Any

from llvmlite import binding as llvm
from numba import config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.errors import NumbaError
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import IRLegalization, NativeLowering, NopythonRewrites, NopythonTypeInference

from quintain.envs.engine.jit.checking import CheckedLowering, replace_pass

# Numba keeps rules apart by their callers' flags, and has no room for a flag of ours. This one does nothing by itself.
EXPORTED = "dbg_directives_only"
# These passes fuse array expressions and free variables, and rules allocate nothing.
NEEDLESS = (NopythonRewrites, IRLegalization)
FAILURES: dict[tuple[Any, ...], NumbaError] = {}  # by the rule and its arguments' types


class _NoMachineCode:
    """Numba ends by storing a pointer in a function's machine code, and a rule has none of its own."""

    def set_env(self, name: str, environment: object) -> None:
        pass


class _RuleLibrary(JITCodeLibrary):
    codegen = _NoMachineCode()

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        """The whole program is optimised later. Doing it now would also fix the size of an exported game's pointers."""

    def _get_module_for_linking(self) -> Any:
        """Only an entry point or a kernel asks. Callers are linked first, since unused functions are left out."""
        callees_first: list[Any] = []
        _visit(self, set(), callees_first)
        first, *rest = (JITCodeLibrary._get_module_for_linking(library) for library in reversed(callees_first))
        module = first.clone()
        for callee in rest:
            module.link_in(callee, preserve=True)
        # Private to this program, or another game's rule of the same name could stand in for one of ours.
        exported = {function.name for function in first.functions if not function.is_declaration}
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = "internal"
                # The optimiser may drop its arguments, and the loader offers even private functions by their names.
                function.name = f"private.{function.name}"
        return module


class ProgramLibrary(JITCodeLibrary):
    """Rules loop over a handful of units or dice. Unrolled or vectorised, such loops are slower, and far larger."""

    def _optimize_final_module(self) -> None:
        options = llvm.create_pipeline_tuning_options(speed_level=3)
        options.loop_vectorization = options.loop_interleaving = options.loop_unrolling = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


def _visit(library: Any, seen: set[Any], order: list[Any]) -> None:
    if library not in seen:
        seen.add(library)
        for callee in library._linking_libraries if isinstance(library, _RuleLibrary) else ():
            _visit(callee, seen, order)
        order.append(library)


@register_pass(mutates_CFG=True, analysis_only=False)
class _TypingWithArrays(NopythonTypeInference):
    """Without reference counting Numba lets no function return a new array. Those of `hosting.py` need no counting."""

    _name = "typing_with_arrays"

    def run_pass(self, state: Any) -> Any:
        target, state.targetctx = state.targetctx, state.targetctx.subtarget(enable_nrt=True)
        try:
            return super().run_pass(state)
        finally:
            state.targetctx = target


class RuleCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, library: Any, args: Any, result: Any, flags: Any, local: Any) -> None:
        caller = ConfigStack.top_or_none()
        if config.BOUNDSCHECK or (caller and caller.boundscheck):  # a rule is checked if its entry point is
            flags.boundscheck, flags.error_model = True, "python"
        if caller and getattr(caller, EXPORTED):
            setattr(flags, EXPORTED, True)
        # If the internals change, rules compile the ordinary, slower way.
        if library is None and hasattr(JITCodeLibrary, "_get_module_for_linking"):
            library = _RuleLibrary(target.codegen(), "rule")
        super().__init__(typing, target, library, args, result, flags, local)

    def compile_extra(self, function: Any) -> Any:
        """Numba tries a failed call again, several times at each level above it, so a deep mistake would take hours."""
        key = (function, *self.state.args)
        if key in FAILURES:
            raise FAILURES[key]
        try:
            return super().compile_extra(function)
        except NumbaError as error:
            FAILURES[key] = error
            raise

    def define_pipelines(self) -> Any:
        pipelines = super().define_pipelines()
        for pipeline in pipelines:
            pipeline.passes = [(each, about) for each, about in pipeline.passes if each not in NEEDLESS]
            pipeline.finalize()
        if getattr(self.state.flags, EXPORTED):
            replace_pass(pipelines, NopythonTypeInference, _TypingWithArrays)
        return replace_pass(pipelines, NativeLowering, CheckedLowering) if self.state.flags.boundscheck else pipelines
