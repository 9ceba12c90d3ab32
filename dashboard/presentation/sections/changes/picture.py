"""The new version drawn with its differences marked."""

from dashboard.presentation.drawing import view
from dashboard.presentation.drawing.scene import Scene
from dashboard.presentation.drawing.shapes import Size
from dashboard.presentation.results.changes import Changes
from dashboard.presentation.sections.changes.differences import marks_of

_MOST_MARKED = 100


def marked_scene(changes: Changes, window: Size | None = None) -> Scene:
    """Of a large network, only the nodes that differ and those around the query."""
    new, marks = changes.new, marks_of(changes.versions.comparison)
    answered = [name for name in marks.names if name in new.beliefs()]
    shown = {*view.nodes_drawn(new, view.first_count(new)), *answered[:_MOST_MARKED]}
    return view.scene_of(new, shown, view.Look(shading="", window=window, marks=marks))
