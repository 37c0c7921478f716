"""Long work steps aside for other visitors, who share the interpreter's one lock with it."""

import threading
import time

RUN_THREAD = "ScriptRunner.scriptThread"
"""What Streamlit calls the thread of each run in progress."""
PATIENCE = 2
"""The longest wait, as a multiple of the work done since the last one."""


class Turns:
    """For the thread that does the work."""

    def __init__(self) -> None:
        self._since = time.thread_time()

    def give_way(self) -> None:
        """Wait for the other runs to finish. A server that is never idle still gets through."""
        deadline = time.monotonic() + PATIENCE * (time.thread_time() - self._since)
        while _others_are_running() and time.monotonic() < deadline:
            time.sleep(0.005)
        self._since = time.thread_time()


def _others_are_running() -> bool:
    this = threading.current_thread()
    return any(thread.name == RUN_THREAD and thread is not this for thread in threading.enumerate())
