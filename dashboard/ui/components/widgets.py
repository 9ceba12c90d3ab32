"""Small parts that every screen uses.

Streamlit reads labels, help and messages as Markdown. So users' text goes only through `say`,
tables, and the options of select boxes, which are all literal.
"""

import hashlib
import html
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import streamlit as st

import engine
from dashboard.ui import internals
from dashboard.ui.session import Notice, Session
from engine import Node
from engine.audit import Audit


def current_session() -> Session:
    session: Session = st.session_state.session
    return session


def say(text: str, style: str = "", role: str = "") -> None:
    """Literal text. The styles are in page.css."""
    role = f' role="{role}"' if role else ""
    st.html(f'<p class="words {style}"{role}>{html.escape(text)}</p>')


def say_each(lines: Iterable[str]) -> None:
    st.html(f'<ul class="words">{"".join(f"<li>{html.escape(line)}</li>" for line in lines)}</ul>')


def warn(text: str) -> None:
    say(text, "callout", "alert")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except engine.InputError as error:
        warn(str(error))


def row(key: str | None = None, align: Any = "bottom", **options: Any) -> Any:
    return st.container(horizontal=True, vertical_alignment=align, key=key, **options)


def choose[Item](
    label: str, options: Mapping[Item, str], key: str, default: Item, **more: Any
) -> Item:
    """A select box that keeps its choice while that is an option, and follows a renamed node.

    It is for what to look at. A choice that decides a number belongs in the audit: see bound.py.
    """
    held: Any = st.session_state.get(key)
    followed = held
    if isinstance(held, str) and held not in options:
        followed = current_session().name_now(held)
    chosen: Item = followed if followed in options else default
    # The browser holds the option's text, so it must also be told when only that has changed.
    if (held, st.session_state.get(f"{key}_text")) != (chosen, options[chosen]):
        st.session_state.update({key: chosen, f"{key}_text": options[chosen]})
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        key=key,
        persist_state="session",
        **more,
    )
    return chosen


def pick(label: str, options: Mapping[str, str], key: str, **more: Any) -> str | None:
    """A select box that starts empty, by default with its label as the prompt inside it."""
    more = {"placeholder": f"{label}…", "label_visibility": "collapsed"} | more
    if st.session_state.get(key) not in options:
        st.session_state[key] = None
    picked: str | None = st.selectbox(
        label, list(options), None, options.__getitem__, key=key, **more
    )
    return picked


def key_for(name: str, *subject: object) -> str:
    """A widget's key that changes with its subject, so that no value passes to another subject."""
    return f"{name}-{hashlib.sha256(ascii(subject).encode()).hexdigest()[:16]}"


def change_button(
    label: str, session: Session, step: str, make: Callable[[Audit], Audit], **options: Any
) -> None:
    def change() -> None:
        session.change(step, make)

    st.button(label, on_click=change, **options)


def state_options(node: Node) -> dict[str, str]:
    return dict(zip(node.states, node.state_labels, strict=True))


def switch_view(label: str, views: Sequence[str], key: str) -> str:
    """It opens on the view that this browser last had."""
    last_views = last_looked_at()
    last = last_views.get(key, views[0])
    st.session_state.setdefault(key, last if last in views else views[0])
    last_views[key] = str(
        st.segmented_control(
            label,
            views,
            key=key,
            required=True,
            label_visibility="collapsed",
            persist_state="session",
        )
    )
    return last_views[key]


def last_looked_at() -> dict[str, str]:
    """This browser's latest choices of what to see, so that a refresh keeps the user's place."""
    return _kept_for_browser(current_session().owner)


@lru_cache(maxsize=1000)
def _kept_for_browser(_owner: str) -> dict[str, str]:
    return {}


def on_request(label: str, show: Callable[[], object]) -> None:
    """An expander that costs nothing while it is closed."""
    expander = st.expander(label, key=label, on_change="rerun")
    if expander.open:
        with expander:
            show()


def go_to(**choices: object) -> None:
    """A callback that sets widgets by their keys, such as the screen and its view."""
    st.session_state.update(choices)


def page_of(count: int, size: int, key: str) -> range:
    """The positions on the chosen page, with a pager if there is more than one."""
    pages = -(-count // size)
    if pages <= 1:
        return range(count)
    if st.session_state.get(key, 1) > pages:
        st.session_state[key] = pages
    start = (st.pagination(pages, key=key) - 1) * size
    return range(start, min(start + size, count))


def download(label: str, make: Callable[[], bytes | str], file_name: str, **options: Any) -> None:
    """The file is made only when it is asked for."""
    session = current_session()

    def make_or_explain() -> bytes | str:
        try:
            return make()
        except engine.InputError as error:
            session.notice = Notice(f"{file_name} could not be made. {error}")
            raise

    options.setdefault("on_click", "ignore")
    st.download_button(label, make_or_explain, file_name, icon=":material/download:", **options)


def upload(label: str, key: str, on_file: Callable[[bytes, str], object], **options: Any) -> None:
    """An uploader that hands each file over once and is then empty again."""
    turn = st.session_state.setdefault(f"{key}_turn", 0)

    def hand_over() -> None:
        is_on_page = st.session_state[f"{key}_turn"] == turn  # a late click repeats an old value
        if is_on_page and (file := st.session_state.get(f"{key}_{turn}")) is not None:
            on_file(file.getvalue(), file.name)
            internals.release_upload(file.file_id)
            st.session_state[f"{key}_turn"] = turn + 1

    st.file_uploader(label, key=f"{key}_{turn}", on_change=hand_over, **options)
