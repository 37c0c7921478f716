"""A server on loopback, and what it costs."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
TIMEOUT = 60


@dataclass(frozen=True)
class App:
    name: str
    folder: Path
    command: Sequence[str]
    map: str
    """The route of its map."""


_STREAMLIT = (sys.executable, "-m", "streamlit", "run", "app.py")
NBVIZ = App("nbviz", ROOT, _STREAMLIT, "contours")
LAUNCHER = App("nbviz command", ROOT, (sys.executable, "-m", "nbviz"), "contours")
BASELINE = App("baseline", ROOT / "benchmarks" / "baseline", _STREAMLIT, "")
_TUNED = ("--runner.postScriptGC=false", "--server.fileWatcherType=none")
BARE = App("bare", ROOT / "benchmarks" / "bare", (*_STREAMLIT, *_TUNED), "")


@dataclass(frozen=True)
class Server:
    app: App
    url: str
    process: psutil.Process
    log: Path

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6

    def peak_megabytes(self) -> float:
        """The kernel's own high-water mark, which no sampling can miss. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def forget_peak(self) -> None:
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")

    @contextmanager
    def limited_to(self, share: float) -> Iterator[None]:
        """As under a container's quota, it runs for this share of each tenth of a second."""
        done = threading.Event()

        def limit() -> None:
            while share < 1 and not done.wait(0.1 * share):
                self.process.suspend()
                time.sleep(0.1 * (1 - share))
                self.process.resume()

        (thread := threading.Thread(target=limit)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def tracebacks(self) -> int:
        return self.log.read_text().count("Traceback (most recent call last)")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(port: int, process: subprocess.Popen, log: Path) -> None:
    deadline = time.monotonic() + TIMEOUT
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args} did not start:\n{log.read_text()}")


@contextmanager
def serve(app: App, *flags: str) -> Iterator[Server]:
    port = free_port()
    private = [
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    # Python keeps compiled modules, as on a user's machine, even if ours is set not to.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        with log.open("w") as out:
            command = [*app.command, *private, *flags]
            process = subprocess.Popen(command, cwd=app.folder, env=env, stdout=out, stderr=out)
        try:
            wait_for(port, process, log)
            server = Server(app, f"http://127.0.0.1:{port}", psutil.Process(process.pid), log)
            yield server
            if server.tracebacks():
                print(log.read_text()[-4000:], file=sys.stderr)
        finally:
            process.kill()
            process.wait()
