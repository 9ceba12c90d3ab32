"""Tables back in from a spreadsheet: only what was changed there, and what was changed twice."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.model import ROW_SUM_TOLERANCE, Floats, InputError, Network, Node
from engine.sheets.tables.locating import find_tables
from engine.sheets.tables.row_codes import as_excel_shows, row_codes
from engine.sheets.tables.typed_table import TypedTable

Flags = NDArray[np.bool_]

_WORKBOOK_PRECISION = 1e-14
"""Excel keeps 15 digits."""


class NewRows(NamedTuple):
    """The numbers that a file has for some rows of one table."""

    name: str
    rows: NDArray[np.int64]
    numbers: Floats


@dataclass
class Upload:
    """Where a file differs from the network."""

    changes: list[NewRows] = field(default_factory=list)
    """Rows that were changed in the file alone."""
    conflicts: list[NewRows] = field(default_factory=list)
    """Rows that were changed in the network as well. Only the user can say which to keep."""
    outdated: int = 0
    """How many rows were changed in the network alone, after the download."""
    sheets_left_out: list[str] = field(default_factory=list)
    """Those that hold no table."""


def read_tables(
    data: bytes,
    file_name: str,
    network: Network,
    default_node: str | None = None,
    unedited: Network | None = None,
) -> Upload:
    """Compare a spreadsheet of tables with the network, and with its own download.

    Parameters
    ----------
    data, file_name : a workbook or a CSV file.
    network : the model as it is now.
    default_node : takes a lone table whose headings do not name a node.
    unedited : the model before any edit. A row that has no code from a download is a conflict if
        it has been edited since.

    Returns
    -------
    Upload

    Examples
    --------
    >>> from engine.measures.decisions.example import PICNIC
    >>> [change] = read_tables(b"dry,wet\\n0.7,0.3", "Weather.csv", PICNIC).changes
    >>> change.name, change.numbers.tolist()
    ('Weather', [[0.7, 0.3]])
    """
    tables, sheets_left_out = find_tables(data, file_name, network, default_node)
    by_name: dict[str, list[TypedTable]] = defaultdict(list)
    for table in tables:
        by_name[table.element.name].append(table)
    upload = Upload(sheets_left_out=sheets_left_out)
    for name, parts in by_name.items():
        _compare(upload, network, unedited or network, name, parts)
    return upload


def _compare(
    upload: Upload, network: Network, unedited: Network, name: str, parts: list[TypedTable]
) -> None:
    element = network.element(name)
    rows = np.concatenate([part.table_rows() for part in parts])
    typed = np.concatenate([part.numbers() for part in parts])
    codes = np.array([code for part in parts for code in part.codes()])
    _refuse_repeats(parts, rows)
    present = element.rows[rows]
    new = _with_lost_digits(typed, present, must_sum_to_1=isinstance(element, Node))

    differs = (new != present).any(axis=1)
    is_as_downloaded_here = np.where(
        codes == "",
        _is_unedited(network, unedited, name)[rows],
        codes == row_codes(network, name, rows, present),
    )
    is_outdated = ~is_as_downloaded_here & (codes == row_codes(network, name, rows, typed))
    is_changed = differs & ~is_outdated
    if isinstance(element, Node):
        _refuse_wrong_sums(parts, typed, is_changed & (_sum_error(new) > ROW_SUM_TOLERANCE))

    upload.outdated += int(np.count_nonzero(differs & is_outdated))
    for listed, is_listed in (
        (upload.changes, is_changed & is_as_downloaded_here),
        (upload.conflicts, is_changed & ~is_as_downloaded_here),
    ):
        if is_listed.any():
            order = rows[is_listed].argsort()
            listed.append(NewRows(name, rows[is_listed][order], new[is_listed][order]))


def _is_unedited(network: Network, unedited: Network, name: str) -> Flags:
    """By row. After a change of structure, only the rows that nobody has filled are."""
    element = network.element(name)
    if network.has_same_rows(name, unedited):
        is_same: Flags = np.all(element.rows == unedited.element(name).rows, axis=1)
        return is_same
    return np.isin(np.arange(len(element.rows)), element.unfilled_rows)


def _place(parts: list[TypedTable], position: int) -> str:
    sheet, index = [(part.sheet, index) for part in parts for index in part.body][position]
    return sheet.place(index)


def _refuse_repeats(parts: list[TypedTable], rows: NDArray[np.int64]) -> None:
    if len(repeats := np.flatnonzero(pd.Index(rows).duplicated())):
        first = int((rows == rows[repeats[0]]).argmax())
        raise InputError(
            f"The table of '{parts[0].element.title}' has the same parent states in "
            f"{_place(parts, first)} and in {_place(parts, int(repeats[0]))}. Remove one of them."
        )


def _refuse_wrong_sums(parts: list[TypedTable], typed: Floats, is_wrong: Flags) -> None:
    if len(wrong := np.flatnonzero(is_wrong)):
        others = f", as must {len(wrong) - 1:,} more that do not" if len(wrong) > 1 else ""
        raise InputError(
            f"In the table of '{parts[0].element.title}', {_place(parts, int(wrong[0]))} sums to "
            f"{typed[wrong[0]].sum():.12g}. It must sum to 1{others}."
        )


def _with_lost_digits(typed: Floats, old: Floats, must_sum_to_1: bool) -> Floats:
    """The typed numbers, with the old one wherever a spreadsheet has merely rounded it."""
    exact = np.where(_same(typed, old), old, typed)
    is_rounded = _same(typed, as_excel_shows(old)) | (_same(typed, old.round(9)) & (typed != 0))
    restored = np.where(is_rounded, old, exact)
    if not must_sum_to_1:
        return restored
    # Someone who rounds a number on purpose, and makes the row add up, means what they typed.
    adds_up_better = _sum_error(exact) + _WORKBOOK_PRECISION < _sum_error(restored)
    meant = (restored != old).any(axis=1) & adds_up_better
    return np.where(meant[:, None], exact, restored)


def _same(first: Floats, second: Floats) -> Flags:
    return np.isclose(first, second, rtol=_WORKBOOK_PRECISION, atol=0)


def _sum_error(rows: Floats) -> Floats:
    errors: Floats = np.abs(rows.sum(axis=1) - 1)
    return errors
