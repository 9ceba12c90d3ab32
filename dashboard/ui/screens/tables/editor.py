"""The editor for the table of one chance node or utility."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import streamlit as st

import engine
from dashboard.presentation.results.analysis import Analysis
from dashboard.presentation.sections import TOP, decisions
from dashboard.presentation.sections.changes.edit_log import can_move_beliefs, effect_of_edits
from dashboard.presentation.wording import sentences
from dashboard.ui.components.grid import Grid, show_grid
from dashboard.ui.components.grid_paste import Outline, Typed
from dashboard.ui.components.widgets import (
    change_button,
    choose,
    current_session,
    go_to,
    last_looked_at,
    row,
    say,
)
from dashboard.ui.screens.tables import files
from dashboard.ui.screens.tables.lines import Lines
from dashboard.ui.session import Session
from engine import Network
from engine.audit import Audit, Completion, TableEdit, TypedRow, typed_rows, with_rows_completed
from engine.model import Node, Utility, counted
from engine.sheets.tables import column_labels, tabled_names

_ANY = -1
_ROWS_AT_A_GLANCE = 12
_COMPLETIONS: dict[str, Completion] = {
    "Adjust the rest of the row in proportion": TypedRow.with_rest_adjusted,
    "Rescale the whole row": TypedRow.rescaled,
}


def open_at(name: str, rows: Iterable[int] = ()) -> None:
    """A callback that leads to a table, or to some of its rows. A decision leads to its screen."""
    network = current_session().audit.network
    if name in tabled_names(network):
        only = network.structure, name, sorted(map(int, rows))
        go_to(screen="Tables", tables_view="Edit", table_node=name, table_rows=only)
    elif network.utilities:
        go_to(screen="Decisions")


def show(session: Session) -> None:
    audit, network = session.audit, session.audit.network
    if not (names := tabled_names(network)):
        say("The network has only decisions, and so no table to edit.", "lead")
        return
    lead = st.container()
    with row():
        labels = {name: network.element_labels[name] for name in names}
        last = last_looked_at()
        first = next(each for each in (last.get("table"), audit.query, *names) if each in labels)
        name = last["table"] = choose("Table of", labels, "table_node", first, width=300)
        element = network.element(name)
        rows = _choose_rows(network, element)

    def type_in(typed: Typed) -> None:
        # An empty cell in a block leaves its number alone. One that is emptied gives up its typing.
        filled = {place: text for place, text in typed.items() if text} or typed
        session.type_in_table(name, {(rows[line], at): text for (line, at), text in filled.items()})

    with st.container():  # always there, so that the grid keeps its place and its cursor
        if element.is_unfilled:
            _show_unfilled(session, element)
    lines = Lines(session.analysis, name)
    outline = Outline(
        [network.labels[parent] for parent in element.parents],
        column_labels(network, name),
        len(rows),
        lambda line: network.row_labels(name, rows[line]),
    )
    subject = network.structure, name, element.parents, element.table.shape, rows
    show_grid(Grid("table", subject, outline, lambda line: lines.at(rows[line])), session, type_in)
    with st.container():
        if name in audit.unfinished:
            _show_pending(session, element)
    say(_instructions(element, bool(lines.stars)), "note")
    _show_authors_words(element)
    files.show(session, element)
    with lead, suppress(engine.InputError):
        say(_headline(session.analysis, element), "lead", "status")


def _headline(analysis: Analysis, element: Node | Utility) -> str:
    if isinstance(element, Utility) or analysis.query.is_decision:
        return decisions.advice_while_editing(analysis) or "Choose a query that is no decision."
    if can_move_beliefs(analysis.audit):
        return sentences(effect_of_edits(analysis), decisions.advice_while_editing(analysis))
    return f"Change a probability to see what it does to {analysis.query_label}."


def _instructions(element: Node | Utility, has_stars: bool) -> str:
    if isinstance(element, Utility):
        return (
            "Higher is better, so a cost is a negative number. Type any number, or paste a block "
            "from Excel. Edited numbers are bold."
        )
    return (
        "Type 0.25 or 0,25 or 25% or 1/4, or paste a block from Excel. A row takes effect as "
        "soon as it sums to 1. Edited numbers are bold."
        + (f" ★ marks the {TOP} in the model that matter most to the query." if has_stars else "")
    )


def _show_authors_words(element: Node | Utility) -> None:
    if element.comment:
        say(f"The author's comment: {element.comment}", "note")
    if equation := element.annotations.equation:
        caveat = "Only the table is used, and editing it removes the equation."
        if element.annotations.is_equation_exact:
            caveat += (
                " Netica evaluates the equation itself once every parent has a value, so its "
                "beliefs can then differ."
            )
        say(f"Made from the equation: {equation}", "note")
        say(caveat, "note")


def _choose_rows(network: Network, element: Node | Utility) -> Sequence[int]:
    count = len(element.rows)
    structure, name, only = st.session_state.get("table_rows") or (None, None, [])
    if structure is network.structure and name == element.name and only and only[-1] < count:
        if len(only) < count:
            st.button(f"Show all {count:,} rows", on_click=go_to, kwargs={"table_rows": None})
        return list(only)
    if count <= _ROWS_AT_A_GLANCE:
        return range(count)
    picks: list[int | slice] = []
    for axis, parent in enumerate(element.parents):
        label = network.labels[parent]
        states = enumerate(network.nodes[parent].state_labels)
        options = {_ANY: f"{label}: any"} | {index: f"{label}: {state}" for index, state in states}
        key = f"filter_{hash((network.structure, element.name, parent))}"
        hidden = "hidden" if axis else "visible"
        pick = choose("Only the rows where", options, key, _ANY, width=210, label_visibility=hidden)
        picks.append(slice(None) if pick == _ANY else pick)
    if all(isinstance(pick, slice) for pick in picks):
        return range(count)
    numbers = np.arange(count).reshape(element.table.shape[: len(picks)])
    return list(np.ravel(numbers[tuple(picks)]).tolist())


def _show_unfilled(session: Session, element: Node | Utility) -> None:
    rows = np.array(element.unfilled_rows)
    which = "This table is" if len(rows) == len(element.rows) else "Part of this table is"

    def keep() -> None:
        session.edit(TableEdit(element.name, rows, element.rows[rows]))

    with st.container(key="unfilled", gap="xsmall"):
        say(
            f"{which} not filled in. The faint numbers stand in for {counted(len(rows), 'row')}, "
            "and every result uses them.",
            "callout",
            "alert",
        )
        with row():
            st.button("Keep these numbers", key=f"keep_{hash(element)}", on_click=keep)
            if len(element.rows) > max(len(rows), _ROWS_AT_A_GLANCE):
                st.button("Show the unfilled rows", on_click=open_at, args=[element.name, rows])


def _show_pending(session: Session, element: Node | Utility) -> None:
    name, rows = element.name, typed_rows(session.audit, element.name)
    faults = [fault for typed in rows.values() for fault in typed.faults.values()]
    unsummed = [typed for typed in rows.values() if typed.as_typed() is None]
    cause = faults[0] if faults else "Each row must sum to 1." if unsummed else ""
    with st.container(key="pending", gap="xsmall"):
        say(f"{counted(len(rows), 'row')} not applied yet. {cause}", role="alert")
        with row():
            offers = _COMPLETIONS if unsummed else {"Apply": TypedRow.as_typed}
            for label, complete in offers.items():
                if any(complete(typed) is not None for typed in rows.values()):
                    finish = partial(with_rows_completed, name=name, complete=complete)
                    change_button(label, session, label, finish, key=f"{label} {hash(name)}")
            discard = partial(Audit.with_unfinished, name=name, typing={})
            key = f"discard {hash(name)}"
            change_button("Discard the typing", session, "Discard typing", discard, key=key)
            if len(element.rows) > _ROWS_AT_A_GLANCE:
                st.button("Show these rows", on_click=open_at, args=[name, list(rows)])
