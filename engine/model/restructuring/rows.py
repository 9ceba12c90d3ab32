"""New tables from old rows: copied, or averaged. A row's experience and marks go with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.model.arrays import Floats
from engine.model.node import Node
from engine.model.utility import Utility

RowNumbers = NDArray[np.intp]


def parent_sizes(element: Node | Utility) -> tuple[int, ...]:
    return element.table.shape[: len(element.parents)]


def row_numbers(element: Node | Utility) -> RowNumbers:
    """The number of each row, in an array with one axis for each parent."""
    return np.arange(len(element.rows)).reshape(parent_sizes(element))


def changed[Element: Node | Utility](element: Element, **fields: Any) -> Element:
    """The element with other fields. Its equation no longer describes it."""
    return without_equation(replace(element, **fields))


def without_equation[Element: Node | Utility](element: Element) -> Element:
    if not element.annotations.equation:
        return element
    annotations = msgspec.structs.replace(element.annotations, equation="", is_equation_exact=False)
    return replace(element, annotations=annotations)


def with_copied_rows[Element: Node | Utility](
    element: Element, parents: Sequence[str], sources: RowNumbers
) -> Element:
    """The element under other parents, each new row being the old row that `sources` names.

    Where a row is copied more than once, the later copies only stand in until someone fills them.

    >>> node = Node("Wet", ("yes", "no"), (), np.array([0.3, 0.7]))
    >>> copied = with_copied_rows(node, ["Rain"], np.array([0, 0]))
    >>> copied.table.tolist(), copied.unfilled_rows
    ([[0.3, 0.7], [0.3, 0.7]], (1,))
    """
    flat = sources.ravel()
    is_repeat = np.ones(len(flat), dtype=bool)
    is_repeat[np.unique(flat, return_index=True)[1]] = False
    own_axis = element.table.shape[len(element.parents) :]
    fields: dict[str, Any] = {
        "parents": tuple(parents),
        "table": element.rows[flat].reshape((*sources.shape, *own_axis)),
        "unfilled_rows": np.flatnonzero(np.isin(flat, element.unfilled_rows) | is_repeat),
        "impossible_rows": np.flatnonzero(np.isin(flat, element.impossible_rows)),
    }
    if isinstance(element, Node):
        fields["doubtful_rows"] = np.flatnonzero(np.isin(flat, element.doubtful_rows))
        if element.experience is not None:  # copies share the cases of their row
            fields["experience"] = element.experience[flat] / np.bincount(flat)[flat]
    return changed(element, **fields)


def with_averaged_rows[Element: Node | Utility](
    element: Element, parent: str, groups: Sequence[Sequence[int]], parents_joint: Floats
) -> Element:
    """The element with one row for each group of a parent's states, weighed by their probability.

    `parents_joint` has an axis for each parent. Rows that cannot occur at all weigh alike.

    >>> node = Node("Wet", ("yes", "no"), ("Rain",), np.array([[1.0, 0.0], [0.0, 1.0]]))
    >>> with_averaged_rows(node, "Rain", [[0, 1]], np.array([0.25, 0.75])).table.tolist()
    [[0.25, 0.75]]
    """
    axis = element.parents.index(parent)

    def by_group(by_state: NDArray[Any], combine: Any) -> NDArray[Any]:
        return np.stack([combine(by_state.take(group, axis), axis) for group in groups], axis)

    def marked(rows: tuple[int, ...], combine: Any) -> RowNumbers:
        return np.flatnonzero(by_group(np.isin(row_numbers(element), rows), combine))

    shares = _shares_within(groups, np.moveaxis(parents_joint, axis, 0))
    weights = np.moveaxis(shares, 0, axis).reshape(-1, 1)
    fields: dict[str, Any] = {
        "table": by_group((element.rows * weights).reshape(element.table.shape), np.sum),
        "unfilled_rows": marked(element.unfilled_rows, np.any),
        "impossible_rows": marked(element.impossible_rows, np.all),
    }
    if isinstance(element, Node):
        fields["doubtful_rows"] = marked(element.doubtful_rows, np.any)
        if element.experience is not None:
            experience = element.experience.reshape(parent_sizes(element))
            fields["experience"] = by_group(experience, np.sum).ravel()
    return changed(element, **fields)


def with_new_table[Element: Node | Utility](
    element: Element, parents: Sequence[str], table: Floats, *others: Node
) -> Element:
    """The element with a table worked out from its own and the `others`', so that no row is old."""
    is_unfilled = any(each.is_unfilled for each in (element, *others))
    row_count = int(np.prod(table.shape[: len(parents)]))
    fields: dict[str, Any] = {
        "parents": tuple(parents),
        "table": table,
        "unfilled_rows": range(row_count) if is_unfilled else (),
        "impossible_rows": (),
    }
    if isinstance(element, Node):
        fields |= {"doubtful_rows": (), "experience": None}
    return changed(element, **fields)


def spread_over(table: Floats, names: Sequence[str], wanted: Sequence[str]) -> Floats:
    """A table with its named axes in the order of `wanted`, and one of length 1 for each other.

    >>> spread_over(np.ones((2, 3)), ["A", "B"], ["B", "C", "A"]).shape
    (3, 1, 2)
    """
    order = [names.index(name) for name in wanted if name in names]
    unnamed = range(len(names), table.ndim)
    missing = [axis for axis, name in enumerate(wanted) if name not in names]
    return np.expand_dims(table.transpose([*order, *unnamed]), missing)


def _shares_within(groups: Sequence[Sequence[int]], by_state: Floats) -> Floats:
    shares = np.empty_like(by_state)
    for group in map(list, groups):
        total = by_state[group].sum(axis=0)
        even = np.full(by_state[group].shape, 1 / len(group))
        shares[group] = np.divide(by_state[group], total, out=even, where=total > 0)
    return shares
