"""The page. Streamlit runs it from the top on every click."""

import streamlit as st

from dashboard.ui.components.background import ahead_of_background_work
from dashboard.ui.components.widgets import plain_errors
from dashboard.ui.panels import frame, header, notices, sidebar
from dashboard.ui.panels.header import Screen
from dashboard.ui.screens import (
    arcs,
    cases,
    changes,
    decisions,
    learn,
    network,
    scenarios,
    sensitivity,
    tables,
    trust,
)

SCREENS = (
    Screen("Network", "What does the model believe?", network.show),
    Screen("Sensitivity", "Which finding would tell me most?", sensitivity.show),
    Screen("Arcs", "Which links carry the model?", arcs.show),
    Screen("Tables", "What if this number were different?", tables.show),
    Screen("Scenarios", "How do these situations compare?", scenarios.show),
    Screen("Cases", "Does it match my data, and what can it learn from them?", cases.show),
    Screen("Decisions", "What should I do?", decisions.show, decisions.applies),
    Screen("Changes", "What differs, and does it matter?", changes.show, changes.applies),
    Screen("Trust", "Can I rely on it?", trust.show),
    Screen("Learn", "A lesson: why do the two arc measures differ?", learn.show, shows_audit=False),
)

session = frame.begin()

with ahead_of_background_work():
    with st.sidebar:
        sidebar.show(session)

    screen = header.show(session, SCREENS)

    # Always there, so that the screen is not rebuilt when a notice comes.
    with st.container(key="notices"):
        notices.show(session, screen)

    with st.container(key=screen.name), plain_errors():
        screen.show(session)
