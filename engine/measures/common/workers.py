"""A long job's parts, shared among the processor's cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait

from engine.inference import Progress, Reporter

_THREADS = min(os.process_cpu_count() or 1, 8)
_SECONDS_WORTH_THREADS = 0.03
_SECONDS_BETWEEN_TICKS = 0.05


class _StoppedError(Exception):
    """Ends a part that nobody waits for any more."""


class Workers:
    """Threads serve, since NumPy lets others run while it works.

    Only the thread that started the job ever calls its `progress`.
    """

    def __init__(self, progress: Progress | None) -> None:
        self.reporter = Reporter(progress)
        self._owner, self._is_stopped = threading.get_ident(), False

    def stopper(self) -> Reporter:
        """For work on any of the threads. It reports no progress, but ends when the job does."""
        return Reporter(self._tick)

    def map[Part, Result](
        self, work: Callable[[Part], Result], parts: Iterable[Part], seconds: float
    ) -> Iterator[Result]:
        """Each part's result, in order. `seconds` is an estimate for all of them."""
        if _THREADS == 1 or seconds < _SECONDS_WORTH_THREADS:
            yield from map(work, parts)
            return
        begun: deque[Future[Result]] = deque()
        with ThreadPoolExecutor(_THREADS) as pool:
            try:
                for part in parts:
                    begun.append(pool.submit(work, part))
                    if len(begun) > _THREADS:
                        yield self._awaited(begun.popleft())
                while begun:
                    yield self._awaited(begun.popleft())
            except BaseException:
                self._is_stopped = True
                raise

    def _awaited[Result](self, future: Future[Result]) -> Result:
        while not wait([future], _SECONDS_BETWEEN_TICKS).done:
            self.reporter.tick()
        return future.result()

    def _tick(self, _: float) -> None:
        if threading.get_ident() == self._owner:
            self.reporter.tick()
        elif self._is_stopped:
            raise _StoppedError
