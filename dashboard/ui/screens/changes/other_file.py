"""Opening a second file, confirming its renamings, and taking its differences over."""

from dataclasses import replace

import streamlit as st

from dashboard.presentation.results.changes import Changes, of_other_file
from dashboard.presentation.sections.changes import differences
from dashboard.ui.components.background import answer_of
from dashboard.ui.components.widgets import (
    change_button,
    go_to,
    page_of,
    row,
    say,
    upload,
    warn,
)
from dashboard.ui.session import Session
from engine.audit import Audit, OtherVersion, open_audit, take_over
from engine.measures.comparison import Difference, Renaming

_MOST_RENAMINGS_SHOWN = 5


@st.dialog("Compare with another file", on_dismiss="rerun")
def ask_for_other_file(session: Session) -> None:
    if st.session_state.pop("other_file_opened", False):
        st.rerun()
    say("See what differs in another version of this network, and take over what you want.")
    say("The open network counts as the old version, and this file as the new one.", "note")
    upload("A network or audit file", "other_file", lambda *file: _open(session, *file))
    if session.notice and session.notice.is_error:
        warn(session.notice.text)


def show_button(session: Session) -> None:
    if session.audit.other_version is not None:
        change_button(
            "Stop comparing",
            session,
            "Close the other file",
            lambda audit: replace(audit, other_version=None),
            type="tertiary",
        )
    elif st.button("Compare with another file", type="tertiary"):
        ask_for_other_file(session)


def show_differences(session: Session, compared: Changes) -> None:
    comparison = compared.versions.comparison
    for renaming in comparison.renamings[:_MOST_RENAMINGS_SHOWN]:
        _offer_renaming(session, renaming)
    if not comparison.differences:
        return
    effects = None
    if not compared.obstacle():
        effects = answer_of(lambda now: of_other_file(now).effects(), "Order them by their effect")
    lines = [(difference, "") for difference in comparison.differences]
    if effects is not None:
        lines = [(each.difference, differences.effect_in_words(compared, each)) for each in effects]
    say(differences.count_sentence(compared), "heading")
    with st.container(gap="xsmall"):
        for position in page_of(len(lines), 10, "differences_page"):
            _show_difference(session, compared, *lines[position])


def _open(session: Session, data: bytes, file_name: str) -> None:
    def beside_it(audit: Audit) -> Audit:
        other = open_audit(data, file_name)
        source = replace(other.source, file_name=file_name)
        return replace(audit, other_version=OtherVersion(other.network, source))

    if session.change(f"Compare with {file_name}", beside_it):
        go_to(screen="Changes", changes_view="What differs", other_file_opened=True)
        st.session_state.pop("changes_of", None)


def _offer_renaming(session: Session, renaming: Renaming) -> None:
    def confirm(audit: Audit) -> Audit:
        other = audit.other_version
        return replace(audit, other_version=other.confirming(renaming)) if other else audit

    where = "" if renaming.state is None else f" of {session.audit.network.labels[renaming.node]}"
    with row(align="center", wrap=False):
        say(
            f"Is “{renaming.new_label}” a new name for “{renaming.old_label}”{where}?",
            "callout calm",
        )
        key = f"renaming_{hash(renaming)}"
        change_button("Yes, the same", session, "Confirm a renaming", confirm, key=key)


def _show_difference(
    session: Session, compared: Changes, difference: Difference, effect: str
) -> None:
    def take() -> None:
        with session.action():
            if session.audit is compared.versions.old:  # or the list on screen is out of date
                session.edit(take_over(compared.versions.comparison, difference))

    with row(align="center", wrap=False, border=True):
        with st.container(gap=None):
            say(difference.description)
            if effect:
                say(effect, "note")
        key = f"take_{hash((difference.kind, difference.node, difference.parent))}"
        st.button("Take over", key=key, on_click=take, help="Make this change in your own model.")
