"""How a number gets from its start to its end, in steps up and down."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.axes import Axis, by_row, height_of, rows_of
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette


class StepKind(StrEnum):
    UP = "Raises it"
    DOWN = "Lowers it"
    LEVEL = "Where it stands"


def steps(title: str, axis: Axis, labels: Sequence[str], moves: pd.DataFrame) -> Figure:
    """`moves` has the columns before, after, kind and text. A level has `before` at its `after`."""
    data = pd.concat([rows_of(labels), moves.reset_index(drop=True)], axis=1)
    return Figure(title, data, _steps, height_of(data), (axis,))


def _steps(palette: Palette, axis: Axis) -> Layers:
    def at(field: str) -> Any:
        room: Any = [10, alt.ExprRef("width - 100")]  # the rest is for the words
        return by_row().encode(x=axis.across(field).scale(range=room, nice=False, zero=False))

    colours = alt.Scale(
        domain=[StepKind.UP.value, StepKind.DOWN.value], range=[palette.primary, palette.accent]
    )
    tips = [alt.Tooltip("label:N", title="Name"), alt.Tooltip("text:N", title="Value")]
    return [
        at("before")
        .transform_filter("datum.before != datum.after")
        .mark_bar(height=18)
        .encode(
            x2=alt.X2("after:Q"), color=alt.Color("kind:N", title=None, scale=colours), tooltip=tips
        ),
        at("after").mark_tick(color="currentColor", thickness=3, size=24).encode(tooltip=tips),
        at("end")
        .transform_calculate(end="max(datum.before, datum.after)")
        .mark_text(align="left", dx=7, aria=False)
        .encode(text=alt.Text("text:N")),
    ]
