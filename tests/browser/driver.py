"""Starts the real command, and works its page in Chromium as a user would."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

from playwright.sync_api import expect

from dashboard.server.launch import UNEXPECTED_FAULT

PATIENCE_MS = 120_000
"""For every wait. It is long so that a busy machine fails no test; only a failure waits it out."""
# Python's default encoding is then ASCII, which fails on any file that is read without one.
NOT_UTF_8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}

expect.set_options(timeout=PATIENCE_MS / 2)

RERUN_SCRIPT = 0x5A
"""The first byte of the message by which the page asks for a run."""
# Notes when the page last asked for a run, which a busy server may take a while to start.
WATCH_REQUESTS = f"""
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) {{
    if (message[0] === {RERUN_SCRIPT}) window.unanswered = true;
    return send.call(this, message);
}};
new MutationObserver(() => {{ window.unanswered = false; }})
    .observe(document, {{ subtree: true, attributeFilter: ["data-test-script-state"] }});
"""
IS_STILL = """([stillMs, waitsForWork]) => {
    const busy = '[data-test-script-state="running"], [data-stale="true"], [data-sending], '
        + '[data-test-script-state="rerunRequested"], [data-testid="stSkeleton"], [data-holding]'
        + (waitsForWork ? ', [class*="st-key-working-"]' : '');
    const now = performance.now();
    window.askedAt = window.unanswered ? window.askedAt ?? now : null;
    const isAwaited = window.askedAt && now - window.askedAt < 5000;
    // While an expander slides open, a button can move away between press and release.
    const isSliding = [...document.querySelectorAll("details")].some(
        (expander) => expander.getAnimations().length);
    if (isAwaited || isSliding || document.querySelector(busy)) window.stillSince = null;
    else window.stillSince ??= now;
    const done = window.stillSince && now - window.stillSince > stillMs;
    if (done) window.stillSince = window.askedAt = window.unanswered = null;
    return done;
}"""


def launch_chromium(playwright):
    """The system's Chromium or Chrome if there is one, else Playwright's own."""
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=found)


class Server:
    def __init__(self, folder, *arguments):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.folder, self.arguments = Path(folder), [str(argument) for argument in arguments]
        self.start()

    def command(self):
        options = ["--port", str(self.port), "--no-browser", "--data-dir", str(self.folder)]
        return [sys.executable, "-m", "dashboard", *options, *self.arguments]

    def start(self):
        self.process = subprocess.Popen(
            self.command(), stdout=subprocess.DEVNULL, env=os.environ | NOT_UTF_8
        )
        deadline = time.monotonic() + 2 * PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            try:
                urllib.request.urlopen(self.url, timeout=5).close()
                return
            except urllib.error.HTTPError:
                return  # it is up, and wants the access token
            except OSError:
                assert self.process.poll() is None, "the server ended"
                time.sleep(0.05)
        raise TimeoutError("the server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


class User:
    still_ms = 150
    """How long the page must be still to count as settled."""
    waits_for_work = True
    """Whether it is unsettled while it shows the progress of background work."""

    def __init__(self, browser, url, **options):
        options.setdefault("viewport", {"width": 1280, "height": 720})
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE_MS / 2)
        self.context.set_default_navigation_timeout(PATIENCE_MS)
        self.context.add_init_script(WATCH_REQUESTS)
        self.requests = []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.goto(url)
        self.settle()

    @property
    def lead(self):
        """The sentence on top of the screen."""
        return self.page.locator(".words.lead").first

    def settle(self):
        """Wait until the page has been still for a moment, and see that nothing broke."""
        expect(self.page.locator(".st-key-header [role=tab]").first).to_be_attached(
            timeout=PATIENCE_MS
        )
        self.page.wait_for_function(IS_STILL, arg=[self.still_ms, self.waits_for_work], polling=20)
        assert UNEXPECTED_FAULT not in self.page.inner_text("body")

    @property
    def notice(self):
        return self.page.locator(".st-key-notice")

    @property
    def findings(self):
        """The lines of the sidebar's list."""
        return self.page.locator(".st-key-findings li span")

    def control(self, name, role="button"):
        pattern = re.compile(rf"(^|\s){re.escape(name)}$")  # an icon's name may come first
        return self.page.get_by_role(role, name=pattern).last

    def press(self, name, role="button"):
        self.control(name, role).click()
        self.settle()

    def double_click(self, control):
        """As a hand does it: the page may have changed before the second click."""
        control.hover()
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.settle()

    def refresh(self):
        self.page.reload()
        self.settle()

    def go(self, screen, view=None):
        self.press(screen, "tab")
        if view:
            self.press(view, "radio")

    def switch(self, label):
        self.page.get_by_text(label, exact=True).click()
        self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label).last
        box.click()
        box.fill(option)
        with_description = re.compile(rf"^{re.escape(option)}(: .*)?$".replace("/", r"\/"))
        name = with_description if label == "Open a sample" else option
        self.page.get_by_role("option", name=name, exact=True).click()
        self.settle()

    def state(self, node, state):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(f'{node}: {state}')}"))

    def click_state(self, node, state):
        self.state(node, state).click()
        self.settle()

    def upload(self, path, within=None):
        place = within or self.page.get_by_test_id("stSidebar")
        with self.page.expect_response(lambda response: "upload_file" in response.url):
            place.locator("input[type=file]").set_input_files(path)
        self.page.wait_for_timeout(200)
        self.settle()

    def cell(self, line, column):
        return self.page.locator(".grid tbody tr").nth(line).locator("input").nth(column)

    def type_in(self, line, column, text):
        self.cell(line, column).fill(text)
        self.cell(line, column).press("Enter")
        self.settle()

    def paste(self, line, column, text):
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.cell(line, column).click()
        self.page.keyboard.press("ControlOrMeta+V")
        self.settle()

    def download(self, name, folder):
        with self.page.expect_download() as caught:
            self.press(name)
        path = Path(folder, caught.value.suggested_filename)
        caught.value.save_as(path)
        return path

    def visit_every_view(self):
        """Yields the name of each screen and view while it is showing."""
        for screen in self.page.get_by_role("tab").all_inner_texts():
            self.go(screen)
            switch = self.page.locator('[class*="_view"][class*="st-key-"]')
            for view in switch.get_by_role("radio").all() or [None]:
                if view and not view.is_checked():
                    view.click()
                    self.settle()
                yield screen, view and view.inner_text()
