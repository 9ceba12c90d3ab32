"""One sheet of a spreadsheet, whatever file it came from: rows of text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from xlsxwriter.utility import xl_col_to_name

from engine.model import TooLargeError
from engine.sheets.files.writing import EXCEL_COLUMNS, EXCEL_ROWS

MAX_CELLS = 50_000_000
HEADER_SEARCH_ROWS = 200
SPACES = (" ,", " ")
"""The separators of which a run counts as one, as in Netica."""
_CELLS_AT_ONCE = 20_000

Integers = NDArray[np.signedinteger]
IsHeading = Callable[[str], bool]
"""Whether a cell's text is a column heading that the reader knows."""


@dataclass(frozen=True, eq=False)
class TextColumn:
    """A column that holds each distinct text once, so that each is interpreted once."""

    texts: Sequence[str]
    codes: Integers
    """For each row, the place of its text in `texts`."""

    def __getitem__(self, row: int) -> str:
        return self.texts[int(self.codes[row])]

    @cached_property
    def uses(self) -> Integers:
        """How many rows hold each text."""
        return np.bincount(self.codes, minlength=len(self.texts))

    def first_row(self, code: int) -> int:
        return int(np.argmax(self.codes == code))

    def cells(self) -> NDArray[np.object_]:
        cells: NDArray[np.object_] = np.array(self.texts, dtype=object)[self.codes]
        return cells


class Sheet:
    """The rows that hold anything. Texts repeat, so each cell is stored as its text's number.

    Parameters
    ----------
    rows : the cells of every row, the empty rows included.
    tidy : turns a cell into its text; it is called once for each distinct cell.
    name : the sheet's name in its workbook; None for a text file.
    separator : what splits the cells of a text file.
    is_netica : whether it is one of Netica's case files.

    Examples
    --------
    >>> sheet = Sheet([["Rain", "Flow"], [], [" yes", "low "]])
    >>> sheet.rows, sheet.place(1)
    ([('Rain', 'Flow'), ('yes', 'low')], 'row 3')
    """

    def __init__(
        self,
        rows: Iterable[Sequence[str]],
        tidy: Callable[[str], str] = str.strip,
        *,
        name: str | None = None,
        separator: str = "",
        is_netica: bool = False,
    ) -> None:
        self.name, self.separator, self.is_netica = name, separator, is_netica
        untidy, cells, widths = _numbered_cells(rows)
        numbers = _numbering()
        self._cells = np.array([numbers[tidy(text)] for text in untidy], dtype=np.int32)[cells]
        self._texts = np.array(list(numbers), dtype=object)
        starts = np.cumsum(widths) - widths
        kept = np.flatnonzero(widths)
        if len(kept):
            kept = kept[np.maximum.reduceat(self._cells, starts[kept]) > 0]
        self._starts: Integers = starts[kept]
        self.widths: Integers = widths[kept]
        self.row_numbers: Integers = kept + 1
        """The number that a spreadsheet shows beside each row."""

    def __len__(self) -> int:
        return len(self.widths)

    @property
    def split_at_spaces(self) -> bool:
        """No cell can be empty then, so a short row has lost its alignment."""
        return self.separator in SPACES

    def row(self, index: int) -> Sequence[str]:
        start = self._starts[index]
        return tuple(self._texts[self._cells[start : start + self.widths[index]]].tolist())

    @cached_property
    def rows(self) -> list[Sequence[str]]:
        texts = self._texts[self._cells].tolist()
        spans = zip(self._starts.tolist(), self.widths.tolist(), strict=True)
        return [tuple(texts[start : start + width]) for start, width in spans]

    def column(self, place: int, rows: Integers) -> TextColumn:
        """The cells of some rows in one column; they are empty where a row stops before it."""
        cells = self._cells.take(self._starts[rows] + place, mode="clip")
        cells[self.widths[rows] <= place] = 0
        codes, distinct = pd.factorize(cells)
        return TextColumn(self._texts[distinct].tolist(), compact(codes, len(distinct)))

    def place(self, index: int) -> str:
        """Where a row is, as in "row 4 of the sheet 'Flow'"."""
        sheet = "" if self.name is None else f" of the sheet '{self.name}'"
        return f"row {self.row_numbers[index]}{sheet}"

    def misalignment(self, index: int, header: int) -> str | None:
        """Why a row's cells cannot be matched with the headings, if they cannot."""
        length, width = self.widths[index], self.widths[header]
        too_long = self.name is None and length > width and any(self.row(index)[width:])
        if not too_long and not (self.split_at_spaces and length < width):
            return None
        advice = (
            "Put quotes around any cell that holds the separator, such as a decimal comma."
            if too_long
            else "Write * where a value is missing."
        )
        return f"The header has {width} cells, and {self.place(index)} has {length}. {advice}"

    def early_rows(self) -> list[Sequence[str]]:
        """Those among which the headings are looked for."""
        return [self.row(index) for index in range(min(len(self), HEADER_SEARCH_ROWS))]

    def find_header(self, is_heading: IsHeading) -> tuple[int, int]:
        """The index of the early row with the most known headings, and how many it has."""
        early = self.early_rows()
        known = set(filter(is_heading, set().union(*early) - {""}))
        counts = [len(known.intersection(row)) for row in early]
        # A title can be one node's name, so among equals the fuller row wins.
        index = max(
            range(len(early)),
            key=lambda i: (counts[i], sum(map(bool, early[i])) > 1),
            default=0,
        )
        return index, counts[index] if early else 0


def compact(codes: Integers, limit: int) -> Integers:
    """The codes in the smallest signed type that holds every number up to `limit`."""
    return codes.astype(np.min_scalar_type(-limit - 1))


def column_of(rows: Iterable[Sequence[str]], column: int) -> list[str]:
    return [row[column] if column < len(row) else "" for row in rows]


def column_letter(column: int) -> str:
    return str(xl_col_to_name(column)) if column < EXCEL_COLUMNS else str(column + 1)


def too_many_cells() -> TooLargeError:
    return TooLargeError(
        f"The file has more than {EXCEL_ROWS:,} rows or {MAX_CELLS:,} cells, which is the most "
        "that Beliefscope reads. Split it, or delete what lies far outside the table."
    )


def _numbering() -> dict[str, int]:
    """Gives each new text that is looked up the next number. The empty text has 0."""
    return defaultdict(count(1).__next__, {"": 0})


def _numbered_cells(rows: Iterable[Sequence[str]]) -> tuple[list[str], Integers, Integers]:
    """The distinct texts, the number of each cell's text, and how many cells each row has."""
    numbers = _numbering()
    parts: list[Integers] = []
    waiting: list[str] = []
    widths: list[int] = []

    def store_waiting() -> None:
        if len(widths) > EXCEL_ROWS or sum(map(len, parts)) + len(waiting) > MAX_CELLS:
            raise too_many_cells()
        parts.append(np.fromiter(map(numbers.__getitem__, waiting), np.int32, len(waiting)))
        waiting.clear()

    for row in rows:
        waiting += row
        widths.append(len(row))
        if len(waiting) > _CELLS_AT_ONCE or len(widths) > EXCEL_ROWS:
            store_waiting()
    store_waiting()
    return list(numbers), np.concatenate(parts), np.array(widths, dtype=np.int64)
