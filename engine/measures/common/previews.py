"""A long job's best answer so far."""

import time
from collections.abc import Callable

_FIRST_PREVIEW_SECONDS, _PREVIEW_SECONDS = 0.2, 0.5


class Previews[Result]:
    """Passes a job's best answer so far on to a callback, now and then. A quick job makes none.

    Examples
    --------
    >>> Previews(print).offer(lambda: "too soon")
    """

    def __init__(self, so_far: Callable[[Result], object] | None) -> None:
        self._so_far = so_far
        self._due = time.monotonic() + _FIRST_PREVIEW_SECONDS

    def offer(self, make: Callable[[], Result]) -> None:
        """`make` is called only if a preview is due. They take a tenth of the time at most."""
        if self._so_far and (start := time.monotonic()) >= self._due:
            self._so_far(make())
            self._due = start + max(_PREVIEW_SECONDS, 10 * (time.monotonic() - start))
