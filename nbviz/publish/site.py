"""The files of a site: a folder of many steps, or one step in one file."""

import base64
import hashlib
import threading
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from cachetools import cached

from nbviz.classroom import polls, steps
from nbviz.classroom.classes import TABLE, Class
from nbviz.classroom.steps import COURSE, TOUR, VIEWS, Part, Step
from nbviz.core.notes import listed
from nbviz.core.progress import track
from nbviz.datasets.bundled import DEFAULT
from nbviz.datasets.dataset import Dataset
from nbviz.export.files import templates
from nbviz.lessons.shared.lesson import Lesson
from nbviz.model import DataError
from nbviz.practice.marking import REPLIES
from nbviz.publish import pages, views
from nbviz.publish.pages import Page
from nbviz.stage import assets

MANIFEST = "imsmanifest.xml"
FOR_PREPARATION = "The answers are in the files, so use it for preparation, and not for an exam."
_LACKS = "Saved from nbviz. Other views need the app."

_TEMPLATES = templates("publish")
_TEMPLATES.policies["json.dumps_kwargs"] = {"sort_keys": False}  # the glossary has its own order


@dataclass(frozen=True)
class Chapter:
    title: str
    pages: Mapping[str, Page]
    """By the step's name."""
    counts: bool = True
    """Whether it is part of the score, and must be opened for the site to be finished."""


@dataclass(frozen=True)
class Site:
    title: str
    chapters: Sequence[Chapter]
    holds: list[str] = field(default_factory=list)
    """Plain sentences on what the files have of a lecturer's table."""

    @property
    def pages(self) -> dict[str, Page]:
        return {name: page for chapter in self.chapters for name, page in chapter.pages.items()}

    @property
    def credits(self) -> str:
        lines = (line for page in self.pages.values() for line in page.credits if line)
        return " ".join(dict.fromkeys(lines))


def chapters() -> dict[str, tuple[str, list[Step]]]:
    """Ours, each with its title, by the name that chooses it: 1 to 8, tour1 to tour3, and views."""

    def named(part: Part) -> tuple[str, str]:
        return {
            COURSE: (f"{part.number}", f"{part.number}. {part.title}"),
            TOUR: (f"tour{part.number}", f"Tour, class {part.number}. {part.title}"),
        }.get(part.path, (VIEWS, part.title))

    parts = {**steps.parts(COURSE), **steps.parts(TOUR), **steps.parts(VIEWS)}
    return {named(part)[0]: (named(part)[1], members) for part, members in parts.items()}


def ours(chosen: Collection[str]) -> Site:
    known = chapters()
    unknown = [name for name in chosen if name not in known]
    if unknown or not chosen:
        what = f"There is no chapter “{unknown[0]}”" if chosen else "No chapter is chosen"
        raise DataError(f"{what}. Choose from {', '.join(known)}.")
    wanted = [chapter for name, chapter in known.items() if name in chosen]
    every = [step for _, members in wanted for step in members]
    made = {step.name: _our_page(step) for step in track(every, "Publishing")}
    # Beside the course, the tour and the views are there to look things up in.
    has_course = any(step.in_course for step in every)
    return Site(
        "Bayes’ rule and naive Bayes",
        [
            Chapter(title, {s.name: made[s.name] for s in some}, some[0].in_course == has_course)
            for title, some in wanted
        ],
    )


@cached({}, key=lambda step: step.name, condition=threading.Condition())
def _our_page(step: Step) -> Page:
    """Once for all visitors."""
    return pages.page(step, polls.data_at(step.params, DEFAULT, None))


def of_a_class(room: Class, table: Dataset | None) -> Site:
    if not room.steps:
        raise DataError(
            "This class has no steps yet. Add some, or a ready lecture, and publish again."
        )
    made, with_rows = {}, []
    for place, step in enumerate(track(room.path(), "Publishing"), 1):
        data = polls.data_at(step.params, room.data, table)
        made[step.name] = page = pages.page(step, data, room.poll(step.name))
        # Next week's lecture has the same numbers, and must not inherit this week's progress.
        asked = (
            data and data.title,
            step.link,
            page.question,
            page.prediction and page.prediction.right,
        )
        page.id = f"{step.name}-{_digest(repr(asked).encode())[:4]}"
        if data is table and any(view.shows_rows for view in page.views):
            with_rows.append(str(place))
    holds = _holds(table, with_rows) if room.data == TABLE and table else []
    never = "They hold neither the class’s code and key, nor any guess, nor your notes."
    return Site(room.title, [Chapter(room.title, made)], [*holds, never])


