"""Starts the server, and tells the page how it was started."""

import asyncio
import errno
import gc
import importlib
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode, urlsplit

from starlette.middleware import Middleware
from starlette.types import ASGIApp, Receive, Scope, Send

from dashboard.server import access
from dashboard.server.streamlit_options import streamlit_options
from dashboard.storage.data_folder import default_folder

if TYPE_CHECKING:
    from engine.audit import Audit

PAGE = Path(__file__).parents[1] / "app.py"
DEFAULT_PORTS = range(8501, 8601)
UNEXPECTED_FAULT = (
    "Beliefscope ran into a fault of its own. Undo your last action or open another screen. The "
    "details are in the window where Beliefscope was started."
)
_SLOW_IMPORTS = ("pyarrow", "dashboard.ui.session", "dashboard.exports")
_FIRST_SCREEN_SECONDS = 2


@dataclass
class _Launch:
    audit: Audit | None = None
    access_token: str | None = None


_launch = _Launch()


def startup_audit() -> Audit | None:
    """The file given on the command line."""
    return _launch.audit


def is_local_only() -> bool:
    return _launch.access_token is None


def link_to(page_url: str, token: str) -> str:
    """The address that opens a stored audit, for someone who has never been here."""
    return _address(page_url, audit=token)


def serve(
    audit: Audit | None,
    *,
    host: str,
    port: int | None,
    require_token: bool,
    renew_token: bool,
    open_browser: bool,
    more_options: Mapping[str, object],
) -> None:
    """Serve until interrupted. Exits with a plain message if it cannot listen.

    `more_options` are Streamlit's, and are added to those in streamlit_options.py.
    """
    host = "127.0.0.1" if host.lower() == "localhost" else host
    port = _free_port(host, port)
    _launch.audit = audit
    if require_token or renew_token or host not in ("127.0.0.1", "::1"):
        _launch.access_token = _access_token(renew_token)
    _run(host, port, open_browser, more_options)


def _run(host: str, port: int, open_browser: bool, more_options: Mapping[str, object]) -> None:
    import streamlit as st

    warming = threading.Thread(target=_warm_up, daemon=True)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        _announce(host, port, open_browser)
        warming.start()
        yield

    middleware = [Middleware(access.Gate, _launch.access_token), Middleware(_after, warming)]
    app = st.App(PAGE, lifespan=lifespan, middleware=middleware, on_script_error=_show_fault)
    with suppress(KeyboardInterrupt):
        app.run(config={**streamlit_options(host, port), **more_options})


def _show_fault(_: Exception) -> bool:
    """Streamlit has logged the traceback. Its own notice would speak of its cloud service."""
    import streamlit as st

    st.error(UNEXPECTED_FAULT)
    return True


def _free_port(host: str, chosen: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in DEFAULT_PORTS if chosen is None else [chosen]:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return int(probe.getsockname()[1])
        except (OSError, TypeError) as error:  # a host that is not even a name is a TypeError
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                sys.exit(f"'{host}' is not an address of this machine. Check --host.")
    sys.exit(f"Port {port} is in use or reserved. Choose another with --port.")


def _access_token(renew: bool) -> str:
    folder = default_folder()
    try:
        return access.stored_access_token(folder, renew=renew)
    except OSError as error:
        print(
            f"The access token cannot be kept in {folder} ({error.strerror}), so links will stop "
            "working when the server stops. Choose another folder with --data-dir.",
            file=sys.stderr,
        )
        return access.new_secret()


def _address(page_url: str, **parameters: str) -> str:
    if _launch.access_token is not None:
        parameters[access.ACCESS_PARAMETER] = _launch.access_token
    return urlsplit(page_url)._replace(query=urlencode(parameters), fragment="").geturl()


def _announce(host: str, port: int, open_browser: bool) -> None:
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    address = _address(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
    reach = "Only this machine can open it."
    if not is_local_only():
        reach = "Anyone with this whole address can use it. Put it behind TLS on a shared network."
    print(f"Beliefscope is running at {address}\n{reach} Press Ctrl+C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _warm_up() -> None:
    """Runs while the browser starts and fetches its scripts."""
    for module in _SLOW_IMPORTS:
        importlib.import_module(module)
    gc.freeze()  # later collections skip all that the imports made
    # Altair is first needed on the second screen.
    later = threading.Timer(_FIRST_SCREEN_SECONDS, importlib.import_module, ["altair"])
    later.daemon = True
    later.start()


def _after(app: ASGIApp, warming: threading.Thread) -> ASGIApp:
    """Hold the page back until then: two threads importing pandas at once can find it half made."""

    async def wait(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and warming.is_alive():
            await asyncio.to_thread(warming.join)
        await app(scope, receive, send)

    return wait
