"""Values that one browser tab keeps between clicks."""

from collections.abc import Callable

import streamlit as st


def kept_for[Value](subject: object, key: str, make: Callable[[], Value]) -> Value:
    """The value kept under `key`, made anew whenever its subject is another."""
    kept: tuple[object, Value] | None = st.session_state.get(key)
    if kept is None or kept[0] != subject:
        kept = st.session_state[key] = subject, make()
    return kept[1]
