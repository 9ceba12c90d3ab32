"""Decisions: what should I do, and what is it worth to know more?"""

from dataclasses import replace

import pandas as pd
import streamlit as st

from dashboard.presentation.results import decisions as results
from dashboard.presentation.sections import decisions as sections
from dashboard.presentation.sections.decisions.firmness import number_labels
from dashboard.ui.components import bound
from dashboard.ui.components.background import answer_of
from dashboard.ui.components.number_list import show_costs
from dashboard.ui.components.results import disclosure, show_section, show_table
from dashboard.ui.components.widgets import (
    choose,
    on_request,
    row,
    say,
    say_each,
    switch_view,
)
from dashboard.ui.screens.tables import open_at
from dashboard.ui.session import Session
from engine.audit import Audit


def applies(audit: Audit) -> bool:
    return bool(audit.network.utilities)


def show(session: Session) -> None:
    if not results.solution(session.analysis).open_decisions:
        show_section(sections.choice(session.analysis))
        return
    views = {
        "What to do": _what_to_do,
        "Worth knowing": _worth_knowing,
        "How firm is it?": _firmness,
    }
    views[switch_view("View", list(views), "decisions_view")](session)


def _what_to_do(session: Session) -> None:
    analysis, lead = session.analysis, st.container()
    name, option = results.solution(analysis).open_decisions[0], sections.only_option(analysis)
    if option is not None:
        st.button(
            "Enter this choice as made",
            help="It becomes a finding, and the screen moves on to any later decision.",
            key=f"choose_{hash((name, option))}",
            on_click=_enter,
            args=[session, name, option],
        )

    section = sections.choice(analysis)
    show_section(replace(section, table=pd.DataFrame()), lead)
    if later := sections.later_policies(analysis):
        say("And after that", "heading")
        say_each(later)

    def show_tables() -> None:
        show_table(section.table, section.title)
        policies = sections.policies(analysis)
        say(policies.note, "note")
        show_table(policies.table, policies.title)

    on_request("The tables of options and policies", show_tables)


def _enter(session: Session, name: str, option: str) -> None:
    session.enter(name, option)


def _worth_knowing(session: Session) -> None:
    analysis = session.analysis
    if worth := answer_of(results.worth_of_test, "Work out the test's worth"):
        for section in sections.price_of_test(analysis, worth):
            show_section(section)
            if utility := sections.utility_with_price(analysis):
                st.button("Try another price", on_click=open_at, args=[utility])
            say("What else would be worth knowing?", "chapter")
    lead = st.container()
    network, still_open = session.audit.network, results.solution(analysis).open_decisions
    with row():
        if len(still_open) > 1:
            options = {name: network.labels[name] for name in still_open}
            decision = bound.setting("decision", "Choose the decision to inform")
            bound.select("Known before", options, decision, width=280)
        shows_costs = disclosure("Costs", "shows_costs_of_knowing")
        if session.audit.costs:
            bound.toggle("Use the costs", bound.setting("uses_costs", "Switch the costs on or off"))
    if shows_costs:
        with st.container(border=True):
            say("What it costs to find out each node, in the same units as the utilities.", "note")
            chance = [name for name, node in network.nodes.items() if not node.is_decision]
            show_costs(session, chance, "")
    values = answer_of(results.information, "Work out the values")
    if values is not None:
        show_section(sections.information(analysis, values), lead)


def _firmness(session: Session) -> None:
    analysis, lead = session.analysis, st.container()
    thresholds = answer_of(results.thresholds, "Find the thresholds")
    if thresholds is None:
        return
    kinds = ["Probabilities", "Utilities"]
    with row():
        kind = kinds.index(switch_view("Numbers", kinds, "firmness_of"))
    section = sections.firmness(analysis, thresholds)[kind]
    show_section(section, lead)
    lines = (thresholds.probabilities, thresholds.utilities)[kind].head(len(section.table))
    if not lines.empty:
        places = zip(lines["node"], lines["row"], lines["column"], strict=True)
        labels = dict(zip(places, number_labels(session.audit.network, lines), strict=True))
        with row():
            name, table_row, _ = choose("Number", labels, "firm_number", next(iter(labels)))
            st.button("Edit this number", on_click=open_at, args=[name, [table_row]])
