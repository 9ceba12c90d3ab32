"""The long jobs that one browser tab has asked for. They go on while it shows other screens."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.jobs import Job
from engine.audit import Audit

type Ask[Answer] = Callable[[Analysis], Job[Answer]]
"""Gives the job for a question as it now stands: the same job for as long as it is the same."""

MOST_AT_ONCE = 3
"""The oldest gives way to a newer one, and starts again when its screen is next shown."""


@dataclass(eq=False)
class Errand[Answer]:
    ask: Ask[Answer]
    job: Job[Answer]
    audit: Audit
    """The latest for which `ask` gave this job."""
    is_open: Callable[[], bool]
    is_stopped: bool = True

    def start(self) -> None:
        self.is_stopped = False
        self.job.claim(self, self.is_open)

    def stop(self) -> None:
        self.is_stopped = True
        self.job.release(self)

    def is_asked_by(self, analysis: Analysis) -> bool:
        if analysis.audit is self.audit:
            return True
        try:
            return self.ask(analysis) is self.job
        except Exception:  # its screen would not ask now: the cases or the decisions may be gone
            return False


class Errands:
    def __init__(self, is_open: Callable[[], bool]) -> None:
        """`is_open` says whether the tab still is. Any thread may call it."""
        self._is_open = is_open
        self._by_name: dict[str, Errand[Any]] = {}

    def of[Answer](
        self, name: str, ask: Ask[Answer], analysis: Analysis
    ) -> tuple[Errand[Answer], bool]:
        """The errand of this name, and whether it is new. One for an earlier question stops."""
        job, errand = ask(analysis), self._by_name.get(name)
        if errand is not None and errand.job is job:
            errand.audit = analysis.audit
            return errand, False
        self._drop(name)
        if job.answer is None:
            busy = [other for other, each in self._by_name.copy().items() if each.job.is_running]
            for other in busy[: 1 - MOST_AT_ONCE]:
                self._drop(other)
        errand = self._by_name[name] = Errand(ask, job, analysis.audit, self._is_open)
        return errand, True

    def drop_outdated(self, analysis: Analysis) -> None:
        """Stop the work for questions that are no longer asked, whichever screen is showing."""
        for name, errand in self._by_name.copy().items():
            if errand.job.answer is None and errand.is_asked_by(analysis):
                errand.audit = analysis.audit
            else:
                self._drop(name)

    def _drop(self, name: str) -> None:
        if errand := self._by_name.pop(name, None):
            errand.stop()
