"""Sensitivity to findings: how much a finding at each node could tell about the query."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.inference import Evidence, Inference, Ints, Progress, Reporter
from engine.measures.common.frames import node_index, pair_index, state_index, table_of
from engine.measures.common.information import level_ties, percent
from engine.measures.common.paths import ZeroReason, connected_through_decisions
from engine.measures.common.reals import known_values, real_variance, why_undefined
from engine.measures.common.selection import set_numbers
from engine.measures.sensitivity.shifts import Ranked, Shifts
from engine.model import Findings, Floats, Network, Node

NO_STATE = -1
"""In `min_real_at` and `max_real_at`, where the real measures are undefined."""


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """A ranking. docs/measures.md defines the columns of its two tables."""

    query: str
    summary: pd.DataFrame
    """By node: the query itself, as the yardstick, then the rest from the most informative."""
    belief: Floats
    entropy: float
    mean: float
    variance: float
    order_by: str
    """The column of `summary` that it is sorted by."""
    real_undefined: str
    """Why the real measures are NaN, or "" if they are defined."""
    _make_by_state: Callable[[], pd.DataFrame] = field(repr=False)

    @cached_property
    def by_state(self) -> pd.DataFrame:
        """By (node, state of the query), in file order."""
        return self._make_by_state()


def sensitivity(
    network: Network,
    query: str,
    findings: Findings | None = None,
    nodes: Iterable[str] | None = None,
    progress: Progress | None = None,
) -> Sensitivity:
    """Rank the nodes by what a finding there could tell about the query.

    Parameters
    ----------
    network : the model.
    query : the node of interest.
    findings : what is known already; nothing by default.
    nodes : limits the ranking to these. Decisions are never ranked.
    progress : is called with the fraction done, and may raise to stop the work.

    Returns
    -------
    Netica's measures, in `.summary` by node and in `.by_state` by node and state of the query.

    Examples
    --------
    >>> import engine
    >>> clinic = engine.load("sample_networks/chest_clinic.dne")
    >>> sensitivity(clinic, "lung").summary["mutual_information"].head(3).round(3).to_dict()
    {'lung': 0.307, 'either': 0.267, 'xray': 0.185}
    """
    evidence = Evidence(network, findings)
    ranked, node = Ranked(evidence, query, nodes), network.nodes[query]
    inference = Inference(
        evidence, ranked.listed, workspace=ranked.workspace, reporter=Reporter(progress)
    )
    shifts = ranked.shifts(inference)
    values = known_values(node, shifts.possible_states)
    information = level_ties(shifts.mutual_information(), shifts.noise)
    reals, reals_at = _real_columns(node, values, shifts, ranked)
    scores = {
        "mutual_information": information,
        "mutual_information_percent": percent(information, information[ranked.own]),
        "belief_variance": shifts.belief_variance(),
        **reals,
    }
    groups = scores, reals_at, {"zero_reason": _zero_reasons(information, shifts, ranked)}
    reduction = reals["variance_reduction"]
    keys = [-information] if values is None else [-information, -reduction]
    order = np.lexsort([*keys, ranked.numbers != ranked.query])  # the last key counts most
    summary = table_of(
        node_index(network.structure)[ranked.numbers[order]],
        *({name: column[order] for name, column in group.items()} for group in groups),
    )
    return Sensitivity(
        query,
        summary=summary,
        belief=shifts.belief,
        entropy=float(information[ranked.own]),
        mean=math.nan if values is None else float(shifts.belief @ values),
        variance=float(reduction[ranked.own]),
        order_by="mutual_information" if values is None else "variance_reduction",
        real_undefined=why_undefined(node, shifts.possible_states) if values is None else "",
        _make_by_state=partial(_by_state, node, shifts, ranked),
    )


def _real_columns(
    node: Node, values: Floats | None, shifts: Shifts, ranked: Ranked
) -> tuple[dict[str, Floats], dict[str, Ints]]:
    """The measures of the query's value, and the states at which its ends are reached."""
    if values is None:
        lowest = highest = reduction = percents = np.full(len(ranked.listed), np.nan)
        lowest_at = highest_at = np.full(len(ranked.listed), NO_STATE)
    else:
        change, error = shifts.mean_change(values)
        reduction = shifts.variance_reduction(change)
        reduction[ranked.own] = real_variance(node, shifts.belief, values)
        reduction = level_ties(reduction, shifts.noise)
        percents = percent(reduction, reduction[ranked.own])
        means_after: Floats = values @ shifts.after
        means = np.where(change != 0, means_after, float(shifts.belief @ values))
        lowest, highest = shifts.lowest(means)[0], shifts.highest(means)[0]
        # Changes tell states apart where means of large values do not.
        lowest_at, highest_at = _first_lowest(np.vstack([change, -change]), error, shifts, ranked)
    reals = {
        "min_real": lowest,
        "max_real": highest,
        "variance_reduction": reduction,
        "variance_reduction_percent": percents,
        "rms_change_real": np.sqrt(reduction),
    }
    return reals, {"min_real_at": lowest_at, "max_real_at": highest_at}


def _first_lowest(values: Floats, error: Floats, shifts: Shifts, ranked: Ranked) -> Ints:
    """For each row and node, the first possible state whose value is the least, within `error`."""
    least = shifts.lowest(values + error).repeat(ranked.sizes, axis=1)
    is_lowest = shifts.possible & (values - error <= least)
    states = ranked.evidence.axis.state_of[ranked.states]
    return np.minimum.reduceat(np.where(is_lowest, states, len(states)), ranked.starts, axis=1)


def _by_state(node: Node, shifts: Shifts, ranked: Ranked) -> pd.DataFrame:
    after, error = shifts.after, shifts.noise / 2 * shifts.after
    beliefs = {
        "belief": shifts.belief[:, None].repeat(len(ranked.listed), axis=1),
        "min_belief": shifts.lowest(after),
        "max_belief": shifts.highest(after),
        "rms_change": shifts.rms_change(),
    }
    reached_at = {
        "min_at": _first_lowest(after, error, shifts, ranked),
        "max_at": _first_lowest(-after, error, shifts, ranked),
    }
    states = np.arange(len(node.states))
    index = pair_index(
        ["node", "state"],
        [node_index(ranked.evidence.network.structure), state_index(node)],
        [ranked.numbers.repeat(len(states)), np.tile(states, len(ranked.listed))],
    )
    groups = beliefs, reached_at  # each column is by (state, node) so far
    return table_of(
        index, *({name: each.T.ravel() for name, each in group.items()} for group in groups)
    )


def _zero_reasons(information: Floats, shifts: Shifts, ranked: Ranked) -> NDArray[np.object_]:
    """A later reason overrides an earlier one."""
    evidence = ranked.evidence
    why = np.empty(len(evidence.network.nodes), object)
    why.fill(ZeroReason.UNINFORMATIVE)
    why[ranked.numbers[ranked.separated]] = ZeroReason.SEPARATED
    for node in connected_through_decisions(evidence, ranked.query):
        why[node] = ZeroReason.THROUGH_DECISION
    is_certain = np.add.reduceat(shifts.possible[0], ranked.starts, dtype=np.intp) == 1
    why[ranked.numbers[is_certain & ~ranked.separated]] = ZeroReason.CERTAIN
    if information[ranked.own] == 0:
        why.fill(ZeroReason.CERTAIN)
    for node in evidence.observed:
        why[node] = ZeroReason.OBSERVED
    for node in set_numbers(evidence.network):
        why[node] = ZeroReason.SET
    why[ranked.numbers[information > 0]] = ZeroReason.NONE
    return why[ranked.numbers]
