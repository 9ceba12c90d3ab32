"""Helpers for groups of numbers that lie end to end in one array, and for keeping results."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


def once_each[Owner, Value](build: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Keep a result for as long as its argument lives. The result must not refer to it."""
    built: WeakKeyDictionary[Owner, Value] = WeakKeyDictionary()

    @wraps(build)
    def cached(owner: Owner) -> Value:
        value = built.get(owner)
        return built.setdefault(owner, build(owner)) if value is None else value

    return cached


def starts_of(counts: Ints) -> Ints:
    """Where each of some groups begins, when they lie end to end.

    >>> starts_of(np.array([2, 3, 2])).tolist()
    [0, 2, 5]
    """
    starts: Ints = counts.cumsum() - counts
    return starts


def ranges(starts: Ints, counts: Ints) -> Ints:
    """`arange(start, start + count)` for each start and count, end to end.

    >>> ranges(np.array([10, 20]), np.array([2, 3])).tolist()
    [10, 11, 20, 21, 22]
    """
    indices: Ints = (starts - starts_of(counts)).repeat(counts)
    indices += np.arange(len(indices))
    return indices
