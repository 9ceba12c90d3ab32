"""One table as it stands in a sheet: which rows it has, and their numbers."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from engine.model import Floats, InputError, Node, quoted
from engine.sheets.files.sheet import Sheet, column_letter, column_of
from engine.sheets.numbers import (
    decimal_mark_of,
    doubtful_mark,
    is_number,
    parse_number,
    parse_probability,
)
from engine.sheets.tables import row_codes
from engine.sheets.tables.headings import Headings, Tabled, states_called

_SEPARATORS = re.compile(r"[;,\t|]")
_ENDS_IN_TWO_NUMBERS = re.compile(r"[0-9]%?[ ;,\t|]+[0-9.,]*[0-9]%?$")


class TypedTable:
    """A header row, and the rows from there up to `end`."""

    def __init__(
        self, headings: Headings, element: Tabled, sheet: Sheet, header: int, end: int
    ) -> None:
        self.element, self.sheet = element, sheet
        self._parents = [headings.network.nodes[name] for name in element.parents]
        self._header = sheet.rows[header]
        columns = headings.columns(element, self._header, sheet.place(header))
        self._state_columns = columns[: len(self._parents)]
        self._number_columns = columns[len(self._parents) :]
        self._is_state = cache(states_called)
        self.body = [i for i in range(header + 1, end) if not self._is_remark(sheet.rows[i])]
        self._rows = [sheet.rows[index] for index in self.body]
        if not self.body:
            raise InputError(
                f"The table of '{element.title}' has no rows below {sheet.place(header)}."
            )
        for index in self.body:
            if fault := sheet.misalignment(index, header):
                raise InputError(f"The table of '{element.title}' does not line up. {fault}")

    def table_rows(self) -> NDArray[np.int64]:
        """The row of the network's table that each row's parent states stand for."""
        rows = np.zeros(len(self.body), dtype=np.int64)
        for parent, column in zip(self._parents, self._state_columns, strict=True):
            states = self._parsed(column, cache(partial(_state_index, parent)))
            rows = rows * len(parent.states) + np.array(states)
        return rows

    def numbers(self) -> Floats:
        parse = parse_probability if isinstance(self.element, Node) else self._utility_reader()
        return np.column_stack([self._parsed(column, parse) for column in self._number_columns])

    def codes(self) -> list[str]:
        """Each row's code from its download, or "" if it has none."""
        if row_codes.HEADING not in self._header:
            return [""] * len(self.body)
        return column_of(self._rows, self._header.index(row_codes.HEADING))

    def _utility_reader(self) -> Callable[[str], float]:
        """Unlike a probability, a utility like 1.234 may be in the thousands."""
        if self.sheet.separator in ("", ","):
            return parse_number
        if mark := decimal_mark_of(text for row in self.sheet.rows for text in row):
            return partial(parse_number, decimal_mark=mark)
        return _parse_unless_doubtful

    def _parsed[Value](self, column: int, parse: Callable[[str], Value]) -> list[Value]:
        values: list[Value] = []
        try:
            for text in column_of(self._rows, column):
                values.append(parse(text))
        except InputError as error:
            raise InputError(
                f"In the table of '{self.element.title}', see column {column_letter(column)}, "
                f"{self.sheet.place(self.body[len(values)])}. {error}"
            ) from None
        return values

    def _is_remark(self, row: Sequence[str]) -> bool:
        """A title, source or footnote. A mistyped row must not pass for one, and so be lost."""
        for parent, column in zip(self._parents, self._state_columns, strict=True):
            if column < len(row) and self._is_state(parent, row[column]):
                return False
        first, *others = filter(None, row)
        if ":" in first:
            return True
        if not others:  # a whole row that was pasted with another separator lands in one cell
            start = _SEPARATORS.split(first)[0].strip()
            is_state = any(self._is_state(parent, start) for parent in self._parents)
            return not (is_state or is_number(start) or _ENDS_IN_TWO_NUMBERS.search(first))
        fits = is_probability if isinstance(self.element, Node) else is_number
        return not any(fits(row[column]) for column in self._number_columns if column < len(row))


def is_probability(text: str) -> bool:
    with suppress(InputError):
        return parse_probability(text) >= 0
    return False


def _parse_unless_doubtful(text: str) -> float:
    if mark := doubtful_mark(text):
        raise InputError(
            f"The mark in {quoted(text)} may set off decimals or thousands. Write "
            f"{text.replace(mark, '')} or {text}0."
        )
    return parse_number(text)


def _state_index(node: Node, text: str) -> int:
    if not text:
        raise InputError(f"A state of '{node.title}' is missing. Write one in every row.")
    found = states_called(node, text)
    return node.state_index(found[0] if len(found) == 1 else node.state_finder.find(text[:200]))
