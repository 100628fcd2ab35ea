"""The decorators that compile rules and kernels."""

import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.extending import register_jitable, typeof_impl

from quintain.envs.engine.jit.caching import DiskCache
from quintain.envs.engine.jit.fingerprint import fingerprint, functions_reached
from quintain.envs.engine.jit.interruption import stop_if_abandoned
from quintain.envs.engine.jit.layout import COMPILED, Function
from quintain.envs.engine.jit.linking import FAILURES, RuleCompiler

GLANCE = 0.2  # seconds
OBJECTS_A_COLLECTION = 1_000_000
# Rules allocate nothing and are called only by compiled code. Saying so halves the time to compile them.
RULE_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "pipeline_class": RuleCompiler,
}


def rule(function: Function) -> Function:
    """Marks a plain function that compiled code may call. Python can still call it, and runs it uncompiled."""
    vars(function)["is_rule"] = True
    return cast(Function, register_jitable(**RULE_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """A loop that Python calls. It releases the interpreter's lock, so threads run kernels side by side."""
    compiled = numba.njit(nogil=True, error_model="numpy", _nrt=False)(rule(function))
    if COMPILED:
        compiled._cache = DiskCache(function.__name__, lambda: f"{function.__module__} {fingerprint([function])}")
        compiled.compile = interruptible(compiled.compile)
    return cast(Function, compiled)


@typeof_impl.register(CPUDispatcher)
def _kernel_as_rule(compiled: Any, context: Any) -> Any:
    """To a rule that calls it, a kernel is one more rule. Its own machine code is for this processor alone."""
    if hasattr(compiled.py_func, "is_rule") and compiled.targetoptions.get("_nrt") is False:
        return cpu_target.typing_context.resolve_value_type(compiled.py_func)
    return compiled._numba_type_


def interruptible(compile_it: Callable[..., Any]) -> Callable[..., Any]:
    """LLVM works for many seconds without heeding Ctrl-C. The caller leaves it to a new thread, and only waits."""

    def compile_and_wait(*arguments: Any) -> Any:
        if global_compiler_lock.is_locked():  # by this thread
            return compile_it(*arguments)
        result: Future[Any] = Future()

        def work() -> None:
            try:
                with _collecting_seldom():
                    compiled = compile_it(*arguments)
                result.set_result(compiled)
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        while not wait([result], GLANCE).done:  # on Windows, Ctrl-C cannot end a wait
            stop_if_abandoned()
        return result.result()

    return compile_and_wait


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Numba makes millions of objects, and looking for garbage among them would take a tenth of its time."""
    with global_compiler_lock:  # so that no other thread takes our threshold for the usual one
        usual = gc.get_threshold()
        gc.set_threshold(OBJECTS_A_COLLECTION, *usual[1:])
        try:
            yield
        finally:
            gc.set_threshold(*usual)


def forget_compiled(roots: Iterable[object]) -> None:
    """Numba keeps a rule with its constants as they first were, and a notebook can change one between two games."""
    FAILURES.clear()
    rules = [each for each in functions_reached(roots) if hasattr(each, "is_rule")]
    typed = filter(None, map(cpu_target.typing_context._lookup_global, rules))
    kept = [template for each in typed for template in each.templates if template._impl_cache]
    if any(not template.key.__module__.startswith("quintain.") for template in kept):  # else all are still right
        for template in kept:
            template._impl_cache.clear()
