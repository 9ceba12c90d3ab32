"""SVG elements as plain data, which the browser patches into its page and svg.py writes out.

A fill or stroke is the name of a colour in the palette, so one scene serves every theme. Only an
author's own colour is given as "#rrggbb".
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

Point = tuple[float, float]
Size = tuple[float, float]
Arc = tuple[str, str]
Action = Literal["state", "query", "focus", "menu", "table"]
SMALL = "0.87em"


class Shape(NamedTuple):
    tag: str
    attributes: dict[str, str | float]
    content: str | Sequence[Shape] = ()


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def size(self) -> Size:
        return self.width, self.height

    def grown(self, margin: float) -> Frame:
        x, y, width, height = self
        return Frame(x - margin, y - margin, width + 2 * margin, height + 2 * margin)

    def shifted(self, by: Point) -> Frame:
        return self._replace(x=self.x + by[0], y=self.y + by[1])


class Button(TypedDict):
    """A place that can be pressed in the live drawing, measured from its node's corner."""

    action: Action
    frame: Frame
    name: str
    """For screen readers, and the tip unless there is another."""
    tip: NotRequired[str]
    pressed: NotRequired[str]
    state: NotRequired[str]
    label: NotRequired[str]
    """The state's label."""


def shape(tag: str, content: str | Sequence[Shape] = (), **attributes: str | float) -> Shape:
    """Write `stroke_width` for stroke-width, and `class_` for class."""
    named = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
    return Shape(tag, named, content)


def rect(frame: Frame, fill: str, **style: str | float) -> Shape:
    x, y, width, height = frame
    return shape("rect", (), x=x, y=y, width=width, height=height, fill=fill, **style)


def text(words: str, x: float, y: float, **style: str | float) -> Shape:
    return shape("text", words, x=x, y=y, **style)


def coordinates(*points: Point) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
