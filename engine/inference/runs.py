"""Variants of one question, which a sweep answers side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from engine.inference.arrays import Ints
from engine.model import Floats, Structure

Codes = NDArray[np.signedinteger]

MISSING = -1
"""The code for a node about which a run says nothing."""


@dataclass(frozen=True, eq=False)
class Runs:
    """What each run knows on top of the findings that all of them share.

    Examples
    --------
    Three runs on node 0, which has two states: its second state, nothing, and a likelihood.

    >>> runs = Runs([0], np.array([[1], [MISSING], [2]]), {0: np.array([[4.0, 1.0]])})
    >>> np.exp(runs.log_weights_by_code(0, size=2)[runs.codes[:, 0]]).tolist()
    [[0.0, 1.0], [1.0, 1.0], [1.0, 0.25]]
    """

    nodes: Sequence[int]
    """The number of the node in each column of `codes`."""
    codes: Codes
    """By (run, column): a state's index, `MISSING`, or the count of states + k for likelihood k."""
    likelihoods: Mapping[int, Floats] = field(default_factory=dict)
    """By node: weights by (k, state), on any scale. Weights of 1 and 0 rule states out."""

    @classmethod
    def each_state(cls, structure: Structure, node: int) -> Runs:
        """A run for each state of a node."""
        return cls([node], np.arange(structure.sizes[node])[:, None])

    def __len__(self) -> int:
        return len(self.codes)

    def part(self, chosen: slice | Ints) -> Runs:
        """Some of the runs."""
        return replace(self, codes=self.codes[chosen])

    def log_weights_by_code(self, node: int, size: int) -> Floats:
        """By (code, state), with each code's largest weight scaled to 1."""
        likelihoods = self.likelihoods.get(node, ())
        logs = np.full((size + len(likelihoods) + 1, size), -np.inf)
        np.fill_diagonal(logs[:size], 0)
        logs[MISSING] = 0
        if len(likelihoods):
            with np.errstate(divide="ignore"):
                unscaled = np.log(likelihoods)
            logs[size:MISSING] = unscaled - unscaled.max(axis=1, keepdims=True, initial=-1e300)
        return logs


ONE_RUN = Runs((), np.empty((1, 0), np.intp))
"""The findings as they are."""
