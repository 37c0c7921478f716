"""Questions for the room: their right answers and known mistakes, the tally, and the CSV."""

import csv
import io
from collections import Counter
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import msgspec
import pytest

from nbviz.classroom import polls, steps
from nbviz.classroom.classes import LEAD_SECONDS, MOST_STEPS, Class, Guess, OwnStep, link_to
from nbviz.datasets.bundled import bundled
from nbviz.lessons.shared.lesson import Mark
from nbviz.model import DataError
from tests.classroom import rooms
from tests.pages.views import VIEWS


def poll_at(link, data="penguins"):
    address = urlsplit(link)
    return polls.of_the_page(address.path[1:], parse_qs(address.query), bundled(data))


def marks(poll):
    return {mark.mistake or "right": mark.guess for mark in poll.marks}


def test_the_mistakes_about_a_positive_test():
    assert marks(poll_at("/bayes_rule?problem=test")) == pytest.approx(
        {
            "right": 90 / (90 + 891),
            "Base rate ignored": 0.9 / (0.9 + 0.09),
            "Condition flipped": 0.9,
            "Evidence ignored": 0.01,
            "Not divided by the total": 0.009,
        }
    )


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (
            "/densities",
            {"right": "Gentoo", "Base rate ignored": "Chinstrap", "Evidence ignored": "Adelie"},
        ),
        ("/densities?prior=uniform", {"right": "Chinstrap"}),
        ("/data", {"right": "Adelie"}),
        ("/confusion_matrix?use=bill_length_mm", {"right": 260 / 342}),
        ("/estimates", {"right": 7 / 68}),
        ("/estimates?view=beta", {"right": 8 / 70}),
        ("/digits?view=mistakes", {"right": 513 / 597}),
        ("/digits?view=dreams", {"right": "More speckled"}),
        ("/independence?view=copies", {"right": "It rises"}),
        ("/spam?view=words", {"right": "No"}),
        ("/bayes_rule?l1=0&l2=0", {}),
    ],
)
def test_a_pages_own_question_knows_its_answer(link, expected):
    assert marks(poll_at(link)) == expected


@pytest.mark.parametrize("link", VIEWS)
def test_every_view_has_a_question_in_plain_words(link):
    poll = poll_at(link)
    assert not {"\\", "*", "$"} & {*poll.prompt, *poll.answer}
    assert "right" in marks(poll) or "view=correlation" in link  # the classes may differ


def test_a_page_that_is_no_lesson_or_cannot_teach_has_none():
    assert poll_at("/practice") is poll_at("/classroom") is poll_at("/contours", "tennis") is None


@pytest.mark.parametrize("part", steps.parts(steps.TOUR), ids=lambda part: part.title)
def test_a_copy_of_a_tour_has_its_steps_with_their_own_data_and_answers(part):
    room = Class("Copy", "tennis").adding(polls.copy_of(part))
    for ours, theirs in zip(steps.parts(steps.TOUR)[part], room.steps, strict=True):
        assert "data=penguins" in theirs.link
        assert ours.question in (theirs.words, theirs.poll and theirs.poll.prompt)
        assert bool(ours.right) == bool(theirs.poll) or ours.name == "hook"  # it has three verdicts
        if ours.chance:
            assert ours.right in ours.answer.replace(" of ", "/")


def test_a_copied_step_has_its_lessons_known_mistakes():
    copied = {step.title: step.poll for step in polls.copy_of(steps.path(steps.TOUR)[0].part)}
    assert marks(copied["A positive test"])["Base rate ignored"] == pytest.approx(10 / 11)
    assert marks(copied["One measurement"])["Base rate ignored"] == "Chinstrap"
    assert marks(copied["One category"]) == {"right": "No"}


def test_a_question_as_a_person_types_it():
    poll = polls.written(" Which? ", ["", " Yes ", "No\r", ""], "yes ", "")
    assert (poll.prompt, poll.choices, poll.marks) == ("Which?", ("Yes", "No"), (Mark("Yes"),))
    assert polls.written("How likely?", [], "0%", "").marks == (Mark(0.0),)
    assert polls.written("How do you feel?", ["Lost", "Fine"], "", "").marks == ()


