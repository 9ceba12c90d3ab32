"""Skip the states that a run rules out, in the large factors where that saves time.

Take a factor over the variables (0, 1), and let variable 0 be known. If it is in its second state
in every run, its axis simply goes:

>>> factor = Factor(np.array([[0.1, 0.2], [0.3, 0.4]]), (0, 1))
>>> narrowed(factor, {0: 1})
Factor(values=array([0.3, 0.4]), axes=(1,))

If each run has its own state, here the second and then the first, an axis of runs takes its place:

>>> values, axes = narrowed(factor, {0: np.array([1, 0])})
>>> values.tolist(), axes == (1, RUN)
([[0.3, 0.1], [0.4, 0.2]], True)
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from engine.inference.arrays import Ints
from engine.inference.factor import RUN, Axes, Factor
from engine.model import Floats

Known = Mapping[int, int | Ints]
"""The only state that some variables can be in: the same in all runs, or one for each."""


class _Selection(NamedTuple):
    """`view[picks]` is the part of a factor that agrees with what is known, and has these axes."""

    view: Floats
    picks: tuple[Any, ...]
    axes: Axes


def narrowed(factor: Factor, known: Known) -> Factor:
    """The factor without the axes of known variables. Its axis of runs, if any, is its last."""
    if known.keys().isdisjoint(factor.axes):
        return factor
    view, picks, axes = _selection(factor, known)
    return Factor(np.array(view[picks], order="C"), axes)


def widen_into(target: Factor, narrow: Factor, known: Known, zero: float) -> None:
    """The reverse of `narrowed`, for a target with an axis of runs. Skipped states get `zero`."""
    view, axes = target
    picks: tuple[Any, ...] = (...,)
    if not known.keys().isdisjoint(axes):
        target.values.fill(zero)
        view, picks, axes = _selection(target, known)
    order = [narrow.axes.index(axis) for axis in axes if axis in narrow.axes]
    values = narrow.values.transpose(order)
    view[picks] = values if RUN in narrow.axes else values[..., None]


def _selection(factor: Factor, known: Known) -> _Selection:
    """Index arrays that stand side by side are paired off, and so give one axis: that of the runs.

    So the known axes and that of the runs are moved to the end, and indexed together.
    """
    free_axes = [axis for axis in factor.axes if axis not in known and axis != RUN]
    picked_axes = [axis for axis in factor.axes if axis not in free_axes]
    each_run = np.arange(factor.values.shape[-1])
    picks = [each_run if axis == RUN else known[axis] for axis in picked_axes]
    view = factor.values.transpose([factor.axes.index(axis) for axis in free_axes + picked_axes])
    differs_by_run = any(isinstance(pick, np.ndarray) for pick in picks)
    axes = (*free_axes, RUN) if differs_by_run else tuple(free_axes)
    return _Selection(view, (..., *picks), axes)
