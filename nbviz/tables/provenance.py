"""Metadata on how a frame was read, kept in its `attrs` for the steps that come after."""

import json
from typing import Any

import pandas as pd

_KEY = "nbviz"


def remember(frame: pd.DataFrame, **facts: object) -> None:
    # One string, because pandas makes a deep copy of `attrs` at every operation.
    frame.attrs = {_KEY: json.dumps(facts)}


def recall(frame: pd.DataFrame) -> dict[str, Any]:
    facts: dict[str, Any] = json.loads(frame.attrs.get(_KEY, "{}"))
    return facts
