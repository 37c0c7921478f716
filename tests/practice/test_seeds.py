"""A seed is a promise: it gives the same questions on every machine and in every release.

If this fails, homework that has been handed out no longer matches its key. Undo the change;
do not regenerate `golden.json`. It holds figures, not wording, so prose is free to improve.
"""

import json
import re
from pathlib import Path

import pytest

from nbviz.practice import homework, question, to_html
from nbviz.practice.dice import Dice
from tests.practice.oracle import NUMBER, number
from tests.practice.tables import every_table

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text(encoding="utf-8"))


def figures(asked):
    if asked.choices:
        return " ".join([asked.answer, *(mistake.name.name for mistake in asked.mistakes)])
    printed = re.findall(NUMBER, re.sub(r"&#x27;|<[^>]*>", " ", to_html(asked.prompt)))
    given = " ".join(f"{float(x):.12g}" for x in sorted(set(map(number, printed))))
    return f"{given} -> {float(asked.answer):.6g}"


def samples(data, kind):
    sheets = homework(data, [kind], variants=2, seed=20240917, per_kind=2).sheets
    return [figures(asked) for asked in (question(data, kind, 1), *sheets[0], *sheets[1])]


@pytest.mark.parametrize("case", GOLDEN)
def test_a_seed_gives_what_it_always_gave(case):
    name, kind = case.split("/")
    assert samples(every_table()[name], kind) == GOLDEN[case]


def test_a_draw_is_the_hash_of_its_name():
    # From `printf 7/odds/0 | sha256sum`, and the same for 7/odds/1.
    dice = Dice(7, "odds")
    assert [dice.below(16**8), dice.below(16**8)] == [0x0761FFC3, 0xDF34A2B6]


def test_a_sample_has_no_repeats_and_reaches_every_order():
    orders = {"".join(Dice(seed).sample("abc", 5)) for seed in range(60)}
    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}
