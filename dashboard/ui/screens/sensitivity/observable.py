"""Which nodes can be observed, and at what cost."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import streamlit as st

from dashboard.ui.components import bound
from dashboard.ui.components.number_list import show_costs
from dashboard.ui.components.results import disclosure
from dashboard.ui.components.widgets import row
from dashboard.ui.session import Session
from engine.audit import Audit

_OBSERVABLE = bound.Field[tuple[str, ...]](
    "observable",
    "Choose the nodes to rank",
    lambda audit: audit.observable or (),
    lambda audit, names: replace(audit, observable=names or None),
)


def _choose_nodes(audit: Audit, options: Mapping[str, str]) -> None:
    """By those to keep or those to leave out. Once there are some, the shorter list is shown."""
    left_out = bound.Field[tuple[str, ...]](
        "unobservable",
        _OBSERVABLE.step,
        lambda now: tuple(name for name in options if name not in (now.observable or options)),
        lambda now, names: _OBSERVABLE.write(
            now, tuple(name for name in options if name not in names) if names else ()
        ),
    )
    keeps_most = len(left_out.read(audit)) < len(audit.observable or options)
    with row(wrap=False, align="top"):
        if audit.observable is None or not keeps_most:
            prompt = "All nodes. Choose some to limit every ranking to them."
            bound.multiselect(
                "Nodes that can be observed", options, _OBSERVABLE, placeholder=prompt
            )
        if keeps_most:
            bound.multiselect("Nodes to leave out", options, left_out, placeholder="None")


def show(session: Session) -> None:
    audit = session.audit
    network, structure = audit.network, audit.network.structure

    options = {n: label for n, label in network.labels.items() if not network.nodes[n].is_decision}

    def limit_to(names: Sequence[str]) -> None:
        session.change(_OBSERVABLE.step, lambda audit: _OBSERVABLE.write(audit, tuple(names)))

    def without(relatives: Sequence[Sequence[int]]) -> list[str]:
        nodes = zip(structure.names, relatives, strict=True)
        return [name for name, own in nodes if not own and name in options]

    with st.container(border=True):
        _choose_nodes(audit, options)
        with row(align="center"):
            st.button("All nodes", on_click=limit_to, args=[()])
            st.button(
                "Inputs only",
                help="Nodes with no parents: the causes.",
                on_click=limit_to,
                args=[without(structure.parents)],
            )
            st.button(
                "Leaves only",
                help="Nodes with no children: often the tests and signs.",
                on_click=limit_to,
                args=[without(structure.children)],
            )
            shows_costs = disclosure("Costs", "shows_costs")
            if audit.costs:
                field = bound.setting("uses_costs", "Switch the costs on or off")
                bound.toggle("Use the costs", field)
        if shows_costs:
            ranked = audit.observable or network.nodes
            show_costs(session, [n for n in ranked if n != audit.query and n in options], "1")
