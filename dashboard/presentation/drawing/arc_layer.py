"""All the arcs of a diagram, with what is written on them and the key to their looks."""

from dataclasses import dataclass, field

from dashboard.presentation.drawing import legend
from dashboard.presentation.drawing.arcs import (
    arc_sign,
    arc_value,
    arrow,
    cut_arrow,
    places_for_values,
)
from dashboard.presentation.drawing.diagram import Diagram
from dashboard.presentation.drawing.geometry import Route
from dashboard.presentation.drawing.marks import MARK_COLOURS, Mark
from dashboard.presentation.drawing.numbers import figure
from dashboard.presentation.drawing.overlay import Overlay, Trend, settled
from dashboard.presentation.drawing.shapes import Arc, Shape
from engine.measures.arcs import Direction
from engine.model import Node

INFORMATION_DASHES = "5 3"
MARKED_SHARE = 0.35
ASSUMED_ORDER = "Where names give no order, later states count as higher"
_SIGNS: dict[Direction, tuple[str, str, str]] = {
    Direction.RAISES: ("+", "primary", "Raises"),
    Direction.LOWERS: ("−", "accent", "Lowers"),
    Direction.MIXED: ("±", "muted", "Mixed"),
}


@dataclass
class ArcLayer:
    arrows: dict[Arc, Shape] = field(default_factory=dict)
    written: list[Shape] = field(default_factory=list)
    """Values and signs, which go in front of the boxes."""
    key: dict[str, legend.Entry] = field(default_factory=dict)
    """By its words, so that each look is explained once."""

    def explain(self, words: str, sample: Shape) -> None:
        if words not in self.key:
            self.key[words] = legend.arc_entry(words, sample)


def draw_arcs(diagram: Diagram, overlay: Overlay) -> ArcLayer:
    values = settled(overlay.arc_values)
    scale = overlay.arc_scale or max(values.values(), default=0)
    label = overlay.arc_label or "Strength"
    layer = ArcLayer()
    if values:
        _explain_widths(layer, f"{label}: {figure(scale)}", scale, overlay.arc_threshold)
    for index, (arc, route) in enumerate(zip(diagram.arcs, diagram.layout.routes, strict=True)):
        parent, child = arc
        tip = f"{diagram.labels[parent]} → {diagram.labels[child]}"
        target, value = diagram.elements[child], values.get(arc)
        if trend := overlay.directions.get(arc):
            tip += f"\n{trend.in_words}"
        if mark := overlay.marks.arcs.get(arc):
            layer.arrows[arc] = _marked(route, mark, f"{tip}\n{mark.capitalize()}")
            layer.explain(f"Arc {mark}", _marked(legend.SAMPLE_ROUTE, mark))
        elif child in overlay.interventions:
            layer.arrows[arc] = cut_arrow(route, f"{tip}\nCut, since its child is set")
            layer.explain("Cut by setting a node", cut_arrow(legend.SAMPLE_ROUTE))
        elif isinstance(target, Node) and parent in target.informed_by:
            words = "Known when deciding"
            layer.arrows[arc] = arrow(route, None, f"{tip}\n{words}", dashes=INFORMATION_DASHES)
            layer.explain(words, arrow(legend.SAMPLE_ROUTE, None, dashes=INFORMATION_DASHES))
        elif value is None:
            layer.arrows[arc] = arrow(route, None, tip)
            _write(layer, diagram, index, None, trend)
        elif value >= overlay.arc_threshold:
            share = min(value / scale, 1) if value > 0 else 0
            layer.arrows[arc] = arrow(route, share, f"{tip}\n{label}: {figure(value)}")
            written = value if overlay.show_arc_values else None
            _write(layer, diagram, index, written, trend)
    trends = [overlay.directions[arc] for arc in layer.arrows if arc in overlay.directions]
    if any(trend.direction in _SIGNS and not trend.is_order_known for trend in trends):
        layer.key[ASSUMED_ORDER] = legend.note_entry(ASSUMED_ORDER)
    return layer


def _marked(route: Route, mark: Mark, tip: str = "") -> Shape:
    if mark == "removed":  # grey, as for a removed box, would be lost among the other arcs
        return arrow(route, MARKED_SHARE, tip, "accent", "3 4")
    return arrow(route, MARKED_SHARE, tip, MARK_COLOURS[mark])


def _explain_widths(layer: ArcLayer, words: str, scale: float, threshold: float) -> None:
    if threshold > 0:
        words += f" (hidden below {figure(threshold)})"
    layer.explain(words, arrow(legend.SAMPLE_ROUTE, 1 if scale else 0))
    if scale and threshold <= 0:
        layer.explain("0", arrow(legend.SAMPLE_ROUTE, 0))


def _write(
    layer: ArcLayer, diagram: Diagram, index: int, value: float | None, trend: Trend | None
) -> None:
    if trend and trend.direction not in _SIGNS:
        trend = None
    if value is None and trend is None:
        return
    x, y = places_for_values(diagram.layout)[index]
    if value is not None:
        layer.written.append(arc_value((x, y), figure(value)))
        x -= 24  # the sign goes before the value
    if trend is not None:
        sign, colour, words = _SIGNS[trend.direction]
        layer.written.append(arc_sign((x, y), sign, colour))
        layer.key[words] = legend.entry([arc_sign((7, 8), sign, colour)], 14, words)
