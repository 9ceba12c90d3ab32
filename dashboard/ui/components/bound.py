"""Controls that show a value of the audit, and change it through the session.

They hold nothing of their own, so they follow undo, a refresh and a change made elsewhere. Each
returns the audit's value, and passes further options on to its Streamlit widget:

    draws = bound.select("Draws", {50: "50", 200: "200"}, bound.setting("draws", "Set the draws"))
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

import streamlit as st

from dashboard.ui.components.widgets import current_session
from engine.audit import Audit


@dataclass(frozen=True)
class Field[Value]:
    """One value in an audit."""

    key: str
    """What it stands for, such as "cost of Rain". Unique on the page."""
    step: str
    """The label of the undo step."""
    read: Callable[[Audit], Value]
    write: Callable[[Audit, Value], Audit]
    """May raise an InputError, which becomes the notice."""


def setting(name: str, step: str) -> Field[Any]:
    """A field of `audit.settings`."""
    return Field(
        name,
        step,
        attrgetter(f"settings.{name}"),
        lambda audit, value: audit.with_settings(**{name: value}),
    )


def case_setting(name: str, step: str) -> Field[Any]:
    """A field of `audit.case_settings`."""
    return Field(
        f"case_{name}",
        step,
        attrgetter(f"case_settings.{name}"),
        lambda audit, value: audit.with_case_settings(**{name: value}),
    )


def select[Value](
    label: str,
    options: Mapping[Value, str],
    field: Field[Value],
    default: Value | None = None,
    **more: Any,
) -> Value:
    """While the audit's value is no option, it shows and returns `default`, or the first."""
    value = _read(field)
    if value not in options:
        value = default if default is not None and default in options else next(iter(options))
    position = list(options).index(value)
    widget = partial(st.selectbox, label, list(options), position, options.__getitem__, **more)
    _show(widget, field, value, options=options)
    return value


def multiselect[Value](
    label: str, options: Mapping[Value, str], field: Field[tuple[Value, ...]], **more: Any
) -> tuple[Value, ...]:
    """Values that are not among the options are left out."""
    chosen = [value for value in _read(field) if value in options]
    widget = partial(st.multiselect, label, list(options), chosen, options.__getitem__, **more)
    _show(widget, field, chosen, tuple, options)
    return tuple(chosen)


def toggle(label: str, field: Field[bool], **more: Any) -> bool:
    value = _read(field)
    _show(partial(st.toggle, label, value, **more), field, value)
    return value


def slider[Number: (int, float)](
    label: str, field: Field[Number], low: Number, high: Number, **more: Any
) -> Number:
    """The range widens to hold the audit's value, which a file may have put outside it."""
    value = _read(field)
    _show(partial(st.slider, label, min(low, value), max(high, value), value, **more), field, value)
    return value


def number[Number: (int, float)](
    label: str, field: Field[Number], low: Number, high: Number, **more: Any
) -> Number:
    """For whole numbers. Use `text` for the others, since users type 0,5 and 50%."""
    value = _read(field)
    widget = partial(st.number_input, label, min(low, value), max(high, value), value, **more)
    _show(widget, field, value)
    return value


def text[Value](
    label: str,
    field: Field[Value],
    parse: Callable[[str], Value] | None = None,
    write_out: Callable[[Value], str] = str,
    **more: Any,
) -> Value:
    """If `parse` raises an InputError, that is the notice, and the box shows the audit's value."""
    value = _read(field)
    shown = write_out(value)
    _show(partial(st.text_input, label, shown, **more), field, shown, parse)
    return value


def text_area(label: str, field: Field[str], **more: Any) -> str:
    value = _read(field)
    _show(partial(st.text_area, label, value, **more), field, value)
    return value


@dataclass
class _Control:
    """One widget in the browser. It is replaced when the audit says something that it does not.

    Setting its value instead would not do: until the browser hears of that, each click sends the
    old value again, which would pass for the user's choice and reverse their Undo.
    """

    generation: int
    holds: object
    options: Sequence[object]


def _read[Value](field: Field[Value]) -> Value:
    return field.read(current_session().audit)


def _show[Value](
    widget: Callable[..., object],
    field: Field[Value],
    shown: object,
    convert: Callable[[Any], Value] | None = None,
    options: Mapping[Any, str] | None = None,
) -> None:
    session, listed = current_session(), list((options or {}).items())
    slot = f"{field.key}-control"
    control: _Control = st.session_state.setdefault(slot, _Control(0, shown, listed))
    if control.holds != shown or control.options != listed:
        control = st.session_state[slot] = _Control(control.generation + 1, shown, listed)
    key = f"{field.key}-{control.generation}"

    def take_in() -> None:
        held = st.session_state.get(key, control.holds)
        # Streamlit also calls back when a late click repeats the value of a widget that has gone.
        if held == control.holds:
            return
        control.holds = held
        session.change(
            field.step, lambda audit: field.write(audit, convert(held) if convert else held)
        )

    was_on_page = key in st.session_state
    if widget(key=key, on_change=take_in) != shown and was_on_page:
        take_in()  # the next click came so soon that Streamlit cut the callback short
        st.rerun()
