"""The axes that charts share: one of amounts, and one of named rows."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt

ROW_HEIGHT = 30
LINE_HEIGHT = 13
LABEL_WIDTH, LABEL_LINES = 48, 3
KEY_LINES = "slice(split(datum.label, '\\n'), 1)"
"""The Vega expression that turns one of `keys_of` back into its label's lines."""


@dataclass(frozen=True)
class Axis:
    title: str
    kind: Literal["number", "percent", "whole"] = "number"
    """With "percent", the data are fractions and the ticks read as percentages."""

    def ticks(self) -> alt.Axis:
        if self.kind == "whole":
            return alt.Axis(tickCount=5, format="d", tickMinStep=1, grid=True)
        tick_format = "~%" if self.kind == "percent" else ",.7~g"
        return alt.Axis(tickCount=4, labelSeparation=8, format=tick_format, grid=True)

    def across(self, field: str) -> alt.X:
        return alt.X(f"{field}:Q", title=self.title, axis=self.ticks())

    def up(self, field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=self.title, axis=self.ticks())


BELIEF_AXIS = Axis("Belief (%)", "percent")


def as_axis(axis: Axis | str) -> Axis:
    """A bare title stands for an axis of plain numbers."""
    return Axis(axis) if isinstance(axis, str) else axis


def by_row() -> Any:
    """A chart with a line for each of `rows_of`."""
    axis = alt.Axis(
        labelExpr=KEY_LINES,
        labelLimit=0,
        labelLineHeight=LINE_HEIGHT,
        labelOffset=alt.ExprRef(f"(2 - length(split(datum.value, '\\n'))) * {LINE_HEIGHT / 2}"),
        labelOverlap=False,
        grid=False,
    )
    return alt.Chart().encode(y=alt.Y("row:N", title=None, axis=axis))


def rows_of(labels: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame({"row": keys_of(labels), "label": list(labels)})


def lines_of_rows(data: pd.DataFrame) -> list[str]:
    """All the lines of the rows' labels; none for a chart without rows."""
    return [line for key in data.get("row", ()) for line in key.split("\n")[1:]]


def height_of(rows: pd.DataFrame, least_each: int = ROW_HEIGHT) -> int:
    lines = max((key.count("\n") for key in rows["row"]), default=0)
    return len(rows) * max(least_each, LINE_HEIGHT * lines + 9)


def keys_of(labels: Iterable[str]) -> list[str]:
    """A sortable number, then the label's lines: distinct even where labels are cut alike."""
    return ["\n".join([f"{number:06}", *_lines(label)]) for number, label in enumerate(labels)]


def _lines(label: str) -> list[str]:
    """Broken at its joint if it has one. A label too long even so loses its middle."""
    if len(label) <= LABEL_WIDTH:
        return [label]
    halves = re.split(r" (?=→ |\| |with )", label, maxsplit=1)
    lines = [line for half in halves for line in textwrap.wrap(half, LABEL_WIDTH)]
    if len(lines) > LABEL_LINES:
        lines[LABEL_LINES - 1 :] = ["…" + label[1 - LABEL_WIDTH :]]
    return lines
