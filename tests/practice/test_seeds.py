"""A seed is a promise: it gives the same questions on every machine and in every release.

If this fails, homework that has been handed out no longer matches its key. Undo the change;
do not regenerate `golden.json`. It holds figures, not wording, so prose is free to improve.
"""

import json
import re
from pathlib import Path

import pytest

from nbviz.export.sheets import keys_html
from nbviz.practice import (
    catalogue,
    default_topics,
    homework,
    mixed_topic,
    question,
    to_html,
    topics_for,
    unnamed_topics,
)
from nbviz.practice.seeded_random import SeededRandom
from tests.practice.oracle import NUMBER, number
from tests.practice.tables import every_table

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text(encoding="utf-8"))


def figures(asked):
    if asked.choices:
        return " ".join([asked.answer, *(mistake.name.name for mistake in asked.mistakes)])
    printed = re.findall(NUMBER, re.sub(r"&#x27;|<[^>]*>", " ", to_html(asked.prompt)))
    given = " ".join(f"{float(x):.12g}" for x in sorted(set(map(number, printed))))
    return f"{given} -> {float(asked.answer):.6g}"


def samples(data, topic):
    sheets = homework(data, [topic], variants=2, seed=20240917, per_topic=2).sheets
    return [figures(asked) for asked in (question(data, topic, 1), *sheets[0], *sheets[1])]


@pytest.mark.parametrize("case", GOLDEN)
def test_a_seed_gives_what_it_always_gave(case):
    name, topic = case.split("/")
    assert samples(every_table()[name], topic) == GOLDEN[case]


def test_a_draw_is_the_hash_of_its_name():
    # From `printf 7/odds/0 | sha256sum`, and the same for 7/odds/1.
    rng = SeededRandom(7, "odds")
    assert [rng.below(16**8), rng.below(16**8)] == [0x0761FFC3, 0xDF34A2B6]


def test_a_sample_has_no_repeats_and_reaches_every_order():
    orders = {"".join(SeededRandom(seed).sample("abc", 5)) for seed in range(60)}
    assert orders == {"abc", "acb", "bac", "bca", "cab", "cba"}


IN_TURN = {
    "penguins": "frequencies joint_table total_probability categorical variance gaussian "
    "two_features smoothing odds logs confusion statements",
    "football": "frequencies joint_table total_probability categorical "
    "smoothing odds logs confusion statements",
}


@pytest.mark.parametrize("name", IN_TURN)
def test_a_new_topic_leaves_links_that_name_no_topic_as_they_were(name, monkeypatch):
    data, released = every_table()[name], IN_TURN[name].split()
    monkeypatch.setattr(
        catalogue, "_TOPICS", {"new": catalogue._TOPICS["odds"], **catalogue._TOPICS}
    )
    assert topics_for(data)[0] == "new"
    assert [mixed_topic(data, q) for q in range(1, 2 * len(released) + 1)] == 2 * released
    assert default_topics(data) == released[:4]
    assert unnamed_topics(data) == released
    assert samples(data, "odds") == GOLDEN[f"{name}/odds"]


def test_every_digit_of_a_long_seed_counts():
    data, seeds = every_table()["penguins"], [20261225123, 261225123, 10**15 - 1, 10**15 - 2]
    made = [homework(data, default_topics(data), 1, seed) for seed in seeds]
    assert len({tuple(map(figures, work.sheets[0])) for work in made}) == len(seeds)
    assert all(f"Seed {seed}." in keys_html(work) for seed, work in zip(seeds, made, strict=True))
