"""Work that may take long. It runs in a thread of its own, for as long as somebody wants it."""

import inspect
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial

from dashboard.presentation.results.right_of_way import CLICKS

_SECONDS_BETWEEN_LOOKS = 0.05


class _UnwantedError(Exception):
    """Ends work that nobody waits for any more."""


class Job[Answer]:
    """A screen and a report that ask the same question share one job, and so its work.

    >>> Job(lambda word, progress: word.upper(), "done").run()
    'DONE'
    """

    def __init__(
        self, function: Callable[..., Answer], /, *arguments: object, **named: object
    ) -> None:
        """`function` takes `progress=`, and `so_far=` if it has provisional answers to give."""
        self._work = partial(function, *arguments, **named)
        self._lock = threading.Lock()
        self._claims: dict[Hashable, Callable[[], bool]] = {}
        self._is_idle = threading.Event()
        self._is_idle.set()
        self._fault: Exception | None = None
        self.done = 0.0
        """The fraction of the work."""
        self.so_far: Answer | None = None
        """The best answer so far. Whoever shows it must say that it is unfinished."""
        self.answer: Answer | None = None
        """The final answer."""
        self.longest_wait = 0.0
        """The most seconds that a report has allowed it in vain."""

    @property
    def is_running(self) -> bool:
        return not self._is_idle.is_set()

    def claim(self, who: Hashable, is_wanted: Callable[[], bool] = lambda: True) -> None:
        """Have it run until it ends, `who` releases it, or `is_wanted` says no."""
        with self._lock:
            self._claims[who] = is_wanted
            if self.answer is None and self._fault is None and not self.is_running:
                self._is_idle.clear()
                threading.Thread(target=self._carry_out, name="job", daemon=True).start()

    def release(self, who: Hashable) -> None:
        """With the last claim the work stops, and a fault is forgotten."""
        with self._lock:
            self._claims.pop(who, None)
            if not self._claims:
                self._fault = None

    @contextmanager
    def claimed(self, is_wanted: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """It runs during this block."""
        who = object()
        self.claim(who, is_wanted)
        try:
            yield
        finally:
            self.release(who)

    def wait(self, seconds: float) -> Answer | None:
        """The answer, if it comes in time. Raises what the work raised."""
        with CLICKS.waived():
            self._is_idle.wait(seconds)
        if (fault := self._fault) is not None:
            raise fault
        return self.answer

    def run(self, progress: Callable[[float], object] = lambda _done: None) -> Answer:
        """Wait for the answer. `progress` is told the fraction done, and may raise to give up."""
        with self.claimed():
            while (answer := self.wait(_SECONDS_BETWEEN_LOOKS)) is None:
                progress(self.done)
        return answer

    def _carry_out(self) -> None:
        while True:
            fault = self._attempt()
            with self._lock:
                # A new claim may have come while the work was already on its way out.
                if isinstance(fault, _UnwantedError) and self._claims:
                    continue
                self._fault = fault if self._claims else None
                self._is_idle.set()
                return

    def _attempt(self) -> Exception | None:
        self.done, self.so_far = 0.0, None
        try:
            callbacks: dict[str, object] = {"progress": self._note_progress}
            if "so_far" in inspect.signature(self._work).parameters:
                callbacks["so_far"] = partial(setattr, self, "so_far")
            self.answer = self._work(**callbacks)
        except Exception as fault:  # `wait` raises it in the thread that asked
            return fault
        self.done, self.so_far = 1.0, None
        return None

    def _note_progress(self, done: float) -> None:
        self.done = min(done, 1.0)
        CLICKS.give_way()
        with self._lock:
            self._claims = {who: check for who, check in self._claims.items() if check()}
            if not self._claims:
                raise _UnwantedError
