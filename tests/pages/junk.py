"""Links with values that nobody should have typed."""

import random
import re
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import parse_qs, urlencode, urlsplit

from nbviz.stage.view import View
from tests.pages.views import DATA_SETS

NOT_A_NUMBER = re.compile(r"\b(nan|inf|None|undefined)\b")
FREE_TEXT = re.compile(r"h|e|table|n\..*|(spam\.)?x\.text")
JUNK = [
    *("", " ", "0", "1", "-1", "2", "0.5", "1e100", "-1e100", "1e-100", "1e999", "nan", "inf"),
    *("1/0", "50%", "²", "٣", "9" * 400, "0,0,0", "1,0", "0,1", "0,0,1", "1e-100,1e100,1", ",,"),
    *("uniform", "<b>$\\frac{", "\x00", "**:red[a]**", "🐧", "island", "sex", "text", "Gentoo"),
]


def query_of(link):
    return parse_qs(urlsplit(link).query, keep_blank_values=True)


@contextmanager
def keys_read():
    """The parameters that are asked for meanwhile, so that a new one cannot go untested."""
    keys, read_all = set(), View.read_all
    with patch.object(
        View, "read_all", lambda view, key, *rest: keys.add(key) or read_all(view, key, *rest)
    ):
        yield keys


def junk_mixes(link, keys, count):
    """The link with junk in three of `keys`, and whether the takeaway may quote that junk."""
    chance, keys = random.Random(link), sorted(keys)
    for _ in range(count):
        spoilt = chance.sample(keys, min(3, len(keys)))
        junk = {key: chance.choices(JUNK, k=chance.choice([1, 1, 2])) for key in spoilt}
        data = {"data": chance.choice(sorted(DATA_SETS))} if chance.random() < 0.3 else {}
        query = urlencode(query_of(link) | data | junk, doseq=True)
        yield f"{urlsplit(link).path}?{query}", any(map(FREE_TEXT.fullmatch, junk))
