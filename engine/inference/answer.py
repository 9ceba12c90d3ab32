"""What a sweep found out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.inference.arrays import Flags
from engine.inference.execution.sweep import TableGradients
from engine.inference.leaves import Leaves
from engine.model import Floats

_LOG_RANGE = 700
_EPSILON = float(np.finfo(float).eps)


def noise_of(log_totals: Floats, table_count: int) -> float:
    """A sweep only multiplies and adds positive numbers, so nothing cancels.

    Its error grows with the number of tables, and with the logarithms that carry the results.
    """
    top = float(log_totals.max())
    log_size = -top if top > -math.inf else 0
    return _EPSILON * (1000 + 2 * table_count + 32 * log_size)


@dataclass(frozen=True, eq=False)
class Answer:
    """Natural logarithms, so that -inf is a true zero. The last axis is that of the runs.

    Arrays by state follow the network's `StateAxis`. Arrays by entry hold every entry of
    `Inference.tables`, end to end.
    """

    runs: slice
    """Which of the runs that were asked for these are."""
    log_totals: Floats
    """P(findings, run)."""
    log_weights: Floats
    """By state: its weight under the findings and the run."""
    log_gradients: Floats
    """By state: the total's gradient by that weight; -inf at nodes that the plan leaves out."""
    _leaf_gradients: TableGradients
    _leaves: Leaves

    @property
    def log_joints(self) -> Floats:
        """By state: P(state, findings, run)."""
        return self.log_gradients + self.log_weights

    @cached_property
    def log_table_gradients(self) -> Floats:
        """By entry: the total's gradient by it. Needs `Gradients.TABLES`."""
        return self._leaves.unsliced(self._leaf_gradients.logs(), -np.inf)

    @cached_property
    def noise(self) -> float:
        """A relative difference between two probabilities that rounding alone can cause."""
        return noise_of(self.log_totals, len(self._leaves.tables))

    def family_joints(self) -> Floats:
        """By entry: P(the family's states | findings), in the first run."""
        if not self._leaf_gradients.are_logs:
            sliced = self._leaf_gradients.times(self._leaves.sliced_entries)
            sliced *= math.exp(-self.log_totals[0])
            return self._leaves.unsliced(sliced[:, None], 0)[:, 0]
        joints: Floats = np.concatenate(self._leaves.tables, axis=None)
        # The gradient is applied as two square roots, since it overflows at a tiny entry.
        root = self.log_table_gradients[:, 0] - self.log_totals[0]
        root /= 2
        np.exp(root.clip(-_LOG_RANGE, _LOG_RANGE, out=root), out=root)
        joints *= root
        joints *= root
        return joints

    def possible_entries(self) -> Flags:
        """Which of `family_joints` are above 0, however little."""
        is_positive: Flags = np.concatenate(self._leaves.tables, axis=None) > 0
        return is_positive & (self.log_table_gradients[:, 0] > -np.inf)
