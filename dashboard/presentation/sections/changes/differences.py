"""The differences one by one: ordered by their effect, cell by cell, and as marks on a drawing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from dashboard.presentation import charts
from dashboard.presentation.drawing.marks import Mark, Marks
from dashboard.presentation.results.changes import Changes
from dashboard.presentation.sections import TOP, Section, table_of
from dashboard.presentation.sections.caveats import under_present_findings
from dashboard.presentation.sections.changes.consequences import move, outcome_label
from dashboard.presentation.sections.side_by_side import SAME
from dashboard.presentation.wording import number, sentences
from engine import Comparison, Network, Node
from engine.audit import Effect
from engine.measures.comparison import Difference, Kind
from engine.model import Floats, counted

_CHANGES_A_NODE = {Kind.NODE_KIND, Kind.PARENTS, Kind.STATES, Kind.VALUES, Kind.TABLE, Kind.WORDS}


def count_sentence(changes: Changes) -> str:
    count = len(changes.versions.comparison.differences)
    if not count:
        return "The two are the same model, apart from order, layout and rounding."
    there_are = f"There {'is' if count == 1 else 'are'} {counted(count, 'difference')}"
    return f"{there_are}, {changes.direction}." if changes.direction else f"{there_are}."


def effect_in_words(changes: Changes, effect: Effect) -> str:
    if effect.refusal:
        return f"It cannot be taken alone. {effect.refusal}"
    subject = outcome_label(changes, effect.state)
    if effect.size <= SAME:
        unmoved = subject if changes.old.pinned_state else "the query"
        return f"Alone, it does not move {unmoved}, {under_present_findings(changes.old)}."
    return f"Alone, it moves {subject} {move(effect.before, effect.after)}."


def by_effect(changes: Changes, effects: Sequence[Effect]) -> Section:
    moving = [effect for effect in effects if effect.size > SAME]
    old = changes.old
    sentence = f"No difference alone moves {old.query_label}, {under_present_findings(old)}."
    figures: tuple[charts.Figure, ...] = ()
    if moving:
        first = moving[0]
        sentence = f"This one matters most: {first.difference.description}. "
        sentence += effect_in_words(changes, first)
        sizes = [100 * effect.size for effect in moving[:TOP]]
        labels = [effect.difference.description for effect in moving[:TOP]]
        title = f"What each difference alone does to {changes.old.query_label}"
        texts = [
            f"{'up' if effect.after > effect.before else 'down'} {number(size)}"
            for effect, size in zip(moving[:TOP], sizes, strict=True)
        ]
        figures = (charts.bars(title, "Percentage points", labels, sizes, texts),)
    table = table_of(
        {
            "Difference": [effect.difference.description for effect in effects],
            "Belief in": [outcome_label(changes, e.state) if e.state else "" for e in effects],
            "Without it (%)": [100 * effect.before for effect in effects],
            "With it alone (%)": [100 * effect.after for effect in effects],
            "Cannot be taken alone": [effect.refusal for effect in effects],
        }
    )
    note = "Each is applied alone to the old version, so the effects need not add up to the whole."
    if len(moving) < len(effects):
        note += " One that has no effect here may still matter under other findings."
    sentence = sentences(count_sentence(changes), sentence)
    return Section("Differences", sentence, figures, table, note, printed_rows=100)


def without_effects(changes: Changes) -> Section:
    descriptions = [each.description for each in changes.versions.comparison.differences]
    table = table_of({"Difference": descriptions})
    return Section("Differences", count_sentence(changes), table=table, printed_rows=100)


def changed_numbers(changes: Changes, differences: Sequence[Difference]) -> Section:
    """Every cell that differs in the tables that have the same parents in both versions."""
    network = changes.versions.comparison.old
    tables = [
        cells_of(network, each.node, each.rows.rows, each.rows.old, each.rows.new, changes.names)
        for each in differences
        if each.rows is not None
    ]
    cells = pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()
    sentence = f"{counted(len(cells), 'number')} in {counted(len(tables), 'table')} differ."
    return Section("Numbers that differ", sentence, table=cells, printed_rows=100)


def cells_of(
    network: Network,
    name: str,
    rows: np.typing.NDArray[np.intp],
    old: Floats,
    new: Floats,
    headings: tuple[str, str],
) -> pd.DataFrame:
    element = network.element(name)
    lines, columns = np.nonzero(old != new)
    given = [network.describe_row(name, row) for row in rows.tolist()]
    states = element.state_labels if isinstance(element, Node) else element.terms or ("",)
    return table_of(
        {
            "Table of": [network.element_labels[name]] * len(lines),
            "When": [given[line] for line in lines],
            "State": [states[column] for column in columns],
            headings[0]: old[lines, columns],
            headings[1]: new[lines, columns],
        }
    )


def marks_of(comparison: Comparison) -> Marks:
    """To lay over the new version."""
    old, new = comparison.old, comparison.new
    nodes: dict[str, Mark] = {}
    for difference in comparison.differences:
        if difference.kind is Kind.NODE_ADDED:
            nodes[difference.node] = "added"
        elif difference.kind in _CHANGES_A_NODE:
            nodes[difference.node] = "changed"
    old_arcs, new_arcs = set(old.arcs), set(new.arcs)
    arcs: dict[tuple[str, str], Mark] = {}
    for arc in new_arcs - old_arcs:
        arcs[arc] = "changed" if arc[::-1] in old_arcs else "added"
    for arc in old_arcs - new_arcs:
        if arc[::-1] not in new_arcs:
            arcs[arc] = "removed"
    removed = [element for element in old.elements if element.name not in new.element_labels]
    return Marks(nodes, dict(sorted(arcs.items())), removed)
