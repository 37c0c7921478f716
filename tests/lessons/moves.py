"""Seeded moves on each view whose takeaway has slots, as the browser would make them."""

from random import Random
from urllib.parse import urlencode

from nbviz.datasets.bundled import bundled
from nbviz.lessons.shared.lesson import Unsuited
from nbviz.stage.payload import pack
from nbviz.text import numbers
from nbviz.text.slots import Sentence
from tests.classroom.rooms import described
from tests.lessons.reading import Taught
from tests.pages.uploads import AWKWARD, BLANK_IN_ONE_CLASS, WORD_COUNTS, as_csv
from tests.pages.views import VIEWS, having
from tests.sweeps import some

STARTS = [
    "/bayes_rule?then=other&flip=1",
    "/spam?view=counts&smooth=1&n.emails.spam=900000000",
    "/densities?view=window&larger=1",
    "/densities?x.bill_length_mm=44.444",
    "/densities?x.bill_length_mm=1e200",
    "/joint_table?by=sex",
    "/joint_table?by=island&cut=",
    "/prior?by=island",
    "/classify?use=*",
    "/?use=*",
    "/?use=island&use=sex&alpha=1",
    "/smoothing?by=body_mass_g",
]
UPLOADS = {name: as_csv(frame) for name, frame in AWKWARD.items()}
UPLOADS |= {"word counts": WORD_COUNTS, "blank in one class": BLANK_IN_ONE_CLASS}


def starts():
    """A name, a link and a data set. Each view meets a third of the tables, in rotation."""
    yield from ((link, link, bundled("penguins")) for link in [*VIEWS, *STARTS])
    tables = {
        name: bundled(name) for name in ("people", "football", "tennis", "titanic", "messages")
    }
    tables |= {name: described(content) for name, content in UPLOADS.items()}
    pairs = [
        (f"{link} on {name}", link, data)
        for i, link in enumerate(v for v in VIEWS if not v.startswith(("/bayes", "/data", "/dig")))
        for j, (name, data) in enumerate(tables.items())
        if (i + j) % 3 == 0
    ]
    yield from some(pairs)


def _text(control, random):
    """The ends and the empty value come up often, since the sentences change there."""
    if control.type == "prior":
        shares = [random.choice([0, 1, 1, 2, 5, 13]) for _ in control.classes]
        own = ",".join(map(str, shares if any(shares) else [1] * len(shares)))
        return random.choice([own, own, *control.presets])
    stops = control.stops
    x = random.choice([stops[0], stops[-1], *random.choices(stops, k=5)])
    may_be_empty = control.type == "choice" or control.describe().get("optional")
    if may_be_empty and random.random() < 0.15:
        return ""
    return x if isinstance(x, str) else numbers.bare(float(f"{x * control.scale:.12g}"))


def walk(link, data, steps):
    """The lesson as it opens, its payload, and after each move the lesson and the keys moved."""
    try:
        first = Taught(link, data)
    except Unsuited:
        return None
    if not isinstance(first.lesson.takeaway, Sentence):
        return None
    scene, random, query, moved = first.lesson.scene_with_words(), Random(link), {}, []
    payload = pack(scene)
    held = payload.updates_on_release
    free = [c for c in scene.controls if c.type != "text" and c.key not in held]
    for _ in range(steps if free else 0):
        query |= {c.key: _text(c, random) for c in random.choices(free, k=2)}
        moved.append((Taught(having(link, urlencode(query)), data), [*query]))
    return first, payload, moved
