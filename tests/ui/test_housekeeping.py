"""Housekeeping changes the whole process, so each test has one of its own."""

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
from nbviz.ui import housekeeping
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
housekeeping.start()
print(*resource.getrlimit(resource.RLIMIT_NOFILE))
""") == ["1000", "1000"]


def test_even_an_old_dead_cycle_is_freed_with_no_help_from_pythons_own_collections():
    assert printed("""
import gc, threading, weakref
from nbviz.ui import housekeeping
gc.disable()
class Session: pass
session, freed = Session(), threading.Event()
session.itself = session
weakref.finalize(session, freed.set)
del session
print(freed.is_set())
housekeeping.SWEEP_SECONDS = 0.01
housekeeping.start()
print(freed.wait(60))
""") == ["False", "True"]
