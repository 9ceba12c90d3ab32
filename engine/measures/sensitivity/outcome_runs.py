"""The runs that go through every outcome of observing some nodes, and how they are batched."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.inference import MISSING, Flags, Ints, Runs, starts_of


class Outcomes(NamedTuple):
    """The outcomes of observing some nodes, each with a run for every query state that it allows.

    An outcome that leaves the query certain is left out, since nothing can add to it.
    """

    nodes: tuple[int, ...]
    """The query, then the observed nodes."""
    codes: Ints
    """By (run, node). The runs of one outcome lie together."""
    run_counts: Ints
    """By outcome."""

    @classmethod
    def of_nothing(cls, query: int, state_count: int) -> Outcomes:
        return cls((query,), np.arange(state_count)[:, None], np.array([state_count]))

    def with_node(self, node: int, is_possible: Flags) -> Outcomes:
        """Once one more node is observed. `is_possible` is by (its state, run).

        Here its first state rules out the query's last, and its second leaves the query certain:

        >>> is_possible = np.array([[True, True, False], [False, False, True]])
        >>> Outcomes.of_nothing(0, 3).with_node(1, is_possible).codes.tolist()
        [[0, 0], [1, 0]]
        """
        counts = np.add.reduceat(is_possible, starts_of(self.run_counts), axis=1, dtype=np.intp)
        is_uncertain = counts > 1
        states, runs = (is_possible & is_uncertain.repeat(self.run_counts, axis=1)).nonzero()
        codes = np.column_stack([self.codes[runs], states])
        return Outcomes((*self.nodes, node), codes, counts[is_uncertain])

    def pieces(self, run_count: int) -> Iterator[Outcomes]:
        """Whole outcomes, about so many runs at a time."""
        if len(self.codes) <= run_count:
            yield from [self] if len(self.codes) else []
            return
        starts = np.append(starts_of(self.run_counts), len(self.codes))
        firsts = np.unique(starts[:-1] // run_count, return_index=True)[1]
        for first, stop in pairwise([*firsts, len(self.run_counts)]):
            codes = self.codes[starts[first] : starts[stop]]
            yield Outcomes(self.nodes, codes, self.run_counts[first:stop])


def side_by_side(pieces: Sequence[Outcomes]) -> Runs:
    """The runs of all the pieces. Each says nothing of the nodes that only the others observe."""
    nodes = list(dict.fromkeys(node for piece in pieces for node in piece.nodes))
    column_of = {node: column for column, node in enumerate(nodes)}
    codes, start = np.full((sum(len(piece.codes) for piece in pieces), len(nodes)), MISSING), 0
    for piece in pieces:
        stop = start + len(piece.codes)
        codes[start:stop, [column_of[node] for node in piece.nodes]] = piece.codes
        start = stop
    return Runs(nodes, codes)
