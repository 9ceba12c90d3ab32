"""This browser's stored audits: carrying on with one, renaming and deleting."""

from contextlib import suppress

import streamlit as st

from dashboard.storage.database import StoreError
from dashboard.storage.summary import MOST_CHARACTERS, StoredAudit
from dashboard.ui.components.widgets import key_for, page_of, plain_errors, row, say, warn
from dashboard.ui.session import Session
from engine.model import counted

_PAGE_SIZE = 6


def offer_to_carry_on(session: Session) -> None:
    """For an audit that is not yet changed."""
    with suppress(StoreError):  # the list says why, and nothing is at stake yet
        if audits := _earlier_work(session):
            with row("carry_on", "center", wrap=False):
                _describe(audits[0], "You were working on ")
                st.button(
                    "Carry on", type="primary", on_click=session.resume, args=[audits[0].token]
                )


def _earlier_work(session: Session) -> list[StoredAudit]:
    """On a file that the user has opened; at the start of a visit, on any. The latest is first."""
    audits = [each for each in session.store.recent(session.owner) if each.token != session.token]
    same_file = [each for each in audits if each.summary.sha256 == session.audit.source.sha256]
    if session.token is not None:
        return same_file
    return same_file if same_file and session.has_own_start else audits


@st.dialog("Stored audits", width="medium", on_dismiss="rerun")
def show_all(session: Session) -> None:
    st.caption(
        "Your work is stored as you go, on the machine that runs Beliefscope. This list shows what "
        "was stored from this browser. Deleting cannot be undone."
    )
    if session.notice and session.notice.is_error:
        warn(session.notice.text)
    with plain_errors():
        audits = session.store.recent(session.owner)
        for position in page_of(len(audits), _PAGE_SIZE, "stored_page"):
            _show_one(session, audits[position])
        if not audits:
            say("No audit is stored.")
    with st.popover("Delete everything"):
        if st.button("Delete all my audits and links for good", type="primary"):
            session.delete_stored(None)
            st.rerun()


def _show_one(session: Session, audit: StoredAudit) -> None:
    token = audit.token
    with row(key_for("stored", token), "center", wrap=False, border=True):
        _describe(audit)
        if st.button("Open", key=f"open_{token}", disabled=token == session.token):
            session.resume(token)
            st.rerun()
        with st.popover("Rename", key=key_for("rename", token, audit.title)):
            _show_renaming(session, audit)
        with st.popover("Delete", key=f"ask_{token}"):
            st.button(
                "Delete this audit for good",
                key=f"delete_{token}",
                on_click=session.delete_stored,
                args=[token],
            )


def _show_renaming(session: Session, audit: StoredAudit) -> None:
    key = key_for("name", audit.token, audit.title)

    def rename() -> None:
        with session.action():
            session.store.rename(audit.token, session.owner, st.session_state[key])

    with st.form(f"{key}-form", border=False):
        st.text_input("Name", audit.title, MOST_CHARACTERS, key, width=320)
        st.form_submit_button("Save the name", type="primary", on_click=rename)


def _describe(audit: StoredAudit, introduction: str = "") -> None:
    with st.container(gap=None):
        say(introduction + audit.title, "heading")
        say(contents_in_words(audit), "note")


def contents_in_words(audit: StoredAudit) -> str:
    """Such as "river.dne · 1 finding (Rain: heavy) · 2 edits · 04 Jan 2027, 13:05 UTC"."""
    summary = audit.summary
    findings = counted(summary.findings, "finding") if summary.findings else "no findings"
    if named := list(summary.first_findings):
        if len(named) < summary.findings:
            named.append("…")
        findings += f" ({'; '.join(named)})"
    parts = [summary.file_name, findings]
    if summary.interventions:
        parts.append(f"{counted(summary.interventions, 'node')} set")
    parts.append(counted(summary.edits, "edit") if summary.edits else "no edits")
    if summary.scenarios:
        parts.append(counted(summary.scenarios, "scenario"))
    if summary.has_cases:
        parts.append("a table of cases")
    parts.append(audit.saved_at.astimezone().strftime("%d %b %Y, %H:%M %Z"))
    return " · ".join(filter(None, parts))
