"""A range for each row, on both sides of where it stands now."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.axes import ROW_HEIGHT, Axis, as_axis, by_row, height_of, rows_of
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette

END_ROOM = "min(150, width * 0.36)"  # pixels kept for the words at each end of a range


def ranges(title: str, axis: Axis | str, labels: Sequence[str], ends: pd.DataFrame) -> Figure:
    """`ends` has the columns low, now, high, low_text and high_text."""
    data = pd.concat([rows_of(labels), ends.reset_index(drop=True)], axis=1)
    return Figure(title, data, _ranges, height_of(data), (as_axis(axis),))


def _ranges(palette: Palette, axis: Axis) -> Layers:
    room = [alt.ExprRef(END_ROOM), alt.ExprRef(f"width - {END_ROOM}")]

    def at(field: str) -> Any:
        return by_row().encode(x=axis.across(field).scale(zero=False, nice=False, range=room))

    def words(end: str, align: Any, shift: int, space: str) -> Any:
        limit = alt.ExprRef(f"{space} - 8")
        return (
            at(end)
            .mark_text(align=align, dx=shift, limit=limit)
            .encode(text=alt.Text(f"{end}_text:N"))
        )

    tips = [
        alt.Tooltip(f"{field}:N", title=title)
        for field, title in (("label", "Name"), ("low_text", "Lowest"), ("high_text", "Highest"))
    ]
    return [
        at("low")
        .mark_bar(color=palette.accent, height=16)
        .encode(x2=alt.X2("now:Q"), tooltip=tips),
        at("now")
        .mark_bar(color=palette.primary, height=16)
        .encode(x2=alt.X2("high:Q"), tooltip=tips),
        at("now").mark_tick(color="currentColor", thickness=2, size=ROW_HEIGHT - 4, aria=False),
        words("low", "right", -5, "scale('x', datum.low)"),
        words("high", "left", 5, "width - scale('x', datum.high)"),
    ]
