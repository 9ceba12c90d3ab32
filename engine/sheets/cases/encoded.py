"""Cases as numbers: what prediction, scoring and learning work on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from engine.model import Finding, Findings, Floats, Network, Node
from engine.sheets.files.sheet import Integers

MISSING = -1


@dataclass(frozen=True, eq=False)
class CaseColumn:
    """What each case says about one node.

    Three cases at a node with two states: the second state, no finding, and a likelihood.

    >>> column = CaseColumn(np.array([1, MISSING, 2]), np.array([[0.8, 0.2]]))
    >>> column.weights[column.codes].tolist()
    [[0.0, 1.0], [1.0, 1.0], [0.8, 0.2]]
    >>> column.states.tolist()
    [1, -1, -1]
    """

    codes: Integers
    """For each case: MISSING, a state's index, or the number of states plus a likelihood's."""
    likelihoods: Floats
    """A row of weights for each distinct uncertain finding."""
    values: Floats | None = None
    """The number in each cell, NaN where it holds none; None if no cell does."""

    @cached_property
    def weights(self) -> Floats:
        """The weight of each state, by code."""
        size = self.likelihoods.shape[1]
        return np.vstack([np.eye(size), self.likelihoods, np.ones(size)])

    @cached_property
    def states(self) -> Integers:
        """The codes, with MISSING wherever the state is not certain."""
        return np.where(self.codes < self.likelihoods.shape[1], self.codes, MISSING)

    def take(self, rows: Integers | slice) -> CaseColumn:
        values = None if self.values is None else self.values[rows]
        return CaseColumn(self.codes[rows], self.likelihoods, values)

    def finding(self, node: Node, row: int) -> Finding:
        """The finding of a case that has one here."""
        code = int(self.codes[row])
        if code >= len(node.states):
            return dict(zip(node.states, self.weights[code].tolist(), strict=True))
        if node.thresholds and self.values is not None and not np.isnan(self.values[row]):
            return float(self.values[row])
        return node.states[code]


@dataclass(frozen=True, eq=False)
class Cases:
    """A table of cases whose every cell has been read."""

    columns: Mapping[str, CaseColumn]
    """By node; a node that the table does not mention has none."""
    counts: Floats
    """How many cases each row stands for."""
    index: pd.Index
    """That of the DataFrame that the cases came from; for a file, their places in it from 0."""

    def __len__(self) -> int:
        return len(self.counts)

    def take(self, rows: Integers | slice) -> Cases:
        """Some of the cases, by position."""
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return Cases(columns, self.counts[rows], self.index[rows])

    def without(self, names: Iterable[str]) -> Cases:
        """The same cases, with nothing known about these nodes."""
        hidden = set(names)
        return replace(self, columns={n: c for n, c in self.columns.items() if n not in hidden})

    def findings(self, network: Network, row: int) -> Findings:
        """The findings of one case, counted from 0."""
        return {
            name: column.finding(network.nodes[name], row)
            for name, column in self.columns.items()
            if column.codes[row] != MISSING
        }
