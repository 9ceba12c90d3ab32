"""The bar on top: the network's title, the checks' verdict, undo, share, and the screens' tabs.

As one component it takes the browser a fraction of the time of Streamlit's tabs and buttons.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import streamlit as st

from dashboard.presentation.sections.trust import warnings
from dashboard.ui.components.component import Component, Handlers
from dashboard.ui.components.widgets import go_to
from dashboard.ui.panels import share
from dashboard.ui.session import Session
from dashboard.ui.tab_state import kept_for
from engine import InputError
from engine.audit import Audit
from engine.model import counted
from sample_networks import own_samples

_WHAT_IS_CHECKED = (
    "The arcs and tables are checked for slips, such as a state that can never occur, and against "
    "any expectations that you have stated. That does not show whether the model is true to life."
)

_HEADER = Component.beside(
    __file__,
    """<header>
      <h1></h1>
      <button data-action="checks"></button>
      <button data-action="undo" data-repeats>Undo</button>
      <button data-action="redo" data-repeats>Redo</button>
      <button data-action="share">Share</button>
    </header>
    <nav role="tablist" aria-label="Screens"></nav>""",
    "guard.js",
)


@dataclass(frozen=True)
class Screen:
    name: str
    question: str
    """What it answers. It is the tab's tooltip."""
    show: Callable[[Session], None]
    applies: Callable[[Audit], bool] = lambda _: True
    """Whether this audit has the tab. It is asked at every click, so it must be quick."""
    shows_audit: bool = True
    """Undo is off where its effect could not be seen."""


class _Verdict(NamedTuple):
    text: str
    has_faults: bool


def show(session: Session, every_screen: Sequence[Screen]) -> Screen:
    """Returns the screen to show."""
    audit, verdict = session.audit, _verdict(session)
    screens = {screen.name: screen for screen in every_screen if screen.applies(audit)}
    screen = screens[_screen_among(list(screens))]
    data = {
        "title": audit.network.title or audit.source.file_name,
        "isSample": audit.source.sha256 in _sample_digests(),
        "verdict": verdict.text,
        "checked": _WHAT_IS_CHECKED,
        "token": session.token,
        "hasUndo": screen.shows_audit,
        "hasFaults": verdict.has_faults,
        "undo": session.history.undo_label,
        "redo": session.history.redo_label,
        "screens": [(each.name, each.question) for each in screens.values()],
        "screen": screen.name,
    }
    handlers: Handlers = {
        "checks": lambda: go_to(screen="Trust", trust_view="Model checks"),
        "undo": session.undo,
        "redo": session.redo,
        "share": lambda: go_to(sharing=True),
        "screen": lambda name: go_to(screen=name),
    }
    _HEADER.show("header", None, data, handlers)
    if st.session_state.pop("sharing", False):
        share.show(session)
    return screen


@cache
def _sample_digests() -> set[str]:
    return {hashlib.sha256(sample.read_bytes()).hexdigest() for sample in own_samples()}


def _screen_among(screens: Sequence[str]) -> str:
    """The URL follows the screen, and leads it after a refresh or the browser's Back button."""
    state, in_url = st.session_state, st.query_params.get("screen", screens[0])
    wanted = state.screen if in_url == state.get("screen_in_url") else in_url
    screen: str = wanted if wanted in screens else screens[0]
    if screen != in_url:
        st.query_params["screen"] = screen
    state.screen = state.screen_in_url = screen
    return screen


def _verdict(session: Session) -> _Verdict:
    """Findings cannot change it, so clicks do not repeat the checks."""

    def check() -> _Verdict:
        try:
            count = len(warnings(session.analysis))
        except InputError:  # the Trust screen says why
            return _Verdict("⚠ Not checked", has_faults=True)
        if count:
            return _Verdict(f"⚠ {counted(count, 'warning')}", has_faults=True)
        return _Verdict("No slips found in the arcs or tables", has_faults=False)

    audit = session.audit
    return kept_for((audit.network, audit.query, audit.settings.expectations), "verdict", check)
