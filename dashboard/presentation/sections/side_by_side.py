"""Analyses side by side: before and after the edits, or one for each scenario.

Each comparison is a table with a column for each side. Its rows are matched by identifier, since
the sides may differ in their nodes, arcs and states.
"""

from collections import ChainMap
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.measures import SENSITIVITY
from dashboard.presentation.results import ranking
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.results.outcomes import follows_mean
from dashboard.presentation.sections import (
    TOP,
    Section,
    query_subject,
    table_of,
)
from dashboard.presentation.sections.caveats import limit_note
from dashboard.presentation.wording import chance, in_bits, number
from engine.model import listed

Sides = Mapping[str, Analysis]
"""By name. The last one's settings say what is compared."""
SAME = 1e-12


def state_compared(sides: Sides) -> str:
    """The pinned state, else the one whose belief differs most."""
    last = _last(sides)
    beliefs = _columns({name: side.beliefs()[side.audit.query] for name, side in sides.items()})
    return last.pinned_state or str(by_spread(beliefs.loc[list(last.query.states)]).index[0])


def state_followed(sides: Sides) -> str | None:
    """As `state_compared`, but None for the query's expected value, until a state is pinned."""
    return None if follows_mean(_last(sides)) else state_compared(sides)


def compare_beliefs(sides: Sides, title: str) -> Section:
    """The query's beliefs on each side. The sentence is about `state_compared`."""
    last, state = _last(sides), state_compared(sides)
    beliefs = _columns({name: side.beliefs()[side.audit.query] for name, side in sides.items()})
    labels = _state_labels(sides)
    subject, of_state = f"{last.query_label} = {labels[state]}", beliefs.T[state]
    beliefs = beliefs.rename(index=labels)
    if differs(of_state):
        sentence = f"The belief in {subject} is {ends(of_state, chance)}."
    elif last.pinned_state:
        sentence = f"The belief in {subject} is the same in each: {chance(of_state.max())}."
    else:
        sentence = f"The beliefs in {last.query_label} are the same."
    if last.pinned_state or len(sides) > charts.MOST_SERIES:
        texts = map(chance, of_state)
        figure = charts.bars(
            f"Belief in {subject}", charts.BELIEF_AXIS, list(sides), of_state, texts
        )
    else:
        likeliest = beliefs.index.isin(beliefs.max(axis=1).nlargest(TOP).index)
        figure = figure_of(
            f"Beliefs in {last.query_label}", charts.BELIEF_AXIS, beliefs[likeliest], chance
        )
    return Section(title, sentence, (figure,), _table("State", 100 * beliefs, "%"), printed_rows=0)


def compare_rankings(sides: Sides, title: str) -> Section:
    """By the chosen measure if every side has it, else by mutual information."""
    last, state = _last(sides), state_compared(sides)
    key = ranking.measure_of(last)
    has_state = all(state in side.query.states for side in sides.values())
    is_defined = all(key in ranking.available_measures(side) for side in sides.values())
    if not is_defined or (SENSITIVITY[key].for_one_state and not has_state):
        key = "mutual_information"
    measure = SENSITIVITY[key]
    labels = _node_labels(sides)
    scores = _columns({name: ranking.scores(side, key, state) for name, side in sides.items()})
    scores = scores.rename(index=labels)
    if scores.empty:
        return Section(title, "There are no other nodes to rank.")
    best = scores.min(axis=1) if measure.lowest_first else -scores.max(axis=1)
    scores = scores.iloc[np.argsort(best.to_numpy(), kind="stable")]
    subject = query_subject(last, state if measure.for_one_state else "")
    figure = figure_of(f"Sensitivity of {subject}", measure.heading, scores.iloc[:TOP], number)
    leaders = {
        name: listed((labels[node] for node in ranking.leaders(side, key, state)), last="or")
        for name, side in sides.items()
    }
    table = _table("Node", scores, f"{measure.name_in_text}, {measure.unit}")
    section = Section(title, _leaders_sentence(leaders), (figure,), table, printed_rows=0)
    return section.with_caveat(limit_note(last))


