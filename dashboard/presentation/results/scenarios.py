"""The same audit in other situations: each saved scenario, and none at all."""

import pandas as pd

import engine
from dashboard.presentation.results.analysis import Analysis
from engine.audit import Audit, Outcome, Scenario


def without_findings(analysis: Analysis) -> Analysis:
    """With nothing observed and nothing set: where every change of belief starts from."""
    return analysis.of(analysis.audit.in_scenario(Scenario()))


def compared_names(audit: Audit) -> tuple[str, ...]:
    return tuple(name for name in audit.scenarios if name not in audit.settings.hidden_scenarios)


def in_scenario(analysis: Analysis, name: str) -> Analysis:
    return analysis.of(analysis.audit.in_scenario(analysis.audit.scenarios[name]))


def compared_sides(analysis: Analysis) -> dict[str, Analysis]:
    """The scenarios that the user compares, without those that cannot be answered."""
    sides = {name: in_scenario(analysis, name) for name in compared_names(analysis.audit)}
    return {name: side for name, side in sides.items() if not side.refusal()}


def beliefs_in(analysis: Analysis, name: str) -> "pd.Series[float]":
    """One node's beliefs, even if a dense network's `beliefs` do not reach that far."""
    if analysis.scope() is None:  # one sweep gives them all, and the drawing needs it anyway
        return analysis.beliefs()[name]
    return analysis.beliefs_of(name)


def belief_in(analysis: Analysis, outcome: Outcome) -> float:
    return float(beliefs_in(analysis, outcome.node)[outcome.state])


def mean_of(analysis: Analysis) -> float:
    """The query's expected value; NaN if it has none."""
    return engine.real_moments(analysis.query, analysis.beliefs().array(analysis.audit.query))[0]


def starting_beliefs(analysis: Analysis, name: str) -> "pd.Series[float] | None":
    """A node's beliefs without findings; None if only the findings make them affordable."""
    try:
        return beliefs_in(without_findings(analysis), name)
    except engine.TooLargeError:
        return None


def risen_state(analysis: Analysis) -> str:
    """The query's state that has gained most from the findings and interventions."""
    query = analysis.audit.query
    now, before = analysis.beliefs()[query], starting_beliefs(analysis, query)
    return str((now if before is None else now - before).idxmax())


def watched_outcomes(audit: Audit) -> list[Outcome]:
    """Without those at decisions, which have no probability."""
    nodes = audit.network.nodes
    return [outcome for outcome in audit.settings.watched if not nodes[outcome.node].is_decision]
