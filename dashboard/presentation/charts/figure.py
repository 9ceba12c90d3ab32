"""A figure: a table, and the template that draws it.

A template does not depend on its data, so Altair builds it once, not on every click. The tests
validate it. Users' names travel only as data, never as field names or expressions.
"""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pandas as pd

from dashboard.presentation.charts import lazy_altair as alt
from dashboard.presentation.theme import FONT, Palette

type Layers = list[alt.Chart]
"""Altair charts without data, from the bottom one up."""
Template = Callable[..., Layers]
"""Takes a palette and a figure's options."""


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    data: pd.DataFrame
    template: Template
    height: int
    options: tuple[Hashable, ...] = ()
    """What the template takes after the palette, such as its axes."""
    follows_findings: bool = True
    """False where each series has findings of its own."""
    caveat: str = ""
    """What a reader who sees the figure alone must be told, such as that it covers some nodes."""

    def spec(self, palette: Palette) -> dict[str, Any]:
        """The Vega-Lite specification, without data or width."""
        spec: dict[str, Any] = json.loads(_spec_of(self.template, palette, self.options))
        return spec | {"height": self.height}


@lru_cache(maxsize=128)
def _spec_of(template: Template, palette: Palette, options: tuple[Hashable, ...]) -> str:
    """Altair's checks of each part, and the copies made by `alt.layer`, would triple its time."""
    with alt.utils.schemapi.debug_mode(False):
        layers = template(palette, *options)
    in_a_layer = {"top_level": False, "data": None}
    spec = {
        "$schema": alt.SCHEMA_URL,
        "layer": [layer.to_dict(validate=False, context=in_a_layer) for layer in layers],
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": _style(palette),
    }
    return json.dumps(spec)


def _style(palette: Palette) -> dict[str, object]:
    axis = {
        "labelFontSize": 12,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "labelColor": "currentColor",
        "titleColor": "currentColor",
        "gridColor": palette.muted,
        "gridOpacity": 0.2,
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
    }
    legend = {"orient": "top", "labelFontSize": 12, "labelColor": "currentColor", "labelLimit": 300}
    return {
        "background": "transparent",
        "font": FONT,
        "view": {"stroke": None},
        "axis": axis,
        "legend": legend,
        "text": {"color": "currentColor", "fontSize": 11.5},
    }
