"""Chromium and Firefox behind one small interface: open a file, and evaluate JavaScript in it."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

HEIGHT = 800


class Tab:
    def texts(self, selector):
        """Return the text of each visible element."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.run(f"{found}.filter(e => e.checkVisibility()).map(e => e.textContent.trim())")

    def boxes(self, selector):
        """Return each visible element's place in the window, and its text."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        box = "({...e.getBoundingClientRect().toJSON(), text: e.textContent.trim()})"
        return self.run(f"{found}.filter(e => e.checkVisibility()).map(e => {box})")

    def click(self, selector, text=""):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        self.run(f"{found}.find(e => e.textContent.includes({json.dumps(text)})).click()")

    def enter(self, selector, value):
        """Give a field a value, as typing or choosing does."""
        self.run(
            f"(e => {{ e.value = {json.dumps(value)}; for (const name of ['input', 'change']) "
            f"e.dispatchEvent(new Event(name)); }})(document.querySelector('{selector}'))"
        )

    def back(self):
        self.run("new Promise(done => { onhashchange = () => done(); history.back(); })")


class ChromiumTab(Tab):
    def __init__(self, visit):
        self._visit = visit

    def open(self, path, fragment="", width=1280):
        self._page = self._visit(path.name, fragment, viewport={"width": width, "height": HEIGHT})

    def run(self, expression):
        return self._page.evaluate(expression)


class FirefoxTab(Tab):
    """Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi."""

    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, path, fragment="", width=1280):
        size = {"width": width, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._context, viewport=size)
        for url in ("about:blank", path.as_uri() + fragment):
            self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def run(self, expression):
        script = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        target = {"context": self._context}
        answer = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox_tab(program, profile):
    # Offline, Firefox still serves its loopback port and calls no service of its own.
    command = [program, "--headless", "--offline", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port=0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", max_size=None, proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
