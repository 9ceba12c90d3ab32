"""An independent check: pgmpy recomputes the query's beliefs and the top of the ranking."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil

from engine.inference import Progress, Reporter, reserve
from engine.measures.common.arguments import positive_number, whole_number
from engine.measures.common.paths import ZeroReason
from engine.measures.common.reals import centred, known_values
from engine.measures.common.selection import answerable_nodes
from engine.measures.sensitivity.ranking import sensitivity
from engine.model import Findings, InputError, Network, limits, weights_of

_WORKER = Path(__file__).with_name("pgmpy_worker.py")
_IMPORT_BYTES = 500e6
"""Allowed on top of the working memory, for pgmpy's own code."""
_POLL_SECONDS = 0.05
_AGREEMENT = 1e-9
_UNAFFECTED = "Beliefscope's own results are unaffected."


@dataclass(frozen=True, eq=False)
class CrossCheck:
    table: pd.DataFrame
    """`quantity`, `node`, `state`, the numbers of `beliefscope` and `pgmpy`, and `difference`."""
    largest_difference: float
    agrees: bool
    """Whether rounding explains every difference."""


def check_with_pgmpy(
    network: Network,
    query: str,
    findings: Findings | None = None,
    top: int = 5,
    seconds: float = 60,
    progress: Progress | None = None,
    nodes: Iterable[str] | None = None,
) -> CrossCheck:
    """Have pgmpy recompute the query's beliefs and the top of the ranking, in another process.

    Parameters
    ----------
    network, query, findings, progress, nodes : as for `sensitivity`.
    top : how many of the ranking's nodes to check.
    seconds : how long pgmpy may take. It also gets half of the memory budget.

    Returns
    -------
    Both sets of numbers in `.table`, their `.largest_difference`, and whether pgmpy `.agrees`.

    Examples
    --------
    >>> import engine
    >>> check_with_pgmpy(engine.load("sample_networks/chest_clinic.dne"), "lung").agrees
    True
    """
    top = whole_number(top, "The number of nodes to check")
    seconds = positive_number(seconds, "The time limit")
    nodes = answerable_nodes(network, query, findings) if nodes is None else nodes
    ours = sensitivity(network, query, findings, nodes)
    node, numbers = network.nodes[query], network.structure.numbers
    others = ours.summary.drop(query)
    leaders = others[~others["zero_reason"].isin([ZeroReason.OBSERVED, ZeroReason.SET])].head(top)
    values = None if ours.real_undefined else known_values(node, ours.belief > 0)
    measures = ["mutual_information", *([] if values is None else ["variance_reduction"])]
    job = {
        "parents": network.structure.parents,
        "tables": [each.table for each in network.nodes.values()],
        "weights": {
            numbers[n]: weights_of(network.nodes[n], f) for n, f in (findings or {}).items()
        },
        "query": numbers[query],
        "nodes": [numbers[name] for name in leaders.index],
        # A shift changes no variance, and spares the plain formula from subtracting large numbers.
        "values": None if values is None else centred(values, ours.belief),
        "seconds": seconds + 1,
    }
    theirs = _run_worker(job, seconds, Reporter(progress))

    rows = [("belief", query, *pair) for pair in zip(node.states, ours.belief, strict=True)]
    rows += [(m, str(name), "", value) for m in measures for name, value in leaders[m].items()]
    table = pd.DataFrame(rows, columns=["quantity", "node", "state", "beliefscope"])
    table["pgmpy"] = [value for quantity in ("belief", *measures) for value in theirs[quantity]]
    if not np.isfinite(table["pgmpy"]).all():
        raise InputError(f"These findings are too unlikely for pgmpy's arithmetic. {_UNAFFECTED}")
    table["difference"] = (table["beliefscope"] - table["pgmpy"]).abs()
    # A variance is in the query's own units, so its rounding goes with its size.
    scales = np.where(table["quantity"] == "variance_reduction", ours.variance, 1)
    agrees = bool((table["difference"] <= _AGREEMENT * scales).all())
    return CrossCheck(table, float(table["difference"].max()), agrees)


def _run_worker(job: dict[str, Any], seconds: float, reporter: Reporter) -> Any:
    memory = limits.memory_budget() / 2
    with reserve(memory, reporter.tick), tempfile.TemporaryDirectory() as folder:
        question, answer = Path(folder, "question"), Path(folder, "answer")
        question.write_bytes(pickle.dumps(job))
        # -P keeps this folder's modules from hiding any that pgmpy imports.
        command = [sys.executable, "-P", str(_WORKER), str(question), str(answer)]
        one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # idle threads would spin
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command, stdin=quiet, stdout=quiet, stderr=quiet, env=one_core
        ) as worker:
            try:
                _watch(worker, seconds, memory + _IMPORT_BYTES, reporter)
            finally:
                worker.kill()
        if worker.returncode:
            raise InputError(f"pgmpy could not work out this network. {_UNAFFECTED}")
        return json.loads(answer.read_text(encoding="utf-8"))


def _watch(
    worker: subprocess.Popen[bytes], seconds: float, memory: float, reporter: Reporter
) -> None:
    started = time.monotonic()
    while worker.poll() is None:
        elapsed = time.monotonic() - started
        if elapsed >= seconds:
            raise InputError(f"pgmpy did not finish in {seconds:g} seconds. {_UNAFFECTED}")
        with suppress(psutil.Error):  # it may just have ended
            process = psutil.Process(worker.pid)
            family = [process, *process.children(recursive=True)]  # Windows starts it by a launcher
            if sum(member.memory_info().rss for member in family) > memory:
                raise InputError(f"pgmpy needed more than {memory / 1e9:.2g} GB. {_UNAFFECTED}")
        reporter.advance(elapsed / seconds)
        with suppress(subprocess.TimeoutExpired):
            worker.wait(_POLL_SECONDS)
