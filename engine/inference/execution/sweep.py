"""Run a program: the total and its gradients, for a few runs at once."""

import math
import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.inference.execution.arithmetic import LOGARITHMIC, PLAIN, Arithmetic, in_safe_arithmetic
from engine.inference.execution.known import Known, narrowed, widen_into
from engine.inference.execution.products import contract
from engine.inference.factor import Factor
from engine.inference.leaves import Leaves
from engine.inference.planning.program import FIRST_LEAF_INDEX, ONE_INDEX, Program
from engine.inference.planning.schedule import Product, upward, vertex_of
from engine.inference.planning.stacks import ZERO_INDEX, Stack
from engine.model import Floats

_TOO_SMALL_FOR_THREADS = 100_000
_NUMBERS_IN_CACHE = 50_000


class TableGradients(NamedTuple):
    """By (entry, run). They stay in the sweep's buffer, as they may be millions."""

    parts: list[Floats]
    """End to end, they hold every entry."""
    are_logs: bool

    def logs(self) -> Floats:
        values = np.concatenate(self.parts)
        return values if self.are_logs else PLAIN.to_logs(values)

    def times(self, entries: Floats) -> Floats:
        """The first run's gradients, which must be plain numbers, each times its entry."""
        products, start = np.empty(len(entries)), 0
        for part in self.parts:
            span = slice(start, start + len(part))
            np.multiply(part[:, 0], entries[span], out=products[span])
            start = span.stop
        return products


def sweep(
    program: Program,
    log_weights: Floats,
    leaves: Leaves,
    known: Known,
    tick: Callable[[], None],
) -> tuple[Floats, TableGradients]:
    """The logarithms of the total and the weights' gradients, by (output, run); and the tables'.

    Parameters
    ----------
    log_weights : by (state, run).
    leaves : hold the tables, which are the same in every run.
    known : large products skip the states that it rules out, so the gradients by those states'
        weights mean nothing.
    tick : called between operations.
    """

    def attempt(arithmetic: Arithmetic) -> tuple[Floats, TableGradients]:
        swept = Sweep(program, arithmetic, log_weights, leaves, known)
        swept.run(tick)
        buffer = swept.buffer
        logs = arithmetic.to_logs(buffer.take(program.output_indices, axis=0))
        parts = [
            buffer[part] if isinstance(part, slice) else buffer.take(part, axis=0)
            for part in program.table_outputs
        ]
        return logs, TableGradients(parts or [buffer[:0]], are_logs=arithmetic is LOGARITHMIC)

    entries = program.peak_entries * log_weights.shape[1]
    # Without large products there is only one check, which is quicker than finding the bound.
    least = _least_term(log_weights, leaves) if program.product_entries else 0.0
    return in_safe_arithmetic(attempt, entries >= _TOO_SMALL_FOR_THREADS, least)


def _least_term(log_weights: Floats, leaves: Leaves) -> float:
    """A message is a sum of terms, which each take at most one number from every leaf."""
    return leaves.least_product * math.exp(log_weights[log_weights > -np.inf].sum())


class Sweep:
    """The messages of one sweep in one arithmetic."""

    def __init__(
        self,
        program: Program,
        arithmetic: Arithmetic,
        log_weights: Floats,
        leaves: Leaves,
        known: Known,
    ) -> None:
        self.program, self.known, self._arithmetic = program, known, arithmetic
        self.buffer = np.empty((program.buffer_entries, log_weights.shape[1]))
        """By (index, run)."""
        self.held: dict[int, Factor] = {}
        """The messages that products work on, without the axes of known variables."""
        self._load(log_weights, leaves)

    def run(self, tick: Callable[[], None], keep_all: bool = False) -> None:
        buffer, multiply, add = self.buffer, self._arithmetic.multiply, self._arithmetic.add
        run_count = buffer.shape[1]
        # For one run, cutting the indices into parts would cost more than it saves.
        most_indices = _NUMBERS_IN_CACHE // run_count if run_count > 1 else sys.maxsize
        for operation in self.program.operations:
            if isinstance(operation, Stack):
                is_small = operation.indices.size <= most_indices
                for stack in (operation,) if is_small else operation.parts(most_indices):
                    operands = buffer.take(stack.indices, axis=0)
                    left, right, result = operands[0], operands[1], buffer[stack.result]
                    if len(left) == 1:  # nothing to add up
                        multiply(left[0], right[0], result)
                    else:
                        add.reduce(multiply(left, right, left), 0, None, result)
            else:
                self._contract(operation)
                for message in () if keep_all else operation.spent:
                    del self.held[message]
                tick()
        self._arithmetic.check(buffer[: self.program.unchecked_entries])

    def _load(self, log_weights: Floats, leaves: Leaves) -> None:
        buffer, arithmetic, program = self.buffer, self._arithmetic, self.program
        buffer[ZERO_INDEX], buffer[ONE_INDEX] = arithmetic.zero, arithmetic.one
        first_table_index = FIRST_LEAF_INDEX + len(log_weights)
        buffer[FIRST_LEAF_INDEX:first_table_index] = arithmetic.from_logs(log_weights)

        entries = leaves.buffered_entries(program)
        stop = first_table_index + len(entries)
        buffer[first_table_index:stop] = arithmetic.from_plain(entries)[:, None]

        tables = leaves.sliced_tables
        first_table_leaf = len(tables)  # as many weight vectors come before them
        for leaf in program.large_leaves:
            whole = Factor(tables[leaf - first_table_leaf], program.axes[leaf])
            table = narrowed(whole, self.known)
            values = arithmetic.from_plain(table.values)
            arithmetic.check(values)
            self.held[upward(leaf)] = Factor(values, table.axes)

    def _contract(self, product: Product) -> None:
        left, right = self._operand(product.left), self._operand(product.right)
        kept = self.program.axes[vertex_of(product.result)]
        result = self.held[product.result] = contract(left, right, kept, self._arithmetic)
        if product.result in self.program.views:
            widen_into(self._in_buffer(product.result), result, self.known, self._arithmetic.zero)

    def _operand(self, message: int) -> Factor:
        if message not in self.held:
            values, axes = self._in_buffer(message)
            # If the runs agree so far, they share the work that follows.
            if values.shape[-1] == 1 or not np.count_nonzero(values != values[..., :1]):
                values, axes = values[..., 0].copy(), axes[:-1]
            self.held[message] = narrowed(Factor(values, axes), self.known)
        return self.held[message]

    def _in_buffer(self, message: int) -> Factor:
        span, shape, axes = self.program.views[message]
        return Factor(self.buffer[span].reshape(shape), axes)
