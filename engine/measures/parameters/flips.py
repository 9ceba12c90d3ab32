"""For each table entry, the nearest value at which another state of the query is the likeliest.

A *line* is an array by (end, entry): a probability with the entry at 0, and with it at 1.
"""

import numpy as np

from engine.inference import Ints
from engine.model import Floats

_BARE_LEAD = 1e-7
"""A new leader is ahead by at least this fraction, well clear of rounding."""
ROUNDING = 1e-12
_NUMBERS_AT_ONCE = 100_000


def nearest_flips(values: Floats, lines: Floats, leader: int, lead: float) -> tuple[Floats, Ints]:
    """The new value of each entry, or NaN if none will do, and the state that then leads.

    `lines` has a line for each state. The new leader's belief exceeds every other by `lead`.

    >>> prior = np.array([[[0.0], [1.0]], [[1.0], [0.0]]])  # the entry is P(first state)
    >>> new_values, leaders = nearest_flips(np.array([0.7]), prior, leader=0, lead=0.1)
    >>> new_values.round(6).tolist(), leaders.tolist()
    ([0.45], [1])
    """
    new_values, leaders = np.full(len(values), np.inf), np.zeros(len(values), np.intp)
    at_once = max(1, _NUMBERS_AT_ONCE // len(lines))
    for rival in range(len(lines)):
        hopeful = np.flatnonzero((lines[rival] > lines[leader]).any(axis=0))
        for start in range(0, len(hopeful), at_once):
            some = hopeful[start : start + at_once]
            found = _nearest_lead(values[some], lines[..., some], rival, leader, lead)
            is_nearer = np.abs(found - values[some]) < np.abs(new_values[some] - values[some])
            new_values[some[is_nearer]], leaders[some[is_nearer]] = found[is_nearer], rival
    return np.where(np.isinf(new_values), np.nan, new_values), leaders


def _nearest_lead(values: Floats, lines: Floats, rival: int, leader: int, lead: float) -> Floats:
    """The rival is ahead of each other state on an interval. It leads where they all overlap."""
    to_beat = lines * (1 - ROUNDING)
    to_beat[leader] = lines[leader] * (1 + _BARE_LEAD)
    margins = np.delete(lines[rival] - to_beat - lead * lines.sum(axis=0), rival, axis=0)
    at_0, at_1 = margins[:, 0], margins[:, 1]
    with np.errstate(divide="ignore", invalid="ignore"):
        crossings = at_0 / (at_0 - at_1)
    first = np.where(at_0 < 0, crossings, 0).max(axis=0, initial=0)
    last = np.where(at_1 < 0, crossings, 1).min(axis=0, initial=1)
    # Near 1 the floats are too coarse to show a bare lead, so go a few further.
    nearest = np.where((at_1 < 0).any(axis=0), np.minimum(values, last * (1 - 2**-50)), values)
    nearest = np.maximum(nearest, np.minimum(first * (1 + 2**-50), 1))
    is_always_behind = ((at_0 < 0) & (at_1 < 0)).any(axis=0)
    is_possible = (1 - nearest) * lines[rival, 0] + nearest * lines[rival, 1] > 0
    found: Floats = np.where((first <= last) & ~is_always_behind & is_possible, nearest, np.nan)
    return found
