"""Whether the cases show a link between two nodes, once some others are held fixed."""

from typing import NamedTuple

import numpy as np

from engine.measures.cases.fit.chance import MOST_COUNTED, in_bits, n_log_n
from engine.model import Floats

_CELLS_AT_ONCE = 1_000_000


class Link(NamedTuple):
    """The evidence for a link between X and Z, in the contexts that the other nodes give."""

    cases: float
    force: float
    """I(X; Z | context) in the cases, in bits."""
    g: float
    """The same as a G, from counts rounded to whole cases."""
    g_by_chance: Floats
    """For each draw: the G after shuffling X among the cases of each context."""

    @property
    def force_by_chance(self) -> float:
        """The force that so many cases show on average where there is no link."""
        return in_bits(self.g_by_chance.mean(), min(self.cases, MOST_COUNTED))


def link_in(counts: Floats, draws: int, random: np.random.Generator) -> Link:
    """From counts by (context, state of X, state of Z).

    >>> always_alike = np.array([[[20.0, 0.0], [0.0, 20.0]]])
    >>> link = link_in(always_alike, 99, np.random.default_rng(0))
    >>> round(link.force, 9), bool(link.g > link.g_by_chance.max())
    (1.0, True)
    """
    cases = float(counts.sum())
    whole = np.round(counts * min(1, MOST_COUNTED / cases))
    # A context in which X or Z never varies adds nothing to any G.
    x_varies = np.count_nonzero(whole.sum(axis=2), axis=1) > 1
    z_varies = np.count_nonzero(whole.sum(axis=1), axis=1) > 1
    whole = whole[x_varies & z_varies]
    by_x, by_z = whole.sum(axis=2), whole.sum(axis=1)
    by_chance = np.zeros(draws)
    width = max(1, _CELLS_AT_ONCE // (draws * counts.shape[2]))
    for start in range(0, len(whole), width):
        part = slice(start, start + width)
        by_chance += _shuffled_cells(by_x[part], by_z[part], draws, random)
    from_margins = _margin_terms(whole)
    return Link(
        cases,
        force=in_bits(2 * (n_log_n(counts).sum() + _margin_terms(counts)), cases),
        g=2 * float(n_log_n(whole).sum() + from_margins),
        g_by_chance=2 * (by_chance + from_margins),
    )


def _margin_terms(counts: Floats) -> float:
    """G / 2 is Σ n ln n over the cells, plus this, which shuffling does not change."""
    by_x, by_z = counts.sum(axis=2), counts.sum(axis=1)
    return float(n_log_n(by_x.sum(axis=1)).sum() - n_log_n(by_x).sum() - n_log_n(by_z).sum())


def _shuffled_cells(by_x: Floats, by_z: Floats, draws: int, random: np.random.Generator) -> Floats:
    """For each draw, Σ n ln n over the cells of random tables with these margins.

    No case is moved. Each state of X in turn takes its cases from those that are left, one state of
    Z at a time, so the time does not grow with the number of cases (Patefield's method).
    """
    by_x, by_z = by_x[:, by_x.any(axis=0)], by_z[:, by_z.any(axis=0)]
    left = by_z.T[:, None].astype(np.int64).repeat(draws, axis=1)  # by (z, draw, context)
    terms: Floats = np.zeros(left.shape[1:])
    for row_totals in by_x.T[:-1].astype(np.int64):
        to_take, in_later_states = row_totals, left.sum(axis=0)
        for in_state in left[:-1]:
            in_later_states -= in_state
            taken = random.hypergeometric(in_state, in_later_states, to_take)
            in_state -= taken
            to_take = to_take - taken
            terms += n_log_n(taken)
        left[-1] -= to_take
        terms += n_log_n(to_take)
    terms += n_log_n(left).sum(axis=0)  # the last state of X takes all that is left
    summed: Floats = terms.sum(axis=1)
    return summed
