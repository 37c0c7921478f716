"""Housekeeping changes the whole process, so each test has one of its own."""

import asyncio
import platform
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks.harness.server import App, serve
from benchmarks.harness.uploads import table, teach_with
from benchmarks.harness.visitor import visit

ROOT = Path(__file__).parents[2]


def printed(code):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_opening_pages_starts_it_once():
    assert printed("""
import pyarrow, sys, threading
from tests.pages.visit import visit
visit("/prior"), visit("/prior")
sweeps = [thread for thread in threading.enumerate() if thread.name == "nbviz sweep"]
print(len(sweeps), sys.getswitchinterval(), pyarrow.default_memory_pool().backend_name)
""") == ["1", "0.001", "system"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_it_makes_room_for_more_visitors_than_macos_would():
    assert printed("""
import resource
from nbviz.app.host import housekeeping
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
housekeeping.start()
print(*resource.getrlimit(resource.RLIMIT_NOFILE))
""") == ["1000", "1000"]


def test_a_busy_server_frees_new_cycles_and_leaves_old_ones_for_a_lull():
    assert printed("""
import gc, threading, time, weakref
from nbviz.app.host import housekeeping
gc.disable()
class Session: pass
def dead_cycle():
    session, freed = Session(), threading.Event()
    session.itself = session
    weakref.finalize(session, freed.set)
    return freed
old = dead_cycle()
housekeeping.SWEEP_SECONDS, housekeeping.BUSY = 0.01, -1
housekeeping.start()
while not gc.get_freeze_count():
    time.sleep(0.01)
print(dead_cycle().wait(60), old.is_set())
housekeeping.BUSY = 1000
print(old.wait(60))
""") == ["True", "False", "True"]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_glibc_keeps_freed_memory_until_a_sweep_gives_it_back():
    assert printed("""
import psutil, time
from nbviz.app.host import housekeeping
def megabytes():
    return psutil.Process().memory_info().rss / 1e6
before = megabytes()
blocks = [bytearray(b"x") * 50_000 for _ in range(4000)]
blocks = blocks[49::50]
print(megabytes() > before + 150)
housekeeping.SWEEP_SECONDS = 0.01
housekeeping.start()
deadline = time.monotonic() + 60
while (kept := megabytes() > before + 50) and time.monotonic() < deadline:
    time.sleep(0.01)
print(kept)
""") == ["True", "False"]


# The real server, with quick sweeps. It logs when a table is freed, and the files that it serves.
WATCHED_SERVER = """
import weakref
from streamlit import runtime
from streamlit.web.cli import main
from nbviz.app import sources
from nbviz.app.host import housekeeping
housekeeping.SWEEP_SECONDS, housekeeping.BUSY = 0.5, 1000
def freed():
    files = runtime.get_instance().media_file_mgr._storage._files_by_id
    print(f"freed, with {len(files)} media files left", flush=True)
def keep(data, choices, keep=sources.keep):
    weakref.finalize(data, freed)
    keep(data, choices)
sources.keep = keep
main()
"""


def test_an_idle_server_frees_an_upload_once_its_visitor_can_no_longer_reconnect():
    command = [sys.executable, "-c", WATCHED_SERVER, "run", "app.py"]

    async def leave_and_come_back(server):
        async with visit(server.url) as phone:
            await teach_with(phone, table(0.01))
            session = phone.session.initialize.session_id
        await asyncio.sleep(2)  # several sweeps
        async with visit(server.url, session) as phone:
            await phone.open("contours", "data=yours")
            assert phone.session.initialize.session_id == session
            assert phone.components("scene")
            assert "freed" not in server.log.read_text()

    with serve(App("watched", ROOT, command, ""), "--server.disconnectedSessionTTL=8") as server:
        asyncio.run(leave_and_come_back(server))
        deadline = time.monotonic() + 40
        while "freed" not in server.log.read_text() and time.monotonic() < deadline:
            time.sleep(0.1)
        assert "freed, with 0 media files left" in server.log.read_text()
        assert not server.tracebacks()
