"""Where one convex curve first overtakes another, for many pairs of curves at once.

A convex curve stays above its tangent and below its chord. So the leader is safe at least as far as
its tangent meets the rival's chord, and a search that moves only that far cannot step over a
crossing. Where both curves are straight, the first move lands on the answer.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.inference import Ints
from engine.model import Floats

_GROWTH = 4
_MOST_ROUNDS = 500
"""Far more than a search takes: each round finds a crossing, or passes or closes in on a bend."""


class Heights(NamedTuple):
    """By (search, pair of curves)."""

    leader: Floats
    rival: Floats

    @property
    def lead(self) -> Floats:
        return self.leader - self.rival


def first_crossings(
    heights_at: Callable[[Ints, Floats], Heights], ends: Floats, probes: Floats, noise: float
) -> Floats:
    """For each search, how far from 0 a rival first overtakes its leader; NaN if none does.

    Parameters
    ----------
    heights_at : gives the curves of some searches, each at a distance of its own.
    ends : how far each search goes.
    probes : for each, a step so short that no curve bends within it.
    noise : a rival must be ahead by more than this.

    Examples
    --------
    The rival is ahead only between 0.25 and 0.4:

    >>> def curves(_, at):
    ...     return Heights(np.maximum(0.25, 3 * at - 0.8)[:, None], at[:, None])
    >>> first_crossings(curves, np.ones(1), np.full(1, 1e-7), 1e-12).round(9).tolist()
    [0.25]
    """
    crossings = np.full(len(ends), np.nan)
    searches, safe, reach = np.arange(len(ends)), np.zeros(len(ends)), ends
    for _ in range(_MOST_ROUNDS):
        end = ends[searches]
        near = np.minimum(safe + probes[searches], end)
        far = np.minimum(near + reach, end)
        at_safe, at_near, at_far = _at_each(heights_at, searches, [safe, near, far], len(ends))

        is_overtaken = at_near.lead < -noise
        share = _share_to_zero(at_safe.lead, at_near.lead, is_overtaken)
        is_found = is_overtaken.any(axis=1)
        crossings[searches[is_found]] = (safe + share * (near - safe))[is_found]

        probes_to_far = np.divide(
            far - near, near - safe, out=np.zeros(len(far)), where=near > safe
        )
        tangent = at_near.leader + (at_near.leader - at_safe.leader) * probes_to_far[:, None]
        least_lead = tangent - at_far.rival
        is_in_doubt = least_lead < -noise
        move = _share_to_zero(at_near.lead + noise, least_lead + noise, is_in_doubt) * (far - near)
        goes_on = ~is_found & (is_in_doubt.any(axis=1) | (far < end))
        if not goes_on.any():
            break
        reach = np.maximum(_GROWTH * move, (far - near) / _GROWTH)[goes_on]
        searches, safe = searches[goes_on], (near + move)[goes_on]
    return crossings


def _at_each(
    heights_at: Callable[[Ints, Floats], Heights], searches: Ints, places: list[Floats], most: int
) -> list[Heights]:
    """Once few searches are left, calls cost more than their work, so one serves every place."""
    if len(places) * len(searches) > most:
        return [heights_at(searches, distances) for distances in places]
    leader, rival = heights_at(np.tile(searches, len(places)), np.concatenate(places))
    return list(
        map(Heights, np.split(leader, len(places)), np.split(rival, len(places)), strict=True)
    )


def _share_to_zero(before: Floats, after: Floats, counts: np.ndarray) -> Floats:
    """How much of the way from `before` to `after` the first line that counts takes to reach 0."""
    fall = before - after
    shares = np.divide(before, fall, out=np.zeros(fall.shape), where=fall > 0)
    least: Floats = np.where(counts, shares, 1).min(axis=1, initial=1)
    return least
