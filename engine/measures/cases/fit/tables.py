"""Hold each table against its cases: rows that they contradict, and arcs that they do not show."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
import scipy  # which loads scipy.special, a slow import, only on first use

from engine.inference import Ints
from engine.measures.cases.fit.chance import (
    MOST_COUNTED,
    Maxima,
    bar_of,
    in_bits,
    n_log_n,
    standard_scores,
)
from engine.measures.cases.fit.family import Family
from engine.measures.cases.fit.independence import link_in
from engine.model import Floats, Node

DRAWS = 199
_FALSE_ROWS, _FALSE_UNSUPPORTED = 0.025, 0.005
"""The share of sound case tables in which a row, or an arc, is flagged all the same."""
_SEEN_BY_CHANCE = 0.05
_LEAST_POWER = 0.8
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True, eq=False)
class ContradictedRow:
    node: str
    row: int
    counts: Floats
    """By state, in the cases that hold the node and all its parents."""
    probabilities: Floats
    """The row as the table has it."""
    score: float
    """How far the two are apart, roughly in standard deviations. It orders the rows."""

    @property
    def cases(self) -> float:
        return float(self.counts.sum())

    @property
    def is_impossible(self) -> bool:
        """Whether some case is in a state to which the row gives probability 0."""
        return bool(self.counts[self.probabilities == 0].any())


class Support(Enum):
    SUPPORTED = "supported"
    """The cases show a link that chance would give less than once in twenty."""
    UNSUPPORTED = "unsupported"
    """They show none, though they clearly would if the table were right."""
    UNDECIDED = "undecided"
    """They show none, but are too few for an arc of this strength."""


@dataclass(frozen=True)
class ArcSupport:
    """Forces are I(parent; child | the other parents), in bits."""

    parent: str
    child: str
    cases: float
    force: float
    """In the cases."""
    force_expected: float
    """What so many cases would show on average if the table were right."""
    force_by_chance: float
    """What they would show on average if there were no link."""
    power: float
    """The chance that the cases would support the arc if the table were right."""
    verdict: Support


class TableTests:
    """Add each family, and then ask what stands out among them all."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._row_maxima, self._arc_maxima = Maxima(DRAWS), Maxima(DRAWS)
        self._rows: list[tuple[Node, Ints, Floats, Floats]] = []
        """Each node, with its reached rows and their counts and scores."""
        self._arcs: list[tuple[ArcSupport, float]] = []

    def add(self, family: Family) -> None:
        node = family.node
        probabilities = node.rows[family.rows]
        counts = family.counts * min(1, MOST_COUNTED / family.counts.sum())
        splits = [_Split(family, axis) for axis in range(len(node.parents))]
        g_of_rows, g_of_arcs = [], []
        for drawn in self._drawn(counts.sum(axis=1), probabilities):
            g_of_rows.append(_g_of_fit(drawn, probabilities))
            g_of_arcs.append([split.g(drawn) for split in splits])

        by_chance = np.concatenate(g_of_rows)
        means = by_chance.mean(axis=0)
        self._row_maxima.include(standard_scores(by_chance, means))
        scores = standard_scores(_g_of_fit(counts, probabilities), means)
        self._rows.append((node, family.rows, family.counts, scores))
        for split, parts in zip(splits, zip(*g_of_arcs, strict=True), strict=True):
            self._add_arc(family, split, np.concatenate(parts))

    def contradicted_rows(self) -> tuple[ContradictedRow, ...]:
        """The worst first; of those that are impossible, the one with most such cases."""
        bar = self._row_maxima.bar(_FALSE_ROWS)
        found = []
        for node, rows, counts, scores in self._rows:
            for index in np.flatnonzero(scores > bar):
                row, score = int(rows[index]), float(scores[index])
                found.append(ContradictedRow(node.name, row, counts[index], node.rows[row], score))
        found.sort(key=lambda row: (-row.counts[row.probabilities == 0].sum(), -row.score))
        return tuple(found)

    def arcs(self) -> tuple[ArcSupport, ...]:
        bar = self._arc_maxima.bar(_FALSE_UNSUPPORTED)
        return tuple(
            replace(arc, verdict=Support.UNSUPPORTED) if shortfall > bar else arc
            for arc, shortfall in self._arcs
        )

    def _drawn(self, totals: Floats, probabilities: Floats) -> Iterator[Floats]:
        """Counts that the table could have given, by (draw, row, state), a few draws at a time."""
        whole_totals = np.maximum(np.round(totals), 1).astype(np.int64)
        exact = probabilities / probabilities.sum(axis=1, keepdims=True)
        width = max(1, _CELLS_AT_ONCE // exact.size)
        for start in range(0, DRAWS, width):
            shape = min(width, DRAWS - start), len(totals)
            yield self._random.multinomial(whole_totals, exact, shape).astype(float)

    def _add_arc(self, family: Family, split: _Split, g_if_right: Floats) -> None:
        link = link_in(split.by_context(family.counts), DRAWS, self._random)
        seen_above = bar_of(link.g_by_chance, _SEEN_BY_CHANCE)
        power = float((g_if_right > seen_above).mean())
        # How far the arc falls short of what the table promises. The root evens out G's spread.
        g = np.append(g_if_right, link.g)
        roots = np.sqrt(np.maximum(g, 0))
        is_missed = (g <= seen_above) & (power >= _LEAST_POWER)
        shortfalls = np.where(is_missed, (roots.mean() - roots) / (roots.std() or 1), -np.inf)
        self._arc_maxima.include(shortfalls[:-1, None])
        arc = ArcSupport(
            split.parent,
            family.node.name,
            link.cases,
            link.force,
            force_expected=in_bits(g_if_right.mean(), min(link.cases, MOST_COUNTED)),
            force_by_chance=link.force_by_chance,
            power=power,
            verdict=Support.SUPPORTED if link.g > seen_above else Support.UNDECIDED,
        )
        self._arcs.append((arc, float(shortfalls[-1])))


class _Split:
    """Sees a family's reached rows as one parent's state, in the context of the other parents'."""

    def __init__(self, family: Family, axis: int) -> None:
        shape = family.node.table.shape[:-1]
        self.parent, self._size = family.node.parents[axis], shape[axis]
        stride = math.prod(shape[axis + 1 :])
        self._states: Ints = family.rows // stride % self._size
        without_parent = family.rows - self._states * stride
        _, self._contexts = np.unique(without_parent, return_inverse=True)
        self._order = self._contexts.argsort(kind="stable")
        self._starts = np.unique(self._contexts[self._order], return_index=True)[1]

    def by_context(self, counts: Floats) -> Floats:
        """From counts by (row, state) to counts by (context, parent's state, state)."""
        spread = np.zeros((len(self._starts), self._size, counts.shape[1]))
        spread[self._contexts, self._states] = counts
        return spread

    def g(self, drawn: Floats) -> Floats:
        """For each draw of counts: how much better the rows fit than one row for each context."""
        merged = np.add.reduceat(drawn[:, self._order], self._starts, axis=1)
        return 2 * (_best_log_likelihood(drawn) - _best_log_likelihood(merged))


def _best_log_likelihood(drawn: Floats) -> Floats:
    """By draw: that of the counts under their own rows' frequencies."""
    by_draw: Floats = n_log_n(drawn).sum(axis=(1, 2)) - n_log_n(drawn.sum(axis=2)).sum(axis=1)
    return by_draw


def _g_of_fit(counts: Floats, probabilities: Floats) -> Floats:
    """For each row of counts. It is infinite if a state of probability 0 is counted."""
    expected = counts.sum(axis=-1, keepdims=True) * probabilities
    g: Floats = 2 * scipy.special.rel_entr(counts, expected).sum(axis=-1)
    return g
