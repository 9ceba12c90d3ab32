"""Mutual information and force for many arcs at once, from the joints of their families.

For an arc X → Z, call each combination of Z's other parents a *context*. Laid out as
P(x, z, context), the family's joint gives both measures: the force is the information summed over
the contexts, and the mutual information is that of the joint with the contexts summed out.

Most families are so small that a NumPy call costs more than its arithmetic. Their contexts are
therefore put side by side in a few *stacks*, padded with zeros, which add no information:

    arc 0: 3 x 2 states, 3 contexts     one stack of 3 x 2 x 4,
    arc 1: 2 x 2 states, 1 context      in which the arcs start at contexts 0 and 3

An only parent has one context, so its two measures are the same and are worked out once.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.inference import Ints, starts_of
from engine.measures.common.information import (
    BITS_PER_NAT,
    TINY,
    dependence_terms,
    information_by_context,
)
from engine.model import Floats, Structure

_SMALL_FAMILY = 10_000
"""Families of up to this many entries go into stacks."""
_SMALL_CONTEXT = 2000
"""Unless one context holds more: NumPy is slow along a stack that has only a few."""
_PADDING_WORTH_A_STACK = 8000
_ENTRIES_IN_CACHE = 40_000
"""About as many as stay in the processor's cache while they are worked on."""


class _Arc(NamedTuple):
    number: int
    family: slice
    """Where its family's joint lies among all the joints."""
    members: tuple[int, ...]
    """The nodes along that joint's axes: the parents, then the child."""
    sizes: tuple[int, ...]
    axis: int
    """The parent's."""

    @property
    def stacked_shape(self) -> tuple[int, int, int]:
        """As (parent, child, context)."""
        earlier, parent, later, child = _around(self.axis, self.sizes)
        return parent, child, earlier * later

    def entries(self) -> Ints:
        """By (parent, child, context): the index among all the joints."""
        indices = np.arange(self.family.start, self.family.stop)
        in_four = indices.reshape(_around(self.axis, self.sizes))
        return in_four.transpose(1, 3, 0, 2).reshape(self.stacked_shape)

    def joint_given(self, joints: Floats, observed: Mapping[int, int]) -> Floats:
        """By (earlier parents, parent, later parents, child). An observed node keeps one state."""
        picks = [
            slice(observed[node], observed[node] + 1) if node in observed else slice(None)
            for node in self.members
        ]
        joint = joints[self.family].reshape(self.sizes)[tuple(picks)]
        return np.ascontiguousarray(joint).reshape(_around(self.axis, joint.shape))


def _around(axis: int, sizes: Sequence[int]) -> tuple[int, int, int, int]:
    """A family's sizes as (earlier parents, parent, later parents, child)."""
    return math.prod(sizes[:axis]), sizes[axis], math.prod(sizes[axis + 1 : -1]), sizes[-1]


class _Stack(NamedTuple):
    arcs: Ints
    entries: Ints
    """By (parent, child, context): the index among all the joints."""
    presence: Floats
    """Likewise: 1, or 0 at the padding."""
    first_contexts: Ints
    """By arc."""
    shared_count: int
    """How many of the arcs share their child with other parents. They come first."""


class Families:
    """Knows where each arc's numbers lie. It depends on the graph alone, so it can be kept."""

    def __init__(self, structure: Structure, children: Iterable[int], tables: Iterable[int]):
        """For the arcs into `children`. The joints of the families of `tables` lie end to end."""
        wanted, start = set(children), 0
        ends: list[tuple[int, int]] = []
        small: list[_Arc] = []
        self._large: list[_Arc] = []
        for child in tables:
            parents = structure.parents[child]
            members = (*parents, child)
            sizes = tuple(structure.sizes[member] for member in members)
            entry_count = math.prod(sizes)
            family = slice(start, start + entry_count)
            start = family.stop
            for axis, parent in enumerate(parents if child in wanted else ()):
                arc = _Arc(len(ends), family, members, sizes, axis)
                is_small = (
                    entry_count <= _SMALL_FAMILY and sizes[axis] * sizes[-1] <= _SMALL_CONTEXT
                )
                (small if is_small else self._large).append(arc)
                ends.append((parent, child))
        self._stacks = [_stacked(arcs) for arcs in _of_like_shape(small)]
        self.parents, self.children = np.array(ends, np.intp).reshape(-1, 2).T
        """By arc."""

    def measure(
        self, joints: Floats, noise: float, observed: Mapping[int, int]
    ) -> tuple[Floats, Floats]:
        """Every arc's mutual information, and every arc's force. Both are 0 at an observed node."""
        information, force = np.zeros((2, len(self.parents)))
        for stack in self._stacks:
            information[stack.arcs], force[stack.arcs] = _measure_stack(stack, joints, noise)
        for arc in self._large:
            if self.parents[arc.number] in observed or self.children[arc.number] in observed:
                continue
            family = arc.joint_given(joints, observed)
            information[arc.number], force[arc.number] = _measure_large(family, noise)
        return information, force


