"""A number for each row as a dot, on the line of its interval."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.axes import Axis, as_axis, by_row, height_of, rows_of
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette


def intervals(
    title: str,
    axis: Axis | str,
    labels: Sequence[str],
    ends: pd.DataFrame,
    words: Callable[[float], str],
) -> Figure:
    """`ends` has the columns value, low and high."""
    data = pd.concat(
        [rows_of(labels), ends[["value", "low", "high"]].reset_index(drop=True)], axis=1
    )
    data["text"] = [
        f"{words(value)} ({words(low)} to {words(high)})"
        for value, low, high in zip(data["value"], data["low"], data["high"], strict=True)
    ]
    return Figure(title, data, _intervals, height_of(data), (as_axis(axis),))


def _intervals(palette: Palette, axis: Axis) -> Layers:
    def at(field: str) -> Any:
        room: Any = [0, alt.ExprRef("max(width - 190, width / 2)")]  # the rest is for the words
        return by_row().encode(x=axis.across(field).scale(range=room, nice=False))

    tips = [alt.Tooltip("label:N", title="Name"), alt.Tooltip("text:N", title="Value")]
    return [
        at("low")
        .mark_rule(color=palette.primary, strokeWidth=3, opacity=0.5)
        .encode(x2=alt.X2("high:Q")),
        at("value").mark_circle(color=palette.primary, size=80, opacity=1).encode(tooltip=tips),
        at("end")
        .transform_calculate(end="max(datum.value, datum.high)")
        .mark_text(align="left", dx=9, aria=False)
        .encode(text=alt.Text("text:N")),
    ]
