"""The report: the sender's words, its chapters, a look at it, and its downloads."""

from functools import partial

import streamlit as st

from dashboard.exports.chart_process import CHARTS
from dashboard.exports.report.contents import chapters_for
from dashboard.exports.report.formats import DOCUMENT_FORMATS, NETICA_TEXT, render
from dashboard.exports.report.scope import Scope
from dashboard.presentation.results.analysis import Analysis
from dashboard.ui.components import bound
from dashboard.ui.components.widgets import download, row
from dashboard.ui.panels.share.common import as_shared, ask_for_case_rows, sharing, stem_of
from dashboard.ui.panels.share.waiting import Waiting, show_waiting, waiting_of_tab
from dashboard.ui.session import Session
from engine.audit import Audit


def show(session: Session) -> None:
    analysis, audit = session.analysis, session.audit
    analysis.beliefs()  # a refusal shows here, where a download could only fail
    CHARTS.start()  # it gets ready while the sender reads and types
    with row(wrap=False):
        title = sharing("report_title", "Give the report a title")
        bound.text("Title", title, placeholder=audit.network.title, max_chars=200)
        bound.text("Author", sharing("author", "Name the report's author"), max_chars=200)
    commentary = sharing("commentary", "Write the report's commentary")
    bound.text_area("Your own words, for the top of the first page", commentary, height=90)
    with st.expander("Chapters after the first page"), row():
        for key, plan in chapters_for(audit).items():
            bound.toggle(plan.heading, _chapter(key, plan.heading), width=250)
    waiting = waiting_of_tab()
    scope = Scope(waiting.patience(), ask_for_case_rows(audit, "report"))
    analysis = as_shared(analysis, with_cases=scope.with_case_rows)
    _offer_downloads(analysis, scope, waiting)
    if waiting.is_expected:
        show_waiting(waiting)
    if st.toggle("See it first", key="report_preview"):
        with st.spinner("Writing the report…"):
            page = waiting.around(partial(render, analysis, ".html", scope)).decode()
        # Without a base of its own, its table of contents would lead back to the dashboard.
        st.iframe(page.replace("<head>", '<head><base href="about:srcdoc">', 1), height=520)


def _offer_downloads(analysis: Analysis, scope: Scope, waiting: Waiting) -> None:
    kinds = {suffix: (kind.label, kind.description) for suffix, kind in DOCUMENT_FORMATS.items()}
    kinds[NETICA_TEXT] = (
        "Netica-style text",
        "The sensitivity report as Netica lays it out.",
    )
    with row():
        for suffix, (label, description) in kinds.items():
            download(
                label,
                partial(waiting.around, partial(render, analysis, suffix, scope)),
                f"{stem_of(analysis.audit)}-report{suffix}",
                type="primary" if suffix == ".html" else "secondary",
                help=description,
                on_click=waiting.expect,
            )


def _chapter(key: str, heading: str) -> bound.Field[bool]:
    def write(audit: Audit, is_included: bool) -> Audit:
        others = tuple(each for each in audit.sharing.omitted_chapters if each != key)
        return audit.with_sharing(omitted_chapters=others if is_included else (*others, key))

    return bound.Field(
        f"chapter_{key}",
        f"Choose the chapter {heading}",
        lambda audit: key not in audit.sharing.omitted_chapters,
        write,
    )
