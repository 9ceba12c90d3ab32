"""The drawing as a part of a web page: its markup, style and script, and the data that it shows.

The script defines `class View`, made with a root that holds the markup and an outbox for what the
user does. Its `show` takes `live_data`. Nothing here knows what hosts it.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from importlib.resources import files
from typing import Any

from dashboard.presentation.drawing.scene import Scene
from dashboard.presentation.theme import DARK, FONT, LIGHT, Palette

_SCRIPTS = (
    "frames",
    "painter",
    "picture",
    "names",
    "camera",
    "framing",
    "search",
    "menu",
    "dragging",
    "editing",
    "graph",
)


def _read(name: str) -> str:
    return (files(__package__) / "browser" / name).read_text(encoding="utf-8")


def _variables(palette: Palette) -> str:
    return "".join(f"--{name}: {colour};" for name, colour in asdict(palette).items())


def palette_style(selector: str) -> str:
    """The palette as CSS variables on an element, and the dark one when its class is "dark"."""
    light = f"{selector} {{ --font: {FONT}; {_variables(LIGHT)} }}"
    return f"{light}\n{selector}.dark {{ {_variables(DARK)} }}\n"


MARKUP = _read("graph.html")
STYLE = palette_style(".graph") + _read("graph.css")
SCRIPT = "\n".join(_read(f"{name}.js") for name in _SCRIPTS)


@dataclass(frozen=True)
class MenuItem:
    """A line of the nodes' menus. Choosing it sends `action` with the node's identifier."""

    action: str
    label: str
    nodes: Collection[str]
    """Those whose menus have it."""
    checked: Collection[tuple[str, str]] | None = None
    """If given, it leads to the node's states, with these (node, state) pairs ticked."""
    is_change: bool = False
    """It changes the model, and is listed apart."""


def live_data(
    scene: Scene,
    actions: Collection[str],
    *,
    key: str,
    subject: str,
    height: str | None = None,
    menu: Sequence[MenuItem] = (),
) -> dict[str, Any]:
    """What `View.show` takes, as plain data.

    Parameters
    ----------
    actions : the messages that the host answers. Controls that would send others are left out.
    key : tells this drawing from others on the page.
    subject : the view starts afresh when this changes.
    height : in CSS; by default, the rest of the browser's window.
    menu : the lines of the nodes' menus.
    """
    diagram = scene.diagram
    return {
        "key": key,
        "subject": subject,
        "height": height,
        "bounds": scene.bounds,
        "window": diagram.window if diagram.layout.is_automatic else None,
        "shapes": scene.shapes,
        "nodes": scene.nodes,
        "arcs": scene.arcs,
        "groups": diagram.layout.groups,
        "legend": scene.legend,
        "description": scene.description,
        "query": scene.query,
        "foremost": scene.foremost,
        "marked": scene.marked,
        "labels": list(scene.network.element_labels.items()),
        "actions": [*actions, "menu"] if menu else list(actions),
        "menu": [
            {
                "action": item.action,
                "label": item.label,
                "nodes": [name for name in diagram.elements if name in item.nodes],
                "checked": None if item.checked is None else list(item.checked),
                "isChange": item.is_change,
            }
            for item in menu
        ],
    }
