"""Three tables small enough to work by hand, and the course files where they are to hand."""

import csv
from pathlib import Path

import pandas as pd
import pytest

TABLES = Path(__file__).parents[3] / "shared" / "tables"


def measurements(**more):
    return pd.DataFrame({"y": list("AAABBB"), "x": [1, 2, 3, 5, 6, 7], **more})


def colours():
    return pd.DataFrame({"y": list("AAAABB"), "c": ["red", "red", "red", "blue", "red", "blue"]})


def messages():
    texts = ["win win cash", "see you", "see you soon"]
    return pd.DataFrame({"y": ["spam", "ham", "ham"], "text": texts})


def codes(result):
    return [note.code for note in result.notes]


def course_file(name):
    if not (TABLES / name).exists():
        pytest.skip(f"{name} belongs to others and is not here")
    return TABLES / name


def sms():
    path = course_file("SMSSpamCollection")
    return pd.read_csv(path, sep="\t", names=["label", "text"], quoting=csv.QUOTE_NONE)
