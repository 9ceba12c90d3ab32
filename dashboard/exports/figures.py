"""Charts and the network as SVG and PNG files."""

import base64
import json
import logging
import math
import re
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import Future

import vl_convert

from dashboard.exports.chart_process import CHARTS, ProcessStoppedError
from dashboard.presentation.charts import Figure
from dashboard.presentation.charts.axes import lines_of_rows
from dashboard.presentation.drawing import view
from dashboard.presentation.drawing.lettering import text_width
from dashboard.presentation.drawing.svg import scene_to_svg
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections.beliefs import situation_in_words
from dashboard.presentation.theme import LIGHT
from dashboard.presentation.wording import sentences
from engine.audit import Audit
from engine.formats import xml_characters
from engine.model import InputError, counted, listed

_WIDTH, _AXIS_WIDTH = 800, 50
_LABEL_SCALE = 1.1  # labels are larger than the text that `text_width` knows
PRINT_DPI = 300
_FONT = "Liberation Sans, Arial, Helvetica, sans-serif"  # the first comes with vl-convert
_AMPLE_PIXELS, _MOST_PIXELS = 10e6, 60e6
"""The first fills an A4 page at 300 dpi. More only take longer, unless the text needs them."""
_LEGIBLE_ZOOM = 2
_POINTS_AN_INCH = 72

logging.getLogger("vl_convert").setLevel(logging.ERROR)  # it warns of every line without a length


class ChartError(InputError):
    """Charts cannot be saved on this machine just now. Every number still can."""


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "beliefscope"


def figure_to_svg(figure: Figure, audit: Audit | None = None) -> str:
    """Given its audit, the figure stands alone: with a title, and the findings behind it."""
    return _finished(start_drawing(figure, audit))


def _finished(drawing: Future[str]) -> str:
    try:
        svg = drawing.result()
    except ProcessStoppedError:
        raise ChartError(
            "Charts could not be drawn: the program that draws them stopped. It does so under a "
            "limit on virtual memory, such as ulimit -v."
        ) from None
    return xml_characters(svg.replace('"currentColor"', f'"{LIGHT.text}"'))


def start_drawing(figure: Figure, audit: Audit | None = None) -> Future[str]:
    """`figure_to_svg` then finds it under way, or done."""
    spec = figure.spec(LIGHT)
    # Left to fit the width itself, Vega would measure every text twice, which is most of its time.
    width = _WIDTH - round(_margin_of(figure))
    spec.update(width=width, autosize="pad", background=LIGHT.background)
    spec["data"] = {
        "values": json.loads(figure.data.to_json(orient="records", double_precision=15))
    }
    spec["config"]["font"] = _FONT
    if audit is not None:
        spec["title"] = {
            "text": textwrap.wrap(figure.title, 110),
            "subtitle": textwrap.wrap(_circumstances(audit, figure), 130),
            "anchor": "start",
            "offset": 10,
        }
    return CHARTS.submit({"chart": spec})


def _margin_of(figure: Figure) -> float:
    """About how much room its left axis takes."""
    lines = lines_of_rows(figure.data)
    return max(map(text_width, lines)) * _LABEL_SCALE if lines else _AXIS_WIDTH


def draw_all(figures: Sequence[Figure]) -> tuple[dict[Figure, str], str]:
    """Each chart as SVG; or none, and the reason."""
    drawings = {figure: start_drawing(figure) for figure in figures}
    try:
        return {figure: _finished(drawing) for figure, drawing in drawings.items()}, ""
    except ChartError as error:
        return {}, str(error)


def _circumstances(audit: Audit, figure: Figure) -> str:
    findings = listed(situation_in_words(audit.network, audit.as_scenario()), 8) or "no findings"
    edits = f" with {counted(len(audit.edits), 'edit')}" if audit.edits else ""
    given = f", given {findings}" if figure.follows_findings else ""
    return sentences(f"{audit.source.file_name}{edits}{given}.", figure.caveat)


def network_to_svg(analysis: Analysis) -> str:
    shown = view.nodes_drawn(analysis, view.first_count(analysis))
    return scene_to_svg(view.scene_of(analysis, shown))


def size_of(svg: str) -> tuple[float, float]:
    """Its width and height in pixels."""
    width, height = (re.findall(rf'\s{side}="([\d.]+)"', svg)[0] for side in ("width", "height"))
    return float(width), float(height)


def svg_to_png(svg: str, dpi: int = PRINT_DPI) -> bytes:
    """At this resolution. A picture much larger than a page is made smaller."""
    png: bytes = vl_convert.svg_to_png(svg, scale=_shrinkage(svg, dpi), ppi=dpi)
    return png


def start_png(svg: str, dpi: int = PRINT_DPI) -> Callable[[], bytes]:
    """The same on another core. Call the result to wait for it."""
    drawing = CHARTS.submit({"svg": svg, "scale": _shrinkage(svg, dpi), "ppi": dpi})

    def png() -> bytes:
        return svg_to_png(svg, dpi) if drawing.exception() else base64.b64decode(drawing.result())

    return png


def _shrinkage(svg: str, dpi: int) -> float:
    area = math.prod(size_of(svg))
    ample_zoom = max(math.sqrt(_AMPLE_PIXELS / area), _LEGIBLE_ZOOM)
    zoom = min(ample_zoom, math.sqrt(_MOST_PIXELS / area))
    return min(1.0, zoom * _POINTS_AN_INCH / dpi)
