"""The probabilities and utilities whose smallest change would alter the choice."""

import math
from collections.abc import Iterable

import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import TOP, Section, entry_label, state_label, table_of
from dashboard.presentation.sections.parameters import numbers_apart
from engine import Network
from engine.measures.decisions import ChoiceThresholds

MOST_LISTED = 200


def firmness(analysis: Analysis, thresholds: ChoiceThresholds, top: int = TOP) -> list[Section]:
    """One section for the probabilities, and one for the utilities."""
    network, decision = analysis.audit.network, thresholds.decision
    scaled = "The rest of the table row is scaled in proportion. "
    return [
        _section(network, decision, thresholds.probabilities, "probability", scaled, top),
        _section(
            network, decision, thresholds.utilities, "utility", "A cost is a utility below 0. ", top
        ),
    ]


def number_labels(network: Network, lines: pd.DataFrame) -> list[str]:
    places = zip(lines["node"], lines["row"], lines["column"], strict=True)
    return [_number_label(network, *place) for place in places]


def _section(
    network: Network, decision: str, lines: pd.DataFrame, kind: str, how: str, top: int
) -> Section:
    title, at = f"The {kind} nearest to altering the choice", network.labels[decision]
    if lines.empty:
        return Section(title, f"No change to a single {kind} would alter the choice at {at}.")
    lines = lines.head(MOST_LISTED)
    labels = number_labels(network, lines)
    moves = list(map(numbers_apart, lines["value"], lines["threshold"], strict=True))
    situations = [_situation(network, states) for states in lines["situation"]]
    old, new = (
        [state_label(network, decision, option) for option in lines[column]]
        for column in ("option", "new_option")
    )
    figure = charts.bars(
        f"How far each {kind} must move to alter the choice at {at}",
        f"Size of the change ({kind})",
        labels[:top],
        lines["change"].abs().head(top),
        [f"{now} → {threshold}" for now, threshold in moves[:top]],
    )
    columns: dict[str, Iterable[object]] = {
        "Number": labels,
        "Now": lines["value"],
        "Threshold": lines["threshold"],
        "Change": lines["change"],
        **({"When": situations} if any(situations) else {}),
        "Best now": old,
        "Best beyond it": new,
    }

    def consequence(place: int) -> str:
        direction = "rose above" if lines["change"].iloc[place] >= 0 else "fell below"
        when = f", when {situations[place]}" if situations[place] else ""
        return (
            f"{labels[place]}, now {moves[place][0]}. If it {direction} {moves[place][1]}, "
            f"“{new[place]}” would beat “{old[place]}” at {at}{when}."
        )

    sentence = f"The {kind} nearest to altering the choice is {consequence(0)}"
    if len(lines) > 1 and math.isclose(*lines["change"].abs().head(2), rel_tol=1e-6):
        sentence += f" Just as near is {consequence(1)}"
    note = f"One number is moved at a time. {how}Any later decisions adapt to the change."
    return Section(title, sentence, (figure,), table_of(columns), note, 0)


def _number_label(network: Network, name: str, row: int, column: int) -> str:
    if name in network.nodes:
        return entry_label(network, name, row, network.nodes[name].states[column])
    label, terms = network.element_labels[name], network.utilities[name].terms
    what = f"the weight of {network.element_labels[terms[column]]} in {label}" if terms else label
    given = network.describe_row(name, row)
    return f"{what} with {given}" if given else what


def _situation(network: Network, states: dict[str, str]) -> str:
    return " and ".join(
        f"{network.labels[name]} is “{state_label(network, name, state)}”"
        for name, state in states.items()
    )
