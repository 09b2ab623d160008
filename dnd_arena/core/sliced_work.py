"""Long work in slices: an iterator that yields None after each slice, and then its result.

A screen reads keys between the slices. The functions that work this way are named `..._in_steps`.
"""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def result_of(work: Iterable[T | None]) -> T:
    """Does all of the work at once."""
    return next(result for result in work if result is not None)
