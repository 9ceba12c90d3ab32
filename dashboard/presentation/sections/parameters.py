"""Which probabilities in the tables matter to the query, and what would reach a goal."""

from dataclasses import replace

import pandas as pd

import engine
from dashboard.presentation import charts
from dashboard.presentation.charts import Figure
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import (
    TOP,
    Section,
    entry_label,
    query_subject,
    state_label,
    table_of,
)
from dashboard.presentation.sections.left_out import unless_refused
from dashboard.presentation.wording import chance, number, points, sentences
from engine.measures.parameters import VISIBLE_LEAD

TORNADO = "Numbers that matter"
SMALLEST_CHANGE = "Smallest change"
MOST_ENTRIES = 200
NOT_A_FINDING = (
    "This changes the model's own numbers; it does not enter a finding. The rest of the table row "
    "is scaled in proportion."
)


def why_not_asked(analysis: Analysis) -> str:
    """Why these questions make no sense for the query, or "" if they do."""
    if not analysis.query.is_decision:
        return ""
    elsewhere = " “How firm is it?” under Decisions shows which numbers would alter the choice."
    return (
        f"{analysis.query_label} is a decision, so it has no probability to move. Choose another "
        f"query node.{elsewhere if analysis.audit.network.utilities else ''}"
    )


def influential_entries(analysis: Analysis) -> pd.DataFrame:
    """The table entries that swing the state of interest furthest, within the audit's spread."""
    spread = analysis.audit.settings.spread
    table = _parameters(analysis)
    entries = analysis.cache.result(engine.parameter_ranges, table, spread, MOST_ENTRIES)
    return entries[entries["swing"] > 0]


def smallest_changes(analysis: Analysis) -> pd.DataFrame:
    """Those that reach the audit's goal; without one, those that flip the most likely state."""
    target = analysis.audit.settings.goal
    state = None if target is None else analysis.state()
    return analysis.cache.result(
        engine.smallest_changes, *analysis.question, state, target, lead=VISIBLE_LEAD
    )


def entry_labels(analysis: Analysis, entries: pd.DataFrame) -> list[str]:
    places = zip(entries["node"], entries["row"], entries["state"], strict=True)
    return [entry_label(analysis.network, *place) for place in places]


def tornado(analysis: Analysis, top: int = TOP) -> Section:
    title, subject, spread = TORNADO, _subject(analysis), analysis.audit.settings.spread
    entries = influential_entries(analysis)
    if entries.empty:
        return Section(title, f"No single probability in the tables moves {subject}.")
    labels = entry_labels(analysis, entries)
    rising = (entries["belief_at_high"] >= entries["belief_at_low"]).to_numpy()
    ends = pd.DataFrame(
        {"now": analysis.beliefs()[analysis.query.name][analysis.state()]}, entries.index
    )
    for end, other in (("low", "high"), ("high", "low")):
        ends[end] = entries[f"belief_at_{end}"].where(rising, entries[f"belief_at_{other}"])
        values = entries[f"{end}_value"].where(rising, entries[f"{other}_value"])
        ends[f"{end}_text"] = ends[end].map(chance) + " at " + values.map(number)
    figure = charts.ranges(
        f"How {subject} moves when one probability is off by {spread:g}",
        charts.BELIEF_AXIS,
        labels[:top],
        ends.iloc[:top],
    )
    table = table_of(
        {
            "Table entry": labels,
            "Now (probability)": entries["value"],
            "Lowered to (probability)": entries["low_value"],
            "Belief if lowered (%)": 100 * entries["belief_at_low"],
            "Raised to (probability)": entries["high_value"],
            "Belief if raised (%)": 100 * entries["belief_at_high"],
            "Slope (belief per unit)": entries["derivative"],
        }
    )
    sentence = (
        f"The number that matters most is {labels[0]}, now {number(entries['value'].iloc[0])}. "
        f"If it were off by up to {spread:g}, {subject} would lie between "
        f"{chance(ends['low'].iloc[0])} and {chance(ends['high'].iloc[0])}."
    )
    note = sentences(
        "Each end gives the belief, at that value of the table entry.", _how_entries_move(analysis)
    )
    return Section(title, sentence, (figure,), table, note, 0)


