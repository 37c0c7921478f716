"""What the server's process needs in order to hold a class, however it was started."""

import asyncio
import copy
import ctypes
import gc
import platform
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow  # it comes with Streamlit, and pandas keeps text in it
import streamlit as st
from streamlit.commands.navigation import _navigation
from streamlit.navigation.page import _create_page
from streamlit.runtime.scriptrunner import script_runner

from nbviz.app.host import channel, runtime, serving

OPEN_FILES = 8192
SWEEP_SECONDS = 20
BUSY = 0.1  # of one core
YOUNG_OBJECTS = 5000  # between collections of the youngest: more than a run keeps alive

_once = threading.Lock()


def start() -> None:
    """Only the first call does anything."""
    if not _once.acquire(blocking=False):
        return
    _allow_open_files()
    _hide_tracebacks()
    # A move waits for the interpreter's lock dozens of times. At the usual 5 ms each, one
    # visitor's large upload would hold up the whole class.
    sys.setswitchinterval(0.001)
    # Every run has a new thread. pyarrow's allocator would give it a heap of its own, and keep the
    # heap when the run is over.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    threading.Thread(target=_sweep, name="nbviz sweep", daemon=True).start()
    if runtime.server():
        _list_pages_once()
        runtime.spare_runs_from_repeats()
        serving.wrap_static_files()
        threading.Thread(target=channel.plotly_url).start()  # while the first page is worked out


def _allow_open_files() -> None:
    """Streamlit holds four descriptors a visitor, and macOS starts a process with only 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= now < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _hide_tracebacks() -> None:
    """Community Cloud overrules our "none" with false, which still shows the traceback."""
    if str(st.get_option("client.showErrorDetails")).lower() == "false":
        st.set_option("client.showErrorDetails", "none")


def _list_pages_once() -> None:
    """Streamlit reads the folder `pages/` again for each run, which is a fifth of a page's cost."""

    @cache
    def pages(main: str) -> list[Any]:
        scripts = sorted(Path(main).resolve().parent.glob("pages/*.py"))
        return [_create_page(Path(main).resolve(), default=True), *map(_create_page, scripts)]

    def run_page(main_script_path: str) -> None:
        own = [*map(copy.copy, pages(main_script_path))]  # a run marks the one that it is to open
        _navigation(own, position="hidden", expanded=False).run()

    script_runner._mpa_v1 = run_page


def _sweep() -> None:
    """Free the sessions that have ended, and their uploads.

    This is the only full collection. Streamlit's, after every run, is turned off in the settings.
    Python's own would come several times while a hall opens a step, and never for a few large dead
    objects. Looking through all that the libraries hold would stall a class, so the old objects are
    left out until there is a lull.
    """
    gc.set_threshold(YOUNG_OBJECTS, 10, 10**9)
    gc.freeze()
    while True:
        worked = time.process_time()
        time.sleep(SWEEP_SECONDS)
        _end_expired_sessions()
        if time.process_time() - worked > BUSY * SWEEP_SECONDS:
            gc.collect()
        else:
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        _give_memory_back()


def _end_expired_sessions() -> None:
    """Streamlit drops a session that is past `disconnectedSessionTTL` only when another leaves."""

    async def end(server: Any) -> None:
        for _, expired in server._session_mgr._session_storage._cache.expire():
            expired.session.shutdown()
            server.media_file_mgr.remove_orphaned_files()  # a download goes at the second pass
            # An idle event loop still refers to the last session that it served.
            expired.session.session_state.clear()
            expired.session._fragment_storage.clear()

    if server := runtime.server():
        loop = server._get_async_objs().eventloop  # sessions may be touched only on its thread
        if loop.is_running():
            asyncio.run_coroutine_threadsafe(end(server), loop).result()


def _give_memory_back() -> None:
    """glibc keeps what is freed in the middle of its heap: 150 MB after a 20 MB upload."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
