"""One answer each: a plain sentence, charts and the exact table. No Streamlit here.

Screens, the report and the workbook all show these, so they cannot disagree.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from dashboard.presentation.charts import Figure
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.wording import sentences
from engine import Network
from engine.audit import Outcome

TOP = 10
"""Entries in a chart until the user asks for more."""


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    sentence: str
    figures: tuple[Figure, ...] = ()
    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    note: str = ""
    """How to read it."""
    printed_rows: int = TOP
    """How much of the table a printed report needs: none, if the chart carries its numbers."""

    def with_caveat(self, caveat: str) -> Section:
        """Said after the sentence, and on each figure, which may be published without it."""
        figures = (replace(each, caveat=sentences(each.caveat, caveat)) for each in self.figures)
        return replace(self, sentence=sentences(self.sentence, caveat), figures=tuple(figures))


def table_of(columns: Mapping[str, Iterable[object]]) -> pd.DataFrame:
    """Columns side by side by position, whatever index they came with."""
    return pd.DataFrame(
        {
            heading: values.to_numpy() if isinstance(values, pd.Series) else list(values)
            for heading, values in columns.items()
        }
    )


def node_labels(network: Network, names: Iterable[str]) -> list[str]:
    labels = network.labels
    return [labels[name] for name in names]


def arc_labels(network: Network, arcs: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{network.labels[parent]} → {network.labels[child]}" for parent, child in arcs]


def state_label(network: Network, name: str, state: str) -> str:
    node = network.nodes[name]
    return node.state_labels[node.state_index(state)]


def outcome_label(network: Network, outcome: Outcome) -> str:
    return f"{network.labels[outcome.node]} = {state_label(network, outcome.node, outcome.state)}"


def query_subject(analysis: Analysis, state: str) -> str:
    """The query, or with a state, "query = state"."""
    if not state:
        return analysis.query_label
    return outcome_label(analysis.audit.network, Outcome(analysis.audit.query, state))


def entry_label(network: Network, name: str, row: int, state: str) -> str:
    """One probability in a table, worded so that it cannot be taken for a finding."""
    given = network.describe_row(name, row)
    outcome = f"{network.labels[name]} = {state_label(network, name, state)}"
    return f"P({outcome} | {given})" if given else f"P({outcome})"
