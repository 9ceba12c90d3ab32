"""What became of each node and state when a network's structure changed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.model.errors import InputError
from engine.model.findings import Finding, Findings, weights_of
from engine.model.network import Network
from engine.model.node import Node


@dataclass(frozen=True)
class Correspondence:
    """Findings, costs and whatever else names a node use it to follow a change.

    Whatever it does not list is unchanged.

    >>> renamed = Correspondence(nodes={"Rain": "Shower"}, states={"Rain": {"drizzle": None}})
    >>> renamed.node("Rain"), renamed.state("Rain", "heavy"), renamed.state("Rain", "drizzle")
    ('Shower', 'heavy', None)
    """

    nodes: Mapping[str, str | None] = field(default_factory=dict)
    """The new identifier by the old one; None for a node that is gone."""
    states: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    """Likewise for states, by their node's old identifier. Merged states share a new one."""

    def node(self, name: str) -> str | None:
        return self.nodes.get(name, name)

    def state(self, name: str, state: str) -> str | None:
        if self.node(name) is None:
            return None
        return self.states.get(name, {}).get(state, state)

    def then(self, later: Correspondence) -> Correspondence:
        """This change followed by another."""
        old_names = _reversed(self.nodes)
        states = {name: dict(own) for name, own in self.states.items()}
        for name, own in later.states.items():
            old_name = old_names.get(name) or name
            states[old_name] = _chained(states.get(old_name, {}), own)
        return Correspondence(_chained(self.nodes, later.nodes), states)

    def reversed(self) -> Correspondence:
        """The way back. A merged state has none: it could have been any of its parts."""
        states = {self.node(name) or name: _reversed(own) for name, own in self.states.items()}
        return Correspondence(_reversed(self.nodes), states)

    def completed(self, before: Network, after: Network) -> Correspondence:
        """With every node and state listed as gone that has no counterpart in `after`."""
        nodes = dict(self.nodes)
        states = {name: dict(own) for name, own in self.states.items()}
        for name in before.utilities:
            if self.node(name) not in after.utilities:
                nodes[name] = None
        for name, node in before.nodes.items():
            counterpart = after.nodes.get(self.node(name) or "")
            if counterpart is None:
                nodes[name] = None
            elif counterpart.states != node.states:
                gone = [s for s in node.states if self.state(name, s) not in counterpart.states]
                states.setdefault(name, {}).update(dict.fromkeys(gone))
        return Correspondence(nodes, states)

    def follow_findings(
        self, findings: Findings, before: Network, after: Network
    ) -> tuple[dict[str, Finding], list[str]]:
        """The findings as `after` would put them, and the nodes of those that it cannot."""
        followed: dict[str, Finding] = {}
        lost = []
        for name, finding in findings.items():
            node = after.nodes.get(self.node(name) or "")
            kept = None if node is None else self._follow(finding, before.nodes[name], node)
            if node is not None and kept is not None and _fits(kept, node):
                followed[node.name] = kept
            else:
                lost.append(name)
        return followed, lost

    def _follow(self, finding: Finding, old: Node, new: Node) -> Finding | None:
        if isinstance(finding, str):
            return self.state(old.name, finding)
        if not isinstance(finding, Mapping) or old.states == new.states:
            return finding
        weights: dict[str, float] = {}
        for state in old.states:
            weight, counterpart = finding.get(state, 0.0), self.state(old.name, state)
            if counterpart is not None and weights.setdefault(counterpart, weight) != weight:
                return None  # it told apart states that are now one
        only_rules_out = set(weights.values()) <= {0, 1}
        if len(weights) < len(new.states) and not only_rules_out:
            return None  # nobody has said how likely it is in the new state
        return {state: weights.get(state, 1.0) for state in new.states}


def _chained(
    first: Mapping[str, str | None], second: Mapping[str, str | None]
) -> dict[str, str | None]:
    untouched = {old: new for old, new in second.items() if old not in first.values()}
    return untouched | {old: new and second.get(new, new) for old, new in first.items()}


def _reversed(new_names: Mapping[str, str | None]) -> dict[str, str | None]:
    uses = Counter(new_names.values())
    return {new: old if uses[new] == 1 else None for old, new in new_names.items() if new}


def _fits(finding: Finding, node: Node) -> bool:
    try:
        weights_of(node, finding)
    except InputError:
        return False
    return True
