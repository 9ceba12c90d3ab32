"""The engine's answers, kept by the function that gave them and its arguments.

So an answer is worked out again only when something that it was given has changed, and the cache
needs to know nothing about audits or settings.
"""

import dataclasses
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Any, cast

import msgspec
import numpy as np
import pandas as pd
from cachetools import LRUCache

from dashboard.presentation.results.jobs import Job

MOST_BYTES = 64_000_000
"""For quick answers, and as much again for those of jobs, so that clicks do not push these out."""
MOST_ANSWERS = 256
_BYTES_A_CELL = 8
_ABSENT = object()


class ResultCache:
    """Drops the least recently used answers. Callers must not change what it gives them.

    >>> cache = ResultCache()
    >>> cache.result(sorted, [3, 1]) is cache.result(sorted, [3, 1])
    True
    """

    def __init__(self) -> None:
        self._answers: LRUCache[Hashable, Any] = LRUCache(MOST_BYTES, _weight)
        self._jobs: LRUCache[Hashable, Job[Any]] = LRUCache(MOST_BYTES, _weight)
        self._lock = threading.Lock()  # never held while the engine works

    def result[**Arguments, Answer](
        self,
        function: Callable[Arguments, Answer],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        """What `function` returns. It must depend on its arguments alone, and not be a lambda."""
        key = _key_of((function, arguments, named))
        with self._lock:
            answer = self._answers.get(key, _ABSENT)
        if answer is _ABSENT:
            answer = function(*arguments, **named)
            with self._lock:
                self._answers[key] = answer
        return cast(Answer, answer)

    def job[Answer](
        self, function: Callable[..., Answer], /, *arguments: object, **named: object
    ) -> Job[Answer]:
        """Likewise for a function that takes `progress=`. Nothing runs until the job is told to."""
        key = _key_of((function, arguments, named))
        with self._lock:
            job = self._jobs.get(key) or Job(function, *arguments, **named)
            self._jobs[key] = job  # weighs it again, now that it may have its answer
        return job


class _Identity:
    """Stands in a key for an array or table. It keeps that alive, so its id is not used again."""

    def __init__(self, value: object) -> None:
        self._value = value

    def __hash__(self) -> int:
        return id(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other._value is self._value


def _key_of(value: object) -> Hashable:
    """Plain values and their containers count by content; networks and tables by identity."""
    if isinstance(value, Mapping):
        return dict, tuple((name, _key_of(item)) for name, item in value.items())
    try:
        hash(value)
    except TypeError:
        if isinstance(value, msgspec.Struct):
            return type(value), _key_of(msgspec.structs.astuple(value))
        if isinstance(value, list | tuple):
            return tuple(map(_key_of, value))
        return _Identity(value)
    return value


def _weight(answer: object) -> int:
    """Small answers count for more than they take, and the largest still leaves room for others."""
    return min(max(_bytes_in(answer), MOST_BYTES // MOST_ANSWERS), MOST_BYTES // 3)


def _bytes_in(value: object) -> int:
    """Roughly: only arrays and tables are counted."""
    if isinstance(value, np.ndarray | pd.DataFrame | pd.Series):
        return _BYTES_A_CELL * int(value.size)
    if isinstance(value, Job):
        return _bytes_in(value.answer)
    if dataclasses.is_dataclass(value):
        return sum(_bytes_in(getattr(value, field.name)) for field in dataclasses.fields(value))
    return 0
