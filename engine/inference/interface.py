"""The way in: choose a plan that fits the memory budget, and put runs through it."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

import numpy as np

from engine.inference.answer import Answer
from engine.inference.arrays import Ints
from engine.inference.choice import fitting_plan
from engine.inference.clash import clash_error, smallest_clash
from engine.inference.evidence import Evidence
from engine.inference.execution.known import Known
from engine.inference.execution.memory import reserve
from engine.inference.execution.sweep import TableGradients, sweep
from engine.inference.leaves import leaves_of
from engine.inference.planning.plan import Gradients, Plan, whole_plan
from engine.inference.progress import Reporter
from engine.inference.runs import ONE_RUN, Runs
from engine.model import Floats, TooLargeError, limits

_BATCH_BYTES = 400e6
_ANSWER_BYTES_A_STATE = 32


class Workspace(NamedTuple):
    """The bytes that a measure's own arrays take while it reads an answer."""

    fixed: int = 0
    per_entry: int = 0
    """For each entry of the planned tables."""


_NO_WORKSPACE = Workspace()


class _Swept(NamedTuple):
    log_totals: Floats
    log_weights: Floats
    log_gradients: Floats
    table_gradients: TableGradients


def _side_by_side(batches: Iterable[_Swept]) -> _Swept:
    """Each batch's gradients are copied as it comes, so that its sweep's buffer is freed."""
    copies = [(*batch[:-1], batch.table_gradients.logs()) for batch in batches]
    totals, weights, gradients, by_entry = map(np.hstack, zip(*copies, strict=True))
    return _Swept(totals, weights, gradients, TableGradients([by_entry], are_logs=True))


