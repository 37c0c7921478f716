"""Some tests need a program that a laptop may lack. CI has them all, and may skip none."""

import os

import pytest


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
