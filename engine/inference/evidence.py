"""Findings as inference sees them: one flat vector of weights."""

import copy
import math

import numpy as np

from engine.inference.arrays import Flags, Ints
from engine.inference.runs import Runs
from engine.inference.separation import d_connected
from engine.inference.states import state_axis
from engine.model import Findings, Floats, Network, weights_of


def number_of(network: Network, name: str) -> int:
    """A node's number in file order, or an InputError that offers the nearest names."""
    return network.structure.numbers[network.node(name).name]


class Evidence:
    """A network with its findings, checked and turned into weights.

    Examples
    --------
    >>> from engine.inference import GARDEN
    >>> evidence = Evidence(GARDEN, {"Rain": {"yes": 1, "no": 4}, "Slugs": "no"})
    >>> np.exp(evidence.log_weights).tolist(), evidence.observed, evidence.informed
    ([0.25, 1.0, 1.0, 1.0, 0.0, 1.0], {2: 1}, {0, 2})
    """

    def __init__(self, network: Network, findings: Findings | None) -> None:
        self.network = network
        self.findings = findings or {}
        self.axis = state_axis(network.structure)
        self.log_weights = np.zeros(len(self.axis))
        """Each finding is scaled so that its largest weight is 1."""
        self.observed: dict[int, int] = {}
        """The state of each node whose finding leaves only one."""
        self.informed: set[int] = set()
        """The nodes whose finding favours some state."""
        self.remaining: dict[int, Ints] = {}
        """The states left to each node of which `within` has ruled some out."""
        for name, finding in self.findings.items():
            node = number_of(network, name)
            weights = weights_of(network.nodes[name], finding).tolist()
            top = max(weights)
            self.log_weights[self.axis.span(node)] = [
                math.log(weight) - math.log(top) if weight else -math.inf for weight in weights
            ]
            if min(weights) < top:
                self.informed.add(node)
            if weights.count(0) == len(weights) - 1:
                self.observed[node] = weights.index(top)

    def within(self, is_possible: Flags) -> Evidence:
        """The same findings, with the news that they rule out all other states than these."""
        counts = np.add.reduceat(is_possible, self.axis.starts, dtype=np.intp)
        narrower = copy.copy(self)
        narrower.remaining = {
            node: np.flatnonzero(is_possible[self.axis.span(node)])
            for node in np.flatnonzero(counts < self.axis.sizes).tolist()
        }
        narrower.observed = {
            node: int(states[0]) for node, states in narrower.remaining.items() if len(states) == 1
        }
        return narrower

    def log_weights_in(self, runs: Runs) -> Floats:
        """By (state, run): the findings' weights times those that each run adds.

        >>> from engine.inference import GARDEN
        >>> logs = Evidence(GARDEN, {"Slugs": "no"}).log_weights_in(Runs([0], np.array([[0], [1]])))
        >>> np.exp(logs).T.tolist()
        [[1.0, 0.0, 1.0, 1.0, 0.0, 1.0], [0.0, 1.0, 1.0, 1.0, 0.0, 1.0]]
        """
        logs = self.log_weights[:, None].repeat(len(runs), axis=1)
        for node, codes in zip(runs.nodes, runs.codes.T, strict=True):
            by_code = runs.log_weights_by_code(node, int(self.axis.sizes[node]))
            logs[self.axis.span(node)] += by_code.T.take(codes, axis=1)
        return logs

    def connected_to(self, node: int) -> set[int]:
        """The unobserved nodes that have an open path to this one."""
        return d_connected(self.network.structure, node, self.observed, self.informed)

    def may_be_impossible(self, node: int) -> bool:
        """Whether the node's finding is ruled out by some states of its parents."""
        allowed = self.log_weights[self.axis.span(node)] > -np.inf
        rows = self.network.nodes[self.network.structure.names[node]].rows
        return not (rows @ allowed).all()
