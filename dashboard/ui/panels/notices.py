"""What the page says above whichever screen is open."""

import streamlit as st

from dashboard.ui.components import bound
from dashboard.ui.components.widgets import row, say, say_each
from dashboard.ui.panels import share, stored
from dashboard.ui.panels.header import Screen
from dashboard.ui.screens.tables import open_at
from dashboard.ui.session import Notice, Question, Session
from engine.audit import Audit
from engine.model import counted, listed


def show(session: Session, screen: Screen) -> None:
    if session.autosave.fault:
        _show_unsaved(session)
    if session.notice:
        _show_notice(session, session.notice)
    if session.question:
        _show_question(session, session.question)
    if not screen.shows_audit:
        return
    if len(session.history.steps) == 1 and not session.autosave.fault:
        stored.offer_to_carry_on(session)
    audit = session.audit
    if audit.unfinished and screen.name != "Tables":
        _show_unapplied(audit)
    if audit.original.notes and not audit.are_notes_read:
        _show_assumptions(session)
    if screen.name != "Decisions":  # its advice does not depend on the switch
        _show_open_decisions(audit)


def _show_unsaved(session: Session) -> None:
    with row("unsaved", "center", wrap=False):
        say(f"Your work is not being saved. {session.autosave.fault}", role="alert")
        if session.autosave.is_deleted:
            st.button("Store it again", on_click=session.store_again)
        share.download_audit(session.audit, "Download the audit", with_cases=True, key="rescue")


def _show_notice(session: Session, notice: Notice) -> None:
    def dismiss() -> None:
        session.notice = None

    with row("notice", "center", wrap=False):
        say(notice.text, role="alert" if notice.is_error else "status")
        if notice.rescalable:
            st.button(
                "Rescale and open",
                type="primary",
                on_click=session.open_file,
                args=notice.rescalable,
                kwargs={"rescale": True},
            )
        st.button("Dismiss", type="tertiary", on_click=dismiss)


def _show_question(session: Session, question: Question) -> None:
    """Not a dialog, since Streamlit allows only one, and a dialog may be what is asking."""
    with st.container(key="question"):
        say(question.text, "heading", "alert")
        say_each(question.consequences)
        with row():
            st.button(question.yes, key="yes", type="primary", on_click=session.answer, args=[True])
            st.button("Cancel", key="no", shortcut="Esc", on_click=session.answer, args=[False])


def _show_unapplied(audit: Audit) -> None:
    name = next(iter(audit.unfinished))
    with row("unapplied", "center", wrap=False):
        say(f"Typing in the table of {audit.network.element_labels[name]} is not applied yet.")
        st.button("Finish it", on_click=open_at, args=[name])


def _show_assumptions(session: Session) -> None:
    notes = session.audit.original.notes
    with st.container(key="assumptions", gap="xsmall"):
        with row(align="center", wrap=False):
            count = counted(len(notes), "assumption")
            say(f"Reading this file took {count}. The Trust screen keeps the list.", "heading")
            st.button("Got it", on_click=session.mark_notes_read)
        say_each(notes)


def _show_open_decisions(audit: Audit) -> None:
    network = audit.network
    labels = [network.labels[name] for name in audit.open_decisions()]
    if not labels:
        return
    with row("open_decisions", "center", wrap=False):
        if network.utilities and audit.settings.follows_policy:
            treatment = "Beliefs assume the best choice each time."
        else:
            treatment = "Beliefs take every option as equally likely."
        say(f"Still to decide: {listed(labels)}. {treatment}", "note")
        if network.utilities:
            follows = bound.setting("follows_policy", "Change how open decisions are made")
            bound.toggle("Follow the best policy", follows)