def _holds(table: Dataset, with_rows: Sequence[str]) -> list[str]:
    places = f"step{'s' * (len(with_rows) > 1)} {listed(with_rows, most=100)}"
    rows = (
        f"They hold rows too, in {places}. A picture there has a point for each row, from which "
        f"its {table.target.phrase} and the features that the step uses can be read or worked out."
    )
    return [
        f"Of {table.title}, the files hold the names of columns and labels; counts, also in narrow "
        "ranges of a measurement; what was fitted; any words that a step lists; and each step’s "
        "test case, which may be a real row. A small count can give a row away.",
        rows if with_rows else "No step has a point for each row, so they hold no other row.",
    ]


def files(site: Site) -> dict[str, str]:
    """By name. From disk a browser can load only scripts, so that is how the data are kept."""
    packed = _packed(site)
    found = {name: f'document.currentScript.holds="{_address(x)}"' for name, x in packed.items()}
    # The digest keeps a browser from mixing a new site with what it has kept of an old one.
    addresses = {name: f"script:{name}?{_digest(content)}" for name, content in packed.items()}
    found["index.html"] = _html("page.html", "site", site, addresses)
    found["handout.html"] = _html("handout.html", "handout", site, addresses)
    name = f"nbviz-{_digest(repr([site.title, *(p.id for p in site.pages.values())]).encode())}"
    title = "".join(c if c.isprintable() else " " for c in site.title)
    found[MANIFEST] = _TEMPLATES.get_template(MANIFEST).render(
        title=title, name=name, files=[*found]
    )
    return found


def one_file(page: Page) -> str:
    site = Site(page.title, [Chapter(page.title, {"only": page})])
    addresses = {name: _address(content) for name, content in _packed(site).items()}
    return _html("page.html", "site", site, addresses, alone=True)


def offline_page(lesson: Lesson, data: Dataset, title: str, step: Step | None = None) -> str:
    """The view that is on the screen, with its step's words if it has one."""
    scene, page = views.finished_scene(lesson), pages.words_of(step) if step else Page(title)
    page.views = [views.of_a_lesson(lesson, scene)]
    page.credits = [_LACKS, *views.contents(scene, data)]
    return one_file(page)


def _packed(site: Site) -> dict[str, bytes]:
    """By file name: each step, and the scripts that any of them needs."""
    found, scripts = {}, {"site.js": assets.bundle("publish/static/site.js")}
    for name, page in site.pages.items():
        encoded = msgspec.json.encode(page, enc_hook=str)
        found[f"steps/{name}.js"] = assets.packed(encoded)
        if any(view.has_plots for view in page.views):
            scripts["plotly.js"] = assets.packed_plotly()
        if rb"class=\"math" in encoded:
            scripts["katex.js"] = assets.packed_katex()
    return found | scripts


def _html(
    template: str, part: str, site: Site, addresses: dict[str, str], alone: bool = False
) -> str:
    def entry(name: str, page: Page) -> dict[str, Any]:
        scored = bool((page.prediction and page.prediction.right) or page.task or page.exercises)
        return {
            "name": name,
            "id": page.id or name,
            "title": page.title,
            "scored": scored,
            "file": addresses[f"steps/{name}.js"],
        }

    contents = [
        {"title": c.title, "counts": c.counts, "steps": [entry(*each) for each in c.pages.items()]}
        for c in site.chapters
    ]
    settings = {
        "title": site.title,
        "chapters": contents,
        "alone": alone,
        "credits": site.credits,
        "plotly": addresses.get("plotly.js"),
        "typesetter": addresses.get("katex.js"),
        "glossary": {} if alone else steps.glossary(),
        "replies": REPLIES | {"number": "That is not a number. Write it like 0.65, 65% or 13/20."},
        "near": polls.NEAR,
    }
    loader = assets.loader(addresses["site.js"])
    first = [addresses["site.js"], addresses[f"steps/{next(iter(site.pages))}.js"]]
    early = [] if alone else [address.removeprefix("script:") for address in first]
    return _TEMPLATES.get_template(template).render(
        site=site, part=part, loader=loader, settings=settings, early=early
    )


def _address(packed: bytes) -> str:
    return f"data:application/gzip;base64,{base64.b64encode(packed).decode()}"


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=5).hexdigest()
