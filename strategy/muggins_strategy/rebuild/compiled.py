"""Compiling with numba. The bots' own feature code is compiled as it is, so the two can't drift."""

from collections.abc import Callable
from inspect import getmembers, isfunction, unwrap
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload

from .. import features, ranks

F = TypeVar("F", bound=Callable[..., Any])


def _allow_in_compiled_code(function: Any) -> None:
    # Compiled code has no use for a cache, so it gets the function inside one.
    overload(function, strict=False)(lambda *arguments: unwrap(function))


for _module in (ranks, features):
    for _, _member in getmembers(_module):
        if isfunction(unwrap(_member)) and _member.__module__ == _module.__name__:
            _allow_in_compiled_code(_member)


def compiled(function: F) -> F:
    return cast(F, numba.njit(function, nogil=True))


@compiled
def seed_compiled_code(seed: int) -> None:
    np.random.seed(seed)
