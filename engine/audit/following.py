"""How findings, scenarios, costs and settings follow a change of the network."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from engine.audit.first_choices import default_query
from engine.audit.scenario import Scenario
from engine.model import Correspondence, InputError, Network, listed

if TYPE_CHECKING:
    from engine.audit.audit import Audit


class LossError(InputError):
    """An edit would drop things that cannot follow it. The user may accept that."""

    def __init__(self, losses: Iterable[str]) -> None:
        self.losses = tuple(losses)
        super().__init__(f"This change would drop {listed(self.losses, most=8)}.")


class Follower:
    """Carries one audit's choices over to another network, and names those that cannot come."""

    def __init__(self, audit: Audit, after: Network, renamings: Correspondence) -> None:
        self._audit, self._before, self._after = audit, audit.network, after
        self._renamings = renamings
        self._change = renamings.completed(self._before, after)
        self.losses: list[str] = []
        self.lost_findings: tuple[str, ...] = ()
        """Those of the losses that change the beliefs: what was observed or set just now."""

    def choices(self) -> dict[str, Any]:
        """The fields of the audit that name a node or a state, as they must now be."""
        audit, change, other = self._audit, self._change, self._audit.other_version
        present = self._scenario(audit.as_scenario(), "")
        self.lost_findings = tuple(self.losses)
        settings, lost_settings = audit.settings.following(change, audit.query)
        case_settings, lost_case_settings = audit.case_settings.following(change)
        self.losses += [*lost_settings, *lost_case_settings]
        return {
            "query": self._query(),
            "findings": present.findings,
            "interventions": present.interventions,
            "scenarios": {
                name: self._scenario(scenario, f" in the scenario {name}")
                for name, scenario in audit.scenarios.items()
            },
            "observable": tuple(filter(None, map(change.node, audit.observable or ()))) or None,
            "costs": self._costs(),
            "positions": self._by_new_name(audit.positions),
            "unfinished": self._unfinished(),
            "other_version": other.following(self._renamings) if other else None,
            "sharing": audit.sharing.following(change),
            "settings": settings,
            "case_settings": case_settings,
        }

    def _query(self) -> str:
        if query := self._change.node(self._audit.query):
            return query
        self._lose("the query", [self._audit.query])
        return default_query(self._after)

    def _scenario(self, scenario: Scenario, where: str) -> Scenario:
        findings, lost = self._change.follow_findings(scenario.findings, self._before, self._after)
        self._lose("the finding", lost, where)
        states = {n: self._change.state(n, state) for n, state in scenario.interventions.items()}
        self._lose("the state set", [name for name, state in states.items() if not state], where)
        return Scenario(findings, self._by_new_name({n: s for n, s in states.items() if s}))

    def _costs(self) -> dict[str, float]:
        self._lose("the cost", [name for name in self._audit.costs if not self._change.node(name)])
        return self._by_new_name(self._audit.costs)

    def _unfinished(self) -> dict[str, Any]:
        """Typing is kept by row and column, so only in tables that are still laid out alike."""
        unfinished = self._audit.unfinished
        lost = [name for name in unfinished if not self._before.has_same_rows(name, self._after)]
        self._lose("the unfinished typing", lost)
        return {name: typing for name, typing in unfinished.items() if name not in lost}

    def _by_new_name[Value](self, by_old_name: Mapping[str, Value]) -> dict[str, Value]:
        renamed = {self._change.node(name): value for name, value in by_old_name.items()}
        return {name: value for name, value in renamed.items() if name is not None}

    def _lose(self, what: str, names: Iterable[str], where: str = "") -> None:
        self.losses += [f"{what} at {self._before.element_labels[name]}{where}" for name in names]
