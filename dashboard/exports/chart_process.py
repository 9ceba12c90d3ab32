"""Draws charts in processes of their own, while the caller goes on working.

vl-convert's JavaScript engine reserves a vast address space, and aborts its whole process where
that is limited, as under `ulimit -v`. Apart, it can take neither the server nor a report with it.

This module imports nothing slow, so that a command can start the processes before the engine loads.
"""

import atexit
import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from cachetools import TTLCache

_WORKER = Path(__file__).with_name("chart_worker.py")
_PROCESS_COUNT = min(os.process_cpu_count() or 1, 2)
_MOST_KEPT, _SECONDS_KEPT = 100, 600


class ProcessStoppedError(Exception):
    """A process ended without an answer."""


class _Process:
    """It starts on first use, and again after a fault."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self.stop)

    def start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", _WORKER],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
            return self._process

    def stop(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.communicate()
                self._process = None

    def answer(self, request: str) -> str:
        with suppress(OSError):
            process = self.start()
            assert process.stdin is not None and process.stdout is not None
            process.stdin.write(request.encode() + b"\n")
            process.stdin.flush()
            if answer := process.stdout.readline():
                return str(json.loads(answer))
        raise ProcessStoppedError


class ChartProcesses:
    """Safe to share between threads. A picture asked for twice in a while is drawn once."""

    def __init__(self) -> None:
        self._all = [_Process() for _ in range(_PROCESS_COUNT)]
        self._idle: queue.LifoQueue[_Process] = queue.LifoQueue()  # one chart needs one process
        for process in self._all:
            self._idle.put(process)
        # A second process takes longer to get up to speed than it would save on a report's charts.
        self._for_charts = ThreadPoolExecutor(1, "charts")
        self._for_pngs = ThreadPoolExecutor(_PROCESS_COUNT, "pngs")
        self._lock = threading.Lock()
        self._recent: TTLCache[str, Future[str]] = TTLCache(_MOST_KEPT, _SECONDS_KEPT)

    def start(self) -> None:
        """Call it early, so that the process for charts gets ready on another core."""
        with suppress(OSError):  # the first chart then says what is wrong
            self._all[-1].start()

    def submit(self, request: Mapping[str, object]) -> Future[str]:
        """chart_worker.py lists the requests. The result may be a ProcessStoppedError."""
        text = json.dumps(request)
        threads = self._for_charts if "chart" in request else self._for_pngs
        with self._lock:
            drawing = self._recent.get(text)
            if drawing is None or (drawing.done() and drawing.exception()):
                drawing = self._recent[text] = threads.submit(self._answer, text)
        return drawing

    def _answer(self, request: str) -> str:
        process = self._idle.get()
        try:
            return process.answer(request)
        finally:
            self._idle.put(process)


CHARTS = ChartProcesses()
