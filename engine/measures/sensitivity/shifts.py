"""How a finding at each state of each node would shift the query's beliefs."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from engine.inference import (
    Evidence,
    Flags,
    Inference,
    Ints,
    Joints,
    Runs,
    normalised,
    number_of,
    starts_of,
)
from engine.measures.common.information import BITS_PER_NAT, denoised_change, divergence_terms
from engine.measures.common.paths import connected_nodes
from engine.measures.common.reals import centred
from engine.measures.common.selection import chosen_numbers, decision_numbers, for_ranking
from engine.model import Floats

_LOG_OF_NOTHING = -1e300
"""Stands in for -inf as a scale, since -inf less -inf is NaN."""


class Shifts:
    """Arrays by (..., q, f): a state of the query, and a state of any ranked node.

    Any leading axes hold variants of the question, such as redrawn tables. An array that does not
    depend on q keeps that axis, with length 1.
    """

    def __init__(
        self, log_joints: Floats, log_totals: Floats, starts: Ints, inert: Flags, noise: float
    ) -> None:
        """Each node's states begin at one of `starts`. `inert` states cannot move the query."""
        self.starts, self.noise = starts, noise
        self.possible_states: Flags = log_totals > -np.inf
        """By (..., q)."""
        self.belief = normalised(log_totals, -1)
        """P(q), by (..., q)."""
        log_total = np.logaddexp.reduce(log_totals, axis=-1, initial=_LOG_OF_NOTHING)
        self.log_total: Floats = np.asarray(log_total)
        """Of the findings, by variant."""
        # Each f gets its own scale, so that P(q | f) is right however unlikely f is.
        log_scales = log_joints.max(axis=-2, keepdims=True, initial=_LOG_OF_NOTHING)
        after = np.exp(log_joints - log_scales)
        masses = after.sum(axis=-2, keepdims=True)
        after /= np.maximum(masses, 1)
        self.possible: Flags = masses > 0
        """Whether P(f) > 0."""
        self.chance: Floats = masses * np.exp(log_scales - self.log_total[..., None, None])
        """P(f)."""
        self.change = denoised_change(after, self.belief[..., None], noise)
        """P(q | f) - P(q)."""
        np.copyto(self.change, 0, where=inert | ~self.possible)
        self._after = after

    @cached_property
    def after(self) -> Floats:
        """P(q | f), which is exactly P(q) where nothing changes."""
        return np.where(self.change != 0, self._after, self.belief[..., None])

    def expected(self, values: Floats) -> Floats:
        """Σf P(f) values(f), for each node."""
        return np.add.reduceat(values * self.chance, self.starts, axis=-1)

    def lowest(self, values: Floats) -> Floats:
        """The least values(f) over each node's possible states."""
        return np.minimum.reduceat(np.where(self.possible, values, np.inf), self.starts, axis=-1)

    def highest(self, values: Floats) -> Floats:
        return -self.lowest(-values)

    def mutual_information(self) -> Floats:
        terms = divergence_terms(self.change, self.belief[..., None])
        nats = np.maximum(terms.sum(axis=-2, keepdims=True), 0)
        return self.expected(nats * BITS_PER_NAT)[..., 0, :]

    def belief_variance(self) -> Floats:
        return self.expected((self.after * self.change**2).sum(axis=-2, keepdims=True))[..., 0, :]

    def rms_change(self) -> Floats:
        """By (..., q, node)."""
        return np.sqrt(self.expected(self.change**2))

    def mean_change(self, values: Floats) -> tuple[Floats, Floats]:
        """E(Q | f) - E(Q) for the given real value of each q, and how far rounding can move it."""
        offsets = centred(values, self.belief)[..., None, :]
        change: Floats = offsets @ self.change
        moving_beliefs = np.where(self.change != 0, self.after + self.belief[..., None], 0)
        error: Floats = self.noise * (np.abs(offsets) @ moving_beliefs)
        change[np.abs(change) <= error] = 0
        return change, error

    def variance_reduction(self, mean_change: Floats) -> Floats:
        return self.expected(mean_change**2)[..., 0, :]


class Ranked:
    """The nodes of a ranking in file order, the query among them, and where their states lie.

    A decision is chosen, not found out, so none is ranked.
    """

    def __init__(self, evidence: Evidence, query: str, nodes: Iterable[str] | None) -> None:
        network, axis = evidence.network, evidence.axis
        self.evidence, self.query = evidence, number_of(network, query)
        self.listed = chosen_numbers(network, nodes, self.query)
        if decisions := decision_numbers(network) - {self.query}:
            self.listed = [node for node in self.listed if node not in decisions]
        self.own = self.listed.index(self.query)
        """The query's position."""
        self.numbers: Ints = np.array(self.listed)
        self.sizes = axis.sizes[self.numbers]
        self.starts = starts_of(self.sizes)
        is_whole = len(self.listed) == len(network.nodes)
        self.states = slice(None) if is_whole else axis.indices(self.numbers)
        """Picks the ranked nodes' states from those of the whole network."""
        self.workspace = for_ranking(network.structure, self.query, self.listed)
        separated = np.ones(len(network.nodes), bool)
        separated[list(connected_nodes(evidence, self.query))] = False
        self.separated: Flags = separated[self.numbers]

    @property
    def names(self) -> list[str]:
        names = self.evidence.network.structure.names
        return [names[node] for node in self.listed]

    def shifts(self, inference: Inference) -> Shifts:
        """Under the findings as they are."""
        runs = Runs.each_state(self.evidence.network.structure, self.query)
        with inference.answer(runs) as answer:
            log_joints = np.ascontiguousarray(answer.log_joints[self.states].T)
            return self.shifts_of(Joints(answer.log_totals, log_joints, answer.noise))

    def shifts_of(self, joints: Joints) -> Shifts:
        """From the ranked nodes' joints with the query, with or without an axis of variants."""
        inert = self.separated.repeat(self.sizes)
        return Shifts(joints.log_joints, joints.log_totals, self.starts, inert, joints.noise)
