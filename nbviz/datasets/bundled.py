"""The tables that come with nbviz, with their labels, units and credits."""

import threading
from importlib.resources import files
from typing import Any

import pandas as pd
from cachetools import cached

from nbviz.datasets.dataset import Column, Dataset, Kind
from nbviz.model import DataError

DEFAULT = "penguins"
_NAMES = ("penguins", "football", "people", "messages", "tennis", "titanic")
TITLES = {name: name.title() for name in _NAMES}
"""Those that every lesson can use. The digits have a lesson of their own."""
DIGITS_CREDIT = (
    "Optical Recognition of Handwritten Digits: Alpaydin and Kaynak (1998), UCI Machine Learning "
    "Repository, as scikit-learn ships them; CC BY 4.0."
)


def load(name: str) -> pd.DataFrame:
    """A fresh copy of "penguins" (all 344), "football", "people", "messages" or "tennis".

    "titanic" is a frequency table, to be fitted with `weights="Freq"`. "digits" has 8 × 8
    pixels, each from 0 to 16, and the digit in `target`.
    """
    if name not in (names := (*_NAMES, "digits")):
        raise DataError(f"There is no bundled table {name!r}. Choose from {', '.join(names)}.")
    with files(__package__).joinpath(f"{name}.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file)


@cached({}, condition=threading.Condition())
def bundled(name: str) -> Dataset:
    """The same one for every visitor, however many ask at once."""
    table = load(name)
    if name == "titanic":  # the lessons count cases, so each gets a row
        table["Survived"] = table["Survived"].map({"No": "Died", "Yes": "Survived"})
        table = table.loc[table.index.repeat(table.pop("Freq"))].reset_index(drop=True)
    labels = table.select_dtypes(exclude="number").columns.drop("text", errors="ignore")
    table = table.astype(dict.fromkeys(labels, "category"))
    rows = table.dropna(subset="body_mass_g") if name == "penguins" else table
    return Dataset(name, TITLES[name], table, rows, **_DESCRIPTIONS[name])


def _column(name: str, kind: Kind, phrase: str = "", unit: str = "") -> Column:
    phrase = phrase or name
    return Column(name, kind, phrase.capitalize(), phrase, unit)


def _by_name(*columns: Column) -> dict[str, Column]:
    return {column.name: column for column in columns}


_DESCRIPTIONS: dict[str, dict[str, Any]] = {
    "penguins": {
        "target": _column("species", "categorical"),
        "columns": _by_name(
            _column("bill_length_mm", "numeric", "bill length", "mm"),
            _column("flipper_length_mm", "numeric", "flipper length", "mm"),
            _column("body_mass_g", "numeric", "body mass", "g"),
            _column("bill_depth_mm", "numeric", "bill depth", "mm"),
            _column("island", "categorical"),
            _column("sex", "categorical"),
        ),
        "noun": "penguin",
        "nouns": "penguins",
        "case": {"bill_length_mm": 50.0, "flipper_length_mm": 195.0, "body_mass_g": 3750.0},
        "split": "body_mass_g",
        "credit": "Palmer penguins: measured by Gorman, Williams and Fraser (2014) at Palmer "
        "Station, Antarctica; packaged by Horst, Hill and Gorman (2020); CC0.",
    },
    "football": {
        "target": _column("played", "categorical", "outcome"),
        "columns": _by_name(_column("weather", "categorical")),
        "noun": "day",
        "nouns": "days",
        "case": {"weather": "sunny"},
        "credit": "A made-up table, small enough to work by hand: was the match played?",
    },
    "people": {
        "target": _column("sex", "categorical"),
        "columns": _by_name(
            _column("height_ft", "numeric", "height", "ft"),
            _column("weight_lb", "numeric", "weight", "lb"),
            _column("foot_in", "numeric", "foot size", "in"),
        ),
        "noun": "person",
        "nouns": "people",
        "case": {"height_ft": 5.8, "weight_lb": 185.0, "foot_in": 11.0},
        "credit": "A classroom example with made-up figures, small enough to work by hand.",
    },
    "messages": {
        "target": _column("label", "categorical", "kind"),
        "columns": _by_name(_column("text", "text")),
        "noun": "message",
        "nouns": "messages",
        "case": {"text": "Are you free tonight? Call now to claim dinner"},
        "credit": "Made-up messages, written for nbviz and model-labelled.",
    },
    "tennis": {
        "target": _column("play", "categorical", "outcome"),
        "columns": _by_name(
            _column("outlook", "categorical"),
            _column("humidity", "categorical"),
            _column("wind", "categorical"),
            _column("temperature", "categorical"),
        ),
        "noun": "day",
        "nouns": "days",
        "case": {"outlook": "sunny", "temperature": "cool", "humidity": "high", "wind": "strong"},
        "credit": "Play tennis? The 14 days of Quinlan (1986), as in Mitchell (1997).",
    },
    "titanic": {
        "target": _column("Survived", "categorical", "outcome"),
        "columns": _by_name(
            _column("Sex", "categorical", "sex"),
            _column("Class", "categorical", "ticket"),
            _column("Age", "categorical", "age group"),
        ),
        "noun": "person",
        "nouns": "people",
        "case": {"Sex": "Female", "Class": "1st", "Age": "Adult"},
        "credit": "Who survived? The counts of Dawson (1995), as in R’s Titanic table.",
    },
}
