"""Many small contractions as one gather, one multiplication and one sum over a flat buffer.

Each entry of a contraction's result is a sum of terms, and each term is one number of the left
operand times one of the right. A stack lists where in the buffer all those numbers are.

Take result[a] = Σ_b left[a, b] × right[b], with two states each. If `left` starts at index 10 and
`right` at 20, then

    left[a, b] is at 10 + 2a + b        and        right[b] is at 20 + b.

So an index is the operand's start, plus an offset for the entry (from a), plus an offset for the
term (from b). The two kinds of offset are listed apart, and added by broadcasting:

>>> result, left, right = upward(0), upward(1), upward(2)
>>> (stack,) = build_stacks(
...     [[(2, result, left, right)]],
...     axes=[(0,), (0, 1), (1,)],
...     sizes=[2, 2],
...     starts={left: 10, right: 20, result: 30},
... )
>>> stack.indices.tolist()  # by (left or right, term, entry)
[[[10, 12], [11, 13]], [[20, 20], [21, 21]]]
>>> stack.result
slice(30, 32, None)

All of a program's contractions are indexed together, because a NumPy call for each would cost more
than many sweeps.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.inference.arrays import Ints, starts_of
from engine.inference.factor import Axes
from engine.inference.planning.schedule import upward, vertex_of

ZERO_INDEX = 0
"""The buffer's first number is always zero, to pad the shorter sums of a stack."""
_FILLER = -1
"""A variable with one state, which pads a list of axes and changes no index."""


Contraction = tuple[int, int, int, int]
"""The length of the sum for each entry, then the messages: result, left and right.

It is a plain tuple, since making named ones would slow a first ranking.
"""


