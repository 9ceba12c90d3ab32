"""A belief as a function of one probability in a table."""

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette


def curve(title: str, line: pd.DataFrame, value: float, belief: float) -> Figure:
    """`line` has the columns value and belief; the other two mark where things stand."""
    now = pd.DataFrame({"value": [value], "belief": [belief], "now": [True]})
    return Figure(title, pd.concat([line.assign(now=False), now]), _curve, 240)


def _curve(palette: Palette) -> Layers:
    base = alt.Chart().encode(
        x=alt.X("value:Q", title="Probability in the table")
        .scale(domain=[0, 1])
        .axis(tickCount=10),
        y=alt.Y("belief:Q", title="Belief (%)").scale(zero=False).axis(format="~%", tickCount=5),
    )
    now = base.transform_filter("datum.now")
    return [
        base.transform_filter("!datum.now").mark_line(color=palette.primary),
        now.mark_point(color=palette.accent, filled=True, size=110, opacity=1),
        now.mark_text(dy=-13, text="now"),
    ]
