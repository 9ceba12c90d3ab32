"""Each arc's force against its mutual information."""

from enum import StrEnum

import numpy as np
import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.charts.figure import Figure, Layers
from dashboard.presentation.theme import Palette

HEADROOM = 1.05
CALLOUTS_OF_A_KIND = 4


class Verdict(StrEnum):
    UNDERSTATED = "Mutual information understates"
    OVERSTATED = "Mutual information overstates"
    ALIKE = "Broadly alike"


def against_diagonal(title: str, arcs: pd.DataFrame) -> Figure:
    """`arcs` has the columns label, information, force and verdict."""
    top = max(arcs["information"].max(), arcs["force"].max(), 1e-3) * HEADROOM
    return Figure(title, _with_callouts(arcs).assign(zero=0.0, top=top), _against_diagonal, 380)


def _against_diagonal(palette: Palette) -> Layers:
    ticks = alt.Axis(tickCount=5, grid=True)
    arcs = alt.Chart().encode(
        x=alt.X("information:Q", title="Mutual information (bits)", axis=ticks).scale(nice=False),
        y=alt.Y("force:Q", title="Arc force (bits)", axis=ticks).scale(nice=False),
    )
    diagonal = (
        alt.Chart()
        .transform_sample(1)
        .mark_rule(color=palette.muted, strokeDash=[4, 4], aria=False)
        .encode(x=alt.X("zero:Q"), y=alt.Y("zero:Q"), x2=alt.X2("top:Q"), y2=alt.Y2("top:Q"))
    )
    verdicts = [verdict.value for verdict in Verdict]
    colours = [palette.primary, palette.accent, palette.muted]
    dots = arcs.mark_point(filled=True, size=90, opacity=0.85).encode(
        color=alt.Color("verdict:N", title=None).scale(domain=verdicts, range=colours),
        shape=alt.Shape("verdict:N", title=None).scale(
            domain=verdicts, range=["triangle-up", "triangle-down", "circle"]
        ),
        tooltip=[
            alt.Tooltip("label:N", title="Arc"),
            alt.Tooltip("information:Q", title="Mutual information", format=".4~g"),
            alt.Tooltip("force:Q", title="Arc force", format=".4~g"),
        ],
    )
    on_right = "datum.information > datum.top / 2"
    callouts = arcs.mark_text(
        align=alt.ExprRef(f"{on_right} ? 'right' : 'left'"),
        dx=alt.ExprRef(f"{on_right} ? -9 : 9"),
        limit=alt.ExprRef("width / 2"),
        aria=False,
    ).encode(text=alt.Text("callout:N"), y=alt.Y("callout_at:Q"))
    leaders = arcs.mark_rule(color=palette.muted, aria=False).encode(y2=alt.Y2("callout_at:Q"))
    return [diagonal, leaders, dots, callouts]


def by_disagreement(points: pd.DataFrame) -> pd.DataFrame:
    """The arcs, starting from the one furthest from the diagonal."""
    gap = (points["force"] - points["information"]).abs().to_numpy()
    return points.iloc[np.argsort(-gap, kind="stable")]


def _with_callouts(points: pd.DataFrame) -> pd.DataFrame:
    """Names the arcs on which the measures disagree most, where there is room near their points."""
    across, up = points["information"].to_numpy(), points["force"].to_numpy()
    top = max(across.max(), up.max()) * HEADROOM
    line, letter = top / 25, top / 115  # about the size of the chart's text
    callouts, heights, taken = [""] * len(points), up.copy(), list[float]()
    disputed = by_disagreement(points[points["verdict"] != Verdict.ALIKE])
    for index in disputed.groupby("verdict").head(CALLOUTS_OF_A_KIND).index:
        label = points["label"][index]
        along = (across - across[index]) * (-1 if across[index] > top / 2 else 1)
        in_the_way = np.append(
            up[(along > letter / 2) & (along < letter * (len(label) + 2))], taken
        )
        for height in up[index] + line * np.array([0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, 2.5, 3]):
            if 0 <= height <= top and (np.abs(in_the_way - height) > 0.9 * line).all():
                callouts[index], heights[index] = label, height
                taken.append(height)
                break
    return points.assign(callout=callouts, callout_at=heights)
