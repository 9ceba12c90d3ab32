"""An audit: everything that a user has opened, entered and changed, as one immutable value."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import msgspec

from engine.audit.case_settings import CaseFile, CaseSettings
from engine.audit.edits import Edit, log
from engine.audit.following import Follower, LossError
from engine.audit.in_force import network_in_force
from engine.audit.scenario import Scenario
from engine.audit.settings import Settings
from engine.audit.sharing import Sharing
from engine.audit.sources import OtherVersion, Source
from engine.measures.sensitivity import checked_costs
from engine.model import Correspondence, Finding, Findings, InputError, Network

Typing = Mapping[int, Mapping[int, str]]
"""Typed text by table row, then column."""


@dataclass(frozen=True, eq=False)
class Audit:
    """All that decides a number. Each action makes a new one, by `replace` or a method below."""

    original: Network
    source: Source
    query: str
    findings: Findings = field(default_factory=dict)
    edits: tuple[Edit, ...] = ()
    scenarios: Mapping[str, Scenario] = field(default_factory=dict)
    observable: tuple[str, ...] | None = None
    """The nodes that rankings are limited to; None for all."""
    costs: Mapping[str, float] = field(default_factory=dict)
    unfinished: Mapping[str, Typing] = field(default_factory=dict)
    """Typing in tables that is not an edit yet, kept so that undo and a refresh see it."""
    interventions: Mapping[str, str] = field(default_factory=dict)
    """The state that each of these nodes is set to, as opposed to seen in."""
    settings: Settings = field(default_factory=Settings)
    case_file: CaseFile | None = None
    case_settings: CaseSettings = field(default_factory=CaseSettings)
    are_cases_left_out: bool = False
    """Its sender had a table of cases, and shared the audit without it."""
    other_version: OtherVersion | None = None
    sharing: Sharing = field(default_factory=Sharing)
    positions: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """Where the user has put nodes and utilities, in the coordinates of the network's file."""
    are_notes_read: bool = False
    """Whether the user has acknowledged the assumptions made in reading the file."""

    def __post_init__(self) -> None:
        network = self.network
        for name in (self.query, *(self.observable or ())):
            network.node(name)
        for scenario in (self.as_scenario(), *self.scenarios.values()):
            scenario.check(network)
        checked_costs(network, self.costs)
        self.settings.check(network, self.query)
        self.case_settings.check(network)
        self.sharing.check(network)
        self._check_typing_and_positions()

    @cached_property
    def network(self) -> Network:
        """The user's model: the original with the edits applied."""
        return log.replay(self.original, self.edits)

    @cached_property
    def network_in_force(self) -> Network:
        """The network that questions are put to: with the interventions and, if asked, policies."""
        return network_in_force(self.network, self.as_scenario(), self.settings.follows_policy)

    def network_to_save(self) -> Network:
        """The model with the findings entered now, drawn as the user has arranged it."""
        moved = [replace(self.network.element(n), position=at) for n, at in self.positions.items()]
        return self.network.with_nodes(moved).with_findings(self.findings)

    def with_query(self, name: str) -> Audit:
        return replace(self, query=name, settings=self.settings.for_query(self.query, name))

    def with_finding(self, name: str, finding: Finding) -> Audit:
        findings = {**self.findings, name: finding}
        return self._with_entered(findings, _without(self.interventions, name))

    def with_intervention(self, name: str, state: str) -> Audit:
        interventions = {**self.interventions, name: state}
        return self._with_entered(_without(self.findings, name), interventions)

    def without_finding(self, name: str) -> Audit:
        """With the node neither observed nor set."""
        return self._with_entered(_without(self.findings, name), _without(self.interventions, name))

    def open_decisions(self) -> list[str]:
        """Those that are neither chosen nor set."""
        return [
            name
            for name, node in self.network.nodes.items()
            if node.is_decision
            and not isinstance(self.findings.get(name), str)
            and name not in self.interventions
        ]

    def as_scenario(self) -> Scenario:
        return Scenario(self.findings, self.interventions)

    def in_scenario(self, scenario: Scenario) -> Audit:
        return self._with_entered(scenario.findings, scenario.interventions, is_case=False)

    def with_case_entered(self, findings: Findings) -> Audit:
        """With one case's cells in place of all that is entered."""
        return self._with_entered(findings, {}, is_case=True)

    def without_entered_case(self) -> Audit:
        """With no findings if they began as a case's cells, which are shared only as its row is."""
        if not self.case_settings.is_case_entered:
            return self
        return self.in_scenario(Scenario({}, self.interventions))

    def with_settings(self, **changes: object) -> Audit:
        return replace(self, settings=msgspec.structs.replace(self.settings, **changes))

    def with_case_settings(self, **changes: object) -> Audit:
        return replace(self, case_settings=msgspec.structs.replace(self.case_settings, **changes))

    def with_sharing(self, **changes: object) -> Audit:
        return replace(self, sharing=msgspec.structs.replace(self.sharing, **changes))

    def without_case_rows(self) -> Audit:
        """The audit as it is shared by default, since cases may be patients."""
        if self.case_file is None:
            return self
        audit = self.without_entered_case()
        settings = audit.case_settings.without_rows()
        return replace(audit, case_file=None, case_settings=settings, are_cases_left_out=True)

    def with_unfinished(self, name: str, typing: Typing) -> Audit:
        return replace(self, unfinished=_not_empty({**self.unfinished, name: typing}))

    def with_edits(self, *new: Edit, accept_losses: bool = False) -> Audit:
        """Findings and the like follow each edit. If some cannot, a LossError names them first."""
        audit = self
        for edit in new:
            edits = log.appended(audit.original, audit.edits, edit)
            audit = audit._without_typing(edit)._following(edits, edit.renamings(), accept_losses)
        return audit

    def without_edit(self, edit: Edit, *, accept_losses: bool = False) -> Audit:
        """With one edit reverted, wherever it stands in the log. One that is gone is ignored."""
        if edit not in self.edits:
            return self
        edits = log.without(self.original, self.edits, edit)
        return self._following(edits, edit.renamings().reversed(), accept_losses)

    def edits_with_networks(self) -> Iterator[tuple[Edit, Network]]:
        """Each edit with the network that it was made on, which it needs to describe itself."""
        return log.with_networks(self.original, self.edits)

    def renamings(self) -> Correspondence:
        """What the original's nodes and states are called now."""
        change = Correspondence()
        for edit in self.edits:
            change = change.then(edit.renamings())
        return change

    def before_edits(self) -> Audit:
        """The same questions put to the original, as far as it can take them.

        Typed state values stay, or the two rankings would be in different measures.
        """
        audit, _losses = self.carried_to(self.original, self.source, self.renamings().reversed())
        for edit in self.edits:
            if edit.only_gives_values:
                with suppress(InputError):  # it is about a node or state that came later
                    audit = audit.with_edits(edit, accept_losses=True)
        return audit

    def carried_to(
        self, network: Network, source: Source, renamings: Correspondence
    ) -> tuple[Audit, tuple[str, ...]]:
        """The same questions put to another network, and in words the findings that it lacks."""
        follower = Follower(self, network, renamings)
        audit = replace(self, original=network, source=source, edits=(), **follower.choices())
        return audit, follower.lost_findings

    def _with_entered(
        self, findings: Findings, interventions: Mapping[str, str], is_case: bool | None = None
    ) -> Audit:
        """By default the findings stay a case's, if they were, until the last of them goes."""
        settings = self.case_settings
        is_case = settings.is_case_entered if is_case is None else is_case
        settings = msgspec.structs.replace(settings, is_case_entered=is_case and bool(findings))
        return replace(self, findings=findings, interventions=interventions, case_settings=settings)

    def _following(self, edits: log.Log, renamings: Correspondence, accept_losses: bool) -> Audit:
        follower = Follower(self, log.replay(self.original, edits), renamings)
        choices = follower.choices()
        if follower.losses and not accept_losses:
            raise LossError(follower.losses)
        return replace(self, edits=edits, **choices)

    def _without_typing(self, edit: Edit) -> Audit:
        audit = self
        for name, rows in edit.filled_rows().items():
            if name in self.unfinished:
                typing = self.unfinished[name]
                audit = audit.with_unfinished(name, {r: typing[r] for r in typing.keys() - rows})
        return audit

    def _check_typing_and_positions(self) -> None:
        for name, typing in self.unfinished.items():
            rows, columns = map(range, self.network.element(name).rows.shape)
            if not all(r in rows and c in columns for r, texts in typing.items() for c in texts):
                raise InputError(f"Some typing does not fit the table of '{name}'.")
        for name, position in self.positions.items():
            self.network.element(name)
            if not all(map(math.isfinite, position)):
                raise InputError(f"The position of '{name}' is not a pair of finite numbers.")


def _without[Value](by_node: Mapping[str, Value], name: str) -> dict[str, Value]:
    return {other: value for other, value in by_node.items() if other != name}


def _not_empty(unfinished: Mapping[str, Typing]) -> dict[str, Typing]:
    return {name: typing for name, typing in unfinished.items() if typing}
