"""A network and its beliefs as shapes: all the geometry and wording of the drawing."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dashboard.presentation.drawing import legend
from dashboard.presentation.drawing.arc_layer import draw_arcs
from dashboard.presentation.drawing.box_key import key_to
from dashboard.presentation.drawing.diagram import Diagram, Placement, diagram_of
from dashboard.presentation.drawing.geometry import Group
from dashboard.presentation.drawing.lettering import BOLD, shorten
from dashboard.presentation.drawing.nodes import NodeDrawing
from dashboard.presentation.drawing.numbers import figure
from dashboard.presentation.drawing.outlines import is_colour
from dashboard.presentation.drawing.overlay import Overlay, settled
from dashboard.presentation.drawing.rows import Rows
from dashboard.presentation.drawing.shapes import Arc, Button, Frame, Shape, rect, shape, text
from engine.model import Findings, Floats, Network


class PlacedNode(NamedTuple):
    name: str
    frame: Frame
    buttons: list[Button]
    label: str
    notes: list[str]


class Layers(NamedTuple):
    """From back to front."""

    groups: Shape
    arrows: Shape
    boxes: Shape
    values: Shape


@dataclass(frozen=True, eq=False)
class Scene:
    network: Network
    query: str | None
    diagram: Diagram
    shapes: Layers
    nodes: list[PlacedNode]
    """One for each box, in reading order, which the Tab key follows."""
    arcs: list[Arc]
    """One for each arrow."""
    legend: list[legend.Entry]
    foremost: list[str]
    """The nodes whose names matter most, where there is no room for all."""
    marked: list[str]
    """The drawn nodes at which two versions differ. A live drawing opens with them in view."""

    @property
    def bounds(self) -> Frame:
        return self.diagram.layout.bounds

    @property
    def is_whole(self) -> bool:
        return self.network.nodes.keys() <= self.diagram.elements.keys()

    @property
    def coverage(self) -> str:
        drawn = len(self.network.nodes.keys() & self.diagram.elements.keys())
        return f"{drawn:,} of {len(self.network.nodes):,} nodes"

    @property
    def description(self) -> str:
        return f"Network of belief bars, showing {self.coverage}"


def build_scene(
    network: Network,
    beliefs: Mapping[str, ArrayLike],
    findings: Findings,
    query: str | None,
    shown: Collection[str],
    overlay: Overlay | None = None,
    placement: Placement | None = None,
) -> Scene:
    """Draw some nodes of a network, the utilities that depend on them, and the arcs among them.

    Parameters
    ----------
    beliefs : for each node in `shown`.
    findings, query : these are tagged.
    overlay : measures and marks to lay over the beliefs.
    placement : what the user has moved, and the shape of the window.

    Examples
    --------
    >>> from engine import Node
    >>> coin = Network([Node("Coin", ("heads", "tails"), (), np.array([0.5, 0.5]))])
    >>> build_scene(coin, {"Coin": [0.5, 0.5]}, {}, "Coin", ["Coin"]).description
    'Network of belief bars, showing 1 of 1 nodes'
    """
    overlay = overlay or Overlay()
    diagram = diagram_of(network, shown, placement or Placement(), overlay.marks)
    layout, arcs = diagram.layout, draw_arcs(diagram, overlay)
    shades, shading_key = _shades(overlay)
    arrowheads, colours = _arrowheads(diagram), _colours(diagram)
    places = zip(diagram.elements, layout.frames, strict=True)

    drawings, pictures, placed = [], [], []
    for name, frame in sorted(places, key=lambda place: place[1].centre[::-1]):
        label, box, rows = diagram.labels[name], diagram.boxes[name], None
        if name in network.nodes:
            rows = Rows(
                network.nodes[name],
                label,
                box,
                np.asarray(beliefs[name], dtype=float),
                finding=overlay.interventions.get(name, findings.get(name)),
                earlier_belief=_floats(overlay.earlier_beliefs.get(name)),
                options=_floats(overlay.options.get(name)),
                is_conditional=name in overlay.conditional_decisions,
                explained_state=overlay.explanation.get(name),
                pinned_state=overlay.states_of_interest.get(name),
            )
        shade, shade_in_words = shades.get(name, (0, ""))
        drawing = NodeDrawing(
            diagram.elements[name],
            label,
            box,
            rows,
            is_query=name == query,
            is_set=name in overlay.interventions,
            is_watched=name in overlay.watched,
            mark=overlay.marks.of_node(name),
            colour=colours.get(name, ""),
            shade=shade,
            shade_in_words=shade_in_words,
            hidden_neighbours=_hidden_neighbours(network, name, diagram.elements),
            arrowheads=arrowheads[name],
            expected_utility=overlay.expected_utilities.get(name),
        )
        drawings.append(drawing)
        pictures.append(shape("g", drawing.shapes(), transform=f"translate({frame.x} {frame.y})"))
        placed.append(PlacedNode(name, frame, list(drawing.buttons()), label, drawing.notes))

    layers = Layers(
        shape("g", [_group(group) for group in layout.groups]),
        shape("g", list(arcs.arrows.values())),
        shape("g", pictures),
        shape("g", arcs.written, class_="detail"),
    )
    has_moments = any(each.rows and each.box.has_footer for each in drawings)
    key = [legend.belief_entry(has_moments), *shading_key, *arcs.key.values(), *key_to(drawings)]
    shaded = sorted(shades.keys() & diagram.elements.keys(), key=lambda n: (-shades[n][0], n))
    foremost = [*filter(None, [query]), *overlay.marks.names, *findings, *shaded]
    marked = [name for name in overlay.marks.names if name in diagram.elements]
    return Scene(network, query, diagram, layers, placed, list(arcs.arrows), key, foremost, marked)


def _floats(numbers: ArrayLike | None) -> Floats | None:
    return None if numbers is None else np.asarray(numbers, dtype=float)


def _shades(overlay: Overlay) -> tuple[dict[str, tuple[float, str]], list[legend.Entry]]:
    """Each node's shade from 0 to 1 with its value in words, and the key to them."""
    values = settled(overlay.shading)
    if not values:
        return {}, []
    low, high = min(0, *values.values()), max(values.values())
    label = overlay.shading_label or "Shading"
    shades = {
        name: ((value - low) / (high - low or 1), f"{label}: {figure(value)}")
        for name, value in values.items()
    }
    return shades, [legend.shading_entry(f"{label}: {figure(low)} to {figure(high)}")]


