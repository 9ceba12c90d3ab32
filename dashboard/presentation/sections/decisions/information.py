"""What it would be worth to know each node, beside how much it tells and what it costs."""

from contextlib import suppress

import numpy as np
import pandas as pd

import engine
from dashboard.presentation import charts
from dashboard.presentation.results import decisions
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import TOP, Section, node_labels
from dashboard.presentation.wording import in_bits, number, sentences
from engine.model import listed

TITLE = "Worth knowing"
_TELLS_MUCH = 0.25
"""Of the most that any node tells about the query."""


def information(analysis: Analysis, values: "pd.Series[float]", top: int = TOP) -> Section:
    """`values` is the answer of `results.decisions.information`."""
    audit, network = analysis.audit, analysis.audit.network
    decision = decisions.decision_informed(analysis)
    before = f"before deciding at {network.labels[decision]}"
    nodes = pd.DataFrame({"value": values})
    nodes["bits"] = _mutual_information(analysis)
    nodes["cost"] = pd.Series(analysis.costs, dtype=float)
    nodes["is_known"] = nodes.index.isin(decisions.solution(analysis).known_at(decision))
    nodes["net"] = (nodes["value"] - nodes["cost"]).mask(nodes["is_known"])
    nodes["is_observable"] = nodes.index.isin(audit.observable or nodes.index)

    columns: dict[str, object] = {"Node": node_labels(network, nodes.index)}
    columns["Value of information"] = nodes["value"].to_numpy()
    if nodes["cost"].notna().any():
        columns |= {"Cost": nodes["cost"].to_numpy(), "Net of its cost": nodes["net"].to_numpy()}
    if nodes["bits"].notna().any():
        columns[f"Mutual information with {analysis.query_label} (bits)"] = nodes["bits"].to_numpy()
    columns["Remark"] = [_remark(line) for _, line in nodes.iterrows()]

    useful = nodes[nodes["value"] > 0].head(top)
    figure = charts.bars(
        f"What knowing each node {before} would be worth",
        "Rise in expected utility",
        node_labels(network, useful.index),
        useful["value"],
        [
            _bar_text(value, cost)
            for value, cost in zip(useful["value"], useful["cost"], strict=True)
        ],
    )
    candidates = nodes[nodes["is_observable"]]
    sentence = sentences(
        _most_valuable(analysis, candidates, before),
        _after_costs(analysis, candidates),
        _idle_costs(analysis, candidates),
        _telling_but_idle(analysis, candidates),
    )
    note = (
        "Each value is what learning that one node's true state would add to today's best plan, "
        "with any test that the plan already makes. It is in the utilities' own units. An "
        "imperfect test of the node would add no more than that."
    )
    figures = () if useful.empty else (figure,)
    return Section(TITLE, sentence, figures, pd.DataFrame(columns), note)


def _mutual_information(analysis: Analysis) -> "pd.Series[float]":
    if not analysis.query.is_decision:
        with suppress(engine.TooLargeError):
            return analysis.sensitivity().summary["mutual_information"]
    return pd.Series(np.empty(0))


def _most_valuable(analysis: Analysis, nodes: pd.DataFrame, before: str) -> str:
    which = "node" if analysis.audit.observable is None else "observable node"
    if not (nodes["value"] > 0).any():
        return f"No single {which} is worth knowing {before}: none would improve a choice."
    label, value = analysis.audit.network.labels[nodes.index[0]], nodes["value"].iloc[0]
    return (
        f"The {which} most worth knowing {before} is {label}: it would raise the expected "
        f"utility by {number(value)}."
    )


def _after_costs(analysis: Analysis, nodes: pd.DataFrame) -> str:
    net = nodes["net"].dropna()
    if net.empty or not (nodes["value"] > 0).any():
        return ""
    if net.max() <= 0:
        return "No node that has a cost is worth it."
    label = analysis.audit.network.labels[str(net.idxmax())]
    return f"Of those that have a cost, {label} gains most after paying it: {number(net.max())}."


def _idle_costs(analysis: Analysis, nodes: pd.DataFrame) -> str:
    names = nodes.index[nodes["cost"].notna() & nodes["net"].isna()]
    if names.empty:
        return ""
    labels = listed(node_labels(analysis.audit.network, names))
    return f"The cost given for {labels} plays no part here: the model settles when that is known."


def _telling_but_idle(analysis: Analysis, nodes: pd.DataFrame) -> str:
    """Leaves out what the decision will know anyway, whose value is 0 for another reason."""
    audit = analysis.audit
    others = nodes.drop(audit.query, errors="ignore")
    idle = others["bits"][(others["value"] == 0) & ~others["is_known"]]
    if not idle.max() > _TELLS_MUCH * others["bits"].max():
        return ""
    return (
        f"{audit.network.labels[str(idle.idxmax())]} would tell {in_bits(idle.max())} about "
        f"{analysis.query_label}, yet change no choice."
    )


def _remark(line: "pd.Series[float]") -> str:
    if np.isnan(line["value"]):
        return "comes after the decision"
    if line["is_known"]:
        return "known by then anyway"
    if line["value"] == 0:
        return "would change no choice"
    return "" if line["is_observable"] else "cannot be observed"


def _bar_text(value: float, cost: float) -> str:
    return number(value) if np.isnan(cost) else f"{number(value)} (costs {number(cost)})"
