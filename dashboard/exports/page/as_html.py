"""The page as one file: its words, its data and its script, with no request to anywhere."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import jinja2
import msgspec
from markupsafe import Markup

from dashboard.exports.page.contents import Contents
from dashboard.exports.page.drawing import PageDrawing
from dashboard.presentation.drawing import live
from dashboard.presentation.theme import DARK, FONT, LIGHT, Palette
from engine.audit import Scenario
from engine.model import describe_finding, weights_of

_SCRIPTS = (
    "executor",
    "situation",
    "beliefs",
    "decisions",
    "measures",
    "answer",
    "wording",
    "drawing",
    "panels",
    "page",
)


def to_html(contents: Contents) -> bytes:
    """Write the page.

    Parameters
    ----------
    contents : from `contents_of`.

    Returns
    -------
    The file. It holds the tables of the nodes shown, but no cases, comments or source file.
    """
    script = "\n".join([live.SCRIPT, *(_read(f"{name}.js") for name in _SCRIPTS)])
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With no "<" left, no name can end the element that holds the data.
    data = msgspec.json.encode(_data(contents), enc_hook=float).decode().replace("<", "\\u003c")
    template = jinja2.Template(
        _read("page.html"), autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    page: str = template.render(
        contents=contents,
        style=Markup(_palette_style() + _read("page.css")),
        drawing_style=Markup(live.STYLE),
        drawing_markup=Markup(live.MARKUP),
        data=Markup(data),
        script=Markup(script),
        script_hash=f"sha256-{script_hash}",
    )
    return page.encode(errors="replace")


def _read(name: str) -> str:
    return (files(__package__) / "browser" / name).read_text(encoding="utf-8")


def _palette_style() -> str:
    def root(scheme: str, palette: Palette) -> str:
        colours = "".join(f"--{name}: {colour};" for name, colour in vars(palette).items())
        return f":root {{ color-scheme: {scheme}; --font: {FONT}; {colours} }}"

    return (
        f"{root('light', LIGHT)}\n@media (prefers-color-scheme: dark) {{ {root('dark', DARK)} }}\n"
    )


def _data(contents: Contents) -> dict[str, Any]:
    """Nodes and states go by number, so that no name is ever a key in the script."""
    network, drawing = contents.audit.network, PageDrawing(contents)
    numbers = {name: number for number, name in enumerate(contents.model.names)}
    pinned = contents.states_of_interest

    def node_of(name: str) -> dict[str, Any]:
        node = network.nodes[name]
        return {
            "name": name,
            "label": network.labels[name],
            "states": node.state_labels,
            "hasIntervals": node.thresholds is not None,
            "pinned": node.state_index(pinned[name]) if name in pinned else None,
        }

    def entries_of(scenario: Scenario) -> list[tuple[int, dict[str, Any]]]:
        pictures, entries = drawing.pictures_in(scenario), []
        for name, finding in {**scenario.findings, **scenario.interventions}.items():
            entry = {
                "weights": weights_of(network.nodes[name], finding).tolist(),
                "words": describe_finding(network.nodes[name], finding),
                "isSet": name in scenario.interventions,
                "isWeighted": isinstance(finding, Mapping),
                "isValue": not isinstance(finding, str | Mapping),
                "picture": pictures[name],
            }
            entries.append((numbers[name], entry))
        return entries

    return {
        "model": contents.model,
        "nodes": list(map(node_of, numbers)),
        "inputs": [numbers[name] for name in contents.inputs],
        "outcomes": [numbers[name] for name in contents.outcomes],
        "candidates": [numbers[name] for name in contents.candidates],
        "scenarios": [
            {"entries": entries_of(each.scenario), "isOpening": each.is_opening}
            for each in contents.scenarios
        ],
        "drawing": drawing.data(),
    }
