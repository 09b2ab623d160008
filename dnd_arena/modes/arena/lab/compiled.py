"""The loop of `duels`, and the game's kernel under it, compiled by numba."""

import inspect
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from dnd_arena.core import splitmix
from dnd_arena.modes.arena.lab import duels
from dnd_arena.modes.arena.lab.duels import Recipe, Sums, fight_series
from dnd_arena.modes.arena.rules import fighter, frozen_gear, kernel
from dnd_arena.modes.gladiator import scores

# Everything whose code or constants end up in the machine code.
SOURCES = (splitmix, frozen_gear, scores, fighter, kernel, duels)

_compiling = Lock()


def fight_series_compiled(series: int, start: int, stop: int, a: Recipe, b: Recipe) -> Sums:
    with _compiling:
        loop = _compile()
    sums: Sums = loop(np.uint64(series), start, stop, a, b)
    return sums


def fingerprint() -> str:
    """Return a hash of all the source code that ends up in the compiled loop."""
    return blake2b("".join(map(inspect.getsource, SOURCES)).encode()).hexdigest()


def _compile_roll_unsigned() -> None:
    """Compile `roll` with unsigned `sides`, so that its remainder needs no sign check."""
    options: Any = {"error_model": "numpy", "forceinline": True}
    roll: Any = numba.njit(**options)(splitmix.roll)

    def unsigned(state, sides):  # type: ignore[no-untyped-def]
        return roll(state, np.uint64(sides))

    overload(splitmix.roll, jit_options=options)(lambda state, sides: unsigned)


@cache
def _compile() -> Any:
    """Compiles the loop that fights a series of duels, or loads it from numba's cache."""
    # The rules never divide by zero, so the checks for it are left out.
    jitable: Any = register_jitable(error_model="numpy", forceinline=True)
    for module in (splitmix, scores, kernel, duels):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not splitmix.roll:
                jitable(function)
    _compile_roll_unsigned()

    # numba's cache watches this file alone, but its key includes what a function closes over.
    # Closing over the fingerprint is what makes a change to the rules compile anew.
    rules = fingerprint()

    def loop(series: int, start: int, stop: int, a: Recipe, b: Recipe) -> Sums:
        _ = rules
        return fight_series(series, start, stop, a, b)

    # One fixed signature: a seed or place typed as signed would silently roll other dice.
    recipe = numba.typeof(duels.recipes_of(None, None)[0])  # type: ignore[no-untyped-call]
    signature = (numba.uint64, numba.uint64, numba.uint64, recipe, recipe)
    return compile_with_cache(loop, signature)


def compile_with_cache(loop: Any, signature: Any) -> Any:
    """Compile the loop using numba's disk cache, and rewrite the cache if it is damaged."""
    cached = numba.njit(signature, nogil=True, cache=True)
    with suppress(Exception):  # numba unpickles its cache, so a damaged one can raise anything
        return cached(loop)
    with suppress(RuntimeError, OSError):  # there is nowhere to keep a cache
        numba.njit(cache=True)(loop).recompile()  # which empties the cache
        return cached(loop)
    return numba.njit(signature, nogil=True)(loop)
