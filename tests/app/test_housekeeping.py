"""Housekeeping changes the whole process, so most of these tests have one of their own."""

import platform
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import Mock

import pyarrow
import pytest

from benchmarks.harness.server import App, serve
from benchmarks.harness.uploads import table, teach_with
from benchmarks.harness.visitor import visit
from tests import event_loop
from tests.pages.visit import visit as visit_page

ROOT = Path(__file__).parents[2]


def printed(code):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_opening_pages_starts_it_once(monkeypatch):
    visit_page("/prior")
    assert sys.getswitchinterval() == 0.001
    assert pyarrow.default_memory_pool().backend_name == "system"
    monkeypatch.setattr(sys, "setswitchinterval", again := Mock())
    visit_page("/prior")
    assert not again.called


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.slow
def test_it_makes_room_for_more_visitors_than_macos_would():
    assert printed("""
import resource
from nbviz.app.host import housekeeping
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
housekeeping.start()
print(*resource.getrlimit(resource.RLIMIT_NOFILE))
""") == ["1000", "1000"]


@pytest.mark.slow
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
@pytest.mark.slow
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


# The real server, with quick sweeps, and sessions that age only once a file exists. It logs each
# sweep, when a table is freed, and the files that it serves.
WATCHED_SERVER = """
import functools, os, sys, weakref
from streamlit import runtime
from streamlit.runtime import memory_session_storage as storage
from streamlit.web.cli import main
from nbviz.app import sources
from nbviz.app.host import channel, housekeeping
later = sys.argv.pop(1)
storage.TTLCache = functools.partial(storage.TTLCache, timer=lambda: 1e6 * os.path.exists(later))
housekeeping.SWEEP_SECONDS, housekeeping.BUSY = 0.5, 1000
def give_back(give_back=housekeeping._give_memory_back):
    give_back()
    print("swept", flush=True)
housekeeping._give_memory_back = give_back
def freed():
    scripts = channel.scripts_url() + channel.plotly_url()  # which all visitors share
    served = runtime.get_instance().media_file_mgr._storage._files_by_id
    files = [name for name in served if name not in scripts]
    print(f"freed, with {len(files)} media files left", flush=True)
def keep(data, choices, keep=sources.keep):
    weakref.finalize(data, freed)
    keep(data, choices)
sources.keep = keep
main()
"""


def wait_for(server, word, times=1):
    deadline = time.monotonic() + 120
    while server.log.read_text().count(word) < times:
        assert time.monotonic() < deadline, server.log.read_text()
        time.sleep(0.05)


@pytest.mark.slow
def test_an_idle_server_frees_an_upload_once_its_visitor_can_no_longer_reconnect(tmp_path):
    later = tmp_path / "later"
    command = [sys.executable, "-c", WATCHED_SERVER, str(later), "run", "app.py"]

    async def leave_and_come_back(server):
        async with visit(server.url) as phone:
            await teach_with(phone, table(0.01))
            session = phone.session.initialize.session_id
        wait_for(server, "swept", server.log.read_text().count("swept") + 3)
        async with visit(server.url, session) as phone:
            await phone.open("contours", "data=yours")
            assert phone.session.initialize.session_id == session
            assert phone.components("scene")
            assert "freed" not in server.log.read_text()

    with serve(App("watched", ROOT, command, "")) as server:
        event_loop.run(leave_and_come_back(server))
        wait_for(server, "swept", server.log.read_text().count("swept") + 2)
        later.touch()
        wait_for(server, "freed")
        assert "freed, with 0 media files left" in server.log.read_text()
        assert not server.tracebacks()
