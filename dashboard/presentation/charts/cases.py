"""Lines and dots beside a dashed guide: ROC, calibration, net benefit, predicted against actual."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.axes import Axis
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette

_HEIGHT = 270
_DOT_AREA, _FAINT_DOT_AREA = 80, 28
_MOST_SOLID_DOTS = 30


@dataclass(frozen=True)
class Points:
    x: Iterable[float]
    y: Iterable[float]
    name: str = ""
    """Its entry in the legend. It is the product's own wording, never a user's text."""

    def rows(self, mark: str) -> pd.DataFrame:
        rows = pd.DataFrame({"x": list(self.x), "y": list(self.y)}, dtype=float).dropna()
        return rows.assign(mark=mark, name=self.name, order=range(len(rows)))


def guided(
    title: str,
    axes: tuple[Axis, Axis],
    *,
    guide: Points,
    dots: Points,
    line: Points | None = None,
    spans: tuple[Iterable[float], Iterable[float]] | None = None,
) -> Figure:
    """`guide` is what the model is held against, such as chance or perfect agreement.

    `spans` are the low and the high end of an upright bar through each dot.
    """
    marks = {"line": line, "dot": dots, "guide": guide}
    parts = {mark: points for mark, points in marks.items() if points is not None}
    data = pd.concat([points.rows(mark) for mark, points in parts.items()], ignore_index=True)
    is_dot = data["mark"] == "dot"
    data["low"] = data["high"] = data["y"]
    if spans is not None:
        data.loc[is_dot, "low"], data.loc[is_dot, "high"] = map(list, spans)
    are_many = is_dot.sum() > _MOST_SOLID_DOTS
    legend = tuple((mark, points.name) for mark, points in parts.items() if points.name)
    options = *axes, legend, bool(are_many)
    return Figure(title, data, _guided, _HEIGHT, options, follows_findings=False)


def _guided(
    palette: Palette, x: Axis, y: Axis, legend: tuple[tuple[str, str], ...], are_many: bool
) -> Layers:
    has_line = any(mark == "line" for mark, _ in legend)
    dot_colour = palette.accent if has_line else palette.primary
    colours = {"line": palette.primary, "dot": dot_colour, "guide": palette.muted}
    scale = alt.Scale(
        domain=[name for _, name in legend], range=[colours[mark] for mark, _ in legend]
    )
    base = alt.Chart().encode(
        x=x.across("x").scale(zero=False),
        y=y.up("y").scale(zero=False),
        color=alt.Color("name:N", title=None, scale=scale, legend=alt.Legend(symbolOpacity=1)),
    )
    tips = [
        alt.Tooltip(
            f"{field}:Q", title=axis.title, format=".1%" if axis.kind == "percent" else ".4~g"
        )
        for field, axis in (("x", x), ("y", y))
    ]

    def only(mark: str) -> Any:
        return base.transform_filter(alt.datum.mark == mark)

    area, opacity = (_FAINT_DOT_AREA, 0.4) if are_many else (_DOT_AREA, 1)
    return [
        only("guide")
        .mark_line(strokeDash=[4, 4], strokeWidth=1.2)
        .encode(order=alt.Order("order:Q")),
        only("line").mark_line().encode(order=alt.Order("order:Q")),
        only("dot").mark_rule(opacity=0.5).encode(y=y.up("low"), y2=alt.Y2("high:Q")),
        only("dot").mark_point(filled=True, size=area, opacity=opacity).encode(tooltip=tips),
    ]
