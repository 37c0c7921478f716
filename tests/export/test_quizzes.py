import html
import re
from collections import Counter
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction as F
from functools import cache
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from nbviz.core import progress
from nbviz.datasets.bundled import TITLES, bundled
from nbviz.export.quiz.canvas import canvas_qti
from nbviz.export.quiz.markup import html as quiz_html
from nbviz.export.quiz.moodle import moodle_xml
from nbviz.export.sheets import keys_html, sheets_zip
from nbviz.practice import TOPICS, homework, mark, topics_for
from nbviz.practice.blocks import PLAIN, Formula, Over
from nbviz.practice.tolerance import Scale, reach
from tests.export.importers import Canvas, Moodle
from tests.practice.oracle import solve
from tests.practice.tables import every_table, upload
from tests.sweeps import some

PENGUINS, SEED = bundled("penguins"), 987654321
WRITERS = {Moodle: moodle_xml, Canvas: canvas_qti}
either_site = pytest.mark.parametrize("site", WRITERS)


@cache
def everything_on(name):
    data = every_table()[name]
    return homework(data, topics_for(data), 2, SEED)


def imported(site, work):
    """Each question of the homework, with what the site made of it."""
    by_sheet = zip(*site.read(WRITERS[site](work)).values(), strict=True)
    return list(zip(sum(work.sheets, ()), sum(by_sheet, ()), strict=True))


def words(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup)).replace("\u2060", "")


def as_told(item, number):
    """What a student types, having read the question."""
    told = re.search(r"Multiply it by (\S+) before", item.prompt)
    factor = told[1] if told else "1"
    power = factor.count("0") if factor.isascii() else int(factor[2:].translate(PLAIN))
    return str(Decimal(number).scaleb(power))


def tries(x, scale):
    """`x` to several numbers of figures, and numbers on either side of its tolerance."""
    near = [F(x) + reach(x, scale) * F(n, 100) for n in (-104, -100, -60, -15, 15, 60, 100, 104)]
    for value, figures in [*((F(x), n) for n in (2, 3, 9)), *((each, 7) for each in near)]:
        yield str(Context(prec=figures).divide(value.numerator, value.denominator))


@pytest.mark.parametrize("name", some([*TITLES, "tiny", "huge", "fifty"]))
def test_both_sites_mark_as_practice_does(name):
    work, seen = everything_on(name), Counter()
    for (asked, moodle), (_, canvas) in zip(*(imported(s, work) for s in WRITERS), strict=True):
        values = [asked.answer, *(m.value for m in asked.mistakes)]
        for given in asked.choices or {t for x in values for t in tries(x, asked.scale)}:
            verdict = mark(asked, given)
            seen[verdict.outcome] += 1
            for item in (moodle, canvas):
                typed = f"({given}) " if asked.choices else as_told(item, given)
                score, feedback = item.mark(typed)
                if verdict.outcome == "right":
                    assert score == 1, (asked, typed)
                elif slip := verdict.mistake:
                    assert score == 0, (asked, typed)
                    assert f"{slip.name}. {slip.message}" in words(feedback), (asked, typed)
                elif score:  # by no more than the tolerance, and Canvas's rounding
                    beyond = abs(F(given) - F(asked.answer)) - reach(asked.answer, asked.scale)
                    slack = 1.5e-4 if item is canvas else 1e-9 * max(1, abs(float(typed)))
                    assert float(as_told(item, float(beyond))) <= slack, (asked, typed)
    assert min(seen["right"], seen["mistake"], seen["wrong"]) > 50


@either_site
@pytest.mark.parametrize("name", ["penguins", "tiny"])
def test_a_student_who_solves_the_question_as_shown_gets_the_mark(site, name):
    for asked, item in imported(site, everything_on(name)):
        assert words(item.solution).startswith(f"Answer: {asked.answer_text}")
        assert all(step.advice in words(item.solution) for step in asked.steps)
        if asked.choices:
            continue
        problem, _, form = re.sub(' style="[^"]*"', "", item.prompt).rpartition("<p>")
        key = float(solve(asked.topic, problem)[0])
        written = f"{key:.2e}" if "three or more significant" in form else f"{key:.2f}"
        assert item.mark(as_told(item, written))[0] == 1
        assert ("not as a percentage" in form) == (asked.scale is Scale.PROBABILITY)
        assert ("decimal point, not a comma" in form) == (asked.scale is not Scale.COUNT)


def alone(answer, mistake):
    work = homework(PENGUINS, ["gaussian"], 1, SEED)
    ((asked,),) = work.sheets
    asked = replace(asked, answer=answer, mistakes=(replace(asked.mistakes[0], value=mistake),))
    return replace(work, sheets=((asked,),))


