"""While a run works through a large table: show its progress, and let a newer action stop it."""

import time

from nbviz.app.host import runtime
from nbviz.core import progress

EVERY = 0.25  # seconds


def watch(place: runtime.Container | None) -> None:
    """For the rest of this run. A fragment has no place for a bar, but can be stopped."""
    due, shown_label, shown_share = time.monotonic() + EVERY, "", 0.0

    def report(label: str, share: float) -> None:
        nonlocal due, shown_label, shown_share
        if label and shown_label in ("", label):  # the parts of a larger job leave its bar alone
            shown_label, shown_share = label if share < 1 else "", share
        if time.monotonic() >= due:
            due = time.monotonic() + EVERY
            runtime.stop_if_superseded()
            if place and shown_label:
                place.progress(shown_share, f"{shown_label}…", width=220)

    progress.listener.set(report)
