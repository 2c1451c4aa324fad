"""Firefox and WebKitGTK as Debian ships them, which Playwright cannot drive.

Each opens a page and evaluates a script in it, through the WebDriver protocol that it speaks.
"""

import itertools
import json
import os
import signal
from contextlib import ExitStack, suppress

import httpx
from websockets.sync.client import connect

from tests.support.programs import HOST, Program, require


class Browser(Program):
    def __init__(self, folder):
        super().__init__(folder)
        self.open = ExitStack()

    def options(self):
        return {"env": os.environ | {"HOME": str(self.folder)}, "start_new_session": True}

    def stop(self):
        """With the processes that it has started."""
        self.open.close()
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
        super().stop()


class Firefox(Browser):
    def command(self):
        # With no names looked up, it cannot call home.
        (self.folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
        flags = "--headless", "--profile", self.folder, f"--remote-debugging-port={self.port}"
        return [require("firefox-esr", "firefox"), *flags]

    def start(self):
        super().start()
        self.ids = itertools.count()
        self.link = self.open.enter_context(connect(f"ws://{HOST}:{self.port}/session", proxy=None))
        self.ask("session.new", capabilities={})
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self.link.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.link.recv(timeout=60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])


class WebKit(Browser):
    def command(self):
        driver = require("WebKitWebDriver")
        return [require("xvfb-run"), "--auto-servernum", driver, f"--port={self.port}"]

    def start(self):
        super().start()
        self.session = ""
        self.session = "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, **body):
        url = f"http://{HOST}:{self.port}/session{self.session}{path}"
        answer = httpx.post(url, json=body, trust_env=False, timeout=60)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self.ask("/url", url=url)

    def evaluate(self, expression):
        return self.ask("/execute/sync", script=f"return ({expression})", args=[])
