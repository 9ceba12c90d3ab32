"""What is laid over the beliefs: measures, interventions, expected utilities and marks."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.typing import ArrayLike

from dashboard.presentation.drawing.marks import NO_MARKS, Marks
from dashboard.presentation.drawing.shapes import Arc
from engine.measures.arcs import Direction

ROUNDING_NOISE = 1e-12
"""Values this small count as 0, lest noise be drawn at full strength where all are 0."""


class Trend(NamedTuple):
    direction: Direction
    in_words: str = ""
    is_order_known: bool = True
    """False if only the order in the file says which states are high."""


@dataclass(frozen=True)
class Overlay:
    """Every part is optional. Scales cover the whole network, drawn or not."""

    shading: Mapping[str, float] = field(default_factory=dict)
    """By node, on any scale. NaN or missing is unshaded."""
    shading_label: str = ""
    arc_values: Mapping[Arc, float] = field(default_factory=dict)
    """By (parent, child). NaN or missing gives a plain arrow."""
    arc_label: str = ""
    arc_scale: float | None = None
    """The value drawn at full width; by default the largest."""
    arc_threshold: float = 0.0
    """Weaker arcs are hidden."""
    show_arc_values: bool = False
    directions: Mapping[Arc, Trend] = field(default_factory=dict)
    earlier_beliefs: Mapping[str, ArrayLike] = field(default_factory=dict)
    """Where each node's bars were before the last change."""
    interventions: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, ArrayLike] = field(default_factory=dict)
    """By decision, the expected utility of each option."""
    conditional_decisions: Collection[str] = ()
    """Those whose best option depends on what will be known by then."""
    expected_utilities: Mapping[str, float] = field(default_factory=dict)
    """By utility, if the best choices are made."""
    explanation: Mapping[str, str] = field(default_factory=dict)
    """Each node's state in the most probable explanation."""
    states_of_interest: Mapping[str, str] = field(default_factory=dict)
    watched: Collection[str] = ()
    marks: Marks = NO_MARKS


def settled[Key](values: Mapping[Key, float]) -> dict[Key, float]:
    """The values that are defined, with rounding noise made 0."""
    return {
        key: float(value) if abs(value) > ROUNDING_NOISE else 0
        for key, value in values.items()
        if math.isfinite(value)
    }
