"""WebKit and Firefox as Debian ships them, each behind Selenium's `Remote` on a screen of its own.

Playwright drives only its own builds of these two, which it would have to download.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from selenium.webdriver import FirefoxOptions, Proxy, Remote, WebKitGTKOptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.browser.server import HOST, free_port
from tests.needs import missing

PATIENCE = 60


def until(probe, what="The wait"):
    """The first true value of a function."""
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, f"{what} timed out."
        time.sleep(0.1)
    return found


@contextmanager
def running(command, package, home, **variables):
    """A program with an empty home and no proxy. It ends with all that it started."""
    if not shutil.which(command[0]):
        missing(f"{command[0]} was not found. On Debian, install {package}.")
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with (home / f"{package}.log").open("w") as log:
        process = psutil.Popen(command, env=env, cwd=home, stdout=log, stderr=subprocess.STDOUT)
    try:
        yield
    finally:
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait(PATIENCE)


@contextmanager
def screen(home):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1700x2000x24", "-nolisten", "tcp"]
    with running(command, "xvfb", home):
        said = (home / "xvfb.log").read_text
        yield ":" + until(lambda: next(filter(str.isdigit, said().splitlines()), None), "Xvfb")


def connect(port):
    def attempt():
        with suppress(ConnectionRefusedError):
            return socket.create_connection((HOST, port), PATIENCE)

    return until(attempt, "The browser's start")


@contextmanager
def webkit(home, display):
    port = free_port()
    command = ["WebKitWebDriver", f"--host={HOST}", f"--port={port}"]
    variables = {
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",  # it cannot start in a container
    }
    with running(command, "webkit2gtk-driver", home, DISPLAY=display, **variables):
        connect(port).close()
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
        options.add_argument("--automation")
        direct = Proxy({"proxyType": "direct"})
        config = ClientConfig(f"http://{HOST}:{port}", proxy=direct, timeout=PATIENCE)
        link = RemoteConnection(client_config=config)
        yield Remote(link, options=options, file_detector=UselessFileDetector())


class Marionette:
    """Debian has no geckodriver, whose job is to pass commands to Firefox's socket, as here."""

    NAMES = {  # noqa: RUF012
        "actions": "PerformActions",
        "get": "Navigate",
        "sendKeysToElement": "ElementSendKeys",
        "w3cExecuteScript": "ExecuteScript",
    }

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self._read()

    def _read(self):
        size = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(size)))

    def execute(self, command, params):
        name = self.NAMES.get(command, command[0].upper() + command[1:])
        message = json.dumps([0, 0, f"WebDriver:{name}", params]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        *_, error, result = self._read()
        assert not error, error["message"]
        return result if "value" in result else {"value": result}


@contextmanager
def firefox(home, display):
    port = free_port()
    settings = {
        "marionette.port": port,
        "network.dns.disabled": True,  # so nothing but the app, at its number, can be reached
        "network.proxy.type": 0,
        "browser.download.folderList": 2,
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
    (home / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--marionette", "--no-remote", "--profile", home]
    with running(command, "firefox-esr", home, DISPLAY=display), connect(port) as connection:
        link = Marionette(connection)
        yield Remote(link, options=FirefoxOptions(), file_detector=UselessFileDetector())