@pytest.mark.parametrize(
    ("prompt", "choices", "right", "why"),
    [
        (" ", ["a", "b"], "", "Write the question"),
        ("Q", ["a"], "", "2 to 50 choices"),
        ("Q", ["a", "a "], "", "the same"),
        ("Q", ["a", "b"], "c", "must be one of the choices"),
        ("Q", [], "0.5", "Write it with %"),
    ],
)
def test_a_question_that_cannot_be_asked_says_why(prompt, choices, right, why):
    with pytest.raises(DataError, match=why):
        polls.written(prompt, choices, right, "")


def test_the_tally_has_every_option_in_every_round():
    guesses = [Guess("1", 1, "apple"), Guess("1", 1, "apple"), Guess("1", 2, "lemon")]
    assert polls.tally(replace(rooms.CHOICE, round=2), Counter(guesses))["rounds"] == [
        [("apple", 2), ("lemon", 0)],
        [("apple", 0), ("lemon", 1)],
    ]


def test_probabilities_are_counted_by_whole_percent_and_near_mistakes_share_a_name():
    guesses = [Guess("1", 1, p) for p in (0.9, 0.904, 0.095, 1, 0)]
    tally = polls.tally(poll_at("/bayes_rule?problem=test"), Counter(guesses))
    assert tally["rounds"] == [[(0, 1), (10, 1), (90, 2), (100, 1)]]
    assert [mark["text"] for mark in tally["marks"]] == [
        "Right: 9.17%",
        "Base rate ignored, or condition flipped: about 91%",
        "Evidence ignored, or not divided by the total: about 1%",
    ]


def test_a_mistake_that_gives_the_truth_is_not_named():
    texts = [m["text"] for m in polls.tally(poll_at("/bayes_rule?p=0.5,0.5"), {})["marks"]]
    assert texts[0].startswith("Right")
    assert not any("ase rate" in text for text in texts)


def test_the_csv_is_sorted_and_its_words_stay_text():
    poll = polls.written("=1+1", ["@b", "a"], "a", "")
    room = Class("A", "tennis").adding([OwnStep("T", "/", "", poll), rooms.saved().room.steps[1]])
    guesses = [Guess("2", 1, 0.9), Guess("1", 1, "a"), Guess("1", 1, "@b")]
    assert [*csv.reader(io.StringIO(polls.guesses_csv(room, guesses).decode("utf-8-sig")))] == [
        ["step", "title", "question", "round", "guess", "right answer"],
        ["1", "T", "'=1+1", "1", "'@b", "a"],
        ["1", "T", "'=1+1", "1", "a", "a"],
        ["2", "A test", "How likely?", "1", "0.9", str(10 / 109)],
    ]


def test_a_step_keeps_the_view_and_not_the_lecturers_modes():
    query = {"x.a b": [""], "use": ["a", "b"], "present": ["1"], "class": ["X"], "step": ["2"]}
    step = OwnStep("T", link_to("classify", query))
    (shown,) = Class("A", "tennis").adding([step]).path()
    assert shown.params == {"x.a b": [""], "use": ["a", "b"], "step": ["1"]}


def test_a_path_is_made_once_and_is_not_stored():
    room = Class("A", "tennis").adding([OwnStep("One", "/prior"), OwnStep("Two", "/data")])
    stored = msgspec.json.encode(room)
    assert room.path()[0] is room.path()[0]
    assert msgspec.json.encode(room) == stored
    assert [step.title for step in room.moving("2", -1).path()] == ["Two", "One"]


def test_followers_are_led_only_while_the_lecturer_leads():
    room = replace(rooms.saved().room, current="2", shown=1000)
    assert room.lead(1001).title == "A test"
    assert room.lead(1000 + LEAD_SECONDS) is None
    assert replace(room, paced=False).lead(1001) is room.removing("2").lead(1001) is None


def test_a_class_has_only_so_many_steps():
    with pytest.raises(DataError, match="100 steps"):
        Class("A", "tennis").adding([OwnStep("T", "/")] * (MOST_STEPS + 1))
