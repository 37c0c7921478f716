"""Pages are drawn one after another, and not all at once.

They share one interpreter, so side by side each would end only when the last did, and a move or a
guess would wait among them. A slow page holds up the queue for at most `LONGEST`.
"""

import threading
import time

LONGEST = 0.1  # seconds

_queue = threading.Lock()
_ended, _deadline, _holder = threading.Event(), 0.0, 0


def wait_for_turn() -> threading.Event:
    """Wait for the page before. Set the event when this one is drawn."""
    global _ended, _deadline, _holder
    if _holder == threading.get_ident():  # its last run was cut short by this one
        _ended.set()
    with _queue:
        _ended.wait(_deadline - time.monotonic())
        _ended, _deadline = threading.Event(), time.monotonic() + LONGEST
        _holder = threading.get_ident()
        return _ended
