"""What a site's files hold, and what they never do."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from nbviz.classroom import lecture, table
from nbviz.classroom.classes import TABLE, Class, OwnStep
from nbviz.classroom.steps import COURSE, TOUR, path
from nbviz.datasets.names import named
from nbviz.model import DataError
from nbviz.publish import pages, site
from tests.classroom import rooms
from tests.classroom.test_lecture import UPLOADS
from tests.lessons.test_offline import DATA, OWN
from tests.publish.reading import all_text, unpacked
from tests.sweeps import some


def of_steps(data, *steps):
    return site.of_a_class(Class("Fruit", TABLE).adding(steps), data)


@pytest.mark.slow
def test_the_whole_course_is_under_10_mb_and_its_manifest_lists_every_file():
    made = site.ours(site.chapters())
    files = site.files(made)
    assert [*made.pages][:-5] == [step.name for step in (*path(COURSE), *path(TOUR))]
    assert sum(len(text.encode()) for text in files.values()) < 10e6
    assert [name for name, text in files.items() if len(text) > 1e6] == ["plotly.js"]
    assert not [name for name, page in made.pages.items() if page.remark == pages.NEEDS_THE_APP]
    assert not re.search(r"(src|href)=.?https?:", all_text(files))

    root = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    (resource,) = root.iterfind(".//{*}resource")
    assert root.findtext(".//{*}schemaversion") == "1.2"
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") == "index.html"
    assert root.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert [each.get("href") for each in resource] == [*files]


def test_chapters_come_in_our_order_and_only_the_course_counts_beside_the_rest():
    made = site.ours(["views", "2"])
    assert [(c.title, c.counts) for c in made.chapters] == [
        ("2. Counting penguins", True),
        ("The five views", False),
    ]
    assert site.ours(["views"]).chapters[0].counts
    assert "plotly.js" not in site.files(site.ours(["2"]))


@pytest.mark.parametrize(("chosen", "said"), [(["9"], "no chapter “9”"), ([], "No chapter is")])
def test_a_chapter_that_is_not_there_is_named(chosen, said):
    with pytest.raises(DataError, match=f"{said}.* Choose from 1, 2"):
        site.ours(chosen)


def test_notes_and_columns_that_were_left_out_stay_behind():
    steps = [replace(step, notes="Ask Zebedee") for step in lecture.ready(rooms.orchard())]
    text = all_text(site.files(of_steps(rooms.orchard(), *steps)))
    assert "lemon" in text
    assert not re.search(r"Zebedee|\bFlo\b", text)


def test_it_says_which_steps_hold_rows_and_the_others_hold_none():
    links = ["/prior", "/joint_table", "/densities", "/contours", "/confusion_matrix", "/classify"]
    made = of_steps(DATA, *(OwnStep("A step", link) for link in [*links, "/practice"]))
    files, holding = site.files(made), []
    for name in made.pages:
        numbers = {*re.findall(r"(?<![\d.])\d\d\.\d{3}(?!\d)", unpacked(files[f"steps/{name}.js"]))}
        if max(len(numbers & {*map(str, OWN[column])}) for column in "ab") > 10:
            holding.append(name)
    assert holding == ["4"]
    assert "They hold rows too, in step 4." in made.holds[1]
    assert "no other row" in of_steps(DATA, OwnStep("A step", "/prior")).holds[1]


@pytest.mark.parametrize("name", some(UPLOADS))
def test_a_ready_lecture_on_any_table_keeps_every_picture_and_question(name):
    data = rooms.described(UPLOADS[name])
    steps = lecture.ready(data)
    made = of_steps(data, *steps)
    for step, page in zip(steps, made.pages.values(), strict=True):
        assert page.views or page.exercises or step.shows == (), step.link
        assert bool(page.prediction) == bool(step.poll)
    assert len(site.files(made)) >= len(steps) + 4


@pytest.mark.parametrize("version", [1, 2])
def test_a_class_file_of_any_release_can_be_published(version):
    saved = rooms.sample(version)
    data = named(table.unpack(saved.table, rooms.Limits()), dict(saved.room.names))
    files = site.files(site.of_a_class(saved.room, data))
    titles = [json.loads(unpacked(files[f"steps/{s.name}.js"]))["title"] for s in saved.room.steps]
    assert titles == [step.title for step in saved.room.steps]


def test_a_classs_progress_is_kept_under_the_names_that_version_1_gave_it():
    saved = rooms.sample(1)
    made = site.of_a_class(saved.room, table.unpack(saved.table, rooms.Limits()))
    assert [page.id for page in made.pages.values()] == ["1-5e2a", "2-a936", "3-2e9d"]


def test_a_step_with_nothing_to_work_out_says_that_it_needs_the_app():
    (page,) = of_steps(DATA, OwnStep("Bring yours", "/your_data", "Any table.")).pages.values()
    assert (page.says.strip(), page.remark) == ("<p>Any table.</p>", pages.NEEDS_THE_APP)


def test_a_title_stays_text_in_the_manifest():
    room = Class("R&D <b>\x0b</b>", "penguins").adding([OwnStep("A step", "/prior")])
    root = ElementTree.fromstring(site.files(site.of_a_class(room, None))["imsmanifest.xml"])
    assert root.findtext(".//{*}title") == "R&D <b> </b>"
