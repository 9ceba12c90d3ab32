"""The direction of an arc: whether a higher parent always makes the child higher, or lower.

"Higher" is meant as in Wellman's qualitative influences: for every state of the child, the chance
of being above it does not fall, whatever the other parents are.
"""

from enum import StrEnum

import numpy as np
import pandas as pd

from engine.inference import Ints, once_each
from engine.measures.arcs.order import state_order
from engine.model import Floats, Network, Node

SAME = 1e-6
"""Many files keep about seven digits, so a smaller difference means nothing."""


class Direction(StrEnum):
    """Each value is fit to show."""

    RAISES = "raises"
    LOWERS = "lowers"
    MIXED = "mixed"
    NO_EFFECT = "no effect"
    UNORDERED = "unordered"
    """An end has states without a known order, and the table shows no trend in the file's order."""


def arc_directions(network: Network) -> pd.DataFrame:
    """The direction of each arc into a chance node, read from the child's table.

    Parameters
    ----------
    network : the model. Rows that were never given, or are marked impossible, do not count.

    Returns
    -------
    By (parent, child): the `direction`; `parent_high` and `child_high`, the states at the top of
    each end's order; and `is_order_known`, which is False if at either end only the file's order
    says which state is high.

    Examples
    --------
    >>> import engine
    >>> clinic = engine.load("sample_networks/chest_clinic.dne")
    >>> arc = arc_directions(clinic).loc[("smoke", "lung")]
    >>> print(arc["parent_high"], arc["direction"], arc["child_high"])
    yes raises yes
    """
    return _directions(network).copy()


@once_each
def _directions(network: Network) -> pd.DataFrame:
    records = []
    for child in network.nodes.values():
        if child.is_decision or not child.parents:
            continue
        above = chances_above(network, child)
        for axis, name in enumerate(child.parents):
            ends = network.nodes[name], child
            direction = direction_along(above, axis)
            if direction is Direction.MIXED and not all(map(is_ordered, ends)):
                direction = Direction.UNORDERED
            highs = [end.states[state_order(end).rising[-1]] for end in ends]
            is_known = all(state_order(end).is_known for end in ends)
            records.append((name, child.name, direction, *highs, is_known))
    columns = ["parent", "child", "direction", "parent_high", "child_high", "is_order_known"]
    table = pd.DataFrame(records, columns=columns, dtype=object).astype({"is_order_known": bool})
    return table.set_index(["parent", "child"])


def is_ordered(node: Node) -> bool:
    """Two states are in order whichever comes first."""
    return len(node.states) <= 2 or state_order(node).is_known


def ordered_rows(network: Network, child: Node) -> Ints:
    """The table's row numbers, with an axis for each parent that runs from low to high."""
    rows = np.arange(len(child.rows)).reshape(child.table.shape[:-1])
    orders = [state_order(network.nodes[parent]).rising for parent in child.parents]
    ordered: Ints = rows[np.ix_(*orders)]
    return ordered


def ordered_table(network: Network, child: Node) -> Floats:
    """The table with every axis running from low to high. A row that does not count is NaN."""
    rows = child.rows[:, state_order(child).rising]
    rows[[*child.unfilled_rows, *child.impossible_rows]] = np.nan
    return rows[ordered_rows(network, child)]


def chances_above(network: Network, child: Node) -> Floats:
    return above_each_state(ordered_table(network, child))


def above_each_state(table: Floats) -> Floats:
    """Along the last axis: the chance of being above each state but the highest.

    >>> above_each_state(np.array([0.5, 0.25, 0.25])).tolist()
    [0.5, 0.25]
    """
    above: Floats = 1 - table[..., :-1].cumsum(axis=-1)
    return above


def falls(above: Floats, axis: int) -> Floats:
    """For each row: how far it lies below any earlier row along a parent's axis; 0 if it does not.

    >>> falls(np.array([[0.25], [0.75], [0.5]]), axis=0).tolist()
    [0.0, 0.0, 0.25]
    """
    drops = np.fmax.accumulate(above, axis=axis) - above
    largest: Floats = np.fmax.reduce(drops, axis=-1, initial=0)
    return largest


def direction_along(above: Floats, axis: int) -> Direction:
    does_fall, does_rise = (falls(each, axis).max() > SAME for each in (above, -above))
    if does_rise:
        return Direction.MIXED if does_fall else Direction.RAISES
    return Direction.LOWERS if does_fall else Direction.NO_EFFECT
