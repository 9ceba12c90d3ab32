"""A network with utilities, under findings that come before its open decisions."""

from collections.abc import Collection

import numpy as np

from engine.inference import reachable
from engine.measures.decisions.relevance import relevance
from engine.measures.decisions.stakes import Stakes
from engine.measures.decisions.timeline import Timeline
from engine.model import Findings, InputError, Network, listed


class Problem:
    def __init__(self, network: Network, findings: Findings | None) -> None:
        self.network, self.findings = network, findings or {}
        self.timeline = timeline = Timeline(network, self.findings)
        self.stakes = Stakes(timeline)
        if premature := timeline.premature_findings():
            causes = self.causes_of(premature[:1])
            named = [f"'{timeline.label(each)}'" for each in timeline.decisions if each in causes]
            raise InputError(
                f"The finding at '{timeline.label(premature[0])}' depends on what is decided at "
                f"{listed(named)}. Enter the choice that was made, or withdraw the finding."
            )

    @classmethod
    def for_any_findings(cls, network: Network) -> Problem:
        """With weights of 1 at every node, so that its plan has a place for each finding."""
        problem = cls(network, None)
        problem.timeline.weights.update(enumerate(map(np.ones, network.structure.sizes)))
        problem.stakes = Stakes(problem.timeline)
        return problem

    def causes_of(self, nodes: Collection[int]) -> list[int]:
        """These nodes and their ancestors. What a decision knows is not among its causes."""
        elements, parents = self.timeline.nodes, self.network.structure.parents
        return reachable(nodes, lambda node: () if elements[node].is_decision else parents[node])

    def nodes_that_matter(self, revealed: Collection[int] = ()) -> list[int]:
        """The chance nodes that lead to a utility, a finding, or something that a policy needs."""
        timeline = self.timeline
        at_stake = [node for nodes in self.stakes.scopes for node in nodes]
        found = self.causes_of([*at_stake, *timeline.weights, *revealed])
        if others := timeline.first_known.keys() - found:
            needed = relevance(timeline, self.stakes.scopes, revealed=revealed).needed
            found = self.causes_of([*found, *sorted(others & needed)])
        return [node for node in found if not timeline.nodes[node].is_decision]
