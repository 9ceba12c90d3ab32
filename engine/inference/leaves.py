"""What goes in at the leaves of a plan: the weights and tables, less the states that it skips."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np
from numpy.typing import NDArray

from engine.inference.arrays import Ints
from engine.inference.evidence import Evidence
from engine.inference.factor import Axes
from engine.inference.planning.plan import Plan
from engine.inference.planning.program import Program
from engine.model import Floats, Network


class Leaves:
    """Translates between the whole network's arrays and those that one plan works on.

    A node that the plan fixes loses its axis, unless it is the one that is `carried`.
    """

    def __init__(self, evidence: Evidence, plan: Plan, carried: int | None = None) -> None:
        self._axis, self._parents = evidence.axis, evidence.network.structure.parents
        self._nodes: list[int] = plan.nodes.tolist()
        nodes = list(evidence.network.nodes.values())
        self.tables = [nodes[node].table for node in self._nodes]
        """The whole tables of the plan's nodes."""
        self._one_state = {node: evidence.observed.get(node, 0) for node in plan.fixed - {carried}}
        self.some_states = {
            node: states
            for node, states in evidence.remaining.items()
            if plan.sizes[node] == len(states) and node not in self._one_state
        }
        """For each node that keeps its axis but not all its states: those that it keeps."""
        self._narrowed = self._one_state.keys() | self.some_states.keys()
        self.states = self._planned_states(plan.nodes)
        """The indices, on the state axis, of the weights that the plan takes."""
        self._buffered: dict[Program, Floats] = {}

    def buffered_entries(self, program: Program) -> Floats:
        """Those of the sliced tables that a program keeps in its buffer, end to end."""
        if program not in self._buffered:
            count = len(self.tables)  # as many weight vectors come before them
            tables = [self.sliced_tables[leaf - count] for leaf in program.buffered_leaves[count:]]
            self._buffered[program] = np.concatenate([np.empty(0), *tables], axis=None)
        return self._buffered[program]

    def kept_states(self, node: int) -> Ints:
        """The states of a node that the plan works on."""
        if node in self._one_state:
            return np.array([self._one_state[node]])
        return self.some_states.get(node, np.arange(self._axis.sizes[node]))

    @cached_property
    def sliced_axes(self) -> list[Axes]:
        """Those of `sliced_tables`."""
        return list(map(self._axes_of, self._nodes))

    @cached_property
    def sliced_tables(self) -> Sequence[Floats]:
        """The tables as the plan takes them."""
        if not self._narrowed:
            return self.tables
        return list(map(self._sliced, self._nodes, self.tables, strict=True))

    @cached_property
    def sliced_entries(self) -> Floats:
        """Those of `sliced_tables`, end to end."""
        entries: Floats = np.concatenate(self.sliced_tables, axis=None)
        entries.flags.writeable = False
        return entries

    @cached_property
    def least_product(self) -> float:
        """The product of each table's least positive entry, or 0 if that is too small to hold."""
        product = 1.0
        for table in self.tables:
            if not (product := product * _least_positive(table)):
                break
        return product

    @cached_property
    def kept_entries(self) -> list[Ints]:
        """Shaped as `sliced_tables`: where each entry lies in its whole table."""
        return [
            self._sliced(node, np.arange(table.size).reshape(table.shape))
            for node, table in zip(self._nodes, self.tables, strict=True)
        ]

    def unsliced(self, values: Floats, zero: float) -> Floats:
        """From values by (sliced entry, run) to those by (entry, run); `zero` where sliced."""
        if not self._narrowed:
            return values
        places, start = [], 0
        for table, entries in zip(self.tables, self.kept_entries, strict=True):
            places.append(entries + start)
            start += table.size
        whole = np.full((start, values.shape[1]), zero, float)
        whole[np.concatenate(places, axis=None)] = values
        return whole

    def _axes_of(self, node: int) -> Axes:
        family = (*self._parents[node], node)
        return tuple(member for member in family if member not in self._one_state)

    def _sliced[Number: np.generic](self, node: int, table: NDArray[Number]) -> NDArray[Number]:
        family = (*self._parents[node], node)
        if self._narrowed.isdisjoint(family):
            return table
        picks: list[Any] = [self._one_state.get(member, slice(None)) for member in family]
        part = table[(*picks, ...)]
        for axis, member in enumerate(self._axes_of(node)):
            if member in self.some_states:
                part = part.take(self.some_states[member], axis)
        return part

    def _planned_states(self, nodes: Ints) -> Ints:
        axis = self._axis
        if not self._narrowed and len(nodes) == len(axis.sizes):
            return np.arange(len(axis))
        is_kept = np.ones(len(axis), bool)
        for node in self._narrowed:
            is_kept[axis.span(node)] = False
            is_kept[axis.starts[node] + self.kept_states(node)] = True
        states = axis.indices(nodes)
        planned: Ints = states[is_kept[states]]
        return planned


def _least_positive(table: Floats) -> float:
    return float(table.min() or table[table > 0].min(initial=1))


_latest: WeakKeyDictionary[Plan, tuple[ref[Network], Leaves]] = WeakKeyDictionary()


def leaves_of(evidence: Evidence, plan: Plan) -> Leaves:
    """A whole network's are the same under any findings, so those of the latest one are kept."""
    if not plan.is_whole:
        return Leaves(evidence, plan)
    latest = _latest.get(plan)
    if latest is None or latest[0]() is not evidence.network:
        latest = _latest[plan] = ref(evidence.network), Leaves(evidence, plan)
    return latest[1]
