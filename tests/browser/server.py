"""The real app in a process of its own, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection

from tests.pages.visit import ROOT

HOST = "127.0.0.1"


def free_port():
    """It is left in TIME_WAIT, so another worker is not given it before its server has started."""
    with socket.create_server((HOST, 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


class Server:
    def __init__(self, log, script=ROOT / "app.py", flags=(), **variables):
        self.log, self.script, self.flags, self.variables = log, script, flags, variables
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"

    def start(self):
        command = [sys.executable, "-m", "streamlit", "run", self.script, "--server.headless=true"]
        command += [f"--server.address={HOST}", f"--server.port={self.port}", *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=os.environ | self.variables, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 180
        while not self._healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The app did not start:\n{self.log.read_text()}")
            time.sleep(0.1)
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _healthy(self):
        connection = HTTPConnection(HOST, self.port, timeout=10)
        with suppress(OSError):
            try:
                connection.request("GET", "/_stcore/health")
                return connection.getresponse().status == 200
            finally:
                connection.close()
        return False

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
