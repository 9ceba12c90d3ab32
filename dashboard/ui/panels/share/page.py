"""The interactive page: the sender's words and choices, a look at it, and its download."""

from dataclasses import replace

import streamlit as st

from dashboard.exports.page import Contents, contents_of, to_html, usual_outcomes
from dashboard.presentation.sections.beliefs import situation_in_words
from dashboard.ui.components import bound
from dashboard.ui.components.widgets import download, row, say, say_each
from dashboard.ui.panels.share.common import as_shared, sharing, stem_of
from dashboard.ui.session import Session
from engine.model import listed


def show(session: Session) -> None:
    audit = session.audit
    labels = audit.network.labels
    say("One file in which anyone can click findings and see what follows. It needs no install.")
    title = sharing("page_title", "Give the page a title")
    bound.text("Title", title, placeholder=audit.network.title, max_chars=200)
    introduction = sharing("introduction", "Write the page's introduction")
    bound.text_area("Introduction", introduction, height=90)
    outcomes = sharing("page_outcomes", "Choose the page's outcomes")
    with row(wrap=False, align="top"):
        bound.multiselect(
            "Inputs, for a simple form",
            labels,
            sharing("page_inputs", "Choose the page's inputs"),
            placeholder="None: show the network",
        )
        bound.multiselect(
            "Outcomes, the main one first",
            labels,
            replace(outcomes, read=lambda now: now.sharing.page_outcomes or usual_outcomes(now)),
        )
    with st.spinner("Preparing the page…"):
        contents = contents_of(as_shared(session.analysis))
    say(_what_it_holds(contents), "callout")
    if notes := contents.notes_for_sender:
        say_each(notes)
    download(
        "Interactive page",
        lambda: to_html(contents_of(as_shared(session.analysis))),  # as it is after any last typing
        f"{stem_of(audit)}-page.html",
        type="primary",
    )
    if st.toggle("Try it first", key="page_preview"):
        st.iframe(to_html(contents).decode(), height=560)


def _what_it_holds(contents: Contents) -> str:
    held, audit = ["the model's tables"], contents.audit
    if any(each.is_opening for each in contents.scenarios):
        entered = listed(situation_in_words(audit.network, audit.as_scenario()), 4)
        held.append(f"what you have entered now, with which it opens ({entered})")
    if saved := [f"“{each.name}”" for each in contents.scenarios if each.name in audit.scenarios]:
        held.append(f"the scenarios that you compare ({listed(saved, len(saved))})")
    return (
        f"The file contains {listed(held)}. Anyone who has it can read them. It holds no rows of "
        "cases, no comments and no copy of your network file."
    )
