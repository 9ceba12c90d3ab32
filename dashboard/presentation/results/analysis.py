"""One audit's questions, as they are put to the engine."""

from collections.abc import Mapping

import pandas as pd

import engine
from dashboard.presentation.results.cache import ResultCache
from dashboard.presentation.results.jobs import Job
from engine import Network, Node
from engine.audit import Audit
from engine.measures.common import ZeroReason
from engine.measures.sensitivity import (
    ObservationPlan,
    PairSearch,
    information_per_cost,
    plan_observations,
    search_pairs,
)
from engine.model import Findings


class Analysis:
    """A view of one audit, cheap to make. The audit holds every choice, the cache every answer.

    It has the results that several screens share. The others are functions of an analysis in the
    modules beside this one.

    >>> from sample_networks import own_samples
    >>> from engine.audit import open_audit
    >>> audit = open_audit(own_samples()[0].read_bytes(), own_samples()[0].file_name)
    >>> analysis = Analysis(audit)
    >>> analysis.of(audit.with_settings(spread=0.2)).beliefs() is analysis.beliefs()
    True
    """

    def __init__(self, audit: Audit, cache: ResultCache | None = None) -> None:
        self.audit = audit
        self.cache = cache or ResultCache()

    def of(self, audit: Audit) -> Analysis:
        """Another audit, over the same cache."""
        return Analysis(audit, self.cache)

    @property
    def network(self) -> Network:
        """The network that questions are put to. `audit.network` is the one to show and edit."""
        return self.audit.network_in_force

    @property
    def query(self) -> Node:
        return self.audit.network.nodes[self.audit.query]

    @property
    def query_label(self) -> str:
        return self.audit.network.labels[self.audit.query]

    @property
    def question(self) -> tuple[Network, str, Findings]:
        """The first three arguments of most of the engine's functions."""
        return self.network, self.audit.query, self.audit.findings

    @property
    def pinned_state(self) -> str:
        """The query's state of interest, or "" if there is none."""
        return self.audit.settings.pinned_state(self.query)

    def state(self) -> str:
        """The state that measures of one state are about: the pinned one, else the most likely."""
        return self.pinned_state or str(self.beliefs()[self.audit.query].idxmax())

    @property
    def costs(self) -> Mapping[str, float]:
        """The costs in force: none while they are switched off."""
        return self.audit.costs if self.audit.settings.uses_costs else {}

    def refusal(self) -> str:
        """Why the audit has no beliefs, or "" if it has."""
        try:
            self.beliefs()
        except engine.InputError as error:
            return str(error)
        return ""

    def scope(self) -> tuple[str, ...] | None:
        """The nodes that can be answered when the whole network is too dense, else None."""
        nodes = self.cache.result(engine.answerable_nodes, *self.question)
        return None if len(nodes) == len(self.network.nodes) else nodes

    def candidates(self) -> tuple[str, ...] | None:
        """The nodes that rankings are limited to."""
        return self.scope() if self.audit.observable is None else self.audit.observable

    def beliefs(self) -> engine.Beliefs:
        return self.cache.result(engine.beliefs, self.network, self.audit.findings, self.scope())

    def beliefs_of(self, name: str) -> "pd.Series[float]":
        """No other node is worked out, which spares planning the whole of another version."""
        return self.cache.result(engine.beliefs, self.network, self.audit.findings, (name,))[name]

    def query_beliefs(self) -> "pd.Series[float]":
        return self.beliefs_of(self.audit.query)

    def sensitivity(self) -> engine.Sensitivity:
        return self.cache.result(engine.sensitivity, *self.question, self.candidates())

    def ranking(self) -> pd.DataFrame:
        """The sensitivity summary without the query's own row, and with any costs."""
        return self.cache.result(_ranking_of, self.sensitivity(), self.network, self.costs)

    def open_nodes(self) -> list[str]:
        """The nodes ranked that are neither observed nor set."""
        why_zero = self.ranking()["zero_reason"]
        return list(why_zero.index[~why_zero.isin([ZeroReason.OBSERVED, ZeroReason.SET])])

    def ranking_for(self, state: str) -> pd.DataFrame:
        """The measures of one of the query's states, in the order of the ranking."""
        by_state = self.sensitivity().by_state
        rows = by_state[by_state.index.get_level_values(1) == state].droplevel(1)
        return rows.loc[self.ranking().index]

    def arcs(self) -> pd.DataFrame:
        findings = self.audit.findings
        return self.cache.result(engine.arc_strengths, self.network, findings, self.scope())

    def node_forces(self) -> pd.DataFrame:
        return self.cache.result(engine.node_forces, self.arcs(), self.network)

    def checks(self) -> list[engine.Check]:
        """Of the model as its author would save it, whatever is set or decided just now."""
        audit = self.audit
        return self.cache.result(engine.model_checks, audit.network, audit.query, audit.findings)

    def findings_report(self) -> engine.FindingsReport:
        return self.cache.result(engine.findings_report, *self.question)

    def pairs(self) -> Job[PairSearch]:
        return self.cache.job(search_pairs, *self.question, self.candidates(), costs=self.costs)

    def plan(self) -> Job[ObservationPlan]:
        return self.cache.job(plan_observations, *self.question, self.candidates(), self.costs)

    def cross_check(self) -> Job[engine.CrossCheck]:
        return self.cache.job(engine.check_with_pgmpy, *self.question, nodes=self.candidates())


def _ranking_of(
    result: engine.Sensitivity, network: Network, costs: Mapping[str, float]
) -> pd.DataFrame:
    rows = result.summary.iloc[1:]
    return rows.join(information_per_cost(result, network, costs)) if costs else rows
