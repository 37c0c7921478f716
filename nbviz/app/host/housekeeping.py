"""What the server's process needs in order to hold a class, however it was started."""

import asyncio
import ctypes
import gc
import platform
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import pyarrow  # it comes with Streamlit, and pandas keeps text in it
import streamlit as st

from nbviz.app.host import runtime
from nbviz.stage import assets

OPEN_FILES = 8192
SWEEP_SECONDS = 20
BUSY = 0.1  # of one core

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
    threading.Thread(target=assets.packed_plotly).start()  # while the first page is worked out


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


def _sweep() -> None:
    """Free the sessions that have ended, and their uploads.

    The settings turn off Streamlit's collection after every run. Python's own full collections
    come only with enough new objects, however large the dead ones are. Looking through all that
    the libraries hold would stall a class, so the old objects are left out until there is a lull.
    """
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
