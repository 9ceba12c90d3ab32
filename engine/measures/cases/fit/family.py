"""The cases that hold a node and all of its parents."""

import numpy as np
from numpy.typing import NDArray

from engine.inference import Ints
from engine.measures.cases.counting import combinations
from engine.model import Floats, Network, Node
from engine.sheets import Cases


class Family:
    """Only the rows of the node's table that some case reaches are kept."""

    def __init__(self, network: Network, cases: Cases, node: Node) -> None:
        self.node = node
        size = len(node.states)
        cells, is_held = combinations(network, cases, [*node.parents, node.name])
        self._positions = np.flatnonzero(is_held & (cases.counts > 0))
        self._weights = cases.counts[self._positions]
        rows, states = np.divmod(cells[self._positions], size)
        is_reached = np.bincount(rows, minlength=len(node.rows)) > 0
        self.rows: Ints = np.flatnonzero(is_reached)
        """The numbers of the reached rows."""
        self._cells = (is_reached.cumsum() - 1)[rows] * size + states
        counts = np.bincount(self._cells, self._weights, len(self.rows) * size)
        self.counts: Floats = counts.astype(float).reshape(-1, size)
        """By (reached row, state)."""

    def counts_by(self, states: NDArray[np.signedinteger], size: int) -> Floats:
        """By (reached row, another node's state, own state), given that node's state by case."""
        slots = states[self._positions].astype(np.intp) + 1  # slot 0 takes the missing ones
        counts = np.bincount(
            slots * self.counts.size + self._cells, self._weights, (size + 1) * self.counts.size
        )
        return counts.astype(float).reshape(size + 1, *self.counts.shape)[1:].swapaxes(0, 1)