class Stack(NamedTuple):
    indices: Ints
    """In the buffer, by (left or right, term of the sum, entry of the results)."""
    result: slice
    """Where in the buffer the results lie, end to end."""
    term_counts: Ints
    """By entry, falling: how many of its terms are not padding."""

    def parts(self, most_indices: int) -> Iterator[Stack]:
        """The same work a few entries at a time, each part padded only to its own longest sum."""
        start, first = 0, self.result.start
        while start < len(self.term_counts):
            longest = int(self.term_counts[start])
            stop = min(len(self.term_counts), start + max(1, most_indices // (2 * longest)))
            indices, result = (
                self.indices[:, :longest, start:stop],
                slice(first + start, first + stop),
            )
            yield Stack(indices, result, self.term_counts[start:stop])
            start = stop


class _Offsets(NamedTuple):
    """One cell for each combination of some variables' states, contraction after contraction."""

    counts: Ints
    """By contraction: how many cells it has."""
    offsets: Ints
    """By (left or right, cell): how far into that operand the cell's states lead."""


def build_stacks(
    groups: Sequence[Sequence[Contraction]],
    axes: Sequence[Axes],
    sizes: Sequence[int],
    starts: Mapping[int, int],
) -> list[Stack]:
    """A stack for each group of contractions.

    Parameters
    ----------
    groups : in each, the longest sum comes first, and the results lie end to end.
    axes : by vertex.
    sizes : by variable.
    starts : by message, its first index in the buffer.
    """
    if not groups:
        return []
    fields = np.fromiter(chain.from_iterable(chain.from_iterable(groups)), np.intp)
    messages = fields.reshape(-1, 4).T[1:].copy()  # by (result or left or right, contraction)
    entries, terms = _entries_and_terms(_padded_axes(axes, messages), np.array([*sizes, 1]))

    start_of = np.empty(upward(len(axes)), np.intp)
    start_of[list(starts)] = list(starts.values())
    # These three have a column for each entry of each result.
    entry_indices = start_of.take(messages[1:]).repeat(entries.counts, axis=1) + entries.offsets
    first_terms = starts_of(terms.counts).repeat(entries.counts)
    term_counts = terms.counts.repeat(entries.counts)

    stacks, contraction_stop, entry_start = [], 0, 0
    entry_stops = entries.counts.cumsum().tolist()
    all_term_numbers = np.arange(terms.counts.max())[:, None]
    for group in groups:
        contraction_stop += len(group)
        entry_stop = entry_stops[contraction_stop - 1]
        own = slice(entry_start, entry_stop)
        (longest, first_result, _, _), (shortest, _, _, _) = group[0], group[-1]
        term_numbers = all_term_numbers[:longest]
        indices = terms.offsets.take(first_terms[own] + term_numbers, axis=1, mode="clip")
        indices += entry_indices[:, None, own]
        if shortest < longest:
            np.copyto(indices, ZERO_INDEX, where=term_numbers >= term_counts[own])
        result_start = starts[first_result]
        result = slice(result_start, result_start + entry_stop - entry_start)
        stacks.append(Stack(indices, result, term_counts[own]))
        entry_start = entry_stop
    return stacks


def _padded_axes(axes: Sequence[Axes], messages: Ints) -> Ints:
    """The messages' variables along a new first axis, with fillers in front of the shorter lists.

    >>> _padded_axes([(7,), (8, 9)], np.array([[upward(0), upward(1)]]))[:, 0].T.tolist()
    [[-1, 7], [8, 9]]
    """
    vertices = vertex_of(messages)
    lengths = np.fromiter(map(len, axes), np.intp)
    end_to_end = np.fromiter(chain(chain.from_iterable(axes), [_FILLER]), np.intp)
    own_stops, own_lengths = lengths.cumsum().take(vertices), lengths.take(vertices)
    from_end = np.arange(max(1, int(own_lengths.max())), 0, -1)[:, None, None]
    the_filler = len(end_to_end) - 1
    return end_to_end.take(np.where(from_end <= own_lengths, own_stops - from_end, the_filler))


def _entries_and_terms(variables: Ints, sizes: Ints) -> tuple[_Offsets, _Offsets]:
    """From variables by (axis, result or left or right, contraction). The last size is 1."""
    kept, left, operands = variables[:, 0], variables[:, 1], variables[:, 1:]
    # A summed variable is in both operands, so the left one's list has them all.
    is_kept = (left[:, None] == kept).any(axis=1)
    summed = np.sort(np.where(is_kept, _FILLER, left), axis=0)
    summed = summed[summed.max(axis=1) > _FILLER]
    # An axis's stride is the product of the sizes after it: (2, 3, 4) has (12, 4, 1).
    shapes = sizes.take(operands)
    strides = shapes[::-1].cumprod(axis=0)[::-1] // shapes
    return _offsets(kept, operands, strides, sizes), _offsets(summed, operands, strides, sizes)


def _offsets(variables: Ints, operands: Ints, strides: Ints, sizes: Ints) -> _Offsets:
    """For variables by (axis, contraction), with the last varying fastest.

    `operands` and `strides` are by (axis, left or right, contraction). Each contraction starts with
    one cell, at offset 0. Each variable in turn then splits every cell into one for each state:
    two states of stride 3 make [0] into [0, 3], and three of stride 1 make that [0, 1, 2, 3, 4, 5].
    """
    count = operands.shape[2]
    contraction_of_cell, offsets = np.arange(count), np.zeros((2, count), np.intp)
    shapes = sizes.take(variables)
    # By (axis, left or right, contraction). It is 0 in an operand that lacks the variable.
    own_strides = np.where(variables[:, None, None] == operands, strides, 0).sum(axis=1)
    for size, stride in zip(shapes, own_strides, strict=True):
        state_counts = size.take(contraction_of_cell)
        contraction_of_cell = contraction_of_cell.repeat(state_counts)
        states = np.arange(len(contraction_of_cell)) - starts_of(state_counts).repeat(state_counts)
        offsets = offsets.repeat(state_counts, axis=1)
        offsets += stride.take(contraction_of_cell, axis=1) * states
    return _Offsets(shapes.prod(axis=0), offsets)
