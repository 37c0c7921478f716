import re

from nbviz.app.routes import ROUTES, SECTIONS
from nbviz.classroom.steps import by_name
from tests.pages.test_tour import links
from tests.pages.visit import visit


def step(name):
    return visit(by_name()[name].address)


def test_start_here_opens_the_first_step_on_its_own_data():
    page = visit("/?data=people&x.height_ft=5").click("Start here")
    assert page.params == {"step": "two-bags"}
    assert "Chapter 1. Counting chips, 1\N{NO-BREAK SPACE}of" in page.text


def test_a_step_has_only_the_controls_that_it_needs():
    page = step("likelihood")
    assert [part.get("key", part["type"]) for part in page.scene["side"]] == ["l2", "goal"]
    assert [panel["type"] for panel in page.scene["picture"]] == ["tree"]
    assert not [*page.app.main.selectbox, *page.app.main.toggle, *page.app.main.button_group]


def test_its_name_is_enough_and_its_words_never_meet_another_view():
    assert visit("/bayes_rule?step=rare-illness").params["problem"] == "test"
    page = visit("/densities?step=curves&data=people&prior=uniform&x.bill_length_mm=40")
    assert page.params == {"step": "curves", "x.bill_length_mm": "40"}
    assert len(page.notices) == 2


def test_a_prediction_is_marked_and_the_answer_waits_for_it():
    page = step("rare-illness")
    assert "9.17%" not in page.text
    assert page.scene["picture"][0]["type"] == "curtain"
    page.widget("Your guess").set_value("About 90%")
    assert "You guessed About 90%. The answer is About 9%." in page.click("Commit").text
    page.click("Ask again").widget("Your guess").set_value("About 9%")
    assert "That is right." in page.click("Commit").text
    assert "9.17%" in step("rare-illness").click("Skip").text


def answered(typed):
    page = step("check-counting")
    page.widget("Your answer").set_value(typed)
    return {label: query for label, (_, query) in links(page.click("Check")).items()}


def test_a_wrong_answer_leads_to_the_step_that_cures_it():
    without_the_prior, joint = "95/114", "0.285"  # 0.95 ÷ (0.95 + 0.19), and 0.3 × 0.95
    assert answered(without_the_prior)["Look again at “A rare illness”"].endswith("rare-illness")
    assert "Look again at “That was Bayes’ rule”" in answered(joint)
    assert "Look again at “Keep only the red draws”" in answered("0.01")
    assert not [label for label in answered("285/418") if label.startswith("Look")]


def test_every_page_has_the_glossary_and_opens_its_own_section():
    for route in ROUTES.values():
        page = visit(f"/{route.name}")
        assert "or density, of the evidence" in page.tools["page"]["glossary"]["likelihood"]
        sections = re.findall("<details( open)?><summary>(.*?)<", page.pages)
        assert sections == [(" open" * (route in pages), name) for name, pages in SECTIONS.items()]
        in_sight = re.findall('href="(.*?)"', page.pages.partition("<details")[0])
        assert in_sight[1:] == ["prior", "joint_table", "densities", "contours", "confusion_matrix"]


def test_the_end_of_the_hour_is_said():
    assert "That is the hour" in step("check-judging").text
    assert "That is the hour" not in step("new-birds").text
    assert "That is the whole course" in step("check-parameters").text


def test_chapter_three_does_not_open_on_the_answer_to_its_later_question():
    assert step("curves").values["x.bill_length_mm"] != 50
    assert step("highest-curve").values["x.bill_length_mm"] == 50


def test_teach_leads_to_the_tour_classes_and_homework():
    found = links(visit("/?data=people").click("Teach"))
    assert found["Class 2.** Naive Bayes, and how it breaks"] == ("contours", "step=map")
    assert found["Start a class, or open yours"] == ("classroom", "data=people")
    route, query = found["Make a homework"]
    assert (route, query.partition("&topics=")[0]) == ("practice", "data=people&view=homework")
    assert "topics=two_features" in query
