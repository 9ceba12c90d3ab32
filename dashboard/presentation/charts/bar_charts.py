"""Bars, each followed by its number."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.axes import (
    KEY_LINES,
    Axis,
    as_axis,
    by_row,
    height_of,
    keys_of,
    rows_of,
)
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import SERIES_COLOURS, Palette

MOST_SERIES = len(SERIES_COLOURS) + 3


def bars(
    title: str,
    axis: Axis | str,
    labels: Sequence[str],
    values: Iterable[float],
    texts: Iterable[str],
) -> Figure:
    """One bar beside every label, with its text after it."""
    data = rows_of(labels).assign(value=list(values), text=list(texts))
    return Figure(title, data, _bars, height_of(data), (as_axis(axis),))


def grouped_bars(
    title: str,
    axis: Axis | str,
    labels: Sequence[str],
    series: Mapping[str, Iterable[float]],
    text: Callable[[float], str],
    reach: float = 0.0,
) -> Figure:
    """One bar for each series beside every label. The axis runs to `reach` at least."""
    rows = rows_of(labels).assign(reach=reach)
    data = pd.concat(
        [
            rows.assign(series=key, value=list(values))
            for key, values in zip(keys_of(series), series.values(), strict=True)
        ],
        ignore_index=True,
    )
    data["text"] = data["value"].map(text)
    height = height_of(rows, 14 * len(series) + 12)
    return Figure(title, data, _grouped_bars, height, (as_axis(axis),))


def _length(axis: Axis) -> alt.X:
    """Leaves room for the number after the longest bar."""
    return axis.across("value").scale(range=[0, alt.ExprRef("width - 80")], nice=False)


def _labelled(base: alt.Chart, bar: alt.Chart, *more: alt.Chart) -> Layers:
    tips = [alt.Tooltip("label:N", title="Name"), alt.Tooltip("text:N", title="Value")]
    words = (
        base.transform_calculate(value="max(datum.value, 0)")
        .mark_text(align="left", dx=4, aria=False)
        .encode(text=alt.Text("text:N"))
    )
    spoken = bar.transform_calculate(spoken="datum.label + ': ' + datum.text")
    return [spoken.encode(tooltip=tips, description=alt.Description("spoken:N")), words, *more]


def _bars(palette: Palette, axis: Axis) -> Layers:
    base = by_row().encode(x=_length(axis))
    return _labelled(base, base.mark_bar(color=palette.primary, height=18, cornerRadiusEnd=2))


def _grouped_bars(palette: Palette, axis: Axis) -> Layers:
    colours = alt.Scale(range=[palette.accent, palette.primary, *SERIES_COLOURS, palette.muted])
    legend = alt.Legend(labelExpr=f"join({KEY_LINES}, ' ')", columns=3)
    base = by_row().encode(x=_length(axis), yOffset=alt.YOffset("series:N"))
    colour = alt.Color("series:N", title=None, scale=colours, legend=legend)
    reach = (
        alt.Chart().transform_sample(1).mark_rule(opacity=0, aria=False).encode(x=alt.X("reach:Q"))
    )
    return _labelled(base, base.mark_bar().encode(color=colour), reach)
