"""The one way in which Parvi compiles a function."""

# Numba's cache has no annotations.
# mypy: allow-untyped-calls

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.extending import is_jitted
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Scalar = TypeVar("Scalar", bound=np.generic)

as_int = cast(Callable[[Any], int], np.int64)
"""For a literal or an int32 that is passed to a kernel, which would otherwise be compiled again for it."""


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, inner: bool = False, reorder: bool = False) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, *, inner: bool = False, reorder: bool = False) -> Any:
    """Compile on the first call, release the GIL, and keep the machine code on disk where possible.

    An `inner` kernel is called by other kernels only and allocates nothing, which spares it the Python
    wrapper and all reference counting. `reorder` lets sums and minima be taken in any order, so that they
    vectorise; such a kernel must never meet NaN. Division by zero follows NumPy and does not raise.
    """
    if function is None:
        return partial(kernel, inner=inner, reorder=reorder)
    options: dict[str, Any] = {
        "nogil": True,
        "error_model": "numpy",
        "fastmath": {"reassoc", "contract", "nsz", "nnan"} if reorder else False,
        "no_cfunc_wrapper": True,
        "no_cpython_wrapper": inner,
        "_nrt": not inner,
    }
    compiled = numba.njit(**options)(function)
    if not inner and is_jitted(compiled):
        # Numba raises this when it finds no folder to write to. Each process then compiles anew.
        with suppress(RuntimeError):
            cast(Any, compiled)._cache = _Cache(function)
    return compiled


def read_only(array: NDArray[Any], dtype: type[Scalar]) -> NDArray[Scalar]:
    """A C-ordered view that cannot be written to, copied only if the type or the layout differs.

    Numba compiles a kernel again for each layout, and for read-only arrays. Whatever comes from a caller
    passes through here, so that one compiled form serves all.
    """
    view = np.require(array, dtype, ["C", "A", "E"]).view()
    view.flags.writeable = False
    return cast(NDArray[Scalar], view)


class _Cache(FunctionCache):
    """Numba's cache, which on its own would miss a change to a kernel that is called from another file."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        sources = sorted(_digest(path) for path in _source_files(self._py_func))
        return (*super()._index_key(signature, codegen), *sources)

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that it needs to compile, SciPy included, which takes half a second.
        # Machine code needs only the symbols of the runtime and of hashing.
        rtsys.initialize(context)
        import_module("numba.cpython.hashing")
        with suppress(OSError):
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # A full disk is no reason to fail a job.
        with suppress(OSError):
            super().save_overload(signature, compiled)


def _source_files(function: Any) -> set[str]:
    files = {__file__, function.__code__.co_filename}
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if is_jitted(callee) and callee.py_func is not function:
            files |= _source_files(callee.py_func)
    return files


@cache
def _digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
