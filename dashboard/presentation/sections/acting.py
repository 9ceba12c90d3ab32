"""What setting each node would do to the outcome, beside what observing it would tell."""

import numpy as np
import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.outcomes import followed_state
from dashboard.presentation.sections import TOP, Section, node_labels, state_label, table_of
from dashboard.presentation.sections.caveats import query_is_closed
from dashboard.presentation.sections.quantity import Quantity, quantity_of
from dashboard.presentation.wording import sentences
from engine.measures.outcomes import InterventionRanking
from engine.model import counted, listed

TITLE = "Setting against observing"


def interventions(analysis: Analysis, ranked: InterventionRanking, top: int = TOP) -> Section:
    """The nodes by how far setting each could move the outcome."""
    if reason := query_is_closed(analysis):
        return Section(TITLE, reason)
    rows, quantity = ranked.table, quantity_of(analysis, followed_state(analysis))
    if rows.empty:
        return Section(TITLE, "No node is left to set.")
    shown = rows.iloc[:top]
    axis = charts.Axis(f"From the lowest to the highest ({quantity.unit})", quantity.axis.kind)
    figure = charts.grouped_bars(
        f"How far each node could move {quantity.subject}",
        axis,
        node_labels(analysis.network, shown.index),
        {"If observed": shown["swing_if_seen"], "If set": shown["swing_if_set"]},
        lambda swing: "" if pd.isna(swing) else quantity.size_of_change(swing),
    )
    sentence = sentences(
        _lever_sentence(analysis, ranked, quantity),
        _cuts_sentence(analysis, ranked, quantity),
        _signs_sentence(analysis, rows),
    )
    note = (
        "Observing a node also tells you about its causes. Setting it cuts the arcs into it, so "
        "only its effects move. This takes every arc as running from cause to effect."
    )
    section = Section(TITLE, sentence, (figure,), _table(analysis, rows, quantity), note)
    if analysis.scope() is None:
        return section
    count = counted(len(rows), "node")
    return section.with_caveat(f"The network is too dense, so this covers the nearest {count}.")


def _lever_sentence(analysis: Analysis, ranked: InterventionRanking, quantity: Quantity) -> str:
    name, best = str(ranked.table.index[0]), ranked.table.iloc[0]
    if not best["swing_if_set"] > 0:
        if ranked.table["cuts_only"].any():
            return f"No node would move {quantity.subject} by the state that it is set to."
        return f"Setting any one node would leave {quantity.subject} as it is."
    network, words = analysis.network, quantity.words
    low, high = (
        state_label(network, name, best[end]) for end in ("lowest_set_to", "highest_set_to")
    )
    return (
        f"Setting {network.labels[name]} would move {quantity.subject} most: it is "
        f"{words(ranked.value)} now, and would be {words(best['lowest_if_set'])} with “{low}” or "
        f"{words(best['highest_if_set'])} with “{high}”."
    )


def _cuts_sentence(analysis: Analysis, ranked: InterventionRanking, quantity: Quantity) -> str:
    outcomes = ranked.table.loc[ranked.table["cuts_only"], "lowest_if_set"]
    if outcomes.empty:
        return ""
    name = str((outcomes - ranked.value).abs().idxmax())
    return (
        f"Setting {analysis.network.labels[name]} to any state would take it from "
        f"{quantity.words(ranked.value)} to {quantity.words(outcomes[name])}, only because that "
        "cuts off what a finding tells."
    )


def _signs_sentence(analysis: Analysis, rows: pd.DataFrame) -> str:
    signs = rows[rows["informs_only"]].sort_values("swing_if_seen", ascending=False, kind="stable")
    if signs.empty:
        return ""
    names = listed(node_labels(analysis.network, signs.index))
    if len(signs) == 1:
        return f"{names} tells you something, but setting it would change nothing."
    return f"{names} tell you something, but setting one of them would change nothing."


def _table(analysis: Analysis, rows: pd.DataFrame, quantity: Quantity) -> pd.DataFrame:
    network, scale, unit = analysis.network, quantity.scale, quantity.unit

    def states(column: str) -> list[str]:
        return [
            state_label(network, str(name), state) if swing > 0 else ""
            for (name, state), swing in zip(rows[column].items(), rows["swing_if_set"], strict=True)
        ]

    return table_of(
        {
            "Node": node_labels(network, rows.index),
            f"Lowest if set ({unit})": scale * rows["lowest_if_set"],
            "Set to, for the lowest": states("lowest_set_to"),
            f"Highest if set ({unit})": scale * rows["highest_if_set"],
            "Set to, for the highest": states("highest_set_to"),
            f"Lowest if observed ({unit})": scale * rows["lowest_if_seen"],
            f"Highest if observed ({unit})": scale * rows["highest_if_seen"],
            "Note": np.select(
                [rows["informs_only"], rows["cuts_only"]],
                ["informs, but changes nothing", "only cuts off a finding"],
                "",
            ).tolist(),
        }
    )
