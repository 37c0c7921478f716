"""Housekeeping changes the whole process, so each test has one of its own."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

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
from nbviz.app import housekeeping
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
housekeeping.start()
print(*resource.getrlimit(resource.RLIMIT_NOFILE))
""") == ["1000", "1000"]


def test_a_busy_server_frees_new_cycles_and_leaves_old_ones_for_a_lull():
    assert printed("""
import gc, threading, time, weakref
from nbviz.app import housekeeping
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
from nbviz.app import housekeeping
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
