"""What every way of laying out a graph takes and gives. Nodes are numbers; y grows downwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from dashboard.presentation.drawing.shapes import Frame, Point, Size

ARROWHEAD_LENGTH = 8
MARGIN = 14
GAP = 22
"""The least room that a layout leaves between boxes: enough for an arrow."""
WINDOW: Size = (940, 520)
"""The usual room on screen. Of two layouts, the one that appears larger in it is better."""


class Graph(NamedTuple):
    sizes: tuple[Size, ...]
    arcs: tuple[tuple[int, int], ...]

    def part(self, nodes: Sequence[int]) -> Graph:
        """These nodes, numbered afresh, and the arcs among them."""
        numbers = {node: number for number, node in enumerate(nodes)}
        arcs = [(numbers[a], numbers[b]) for a, b in self.arcs if a in numbers and b in numbers]
        return Graph(tuple(self.sizes[node] for node in nodes), tuple(arcs))


class Route(NamedTuple):
    curve: tuple[Point, ...]
    """A start, then three points for each cubic Bézier piece. It ends at the arrowhead's base."""
    tip: Point

    def point_at(self, share: float) -> Point:
        """The point about this share of the way along, from 0 up to but not including 1."""
        pieces = [self.curve[at : at + 4] for at in range(0, len(self.curve) - 1, 3)]
        lengths = [math.dist(piece[0], piece[3]) + 1e-6 for piece in pieces]
        index, to_go = 0, share * sum(lengths)
        while to_go > lengths[index]:
            to_go -= lengths[index]
            index += 1
        points = pieces[index]
        while len(points) > 1:  # de Casteljau's construction
            points = tuple(_along(a, b, to_go / lengths[index]) for a, b in pairwise(points))
        return points[0]


class Anchor(NamedTuple):
    """How a position in the file becomes a point of the drawing: stretched, then shifted."""

    stretch: Point = (1, 1)
    shift: Point = (0, 0)

    def drawn(self, position: Point) -> Point:
        (across, down), (right, below) = self
        return position[0] * across + right, position[1] * down + below

    def in_file(self, point: Point) -> Point:
        (across, down), (right, below) = self
        return round((point[0] - right) / across, 1), round((point[1] - below) / down, 1)


class Group(NamedTuple):
    """A submodel: a titled frame around its nodes."""

    title: str
    frame: Frame


@dataclass(frozen=True, eq=False)
class Layout:
    """A frame and an anchor for each node, and a route for each arc, in the graph's order."""

    frames: tuple[Frame, ...]
    routes: tuple[Route, ...]
    anchors: tuple[Anchor, ...]
    groups: tuple[Group, ...] = ()
    is_automatic: bool = False
    """Nobody chose these places, so a window of another shape would get others."""

    @cached_property
    def bounds(self) -> Frame:
        """Around everything, with a margin."""
        bends = [Frame(x, y, 0, 0) for route in self.routes for x, y in route.curve]
        frames = [*self.frames, *(group.frame for group in self.groups), *bends]
        x, y, width, height = around(frames).grown(MARGIN)
        return Frame(math.floor(x), math.floor(y), math.ceil(width) + 1, math.ceil(height) + 1)

    def zoom(self, window: Size = WINDOW) -> float:
        return zoom_to_fit(self.bounds.size, window)


def zoom_to_fit(size: Size, window: Size) -> float:
    return min(window[0] / size[0], window[1] / size[1], 1)


def around(frames: Sequence[Frame]) -> Frame:
    """The smallest frame that holds these."""
    left, top = min(frame.x for frame in frames), min(frame.y for frame in frames)
    right = max(frame.x + frame.width for frame in frames)
    bottom = max(frame.y + frame.height for frame in frames)
    return Frame(left, top, right - left, bottom - top)


def frames_at(centres: Sequence[Point], sizes: Sequence[Size]) -> tuple[Frame, ...]:
    """On whole pixels, which keeps the boxes' edges sharp."""
    return tuple(
        Frame(round(x - width / 2), round(y - height / 2), width, height)
        for (x, y), (width, height) in zip(centres, sizes, strict=True)
    )


def assemble(graph: Graph, centres: Sequence[Point], routes: Sequence[Route | None] = ()) -> Layout:
    """An arc without a route goes straight."""
    frames = frames_at(centres, graph.sizes)
    complete = tuple(
        route or _between(frames[parent], frames[child])
        for (parent, child), route in zip(
            graph.arcs, routes or [None] * len(graph.arcs), strict=True
        )
    )
    return Layout(frames, complete, (Anchor(),) * len(frames))


def straight_route(start: Point, tip: Point) -> Route:
    shaft = 1 - ARROWHEAD_LENGTH / max(math.dist(start, tip), ARROWHEAD_LENGTH)
    return Route(tuple(_along(start, tip, shaft * third / 3) for third in range(4)), tip)


def _between(parent: Frame, child: Frame) -> Route:
    return straight_route(_edge_toward(parent, child.centre), _edge_toward(child, parent.centre))


def _edge_toward(frame: Frame, target: Point) -> Point:
    x, y = frame.centre
    reach = 2 * max(abs(target[0] - x) / frame.width, abs(target[1] - y) / frame.height)
    return _along((x, y), target, 1 / reach)


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
