"""Some tests need a program that a laptop may lack. A run ends by saying how to install it."""

import re

import pytest

NEEDS = {
    "Chromium": "chromium",
    "Firefox": "firefox-esr",
    "WebKit": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "e1071": "r-cran-e1071",
    "pdflatex": "texlive-latex-base",
    "nginx": "nginx",
    "PostgreSQL": "postgresql",
    "PgBouncer": "pgbouncer",
    "git": "git",
    "Node": "nodejs",
    "axe": "npm",
}
"""Debian's package for each."""


def missing(reason):
    """The reason names one of `NEEDS`, or its package."""
    pytest.skip(reason)


def untested(reasons):
    """One line about the skipped tests, given the reason for each."""
    words = [{*re.findall(r"[\w-]+", reason)} for reason in reasons]
    lacking = {k: v for k, v in NEEDS.items() if any({k, v} & each for each in words)}
    if not lacking:
        return f"Untested: {len(reasons)} skipped. To see why: make test FLAGS=-rs"
    others = sum(not each & {*lacking, *lacking.values()} for each in words)
    return (
        f"Untested: {len(reasons) - others} for want of {', '.join(lacking)}"
        + (f", and {others} more" if others else "")
        + f". On Debian: sudo apt-get install {' '.join(lacking.values())} && make test"
    )
