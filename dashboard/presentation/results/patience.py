"""How long a report waits for each of its long jobs."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from dashboard.presentation.results.jobs import Job
from engine import InputError

USUAL_SECONDS = 10.0
_NOTICEABLE_SECONDS = 0.5
_BENEFIT_OF_DOUBT = 1.2  # the pace is only an estimate


class OutOfTimeError(InputError):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"It takes over {seconds:g} seconds. To include it, let it finish on its screen first, "
            "or add --complete to the command."
        )


@dataclass(frozen=True)
class Patience:
    seconds: float = USUAL_SECONDS
    is_wanted: Callable[[], bool] = lambda: True
    """Whether anybody still waits for the report."""
    watch: Callable[[float], object] = lambda _done: None
    """Is told how much of a slow job is done. It may raise an InputError to have it left out."""

    def answer_of[Answer](self, job: Job[Answer]) -> Answer:
        """The final answer, or an OutOfTimeError. A wait that was in vain is not repeated."""
        if job.answer is not None:
            return job.answer
        if self.seconds <= job.longest_wait:
            raise OutOfTimeError(self.seconds)
        deadline = _Deadline(self.seconds)

        def check(done: float) -> None:
            if not self.is_wanted():
                raise InputError("The page that asked for it was closed.")
            if deadline.is_missed(done):
                job.longest_wait = self.seconds
                raise OutOfTimeError(self.seconds)
            if deadline.spent > _NOTICEABLE_SECONDS:
                self.watch(done)

        return job.run(check)


ENDLESS = Patience(math.inf)


class _Deadline:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._start = seconds, time.monotonic()
        self._last_spent = self._last_done = 0.0

    @property
    def spent(self) -> float:
        return time.monotonic() - self._start

    def is_missed(self, done: float) -> bool:
        """Whether time is out, or the latest pace shows that it will be."""
        spent = self.spent
        if spent > self._seconds:
            return True
        if spent - self._last_spent <= self._seconds / 10:
            return False
        pace = (done - self._last_done) / (spent - self._last_spent)
        is_under_way = self._last_done > 0 and pace > 0  # not still planning
        self._last_spent, self._last_done = spent, done
        return is_under_way and spent + (1 - done) / pace > _BENEFIT_OF_DOUBT * self._seconds
