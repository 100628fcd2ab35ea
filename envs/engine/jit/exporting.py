"""Compiles rules for any processor, as an object file that needs neither Python nor Numba."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from quintain.envs.engine.jit.caching import kept
from quintain.envs.engine.jit.checking import CLOCK
from quintain.envs.engine.jit.compiling import forget_compiled, interruptible
from quintain.envs.engine.jit.fingerprint import fingerprint
from quintain.envs.engine.jit.linking import EXPORTED, RuleCompiler

FEATURES = {"wasm32": "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint", "x86_64": "+sse4.2,+popcnt"}


@dataclass(frozen=True)
class Program:
    """Functions from whole numbers to one, by their symbols. C calls each as Numba does, which is

    int32_t symbol(int64_t *result, void **exception, int64_t first, ...), and gets 0 unless it failed.
    """

    name: str
    functions: Mapping[str, Callable[..., int]]
    checked: bool = False
    seldom_run: bool = False  # so it is made small, and not fast


def object_code(program: Program, triple: str) -> bytes:
    source = fingerprint([*program.functions.items(), program.checked])

    def emitted() -> bytes:
        return bytes(_emitted(kept(f"{program.name}-bitcode", source, lambda: _bitcode(program)), program, triple))

    return bytes(interruptible(kept)(f"{program.name}-object", f"{source} {triple} {program.seldom_run}", emitted))


@global_compiler_lock
def _bitcode(program: Program) -> bytes:
    forget_compiled(program.functions.values())
    whole, *others = (_lowered(*each, program.checked) for each in program.functions.items())
    for module in others:
        whole.link_in(module)
    return bytes(whole.as_bitcode())


def _lowered(symbol: str, function: Callable[..., int], checked: bool) -> Any:
    flags, contexts = compiler.Flags(), (cpu_target.typing_context, cpu_target.target_context)
    flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.boundscheck, flags.error_model = False, checked, "python" if checked else "numpy"
    setattr(flags, EXPORTED, True)
    arguments = (types.int64,) * len(inspect.signature(function).parameters)
    compiled = compiler.compile_extra(*contexts, function, arguments, types.int64, flags, {}, None, RuleCompiler)
    module = compiled.library._get_module_for_linking()
    outermost = module.get_function(compiled.fndesc.llvm_func_name)
    outermost.name, outermost.linkage = symbol, "external"
    for clock in (each for each in module.functions if each.name == CLOCK):
        clock.name = "host_clock"  # WebAssembly has no C library
    return module


@global_compiler_lock
def _emitted(bitcode: bytes, program: Program, triple: str) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    processor = triple.partition("-")[0]
    machine = llvm.Target.from_triple(triple).create_target_machine(
        features=FEATURES.get(processor, ""),
        opt=3,
        reloc="static" if processor == "wasm32" else "pic",
        codemodel="small",
    )
    module = llvm.parse_bitcode(bitcode)
    module.triple, module.data_layout = triple, str(machine.target_data)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name not in program.functions:
            each.linkage = "internal"
    for function in (each for each in module.functions if program.seldom_run and not each.is_declaration):
        function.add_function_attribute("optsize")
        function.add_function_attribute("minsize")
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_vectorization = tuning.slp_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
