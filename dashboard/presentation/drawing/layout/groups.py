"""Submodels side by side. Each has a canvas of its own in the file, so they must be packed."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from dashboard.presentation.drawing.geometry import GAP, Group, around, zoom_to_fit
from dashboard.presentation.drawing.shapes import Frame, Point, Size

Submodel = tuple[str, ...]
"""The titles of a submodel and those that hold it, outermost first. Empty for the top level."""

PADDING = 18
TITLE_HEIGHT = 20


class Packed(NamedTuple):
    frame: Frame
    shifts: dict[Submodel, Point]
    """How far each submodel's own nodes are moved."""
    groups: list[Group]

    def shifted(self, by: Point) -> Packed:
        shifts = {each: (x + by[0], y + by[1]) for each, (x, y) in self.shifts.items()}
        groups = [Group(title, frame.shifted(by)) for title, frame in self.groups]
        return Packed(self.frame.shifted(by), shifts, groups)


def pack(extents: Mapping[Submodel, Frame], window: Size, within: Submodel = ()) -> Packed:
    """Given the frame around each submodel's own nodes, place them so that none overlap."""
    depth = len(within)
    inner = [each[: depth + 1] for each in extents if each[:depth] == within and each != within]
    parts = [Packed(extents[within], {within: (0, 0)}, [])] if within in extents else []
    parts += [pack(extents, window, submodel) for submodel in dict.fromkeys(inner)]
    widths = accumulate(part.frame.width + 2 * GAP for part in parts)
    packed = max(
        (_in_columns(parts, width) for width in widths),
        key=lambda trial: zoom_to_fit(trial.frame.size, window),
    )
    if not within:
        return packed
    x, y, width, height = packed.frame.grown(PADDING)
    frame = Frame(x, y - TITLE_HEIGHT, width, height + TITLE_HEIGHT)
    return Packed(frame, packed.shifts, [Group(within[-1], frame), *packed.groups])


def _in_columns(parts: Sequence[Packed], width: float) -> Packed:
    """Each part goes as high as it can within this width, then as far left. The first stays put."""
    origin = parts[0].frame
    placed: list[Packed] = []
    for part in parts:
        frames, needed = [each.frame for each in placed], part.frame.width
        edges = [frame.x + frame.width + 2 * GAP for frame in frames]
        lefts = [origin.x, *(x for x in edges if x + needed <= origin.x + width)]
        top, left = min((_floor(frames, x, needed, origin.y), x) for x in lefts)
        placed.append(part.shifted((left - part.frame.x, top - part.frame.y)))
    return Packed(
        around([part.frame for part in placed]),
        {submodel: shift for part in placed for submodel, shift in part.shifts.items()},
        [group for part in placed for group in part.groups],
    )


def _floor(frames: Sequence[Frame], left: float, width: float, top: float) -> float:
    """The height at which something of this width clears all the frames above it."""
    above = [f for f in frames if f.x < left + width + GAP and left < f.x + f.width + GAP]
    return max((frame.y + frame.height + 2 * GAP for frame in above), default=top)