@pytest.mark.parametrize(
    ("site", "answer", "mistake", "factor"),
    [
        (Canvas, F("0.0101"), F(1), None),
        (Canvas, F("0.0099"), F(1), "1,000"),
        (Canvas, F("2e-7"), F(1), "1,000,000"),
        (Canvas, F("0.20001"), F("0.21003"), "1,000"),  # both bands would hold 0.2050
        (Moodle, F("2e-7"), F(1), None),
        (Moodle, F("3e-20"), F("6e-20"), "10¹²"),
    ],
)
def test_an_answer_is_scaled_only_if_it_needs_too_many_places(site, answer, mistake, factor):
    ((_, item),) = imported(site, alone(answer, mistake))
    assert re.findall(r"Multiply it by (\S+)", item.prompt) == ([factor] if factor else [])
    assert ("typed as" in item.solution) == bool(factor)


def test_moodle_tells_the_smallest_mistakes_apart():
    work = alone(F(1), F("1e-20"))
    ((asked,),) = work.sheets
    other = replace(asked.mistakes[0], value=F("5e-20"), message="The other slip.")
    work = replace(work, sheets=((replace(asked, mistakes=(*asked.mistakes, other)),),))
    ((_, item),) = imported(Moodle, work)
    assert ["The other slip." in item.mark(x)[1] for x in ("1e-20", "5e-20")] == [False, True]


@either_site
def test_each_place_on_a_sheet_is_a_pool_with_a_question_from_every_sheet(site):
    pools = site.read(WRITERS[site](homework(PENGUINS, ["logs", "odds"], 3, SEED, per_topic=2)))
    assert [name.split("/")[-1] for name in pools] == ["01 Odds", "02 Odds", "03 Logs", "04 Logs"]
    assert [len({item.prompt for item in items}) for items in pools.values()] == [3] * 4


def test_canvas_keeps_the_letters_in_order_and_tells_homeworks_apart():
    def identifiers(seed):
        quiz, settings = Canvas.unpack(canvas_qti(homework(PENGUINS, TOPICS, 2, seed)))
        assert settings.findtext("shuffle_answers") == "false"
        assert settings.findtext("points_possible") == str(len(TOPICS))
        return [each.get("ident") for each in quiz.iter() if "nbviz" in each.get("ident", "")]

    both = identifiers(1) + identifiers(2)
    assert len(set(both)) == len(both) == 2 * (1 + 16 + 32 + 16)  # quiz, groups, items, choices


@either_site
def test_a_seed_gives_the_same_file_which_holds_no_trace_of_it(site):
    again = homework(PENGUINS, TOPICS, 2, SEED)
    assert WRITERS[site](replace(again, seed=0)) == WRITERS[site](everything_on("penguins"))


@either_site
def test_a_users_labels_stay_text(site):
    labels = ["]]><img src=x>&amp;", r"$$a$$ \(b\) \[c\]", "_____@@PLUGINFILE@@", "a\x01\uffffb"]
    data = upload(labels * 12, **{"<b>": range(48), "[tex]": labels[1:] * 16})
    work = homework(replace(data, title='a/b <i>&"\x0b' * 99), topics_for(data), 2, SEED)
    shown = "".join(item.prompt + item.solution for _, item in imported(site, work))
    assert not re.search(r"<img|<b>|\$\$|\\[(\[]|_____|@@|\[tex", shown)
    assert all(label in words(shown) for label in [*labels[:3], "a  b"])
    for name in site.read(WRITERS[site](work)):
        assert name.count("/") == (site is Moodle)
        assert len(name) < 255


def test_a_fraction_needs_no_styles():
    formula = Formula(Over(126, (126, " + ", 67)), " × ", Over("1 − θ", "0.5"))
    assert words(quiz_html(formula)) == "126/(126 + 67) × (1 − θ)/0.5"


@either_site
def test_the_work_can_be_called_off_after_any_sheet(site):
    told = Counter()
    progress.listener.set(lambda doing, share: told.update([doing]))
    try:
        WRITERS[site](homework(PENGUINS, ["odds"], 9, SEED))
    finally:
        progress.listener.set(None)
    assert told["Setting the questions"] == told["Writing the quiz"] == 10


def test_the_lecturers_title_and_instructions_reach_every_file_as_text():
    words = {"heading": "Week 3 & more", "instructions": "Due <b>Friday</b>]]>"}
    work = replace(homework(PENGUINS, ["odds"], 1, 1), **words)
    sheet = ZipFile(BytesIO(sheets_zip(work))).read("sheet-001.html").decode()
    assert "<h1>Week 3 &amp; more, sheet 1</h1>" in sheet
    assert "Week 3 &amp; more" in keys_html(work)
    _, canvas = Canvas.unpack(canvas_qti(work))
    moodle = ElementTree.fromstring(moodle_xml(work))
    assert canvas.findtext("title").startswith("Week 3 & more, set")
    assert moodle.findtext("question/category/text").startswith("Week 3 & more, set")
    told = moodle.findtext("question[@type='description']/questiontext/text")
    assert told == canvas.findtext("description") == "<p>Due &lt;b&gt;Friday&lt;/b&gt;]]&gt;</p>"
    assert told in sheet
