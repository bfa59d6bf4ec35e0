"""The browser edition in headless Chromium, served by a plain web server under a sub-path."""

import base64
import contextlib
import json
import os
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar, Self

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

SUB_PATH = "/hall/tree/"
# Only loopback resolves, so the page cannot lean on the internet. `gallery.test` is no secure context.
FLAGS = [
    "--headless=new",
    "--no-proxy-server",
    "--disable-background-networking",
    "--host-resolver-rules=MAP gallery.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


class Handler(SimpleHTTPRequestHandler):
    requests: ClassVar[list[str]] = []

    def translate_path(self, path: str) -> str:
        self.requests.append(path)
        return super().translate_path(path.removeprefix(SUB_PATH)) if path.startswith(SUB_PATH) else "/nowhere"

    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve(site: str) -> int:
    """Returns the port."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port


class Chromium:
    def __init__(self, site: str, *flags: str) -> None:
        self.port = serve(site)
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = webdriver.ChromeOptions()
        for flag in [*FLAGS, *flags, f"--user-data-dir={self.profile.name}"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        self.driver.set_script_timeout(300)
        self.lines: list[dict[str, Any]] = []
        self.errors: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.driver.quit()
        self.profile.cleanup()

    def devtools(self, command: str, **arguments: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, arguments)

    def resize(self, width: int, height: int, is_phone: bool = False, ratio: float = 1) -> None:
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio, mobile=is_phone)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=5)

    def peak_memory_kib(self) -> int:
        """Of the largest of this browser's processes, which all name its profile."""
        peaks = [0]
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if self.profile.name.encode() in (process / "cmdline").read_bytes():
                    peaks += [int(line.split()[1]) for line in (process / "status").read_text().splitlines() if line.startswith("VmHWM")]
        return max(peaks)

    def before_the_page(self, script: str) -> None:
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source=script)

    def address(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.port}{SUB_PATH}"

    def open(self, query: str = "trace", host: str = "127.0.0.1") -> None:
        self.driver.get(f"{self.address(host)}index.html?{query}")
        self.until("document.body.dataset.state != 'loading' && 'ready' in document.body.dataset")

    def run(self, script: str) -> Any:
        return self.driver.execute_script(script)

    def until(self, condition: str, seconds: float = 60) -> None:
        WebDriverWait(self.driver, seconds, 0.05).until(lambda _: self.run(f"return {condition}"), condition)

    def trace(self, event: str | None = None) -> list[dict[str, Any]]:
        """The trace so far. Reading it also gathers the console's `errors`."""
        for entry in self.driver.get_log("browser"):
            if '"{\\"t\\":' in entry["message"]:
                self.lines.append(json.loads(json.loads(entry["message"].split(" ", 2)[2])))
            elif entry["level"] == "SEVERE":
                self.errors.append(entry["message"])
        return [line for line in self.lines if event in (None, line["event"])]

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.devtools("Page.captureScreenshot")["data"]))
