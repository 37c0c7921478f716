"""Deleting expired classes on a timer, whether or not anyone comes."""

import threading
import time
from contextlib import closing, suppress
from functools import cache

from nbviz.classroom import location

FIRST_SECONDS, EVERY_SECONDS = 60, 3600


@cache
def start() -> None:
    """Only the first call does anything."""
    threading.Thread(target=_keep_deleting, name="nbviz expiry", daemon=True).start()


def _keep_deleting() -> None:
    time.sleep(FIRST_SECONDS)  # So as not to slow the first pages.
    while True:
        delete_expired()
        time.sleep(EVERY_SECONDS)


def delete_expired() -> None:
    if location.may_hold_classes():
        # Here, so that a server without classes never loads a database library.
        from nbviz.classroom.codes import Later
        from nbviz.classroom.store import Store

        # A failure is in the log, and the next round tries again.
        with closing(Store(location.database_url())) as store, suppress(Later):
            store.delete_expired()
