"""What a format has no place for travels in one string a node, which other tools pass over."""

import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal
from urllib.parse import quote, unquote

import msgspec
import numpy as np

from engine.formats.policy.draft import NodeDraft
from engine.model import Floats, InputError, Node, Utility

NAME = "beliefscope"
ROW_MARKS = ("unfilled_rows", "impossible_rows", "doubtful_rows")
ROW_FIELDS = (*ROW_MARKS, "experience")
ANNOTATIONS = ("colour", "node_sets", "submodel", "role", "states_of_interest", "equation")

_TEXTS = ("title", "comment")
_NUMBERS = ("values", "thresholds")
_Runs = tuple[tuple[int, int], ...]


class _Extras(msgspec.Struct):
    """None stands for a field that the string does not carry."""

    states: list[str]
    title: str | None = None
    comment: str | None = None
    state_titles: tuple[str, ...] | None = None
    values: tuple[float, ...] | None = None
    thresholds: tuple[float, ...] | None = None
    colour: str | None = None
    node_sets: tuple[str, ...] | None = None
    submodel: tuple[str, ...] | None = None
    role: Literal["", "target", "observation"] | None = None
    states_of_interest: tuple[str, ...] | None = None
    equation: str | None = None
    table: int | None = None
    """The checksum of the table that the next four fields are about."""
    unfilled_rows: _Runs | None = None
    impossible_rows: _Runs | None = None
    doubtful_rows: _Runs | None = None
    experience: tuple[float, ...] | None = None


def encode(element: Node | Utility, fields: Iterable[str]) -> str:
    """These fields of a node or utility, in characters that need no escape in any format."""
    content: dict[str, object] = {"states": element.states if isinstance(element, Node) else ()}
    for field in fields:
        value = getattr(element.annotations if field in ANNOTATIONS else element, field)
        if field in ROW_FIELDS:
            content["table"] = _checksum(element.table)
        if field in ROW_MARKS:
            value = _runs(value)
        elif field in (*_NUMBERS, "experience"):  # JSON has no NaN or infinity
            value = [] if value is None else [repr(float(number)) for number in value]
        content[field] = value
    return quote(json.dumps(content), safe=" ,:[]").replace("--", "%2D%2D")


def restore(text: str, node: NodeDraft) -> None:
    """Put the fields back, unless the node's states have been edited in another tool since."""
    extras = _decode(text)
    if extras is None or extras.states != list(node.states):
        return
    node.extras = text
    for field in (*_TEXTS, *_NUMBERS):  # what was typed in another tool since then counts more
        if getattr(extras, field) and not getattr(node, field):
            setattr(node, field, getattr(extras, field))
    for field in ("state_titles", *ANNOTATIONS):
        if getattr(extras, field) is not None:
            setattr(node, field, getattr(extras, field))


def with_row_fields[Element: (Node, Utility)](element: Element, text: str) -> Element:
    """What the string says about rows holds only while the table is the one that was saved."""
    extras = _decode(text)
    if extras is None or extras.table != _checksum(element.table):
        return element
    rows = range(len(element.rows))
    found: dict[str, object] = {
        field: sorted({row for start, stop in runs for row in rows[start:stop]})
        for field in ROW_MARKS
        if (runs := getattr(extras, field)) and hasattr(element, field)
    }
    if extras.experience and isinstance(element, Node):
        found["experience"] = np.array(extras.experience)
    try:
        return replace(element, **found)  # type: ignore[arg-type]
    except InputError:
        return element


def states_in(text: str) -> list[str]:
    """The identifiers of the states that a string is about."""
    extras = _decode(text)
    return extras.states if extras else []


def fields_in(text: str) -> set[str]:
    """The names of the fields that a string carries."""
    extras = _decode(text)
    names = set(_Extras.__struct_fields__) - {"states", "table"}
    return {name for name in names if extras and getattr(extras, name) is not None}


def _decode(text: str) -> _Extras | None:
    if not text:
        return None
    try:
        return msgspec.json.decode(unquote(text), type=_Extras, strict=False)
    except msgspec.DecodeError, RecursionError:
        return None


def _checksum(table: Floats) -> int:
    """In single precision, which is all that some tools keep."""
    with np.errstate(over="ignore"):
        return zlib.crc32(table.astype("<f4").tobytes())


def _runs(rows: Sequence[int]) -> list[list[int]]:
    """Row numbers as ranges.

    >>> _runs([0, 1, 2, 7])
    [[0, 3], [7, 8]]
    """
    runs: list[list[int]] = []
    for row in sorted(rows):
        if runs and runs[-1][1] == row:
            runs[-1][1] += 1
        else:
            runs.append([row, row + 1])
    return runs
