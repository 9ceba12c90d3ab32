"""The smallest change to one table entry that reaches a belief, or flips the most likely state."""

import numpy as np
import pandas as pd

from engine.inference import Evidence, Flags, Gradients, Inference, Runs, Workspace, number_of
from engine.measures.common.arguments import probability, whole_number
from engine.measures.common.information import level_ties, share
from engine.measures.parameters.derivatives import (
    BYTES_AN_ENTRY,
    belief_at,
    parameter_table,
    present_belief,
    state_and_others,
)
from engine.measures.parameters.entries import Entries
from engine.measures.parameters.flips import ROUNDING, nearest_flips
from engine.model import Findings, Floats, Network

VISIBLE_LEAD = 0.002
"""A lead that still shows when beliefs are rounded to a tenth of a percentage point."""
_NEAR_ENOUGH = 1e-6
"""A belief may miss its target by this fraction of the target's distance from 0 or 1."""
_TINY_ENTRY = 1e-6
_BYTES_A_LINE_ENTRY = 16


def smallest_changes(
    network: Network,
    query: str,
    findings: Findings | None = None,
    state: str | None = None,
    target: float | None = None,
    top: int = 5,
    lead: float = 0,
) -> pd.DataFrame:
    """Single changes that bring a belief to a target, or else flip the most likely state.

    Parameters
    ----------
    network, query, findings : as for `sensitivity`.
    state : the query's state whose belief is followed; the most likely one by default.
    target : the belief to reach. Without one, another state is to become the most likely.
    top : how many changes to list.
    lead : for a flip, by how much the new leader's belief is to exceed every other. By default,
        or if no single change gives that much, it only just leads.

    Returns
    -------
    The smallest change first: `node`, `row`, `state`, `value`, `new_value`, `change`, the `belief`
    afterwards and, for a flip, `new_leader`. A change of 0 means that the target is met already.

    Examples
    --------
    >>> import engine
    >>> clinic = engine.load("sample_networks/chest_clinic.dne")
    >>> best = smallest_changes(clinic, "smoke", state="yes", target=0.2).iloc[0]
    >>> best["node"], round(float(best["new_value"]), 6)
    ('smoke', 0.2)
    """
    target = None if target is None else probability(target, "The belief to reach")
    top, lead = whole_number(top, "The number of changes to list"), probability(lead, "The lead")
    evidence, number = Evidence(network, findings), number_of(network, query)
    node = network.nodes[query]
    line_count = len(node.states) if target is None else 0
    workspace = Workspace(per_entry=BYTES_AN_ENTRY + line_count * _BYTES_A_LINE_ENTRY)
    inference = Inference(evidence, [number], Gradients.TABLES, workspace=workspace)
    with inference.answer() as today:
        logs = today.log_joints[evidence.axis.span(number), 0]
        leader = int(np.argmax(logs >= logs.max() - today.noise))
        followed = leader if state is None else node.state_index(state)
        entries = Entries(inference)
        with inference.answer(state_and_others(network, query, followed)) as answer:
            table = parameter_table(entries, answer)
        if target is not None:
            return _smallest(_reaching(table, entries, target), top)

        lines = _lines(inference, entries, number, float(today.log_totals[0]))
        new_values, leaders = nearest_flips(entries.values, lines, leader, lead)
        if lead > 0 and np.isnan(new_values[entries.is_estimated]).all():
            new_values, leaders = nearest_flips(entries.values, lines, leader, 0)
        new_leaders = pd.Categorical.from_codes(leaders, pd.Index(node.states))
        flips = table.assign(new_value=new_values, new_leader=new_leaders)
        return _smallest(flips[_to_list(entries, new_values)], top, "new_leader")


def _lines(inference: Inference, entries: Entries, query: int, log_findings: float) -> Floats:
    """By (state of the query, end, entry)."""
    runs = Runs.each_state(inference.evidence.network.structure, query)
    lines = np.empty((len(runs), 2, len(entries.values)))
    for state in range(len(runs)):
        with inference.answer(runs.part(slice(state, state + 1))) as answer:
            line = entries.line(answer.log_table_gradients[:, 0], log_findings)
        lines[state] = line.at_0, line.at_1
    return lines


def _reaching(table: pd.DataFrame, entries: Entries, target: float) -> pd.DataFrame:
    """The entries that can reach the target, with their `new_value`."""
    allowed_miss = max(_NEAR_ENOUGH * min(target, 1 - target), np.spacing(target))
    if abs(present_belief(table) - target) <= min(allowed_miss, ROUNDING):
        new_values, does_reach = entries.values, np.full(len(table), True)
    else:
        state = table[["state_at_0", "state_at_1"]].to_numpy().T
        others = table[["others_at_0", "others_at_1"]].to_numpy().T
        new_values = _crossing((1 - target) * state, target * others)
        # An entry near 1 may have no float that is close enough to the value it needs.
        is_near = np.abs(belief_at(table, new_values) - target) <= allowed_miss
        does_reach = is_near & (new_values != entries.values)
    does_move = table["derivative"].to_numpy() != 0
    is_listed: Flags = _to_list(entries, new_values) & does_reach & does_move
    return table.assign(new_value=new_values)[is_listed]


def _to_list(entries: Entries, new_values: Floats) -> Flags:
    """One entry of each two-state row: the first, unless the change is to a tiny second entry.

    Floats can tell 1e-20 from 2e-20, but not 1 - 1e-20 from 1 - 2e-20.
    """
    last_above_0 = np.where(new_values == 0, entries.values, new_values)
    is_tiny_mirror = entries.is_mirror & (last_above_0 < _TINY_ENTRY)
    is_before_tiny_mirror = np.roll(is_tiny_mirror, -1)
    is_shown = np.where(entries.is_mirror, is_tiny_mirror, ~is_before_tiny_mirror)
    is_listed: Flags = is_shown & entries.is_estimated & ~np.isnan(new_values)
    return is_listed


def _smallest(table: pd.DataFrame, top: int, *extra: str) -> pd.DataFrame:
    sizes = level_ties((table["new_value"] - table["value"]).abs().to_numpy(), ROUNDING)
    best = table.iloc[sizes.argsort(kind="stable")[:top]].reset_index(drop=True)
    best["change"] = best["new_value"] - best["value"]
    best["belief"] = belief_at(best, best["new_value"].to_numpy())
    return best[["node", "row", "state", "value", "new_value", "change", "belief", *extra]]


def _crossing(first: Floats, second: Floats) -> Floats:
    """Where two lines, given by their heights at 0 and 1, meet; else NaN."""
    gaps = first - second
    gaps[np.abs(gaps) <= ROUNDING * first] = 0
    crosses = np.sign(gaps[0]) != np.sign(gaps[1])
    return np.where(crosses, share(np.abs(gaps[0]), np.abs(gaps).sum(axis=0)), np.nan)
