"""Long work on any screen: it runs in the background, with its progress and best answer so far."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from dashboard.presentation.results.errands import Ask, Errand, Errands
from dashboard.presentation.results.patience import Patience
from dashboard.presentation.results.right_of_way import CLICKS
from dashboard.presentation.sections import Section
from dashboard.ui import internals
from dashboard.ui.components.results import draw
from dashboard.ui.components.widgets import current_session, key_for, row, say
from dashboard.ui.tab_state import kept_for
from engine import InputError

_QUICK_SECONDS = 0.4
"""Work that ends this soon is waited for, and shows no progress bar."""
SECONDS_BETWEEN_LOOKS = 0.5


@contextmanager
def ahead_of_background_work() -> Iterator[None]:
    """Around a run of the whole page. Afterwards, work that it has made pointless stops."""
    st.session_state.dialog_is_open = False
    with CLICKS.taken():
        yield
        st.session_state.dialog_is_open = internals.has_opened_dialog()
        _errands().drop_outdated(current_session().analysis)


def answer_of[Answer](
    ask: Ask[Answer],
    start_label: str,
    preview: Callable[[Answer], Section] | None = None,
    *,
    starts_unasked: bool = True,
) -> Answer | None:
    """The final answer. Until there is one, this shows how the work is going and gives None.

    Parameters
    ----------
    ask : gives the job. It is called again after every change, to see if the question still stands.
    start_label : of the button that starts the work after it was stopped. It also names the work.
    preview : words a provisional answer.
    """
    errand, is_new = _errands().of(start_label, ask, current_session().analysis)
    if errand.job.answer is not None:
        return errand.job.answer
    if errand.is_stopped and not (is_new and starts_unasked):
        _offer_start(errand, start_label)
        _show_so_far(errand, preview, "Stopped")
        return None
    errand.start()  # again, in case the tab has been out of touch
    try:
        answer = errand.job.wait(_QUICK_SECONDS if is_new else 0)
    except InputError:
        if not starts_unasked:
            errand.stop()  # so that it can be tried again
            _offer_start(errand, start_label)
        raise
    if answer is None:
        _watch(errand, start_label, preview)
    return answer


def patience_of_tab() -> Patience:
    """For a report, which waits for its jobs only while this tab is open."""
    return Patience(is_wanted=internals.tab_is_open())


def _errands() -> Errands:
    return kept_for(None, "errands", lambda: Errands(internals.tab_is_open()))


def _offer_start[Answer](errand: Errand[Answer], label: str) -> None:
    st.button(label, type="primary", icon=":material/play_arrow:", on_click=errand.start)


@st.fragment(run_every=SECONDS_BETWEEN_LOOKS)
def _watch[Answer](
    errand: Errand[Answer], name: str, preview: Callable[[Answer], Section] | None
) -> None:
    job = errand.job
    # A run of the whole page would close a dialog. Closing it leads to one anyway.
    if (errand.is_stopped or not job.is_running) and not st.session_state.dialog_is_open:
        st.rerun()
    with CLICKS.taken():
        with row(key_for("working", name), align="center", wrap=False):
            st.progress(job.done, "Working… You can go to other screens meanwhile.")
            st.button(
                "Stop", icon=":material/stop:", key=key_for("stop", name), on_click=errand.stop
            )
        _show_so_far(errand, preview, "Still working")


def _show_so_far[Answer](
    errand: Errand[Answer], preview: Callable[[Answer], Section] | None, state: str
) -> None:
    """With no table and no download, so that it cannot be passed on as a result."""
    if preview is None or (so_far := errand.job.so_far) is None:
        return
    with suppress(InputError), st.container(border=True):
        section = preview(so_far)
        say(f"{state}: this answer is provisional, and may change.", "callout")
        say(section.sentence)
        for figure in section.figures[:1]:
            say(f"{figure.title} (provisional)", "heading")
            draw(figure)
