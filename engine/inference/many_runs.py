"""Questions about thousands of runs that share no findings, such as the rows of a case table."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.inference.arrays import Ints
from engine.inference.execution.arithmetic import Arithmetic, in_safe_arithmetic, normalised
from engine.inference.execution.memory import reserve, too_large
from engine.inference.execution.wide_sweep import WideSweep
from engine.inference.factor import Factor
from engine.inference.planning.elimination import HOPELESS_ENTRIES
from engine.inference.planning.groups import Group, grouped
from engine.inference.planning.plan import Plan
from engine.inference.planning.schedule import downward, upward
from engine.inference.progress import Reporter
from engine.inference.runs import Runs
from engine.model import Floats, Structure, limits

Wanted = Callable[[Plan], tuple[int, ...]]
"""Which messages of a plan a question needs."""
type Read[Reading] = Callable[[WideSweep, Iterator[Factor], Ints], Reading]
"""What it makes of them, given the sweep and the positions of its runs."""

_BATCH_BYTES = 64e6
"""Wider batches are slower, since they no longer fit in the processor's cache."""
_FEWEST_RUNS, _MOST_RUNS = 128, 8192
_MOST_GROUPS_KEPT = 100


class ExpectedCounts(NamedTuple):
    tables: dict[int, Floats]
    """By target, shaped as its table: Σ over the possible runs of count × P(family | run)."""
    log_totals: Floats
    """By run: ln P(run), which is -inf if it is impossible."""


class ManyRuns:
    """Reduces each batch of runs as soon as it is swept, so that any number fit the budget.

    Parameters
    ----------
    structure : the network's graph. Each question takes the tables, which may change in between.
    runs : what is known in each run.
    targets : the nodes to be asked about.
    reporter : hears of progress, and may stop the work.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> from engine.inference.runs import MISSING
    >>> tables = [node.table for node in GARDEN.nodes.values()]
    >>> slugs = Runs([2], np.array([[0], [MISSING]]))
    >>> ManyRuns(GARDEN.structure, slugs, [0]).beliefs(tables).round(3).tolist()
    [[0.394, 0.606], [0.2, 0.8]]
    >>> counts = ManyRuns(GARDEN.structure, slugs, [0]).expected_counts(tables, np.ones(2))
    >>> counts.tables[0].round(3).tolist()
    [0.594, 1.406]
    """

    def __init__(
        self,
        structure: Structure,
        runs: Runs,
        targets: Collection[int],
        reporter: Reporter | None = None,
    ) -> None:
        self._structure, self._runs, self._targets = structure, runs, sorted(targets)
        self._reporter = reporter or Reporter()
        self._kept_groups: list[Group] = []

    def beliefs(self, tables: Sequence[Floats]) -> Floats:
        """By (run, state) of the one target, of which the runs say nothing. NaN if impossible."""
        (target,) = self._targets
        size = self._structure.sizes[target]

        def wanted(plan: Plan) -> tuple[int, ...]:
            return (downward(plan.weight_leaf(target)),)

        def read(sweep: WideSweep, messages: Iterator[Factor], positions: Ints) -> Floats:
            (gradient,) = messages
            logs = sweep.arithmetic.to_logs(np.array(gradient.values).reshape(size, -1))
            return np.where(logs.max(axis=0) > -np.inf, normalised(logs, axis=0), np.nan)

        beliefs = np.empty((len(self._runs), size))
        for positions, by_state in self._stream(tables, wanted, read):
            beliefs[positions] = by_state.T
        return beliefs

    def expected_counts(self, tables: Sequence[Floats], counts: Floats) -> ExpectedCounts:
        """How often each target's family is expected in each of its states, given runs' counts."""

        def wanted(plan: Plan) -> tuple[int, ...]:
            gradients = (downward(plan.table_leaf(target)) for target in self._targets)
            return (upward(plan.root), *gradients)

        def read(sweep: WideSweep, messages: Iterator[Factor], positions: Ints) -> ExpectedCounts:
            totals = np.broadcast_to(next(messages).values, len(positions))
            by_target = {
                target: sweep.family_counts(target, gradient, totals, counts[positions])
                for target, gradient in zip(self._targets, messages, strict=True)
            }
            return ExpectedCounts(by_target, sweep.arithmetic.to_logs(totals.copy()))

        summed = {target: np.zeros(tables[target].shape) for target in self._targets}
        log_totals = np.empty(len(self._runs))
        for positions, batch in self._stream(tables, wanted, read):
            log_totals[positions] = batch.log_totals
            for target, table in batch.tables.items():
                summed[target] += table
        return ExpectedCounts(summed, log_totals)

    def _stream[Reading](
        self, tables: Sequence[Floats], wanted: Wanted, read: Read[Reading]
    ) -> Iterator[tuple[Ints, Reading]]:
        """The positions of each batch of runs, and what `read` makes of its sweep."""
        done, total = 0, len(self._runs)
        for group, plan in self._groups(wanted):
            count = len(group)
            run_bytes = _bytes_a_run(plan, wanted)
            if run_bytes > limits.memory_budget():
                raise too_large(run_bytes)
            with self._reporter.part(done / total, (done + count) / total):
                for batch in self._reporter.chunks(count, _batch_width(run_bytes)):
                    attempt = partial(self._swept, plan, tables, wanted, read, group[batch])
                    with reserve(len(group[batch]) * run_bytes, self._reporter.tick):
                        reading = in_safe_arithmetic(attempt, needs_blas=True)
                    yield group[batch], reading
            done += count

    def _swept[Reading](
        self,
        plan: Plan,
        tables: Sequence[Floats],
        wanted: Wanted,
        read: Read[Reading],
        positions: Ints,
        arithmetic: Arithmetic,
    ) -> Reading:
        sweep = WideSweep(self._structure, plan, tables, self._runs.part(positions), arithmetic)
        messages = sweep.messages(plan.schedule(wanted(plan)), self._reporter.tick)
        return read(sweep, messages, positions)

    def _groups(self, wanted: Wanted) -> Iterator[Group]:
        """Planned as they are needed, and kept for the next question unless they are many."""
        if self._kept_groups:
            yield from self._kept_groups
            return

        def fits(plan: Plan) -> bool:
            return _bytes_a_run(plan, wanted) <= limits.memory_budget()

        groups: list[Group] = []
        for group in grouped(self._structure, self._runs, self._targets, fits):
            if len(groups) <= _MOST_GROUPS_KEPT:
                groups.append(group)
            yield group
        if len(groups) <= _MOST_GROUPS_KEPT:
            self._kept_groups = groups


def _bytes_a_run(plan: Plan, wanted: Wanted) -> float:
    return 8 * (HOPELESS_ENTRIES if plan.is_hopeless else plan.schedule(wanted(plan)).peak_entries)


def _batch_width(run_bytes: float) -> int:
    quickest = min(max(_BATCH_BYTES // run_bytes, _FEWEST_RUNS), _MOST_RUNS)
    fitting = limits.memory_budget() / 2 // run_bytes
    return int(max(1, min(quickest, fitting)))
