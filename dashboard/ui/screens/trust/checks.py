"""The model checks, each with the way to its place."""

import streamlit as st

import engine
from dashboard.presentation.sections import arc_labels, trust
from dashboard.ui.components.canvas import show_in_network
from dashboard.ui.components.results import show_section
from dashboard.ui.components.widgets import choose, on_request, row, say, say_each
from dashboard.ui.screens import tables
from dashboard.ui.screens.arcs.removal import removal_button
from dashboard.ui.screens.trust import expectations
from dashboard.ui.session import Session
from engine.measures.trust import CheckKind
from engine.model import counted

_LEVELS = {
    "problem": ("Problem", "orange", ":material/error:"),
    "caution": ("Caution", "orange", ":material/warning:"),
    "note": ("Note", "gray", ":material/info:"),
}
_ABOUT_THE_GRAPH: set[CheckKind] = {
    "isolated_node",
    "disconnected_node",
    "separated_node",
    "through_decision",
    "decision_query",
}
_MOST_DETAILS = 5
_MENDED_BY_REMOVAL: set[CheckKind] = {"powerless_arc", "redundant_arc"}


def show(session: Session) -> None:
    checks = session.analysis.checks()
    faults = trust.faults_among(checks)
    if found := trust.warnings(session.analysis):
        count = counted(len(found), "thing")
        say(
            f"The model checks found {count} to look at{', worst first' if found[1:] else ''}.",
            "lead",
        )
    else:
        say(trust.model_checks(session.analysis).sentence, "lead")
    expectations.show_stated(session, holding=False)
    for check in faults:
        _show_check(session, check)
    expectations.show_stated(session, holding=True)
    if notes := [check for check in checks if check not in faults]:
        with st.expander(f"{counted(len(notes), 'note')} worth knowing"):
            for check in notes:
                _show_check(session, check)
    if assumptions := session.audit.original.notes:
        say("Assumptions made in reading the file", "heading")
        say_each(assumptions)
    on_request("State an expectation of your own", lambda: expectations.show_form(session))
    on_request("Size of the model", lambda: show_section(trust.size(session.analysis)))


def _show_check(session: Session, check: engine.Check) -> None:
    label, colour, icon = _LEVELS[check.severity]
    with row(align="center", border=True):
        st.badge(label, icon=icon, color=colour)  # type: ignore[arg-type]
        with st.container(gap=None):
            say(check.message)
            for detail in list(check.details.values())[:_MOST_DETAILS]:
                if detail not in check.message:
                    say(detail, "note")
        if check.arcs:
            _lead_to_arc(session, check)
        elif check.nodes or check.utilities:
            _lead_to_node(session, check)


def _lead_to_arc(session: Session, check: engine.Check) -> None:
    labels = arc_labels(session.audit.network, check.arcs)
    parent, child = _choose_place(check, dict(zip(check.arcs, labels, strict=True)))
    _offer_table(check, child)
    if check.kind in _MENDED_BY_REMOVAL:
        removal_button("Remove the arc", session, (parent, child))


def _lead_to_node(session: Session, check: engine.Check) -> None:
    labels = session.audit.network.element_labels
    name = _choose_place(check, {name: labels[name] for name in (*check.nodes, *check.utilities)})
    if check.kind in _ABOUT_THE_GRAPH:
        st.button("Show in the network", key=check.kind, on_click=show_in_network, args=[name])
    else:
        _offer_table(check, name)


def _offer_table(check: engine.Check, name: str) -> None:
    place = [name, check.rows.get(name, ())]
    st.button("Open its table", key=f"table of {check.kind}", on_click=tables.open_at, args=place)


def _choose_place[Place](check: engine.Check, places: dict[Place, str]) -> Place:
    first = next(iter(places))
    if len(places) == 1:
        return first
    key = f"place_of_{check.kind}"
    return choose("Place", places, key, first, width=240, label_visibility="collapsed")
