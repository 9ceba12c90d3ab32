"""Opening a file, a sample or a new network."""

from functools import partial

import streamlit as st

from dashboard.ui.components.widgets import go_to, say, upload
from dashboard.ui.screens.cases import take_cases
from dashboard.ui.screens.network import start_editing
from dashboard.ui.session import Session
from engine.audit import blank_audit
from sample_networks import benchmark_samples, own_samples


def show_uploader(session: Session) -> None:
    say("Beliefscope", "brand")
    upload(
        "Open a network or audit file",
        "network_file",
        partial(_open_file, session),
        help="Netica .dne, GeNIe .xdsl, Hugin .net, .bif, XMLBIF, .dsc, .uai, agena.ai .cmpx, or "
        "a Beliefscope audit file. Up to 200 MB. You can also drop the file here.",
    )


def _open_file(session: Session, data: bytes, name: str) -> None:
    """A Netica case file can only be meant for the open network. A CSV might hold tables."""
    if name.lower().endswith(".cas"):
        take_cases(session, data, name)
    else:
        session.open_file(data, name)
        _leave_the_lesson()


def sample_titles() -> dict[str, str]:
    """By key. A name such as "pigs" says little, so each is explained."""
    return {
        sample.key: f"{sample.title}: {sample.description.removesuffix('.')}"
        for sample in (*own_samples(), *benchmark_samples())
    }


def open_sample(session: Session, key: str) -> None:
    samples = {sample.key: sample for sample in (*own_samples(), *benchmark_samples())}
    session.open_sample(samples[key])
    _leave_the_lesson()


def _leave_the_lesson() -> None:
    """That screen would give no sign of the new network."""
    if st.session_state.get("screen") == "Learn":
        go_to(screen="Network")


def start_from_nothing(session: Session) -> None:
    session.open(blank_audit(), then=start_editing)
