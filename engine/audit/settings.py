"""The choices that decide a number, besides findings and edits.

Screens, reports, links and the audit file all read them here, so they cannot disagree.
"""

from typing import Literal

import msgspec
from msgspec.structs import replace

from engine.measures.trust import Expectation
from engine.model import Correspondence, InputError, Network, Node, counted, quoted

MOST_DRAWS = 100_000


class Outcome(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A belief that the user keeps an eye on, whichever node is the query."""

    node: str
    state: str


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Frozen. Change them with `Audit.with_settings`.

    >>> Settings().toggled(Outcome("Trout", "absent"))
    (Outcome(node='Trout', state='absent'),)
    """

    measure: str = ""
    """The column that the ranking is ordered by; empty for Netica's order."""
    state: str | None = None
    """The query's state of interest: "" for none, or None for the one that its file marks."""
    watched: tuple[Outcome, ...] = ()
    hidden_scenarios: tuple[str, ...] = ()
    """The scenarios that the user has taken out of the comparison."""
    inputs: tuple[str, ...] = ()
    """The nodes varied for the best and worst case; empty for those without parents."""
    pair_order: Literal["information", "synergy", "redundancy"] = "information"
    expectations: tuple[Expectation, ...] = ()
    """What the user expects of the model, to be checked again after every edit."""
    spread: float = 0.1
    """How far each probability in the tables may be off."""
    goal: float | None = None
    """The belief that the smallest change is to reach; None to change the most likely state."""
    sample_size: int = 50
    """How many cases a table row is worth when it is redrawn, unless its file says."""
    draws: int = 200
    seed: int = 0
    uses_costs: bool = True
    follows_policy: bool = False
    """Whether open decisions are made as well as possible, instead of at random."""
    decision: str = ""
    """The decision before which information is valued; empty for the first open one."""

    def pinned_state(self, query: Node) -> str:
        """The state that headlines, charts and exports are about, or "" if there is none."""
        if self.state is None:
            marked = query.annotations.states_of_interest
            return next((state for state in marked if state in query.states), "")
        return self.state

    def toggled(self, outcome: Outcome) -> tuple[Outcome, ...]:
        """The watched outcomes with this one added, or without it if it is among them."""
        others = tuple(each for each in self.watched if each != outcome)
        return others if outcome in self.watched else (*others, outcome)

    def check(self, network: Network, query: str) -> None:
        """Raises an InputError unless the settings fit."""
        if self.state:
            network.node(query).state_index(self.state)
        for outcome in self.watched:
            network.node(outcome.node).state_index(outcome.state)
        for name in self.inputs:
            network.node(name)
        for expectation in self.expectations:
            expectation.check(network)
        if self.decision:
            network.node(self.decision)
        if not 0 < self.spread <= 1:
            raise InputError("The amount that a probability may be off must lie between 0 and 1.")
        if self.goal is not None and not 0 <= self.goal <= 1:
            raise InputError("The belief to reach must lie between 0 and 100%.")
        if self.sample_size < 1:
            raise InputError("A table row must be worth at least one case.")
        if not 1 <= self.draws <= MOST_DRAWS:
            raise InputError(f"The number of redraws must lie between 1 and {MOST_DRAWS:,}.")
        if self.seed < 0:
            raise InputError("The seed must be a whole number, 0 or more.")

    def for_query(self, old: str, new: str) -> Settings:
        """The settings once another node is the query. A state watched there becomes pinned."""
        if old == new:
            return self
        state = next((outcome.state for outcome in self.watched if outcome.node == new), None)
        return replace(self, state=state, goal=None)

    def following(self, change: Correspondence, query: str) -> tuple[Settings, list[str]]:
        """The settings after a change of structure, and in words whatever could not follow it."""
        state = self.state and change.state(query, self.state)
        lost = ["the state of interest"] if self.state and not state else []
        watched: list[Outcome] = []
        for outcome in self.watched:
            new_node = change.node(outcome.node)
            new_state = change.state(outcome.node, outcome.state)
            if new_node is None or new_state is None:
                lost.append(f"the watched outcome {quoted(f'{outcome.node} = {outcome.state}')}")
            else:
                watched.append(Outcome(new_node, new_state))
        lost += [
            f"{quoted(name)} as an input to vary" for name in self.inputs if not change.node(name)
        ]
        expectations = [each.following(change) for each in self.expectations]
        if count := expectations.count(None):
            lost.append(counted(count, "expectation") + " of yours")
        followed = replace(
            self,
            state=state,
            watched=tuple(dict.fromkeys(watched)),
            inputs=tuple(filter(None, map(change.node, self.inputs))),
            expectations=tuple(dict.fromkeys(filter(None, expectations))),
            decision=change.node(self.decision) or "",
        )
        return followed, lost
