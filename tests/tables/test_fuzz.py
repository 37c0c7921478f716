"""Any bytes give a sound table or a DataError. NBVIZ_FUZZ multiplies the number of tries."""

import contextlib
import os
import random
from itertools import product

import pandas as pd
import pytest

from nbviz.model import DataError
from nbviz.tables import apply_roles, guess_roles, read_new_rows, read_table, to_csv
from tests.fuzzing import hang_limit, hostile_strings
from tests.sweeps import some
from tests.tables import samples
from tests.tables.samples import HEADER, ROWS, delimited
from tests.tables.test_arff import ARFF

EFFORT = int(os.environ.get("NBVIZ_FUZZ", "1"))
PIECES = [
    *',,,;\t| \n\n\n\r""\'\\{}%#?.-()\0\ufeff\u00a0\u2028\x1c',
    *["a", "B", "é", "1", "0", "25", "1,234", "1.5", "1e999", "inf", "²", "٣", "9" * 30, "NA"],
    *["Total", "mean", "cm", "sep=", "---", "```", "@data\n", "@attribute x ", "Unnamed: 0"],
]
OPTIONS = {
    "header": [True, False],
    "skip": [0, 1, 3],
    "delimiter": [",", " ", "", "\\", "]", "a"],
    "decimal": [".", ","],
    "encoding": ["utf-16", "latin-1", "utf-7", "idna"],
    "keep": [["?"], ["", "NA"]],
}


def check(data, **options):
    try:
        frame = read_table(data, **options).frame
    except DataError:
        return False
    assert not frame.empty
    assert frame.columns.is_unique
    assert all(isinstance(name, str) and name.strip() for name in frame)
    for _, column in frame.items():
        if not pd.api.types.is_numeric_dtype(column):
            assert all(isinstance(label, str) and label for label in column.dropna())
    with contextlib.suppress(DataError):
        roles = guess_roles(frame)
        like, _ = apply_roles(frame, roles.target, roles.kinds)
        new = read_new_rows(to_csv(frame), like, header=True, delimiter=",")
        assert len(new.features) == len(new.given) > 0
        to_csv(read_new_rows(data, like).given)
    return True


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        new = rng.choice(
            [rng.choice(PIECES).encode(), rng.choice(PIECES).encode(), rng.randbytes(1)]
        )
        data[at : at + rng.choice([0, 1, len(new), 9])] = new
    return bytes(data)


MAKERS = {
    "pieces": lambda rng: "".join(rng.choices(PIECES, k=rng.randint(1, 40))).encode(),
    "cells": lambda rng: delimited(
        [rng.choices(PIECES[12:], k=3) for _ in range(rng.randint(1, 8))]
    ).encode(),
    "bytes": lambda rng: rng.randbytes(rng.randint(1, 40)),
    "csv": lambda rng: mutated(delimited(delimiter=rng.choice(",;\t ")).encode(), rng),
    "arff": lambda rng: mutated(ARFF.encode(), rng),
}


@pytest.mark.parametrize("kind", some(MAKERS, 3))
def test_text(kind):
    tables = 0
    for seed in range(60 * EFFORT):
        rng = random.Random(seed)
        options = {
            name: rng.choice(given) for name, given in OPTIONS.items() if rng.random() < 0.12
        }
        tables += check(MAKERS[kind](rng), **options)
    assert tables


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks(kind):
    book = getattr(samples, kind)({"S": [HEADER, *ROWS]})
    assert check(book)
    for seed in some(range(6 * EFFORT)):
        rng = random.Random(seed)
        if kind == "xls" or seed % 2:
            data = bytearray(book)
            for _ in range(8):
                data[rng.randrange(len(data))] = rng.randrange(256)
            check(bytes(data))
        else:
            parts = samples.unzipped(book)
            sheet = "content.xml" if kind == "ods" else "xl/worksheets/sheet1.xml"
            check(samples.zipped(parts | {sheet: mutated(parts[sheet], rng)}))


# Where a long text may stand in a file.
PLACES = {
    "file": "{0}",
    "name": "kind,{0}\na,1\nb,2\na,3\n",
    "number": "kind,x\na,{0}\nb,2\na,3\nb,4\nb,5\n",
    "label": "kind,x\n{0},1\nb,2\na,3\nb,4\n\n{0},5\n{0}\n",
    "quoted": 'kind,x\na,1\nb,2\na,3\n"{0}",\n',
    "arff": "@relation r\n@attribute {0} {{a,b}}\n@attribute x string\n@data\na,{0}\n",
    "arff row": "@relation r\n@attribute kind {{a,b}}\n@attribute x string\n@data\na,{0}\nb,y\n",
}


@pytest.mark.parametrize("place", PLACES)
def test_no_long_cell_takes_long(place):
    """At this length a pattern that takes quadratic time needs minutes."""
    texts = [*hostile_strings(200_000, seed=len(place), mixed=20 * EFFORT)]
    for text in texts if EFFORT > 1 else some(texts[len(place) % 9 :: 9]):
        with hang_limit(text):
            check(PLACES[place].format(text).encode())


@pytest.mark.parametrize(
    ("marks", "place"), some(product(["\u0301\u0316", "\uff9e\u0334"], PLACES), 2)
)
def test_a_long_run_of_accents(marks, place):
    with hang_limit(text := "a" + marks * 150_000):
        check(PLACES[place].format(text).encode())
