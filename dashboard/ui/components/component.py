"""Parts of the page that are drawn by our own JavaScript, and the messages that they send back.

Streamlit keeps only a widget's latest value, and a rerun can be cut short. So the browser numbers
its messages, and sends each until it sees that number in the receipt: each arrives once, in order.
"""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.ui import internals
from dashboard.ui.tab_state import kept_for

Handlers = Mapping[str, Callable[..., object]]


class Component:
    def __init__(self, name: str, html: str, css: str, script: str) -> None:
        """`script` defines the class `View`, as component.js describes."""
        shared = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        whole = internals.SCRIPT + shared + script
        self._mount = st.components.v2.component(name, html=html, css=css, js=whole)

    @classmethod
    def beside(cls, module_file: str, html: str, *more_scripts: str) -> Component:
        """From the .css and .js files that share a module's name, and others in its folder."""
        path = Path(module_file)
        css, script = (path.with_suffix(end).read_text(encoding="utf-8") for end in (".css", ".js"))
        others = [path.with_name(name).read_text(encoding="utf-8") for name in more_scripts]
        return cls(path.stem, html, css, "".join([*others, script]))

    def show(self, key: str, subject: object, data: dict[str, Any], handlers: Handlers) -> None:
        """Handlers run as widget callbacks. Messages about an earlier `subject` are dropped."""
        mailbox = kept_for(subject, f"{key}-mailbox", partial(_Mailbox, key))
        deliver = partial(mailbox.deliver, handlers)
        self._mount(key=key, data=data | mailbox.receipt(), on_batch_change=deliver)


@dataclass
class _Mailbox:
    key: str
    address: str = field(default_factory=secrets.token_hex)
    delivered: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)
    """A rerun starts its thread while the last may still be in a handler."""

    def deliver(self, handlers: Handlers) -> None:
        with self._lock:
            for message in self._waiting():
                if handler := handlers.get(message["action"]):  # it may have gone meanwhile
                    handler(*message["target"])
                self.delivered = message["number"]

    def receipt(self) -> dict[str, object]:
        with self._lock:
            missed = self._batch()["id"] if self._waiting() else None
            return {"address": self.address, "delivered": self.delivered, "missed": missed}

    def _batch(self) -> Mapping[str, Any]:
        return st.session_state.get(self.key, {}).get("batch") or {}

    def _waiting(self) -> list[dict[str, Any]]:
        return [
            message
            for message in self._batch().get("messages", ())
            if message["address"] == self.address and message["number"] > self.delivered
        ]
