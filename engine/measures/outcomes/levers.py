"""What setting each node would do to an outcome, beside what observing it would tell.

Setting X to x replaces its table by a 1 for x in every row. The probability of anything is linear
in that table, so it becomes the sum of its gradients by the entries for x. One sweep gives the
gradients by all entries, and so every intervention on a single node.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from engine.inference import (
    Answer,
    Evidence,
    Gradients,
    Inference,
    Ints,
    Progress,
    Reporter,
    Workspace,
    ranges,
)
from engine.measures.common.frames import node_index
from engine.measures.common.information import level_ties
from engine.measures.common.selection import chosen_numbers, decision_numbers, set_numbers
from engine.measures.outcomes.outcome import ROUNDING, Outcome
from engine.model import Findings, Floats, Network

_WORKSPACE = Workspace(per_entry=64)


@dataclass(frozen=True, eq=False)
class InterventionRanking:
    value: float
    """The outcome today."""
    table: pd.DataFrame
    """By node, the widest `swing_if_set` first; the query and observed nodes are not listed.

    `lowest_if_set` and `highest_if_set` are the outcome's ends, at the states `lowest_set_to` and
    `highest_set_to`. `lowest_if_seen`, `highest_if_seen`, `lowest_seen_at`, `highest_seen_at` and
    `swing_if_seen` are the same for a finding, and are missing for a decision or a set node.
    `informs_only` marks a node whose state tells something, but changes nothing when it is set.
    `cuts_only` marks one that gives the same outcome whatever it is set to, but not today's: the
    findings below it then no longer tell about its causes.
    """


def rank_interventions(
    network: Network,
    query: str,
    state: str | None,
    findings: Findings | None = None,
    nodes: Iterable[str] | None = None,
    progress: Progress | None = None,
) -> InterventionRanking:
    """Rank the nodes by how far setting each could move an outcome. This takes arcs as causal.

    Parameters
    ----------
    network, query, findings, nodes, progress : as for `sensitivity`.
    state : the outcome is the belief in this state; for None, the query's mean.

    Returns
    -------
    The outcome's present `.value`, and a `.table` by node.

    Examples
    --------
    >>> import engine
    >>> clinic = engine.load("sample_networks/chest_clinic.dne")
    >>> table = rank_interventions(clinic, "lung", "yes").table
    >>> table["swing_if_set"].head(2).round(2).to_dict()
    {'smoke': 0.09, 'either': 0.0}
    >>> table.index[table["informs_only"]].tolist()
    ['either', 'xray', 'dysp', 'bronc']
    """
    evidence, outcome = Evidence(network, findings), Outcome(network, query, state)
    targets = chosen_numbers(network, nodes, outcome.query)
    not_listed = {outcome.query, *evidence.observed}
    listed = np.array([node for node in targets if node not in not_listed], np.intp)
    inference = Inference(
        evidence, targets, Gradients.TABLES, workspace=_WORKSPACE, reporter=Reporter(progress)
    )
    with inference.answer(outcome.runs()) as answer:
        today = outcome.level(answer.log_totals)
        if_set = outcome.level(_log_totals_if_set(inference, answer))
        if_seen = outcome.level(answer.log_joints)
    not_findings = list(decision_numbers(network) | set_numbers(network))
    if_seen[np.isin(evidence.axis.node_of, not_findings)] = np.nan

    columns: dict[str, Any] = {}
    for how, where, levels in (("set", "set_to", if_set), ("seen", "seen_at", if_seen)):
        levels = np.where(outcome.change(today, levels) == 0, today, levels)
        lowest, lowest_at = _end(evidence, listed, levels, np.fmin)
        highest, highest_at = _end(evidence, listed, levels, np.fmax)
        columns |= {
            f"lowest_if_{how}": outcome.at(lowest),
            f"highest_if_{how}": outcome.at(highest),
            f"lowest_{where}": lowest_at,
            f"highest_{where}": highest_at,
            f"swing_if_{how}": outcome.change(lowest, highest),
        }
    is_level, stays = columns["swing_if_set"] == 0, columns["lowest_if_set"] == outcome.at(today)
    columns["informs_only"] = is_level & stays & (columns["swing_if_seen"] > 0)
    columns["cuts_only"] = is_level & ~stays
    swings = [np.nan_to_num(columns[name]) for name in ("swing_if_seen", "swing_if_set")]
    order = np.lexsort([-level_ties(swing, ROUNDING) for swing in swings])
    table = pd.DataFrame(columns, node_index(network.structure)[listed])
    return InterventionRanking(float(outcome.at(today)), table.iloc[order])


def _log_totals_if_set(inference: Inference, answer: Answer) -> Floats:
    """By (state, run): the total if the state's node were set to it."""
    axis = inference.evidence.axis
    row_counts = np.array([table.size for table in inference.tables]) // axis.sizes[inference.nodes]
    row_nodes = inference.nodes.repeat(row_counts)
    states = ranges(axis.starts[row_nodes], axis.sizes[row_nodes])
    totals = np.empty_like(answer.log_gradients)
    for run, log_gradients in enumerate(answer.log_table_gradients.T):
        # Each state has its own scale, so that none underflows beside another.
        scales = np.full(len(axis), -1e300)
        np.maximum.at(scales, states, log_gradients)
        sums = np.bincount(states, np.exp(log_gradients - scales[states]), len(axis))
        with np.errstate(divide="ignore"):
            totals[:, run] = np.log(sums) + scales
    return totals


def _end(
    evidence: Evidence, nodes: Ints, levels: Floats, further: np.ufunc
) -> tuple[Floats, list[str | None]]:
    """For each node, the furthest level among its states, and the first state that gives it."""
    axis, network = evidence.axis, evidence.network
    ends = further.reduceat(levels, axis.starts)
    is_end = np.abs(levels - ends[axis.node_of]) <= ROUNDING * levels
    firsts = np.minimum.reduceat(np.where(is_end, axis.state_of, len(axis)), axis.starts)
    states = [node.states for node in network.nodes.values()]
    names = [
        None if np.isnan(ends[node]) else states[node][firsts[node]] for node in nodes.tolist()
    ]
    return ends[nodes], names