def compare_arc_forces(sides: Sides, title: str) -> Section:
    """An arc that one side lacks has no force there."""
    forces = _columns({name: side.arcs()["arc_force"] for name, side in sides.items()})
    labels = _node_labels(sides)
    forces.index = pd.Index(
        [f"{labels[parent]} → {labels[child]}" for parent, child in forces.index]
    )
    if all(side.scope() is None for side in sides.values()):
        forces = forces.fillna(0.0)
    forces = by_spread(forces[_spread(forces) > SAME])
    if forces.empty:
        return Section(title, "No arc's force differs.")
    figure = figure_of("Arcs whose force differs", "Arc force (bits)", forces.iloc[:TOP], number)
    values = ends(forces.iloc[0], in_bits)
    sentence = f"The force of {forces.index[0]} differs most: {values}."
    table = _table("Arc", forces, "arc force, bits")
    return Section(title, sentence, (figure,), table, printed_rows=0)


def by_spread(values: pd.DataFrame) -> pd.DataFrame:
    """The rows, starting from the one in which the sides differ most."""
    return values.iloc[np.argsort(-_spread(values).round(12).to_numpy(), kind="stable")]


def differs(values: "pd.Series[float]") -> bool:
    """Whether the sides disagree by more than rounding, or one has no value."""
    return bool(values.max() - values.min() > SAME or values.hasnans)


def ends(values: "pd.Series[float]", words: Callable[[float], str]) -> str:
    """Both values if there are two sides, else the highest and the lowest, with their names."""
    if len(values) == 2:
        return listed(f"{words(value)} ({name})" for name, value in values.items())

    def at(value: float) -> str:
        return f"{words(value)} ({listed(values.index[(values - value).abs() <= SAME], 3)})"

    return f"highest at {at(values.max())} and lowest at {at(values.min())}"


def figure_of(
    title: str, axis: charts.Axis | str, values: pd.DataFrame, words: Callable[[float], str]
) -> charts.Figure:
    """A bar for each side beside every row, for as many sides as there are colours."""
    count = len(values.columns)
    series = {name: values[name] for name in values.columns[: charts.MOST_SERIES]}
    if len(series) < count:
        title = f"{title} (the first {len(series)} of {count})"
    return charts.grouped_bars(title, axis, list(values.index), series, words)


def _leaders_sentence(leaders: Mapping[str, str]) -> str:
    """`leaders` has each side's best nodes in words, or "" if no node would tell anything."""
    sides_by_leader: dict[str, list[str]] = {}
    for name, leader in leaders.items():
        sides_by_leader.setdefault(leader, []).append(name)
    if len(sides_by_leader) > 1:
        each = [f"{who or 'none'} ({listed(names, 3)})" for who, names in sides_by_leader.items()]
        return f"The best node to observe differs: {'; '.join(each)}."
    if leader := next(iter(sides_by_leader)):
        return f"In each, the best node to observe is {leader}."
    return "In each, no single finding would move the query by this measure."


def _last(sides: Sides) -> Analysis:
    return list(sides.values())[-1]


def _state_labels(sides: Sides) -> dict[str, str]:
    """A state with several titles shows them all: it may have been merged with another."""
    titles: dict[str, list[str]] = {}
    for side in sides.values():
        for state, label in zip(side.query.states, side.query.state_labels, strict=True):
            titles.setdefault(state, []).append(label)
    return {state: " / ".join(dict.fromkeys(own)) for state, own in titles.items()}


def _node_labels(sides: Sides) -> dict[str, str]:
    """Each from the first side that has the node."""
    return dict(ChainMap(*(dict(side.audit.network.labels) for side in sides.values())))


def _columns(by_side: "Mapping[str, pd.Series[float]]") -> pd.DataFrame:
    return pd.concat(by_side, axis=1, sort=False)


def _spread(values: pd.DataFrame) -> "pd.Series[float]":
    return values.max(axis=1) - values.min(axis=1)


def _table(heading: str, values: pd.DataFrame, unit: str) -> pd.DataFrame:
    columns = {f"{name} ({unit})": values[name] for name in values.columns}
    return table_of({heading: values.index} | columns)