def _measure_stack(stack: _Stack, joints: Floats, noise: float) -> tuple[Floats, Floats]:
    in_context = joints.take(stack.entries)
    in_context *= stack.presence
    shared = stack.shared_count
    if shared:
        of_shared = in_context[..., : in_context.shape[2] - (len(stack.arcs) - shared)]
        without_context = np.add.reduceat(of_shared, stack.first_contexts[:shared], axis=2)
        in_context = np.concatenate([without_context, in_context], axis=2)
    bits = information_by_context(in_context, noise)
    force = np.add.reduceat(bits[shared:], stack.first_contexts)
    return np.concatenate([bits[:shared], force[shared:]]), force


def _measure_large(family: Floats, noise: float) -> tuple[float, float]:
    """The family is by (earlier parents, parent, later parents, child).

    A *column* is a context and a state of the child. Most columns of a large table cannot occur,
    so only the others are worked on, a few at a time.
    """
    earlier_size, parent_size, later_size, child_size = family.shape
    information = float(information_by_context(np.einsum("axbz->xz", family), noise))
    if earlier_size * later_size == 1:
        return information, information
    by_column = np.einsum("axbz->abz", family).ravel()
    parent_and_context = np.einsum("axbz->xab", family).reshape(parent_size, -1)
    parent_given_context = parent_and_context / np.maximum(parent_and_context.sum(axis=0), TINY)
    possible, nats = np.flatnonzero(by_column > 0), 0.0
    parent_stride, at_once = later_size * child_size, max(1, _ENTRIES_IN_CACHE // parent_size)
    for start in range(0, len(possible), at_once):
        columns = possible[start : start + at_once]
        earlier = columns // parent_stride
        first_entries = columns + earlier * (parent_size - 1) * parent_stride
        # These two are by (parent, column).
        joints = family.take(first_entries + parent_stride * np.arange(parent_size)[:, None])
        if_independent = parent_given_context.take(columns // child_size, axis=1)
        if_independent *= by_column[columns]
        nats += dependence_terms(joints, if_independent, noise).sum()
    return information, max(nats, 0) * BITS_PER_NAT


def _of_like_shape(arcs: Iterable[_Arc]) -> Iterator[list[_Arc]]:
    """Groups of arcs that need little padding to share a stack."""
    group: list[_Arc] = []
    widest_child = context_count = entry_count = 0
    for arc in sorted(arcs, key=lambda arc: arc.stacked_shape):
        parent_size, child_size, contexts = arc.stacked_shape
        contexts += contexts > 1  # the joint without contexts is measured beside them
        own_entries = parent_size * child_size * contexts
        padded = parent_size * max(widest_child, child_size) * (context_count + contexts)
        padding = padded - entry_count - own_entries
        if padding > _PADDING_WORTH_A_STACK or entry_count > _ENTRIES_IN_CACHE:
            yield group
            group, widest_child, context_count, entry_count = [], 0, 0, 0
        group.append(arc)
        widest_child = max(widest_child, child_size)
        context_count += contexts
        entry_count += own_entries
    if group:
        yield group


def _stacked(arcs: Sequence[_Arc]) -> _Stack:
    arcs = sorted(arcs, key=lambda arc: arc.stacked_shape[2] == 1)
    parent_sizes, child_sizes, context_counts = np.array([arc.stacked_shape for arc in arcs]).T
    first_contexts = starts_of(context_counts)
    entries = np.full((parent_sizes.max(), child_sizes.max(), context_counts.sum()), -1)
    for arc, first in zip(arcs, first_contexts.tolist(), strict=True):
        parent_size, child_size, contexts = arc.stacked_shape
        entries[:parent_size, :child_size, first : first + contexts] = arc.entries()
    return _Stack(
        np.array([arc.number for arc in arcs]),
        entries,
        np.where(entries < 0, 0.0, 1.0),
        first_contexts,
        int(np.count_nonzero(context_counts > 1)),
    )