class Inference:
    """Answers questions about a network under findings: one at a time, or as a stream.

    Parameters
    ----------
    evidence : the network and its findings.
    targets : the nodes for whose families the answers must hold, or None for all. They include
        every node that a run speaks of. Totals then hold up to a common factor.
    gradients : what is wanted besides the totals.
    workspace : priced, and held, together with the sweeps.
    withdrawable : keep every finding whole, which makes its gradient and the totals exact too.
    prune : for a long job or a narrow question, plan only what bears on the targets. That is done
        anyway if the whole network's plan, which is compiled only once, does not fit.
    run_count : about how many runs will be asked for. More repay a longer search for that plan.
    reporter : hears of progress, and may stop the work.

    Raises
    ------
    TooLargeError : if no plan fits the memory budget. Nothing large has been allocated.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> inference = Inference(Evidence(GARDEN, {"Slugs": "yes"}))
    >>> with inference.answer() as answer:
    ...     np.exp(answer.log_totals).round(2).tolist()
    [0.33]
    >>> rain = Runs.each_state(GARDEN.structure, 0)
    >>> batches = inference.stream(rain, lambda answer: np.exp(answer.log_totals))
    >>> np.concatenate(list(batches)).round(2).tolist()
    [0.13, 0.2]
    """

    def __init__(
        self,
        evidence: Evidence,
        targets: Collection[int] | None = None,
        gradients: Gradients = Gradients.STATES,
        *,
        workspace: Workspace = _NO_WORKSPACE,
        withdrawable: bool = False,
        prune: bool = False,
        run_count: int = 1,
        reporter: Reporter | None = None,
    ) -> None:
        self.evidence = evidence
        self._reporter = reporter or Reporter()
        self._gradients, self._withdrawable = gradients, withdrawable
        self._budget = limits.memory_budget()

        def workspace_bytes(plan: Plan) -> int:
            return workspace.fixed + workspace.per_entry * plan.table_entries

        def price(plan: Plan) -> float:
            return plan.bytes_a_run(gradients) + workspace_bytes(plan)

        plan = fitting_plan(
            evidence, targets, price, withdrawable=withdrawable, prune=prune, run_count=run_count
        )
        self._plan = plan
        self._leaves = leaves_of(evidence, plan)
        self._workspace_bytes = workspace_bytes(plan)
        self._run_bytes = plan.bytes_a_run(gradients) + _ANSWER_BYTES_A_STATE * len(evidence.axis)

        self.nodes: Ints = plan.nodes
        """The nodes whose tables are planned, in file order."""
        self.tables: list[Floats] = self._leaves.tables
        """Their tables."""
        self.seconds: float = plan.seconds
        """A rough time for one run."""

    def answer(self, runs: Runs = ONE_RUN) -> AbstractContextManager[Answer]:
        """Answer a few runs together. The workspace is held until the block ends.

        A run that is impossible has a total of -inf. Findings that are impossible in themselves
        raise ImpossibleFindingsError, here and in `stream`.
        """
        return self._answer(runs, slice(0, len(runs)))

    def stream[Reading](
        self, runs: Runs, read: Callable[[Answer], Reading], together: int = 1
    ) -> Iterator[Reading]:
        """Answer any number of runs in batches, and yield what `read` makes of each batch.

        A batch holds a multiple of `together` runs. Its memory is given back before the yield.
        """
        width = together * self._batch_width(len(runs) // together, together)
        for batch in self._reporter.chunks(len(runs), width):
            with self._answer(runs.part(batch), batch) as answer:
                reading = read(answer)
            del answer
            yield reading

    @contextmanager
    def _answer(self, runs: Runs, which: slice) -> Iterator[Answer]:
        width = self._batch_width(len(runs))
        with reserve(self._workspace_bytes + width * self._run_bytes, self._reporter.tick):
            totals, weights, gradients, table_gradients = self._swept_in_batches(runs, width)
            if totals.max() > -np.inf or (runs is not ONE_RUN and self._is_possible()):
                yield Answer(which, totals, weights, gradients, table_gradients, self._leaves)
                return
        raise clash_error(self.evidence.network, self.evidence.findings, self._clash())

    def _swept_in_batches(self, runs: Runs, width: int) -> _Swept:
        if len(runs) <= width:
            self._reporter.tick()
            return self._sweep(runs)
        chunks = self._reporter.chunks(len(runs), width)
        return _side_by_side(self._sweep(runs.part(batch)) for batch in chunks)

    def _sweep(self, runs: Runs) -> _Swept:
        weights, states = self.evidence.log_weights_in(runs), self._leaves.states
        program = self._plan.program(self._gradients)
        logs, table_gradients = sweep(
            program,
            weights[states],
            self._leaves,
            self._known_states(runs) if program.product_entries else {},
            self._reporter.tick,
        )
        gradients = np.full(weights.shape, -np.inf)
        if self._gradients:
            gradients[states] = logs[1:]
        return _Swept(logs[0], weights, gradients, table_gradients)

    def _known_states(self, runs: Runs) -> Known:
        """The nodes that are in one known state in every run, whose other states can be skipped."""
        if self._withdrawable:
            return {}
        known: dict[int, int | Ints] = {}
        for node, codes in zip(runs.nodes, runs.codes.T, strict=True):
            if codes.min() >= 0 and codes.max() < self.evidence.axis.sizes[node]:
                if (kept := self._leaves.some_states.get(int(node))) is not None:
                    # Any place serves for a state that is not kept, since its run weighs 0.
                    codes = kept.searchsorted(codes).clip(max=len(kept) - 1)
                known[int(node)] = codes.astype(np.intp) if len(codes) > 1 else int(codes[0])
        return known | self.evidence.observed

    def _batch_width(self, count: int, together: int = 1) -> int:
        """How many groups of `together` runs go in a batch: as many as fit, evenly shared."""
        spare_bytes = min(_BATCH_BYTES, (self._budget - self._workspace_bytes) / 2)
        most = max(1, spare_bytes // (together * self._run_bytes))
        batch_count = max(1, math.ceil(count / most))
        return max(1, math.ceil(count / batch_count))

    def _is_possible(self) -> bool:
        with reserve(self._run_bytes, self._reporter.tick):
            return bool(self._sweep(ONE_RUN).log_totals[0] > -np.inf)

    def _clash(self) -> Sequence[str]:
        network, findings = self.evidence.network, self.evidence.findings

        def clashes(names: Sequence[str]) -> bool:
            evidence = Evidence(network, {name: findings[name] for name in names})
            try:
                fewer = Inference(evidence, (), Gradients.NONE, reporter=self._reporter)
            except TooLargeError:
                return False
            return not fewer._is_possible()

        tests = int(1 / (self.seconds + 2e-4)) if self._plan.is_whole else 50
        return smallest_clash(list(findings), clashes, tests)


def narrowed(evidence: Evidence, reporter: Reporter | None = None) -> Evidence:
    """The same findings for a long job, whose plans then skip every state that they rule out.

    It takes one sweep. In a network too dense for that, nothing is skipped.

    Raises
    ------
    ImpossibleFindingsError : if they rule out everything.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> narrowed(Evidence(GARDEN, {"Rain": {"yes": 0, "no": 1}})).remaining
    {0: array([1])}
    """
    if (
        whole_plan(evidence.network.structure).bytes_a_run(Gradients.STATES)
        > limits.memory_budget()
    ):
        refuse_if_impossible(evidence)
        return evidence
    with Inference(evidence, reporter=reporter).answer() as answer:
        return evidence.within(answer.log_joints[:, 0] > -np.inf)


def refuse_if_impossible(evidence: Evidence) -> None:
    """Raise ImpossibleFindingsError, naming a smallest clash, if the findings cannot hold.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> refuse_if_impossible(Evidence(GARDEN, {"Rain": "no", "Wet": "yes"}))
    """
    with Inference(evidence, (), Gradients.NONE).answer():
        pass