def _colours(diagram: Diagram) -> dict[str, str]:
    """The author's colours, unless every box has the same one, which would say nothing."""
    colours = {name: element.annotations.colour for name, element in diagram.elements.items()}
    if len(set(colours.values())) == 1:
        return {}
    return {name: colour for name, colour in colours.items() if is_colour(colour)}


def _arrowheads(diagram: Diagram) -> Mapping[str, list[float]]:
    """How far across each box arrows land on its top edge."""
    arrowheads = defaultdict(list)
    names, layout = list(diagram.elements), diagram.layout
    for (_, child), route in zip(diagram.graph.arcs, layout.routes, strict=True):
        if route.tip[1] < layout.frames[child].y + 3:
            arrowheads[names[child]].append(route.tip[0] - layout.frames[child].x)
    return arrowheads


def _hidden_neighbours(network: Network, name: str, shown: Container[str]) -> int:
    structure = network.structure
    if (number := structure.numbers.get(name)) is None:
        return 0
    neighbours = structure.parents[number] + structure.children[number]
    return sum(structure.names[neighbour] not in shown for neighbour in neighbours)


def _group(group: Group) -> Shape:
    x, y, width, _ = group.frame
    title = text(shorten(group.title, (width - 24) / BOLD), x + 12, y + 17, font_weight=600)
    frame = rect(group.frame, "panel", rx=10, stroke="muted", stroke_width=0.5, fill_opacity=0.6)
    return shape("g", [frame, title], class_="group", fill="muted")