def entry_curve(analysis: Analysis, entry: "pd.Series[float]") -> Figure:
    """The query's belief for every value that one table entry could take."""
    place = str(entry["node"]), int(entry["row"]), str(entry["state"])
    return charts.curve(
        f"How {_subject(analysis)} follows {entry_label(analysis.network, *place)}",
        engine.parameter_curve(_parameters(analysis), *place),
        entry["value"],
        analysis.beliefs()[analysis.query.name][analysis.state()],
    )


def smallest_change(analysis: Analysis) -> Section:
    changes, target = smallest_changes(analysis), analysis.audit.settings.goal
    if target is None:
        goal = f"change the most likely state of {analysis.query_label}"
    else:
        goal = f"bring {_subject(analysis)} to {100 * target:.12g}%"
    if changes.empty:
        return Section(SMALLEST_CHANGE, f"No change to a single probability would {goal}.")
    if not changes["change"].any():
        return Section(SMALLEST_CHANGE, f"It needs no change to {goal}: it is there already.")
    labels = entry_labels(analysis, changes)
    moves = list(map(numbers_apart, changes["value"], changes["new_value"], strict=True))
    figure = charts.bars(
        f"The smallest single changes that would {goal}",
        "Size of the change (probability)",
        labels,
        changes["change"].abs(),
        [f"{old} → {new}" for old, new in moves],
    )
    table = table_of(
        {
            "Table entry": labels,
            "Now (probability)": changes["value"],
            "Changed to (probability)": changes["new_value"],
            "Change (probability)": changes["change"],
        }
    )
    note = _how_entries_move(analysis)
    if target is None:
        query = analysis.query.name
        leaders = [state_label(analysis.network, query, new) for new in changes["new_leader"]]
        table["New most likely state"] = leaders
        goal = f"put “{leaders[0]}” ahead as the most likely state of {analysis.query_label}"
        note = f"Where a single change can, it gives a lead of {points(VISIBLE_LEAD)}. {note}"
    sentence = (
        f"The smallest change that would {goal} is to move {labels[0]} from {moves[0][0]} to "
        f"{moves[0][1]}, by {points(changes['change'].iloc[0])}."
    )
    return Section(SMALLEST_CHANGE, sentence, (figure,), table, note, 0)


def report_sections(analysis: Analysis) -> list[Section]:
    """The tornado with the curve of its first entry, then the smallest change."""
    if reason := why_not_asked(analysis):
        return [Section(TORNADO, reason)]
    section = tornado(analysis)
    first = influential_entries(analysis).head(1)
    curves = tuple(entry_curve(analysis, entry) for _, entry in first.iterrows())
    change = unless_refused(SMALLEST_CHANGE, lambda: smallest_change(analysis))
    return [replace(section, figures=section.figures + curves), *change]


def numbers_apart(old: float, new: float) -> tuple[str, str]:
    """Two numbers with four digits, or with as many more as it takes to show their difference.

    >>> numbers_apart(0.25, 0.5), numbers_apart(0.5, 0.5000123)
    (('0.25', '0.5'), ('0.5', '0.50001'))
    """
    if number(old) != number(new) or old == new:
        return number(old), number(new)
    digits = next(count for count in range(5, 18) if f"{old:.{count}g}" != f"{new:.{count}g}")
    return f"{old:.{digits}g}", f"{new:.{digits}g}"


def _parameters(analysis: Analysis) -> pd.DataFrame:
    network, query, findings = analysis.question
    state = analysis.state()
    return analysis.cache.result(engine.parameter_sensitivity, network, query, state, findings)


def _subject(analysis: Analysis) -> str:
    return f"the belief in {query_subject(analysis, analysis.state())}"


def _how_entries_move(analysis: Analysis) -> str:
    audit = analysis.audit
    follows_policy = audit.settings.follows_policy and audit.network.utilities
    return sentences(NOT_A_FINDING, "The policies are held as they are." if follows_policy else "")
