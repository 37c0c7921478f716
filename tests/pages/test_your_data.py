import gc
import io
import weakref

import pandas as pd
import pytest
from scipy.stats import norm

from nbviz.app.upload.predictions import Unlabelled, predict
from nbviz.lessons.shared.lesson import ARITHMETIC
from tests.pages.uploads import AWKWARD, FRUIT, MARKUP, as_csv, drop, follow, uploaded
from tests.pages.views import VIEWS, having
from tests.pages.visit import visit
from tests.sweeps import some


def data_of(page):
    return page.app.session_state["uploaded"]


def test_a_good_guess_takes_effect_at_once():
    page = uploaded(FRUIT)
    assert page.params == {"data": "yours"}
    assert "predict fruit: apple (3) and lemon (3)" in page.said("success")[0]
    shown = {
        label: page.widget(label).value for label in ("Separator", "Decimal mark", "id", "colour")
    }
    assert shown == {
        "Separator": ";",
        "Decimal mark": ",",
        "id": "left out",
        "colour": "categorical",
    }


def test_the_menus_for_reading_are_folded_only_while_nothing_is_in_doubt():
    def is_open(page):
        (fold,) = [box for box in page.app.main.expander if box.label == "Change how it is read"]
        return fold.proto.expanded

    assert not is_open(uploaded(FRUIT))
    assert is_open(uploaded(FRUIT).set("Encoding", "cp1252"))
    assert is_open(uploaded(FRUIT.replace(b"green", "grün".encode("cp1252"))))
    assert is_open(uploaded(b"a\n1\n2\n"))


def test_the_lessons_teach_with_it():
    lesson = follow(uploaded(FRUIT), "/densities?data=yours&by=weight&x.weight=145")
    apple, lemon = norm.pdf(145, [160.5, 120.5], 10)
    assert "Given weight = 145," in lesson.takeaway
    assert f"apple, at {apple / (apple + lemon):.2%}" in lesson.takeaway


def test_the_page_says_where_the_file_is_kept():
    text = visit("/your_data").text
    assert "never saved" in text
    assert "temporary file" in text
    assert "for this tab alone" in text
    assert "shared computer" in text


def test_cells_can_be_pasted():
    page = visit("/your_data")
    page.widget("Cells from a spreadsheet").set_value(FRUIT.decode().replace(";", "\t"))
    assert data_of(page.click("Use these cells")).counts == {"apple": 3, "lemon": 3}


def test_each_guess_can_be_overruled():
    page = uploaded(FRUIT).set("width", "left out")
    assert set(data_of(page).columns) == {"weight", "colour"}
    assert data_of(page.set("The class to predict", "colour")).classes == ("green", "red", "yellow")


def test_a_marker_can_be_kept_as_a_category():
    page = uploaded(b"vote,party\n" + b"y,a\n?,a\nn,b\n?,b\ny,a\nn,b\n" * 3)
    assert data_of(page).categories("vote") == ("n", "y")
    assert "?" in data_of(page.set("Keep as a category", ["?"])).categories("vote")


@pytest.mark.parametrize("content", [b"", b"a\n1\n2\n", bytes(range(256)), b"x,label\n1,a\n2,a\n"])
def test_a_refused_file_leaves_the_previous_one(content):
    page = uploaded(FRUIT)
    before = data_of(page)
    assert (
        "keep the last table that worked, from fruit.csv"
        in drop(page, content, "bad").said("error")[0]
    )
    assert data_of(page) is before
    assert page.click("Back to that table").said("success")


def test_a_bad_choice_can_be_taken_back():
    page = uploaded(FRUIT).set("Separator", "|")
    assert page.said("error")
    assert page.set("Separator", ";").said("success")


def test_a_host_can_lower_the_limits(monkeypatch):
    monkeypatch.setenv("NBVIZ_MAX_ROWS", "5")
    assert "limit of 5" in uploaded(FRUIT).said("error")[0]


def test_a_host_with_little_memory_states_lower_limits_and_keeps_to_them(monkeypatch):
    monkeypatch.setattr("nbviz.app.upload.memory.allowed", lambda: 690 * 2**20)
    assert "up to 5 MB, 50,000 rows" in visit("/your_data").text
    assert "limit of 5 MB" in uploaded(b"x,class\n" + b"1,a\n" * 2**21).said("error")[0]
    assert "limit of 50,000" in uploaded(b"x,class\n" + b"1,a\n2,b\n" * 25_001).said("error")[0]


def test_a_link_to_an_upload_asks_for_the_file_and_keeps_the_view():
    first = uploaded(FRUIT).set("The class to predict", "colour")
    assert "does not travel" in first.tools["page"]["caveat"]
    link = "/densities?data=yours&file.class=colour&by=weight&x.weight=145"
    assert set(first.params) == {"data", "file.class"}

    other = visit(link)
    assert "does not travel" in other.text
    assert drop(other, FRUIT).takeaway == follow(first, link).takeaway != ""


def test_one_visitor_never_sees_another_s_table():
    secret = uploaded(FRUIT.replace(b"apple", b"SECRET"))
    assert "SECRET" in follow(secret, "/contours?data=yours").takeaway + secret.said("success")[0]
    assert not visit("/contours?data=yours").scenes
    other = follow(uploaded(FRUIT), "/contours?data=yours")
    assert "SECRET" not in other.text + str(other.scenes)


def test_nothing_but_the_session_holds_an_upload():
    page = uploaded(FRUIT)
    for link in ("/contours", "/confusion_matrix", "/practice", "/data?view=classes"):
        follow(page, having(link, "data=yours"))
    held = weakref.ref(data_of(page))
    page.click("Forget this table")
    del page
    visit("/")  # Streamlit keeps the last script's module until another runs
    gc.collect()
    assert held() is None


def test_a_second_file_is_classified():
    page = drop(uploaded(FRUIT), b"Width,WEIGHT,note\n7.3,158,=1+1\n,121,b\n", "new.csv", zone=1)
    assert "Classified 2 rows of new.csv" in page.text
    table = page.app.dataframe[-1].value
    assert list(table.columns[:3]) == ["Predicted fruit", "P(apple)", "P(lemon)"]
    assert table["Predicted fruit"].tolist() == ["apple", "lemon"]
    apple, lemon = norm.pdf(121, [160.5, 120.5], 10)
    assert table["P(apple)"][1] == pytest.approx(apple / (apple + lemon))


def test_a_second_file_without_the_features_is_explained():
    page = drop(uploaded(FRUIT), b"p,q\n1,2\n3,4\n", "new.csv", zone=1)
    assert "none of the model's features" in page.said("error")[0]


def test_predictions_keep_a_clashing_column():
    page = uploaded(FRUIT)
    attempt, data = page.app.session_state["upload:good"], data_of(page)
    model = data.model(data.features(data.columns.values()))
    file = Unlabelled("new.csv", b"weight,width,P(apple)\n150,7,7\n110,6,8\n", FRUIT)
    table = predict(attempt, data, model, file).table
    assert table["P(apple) (2)"].tolist() == [7, 8]
    assert pd.read_csv(io.StringIO(table.to_csv())).shape == (2, 7)


@pytest.mark.parametrize("name", AWKWARD)
def test_the_pages_hold_up_on_an_awkward_table(name):
    """The tables share the views out. tests/lessons/test_functions.py has every pair."""
    page, turn = uploaded(as_csv(AWKWARD[name])), [*AWKWARD].index(name)
    assert page.said("success")
    views = [*VIEWS][turn :: len(AWKWARD)]
    for link in some([*views, "/practice", "/practice?view=homework&seed=1"], turn):
        lesson = follow(page, having(link, "data=yours"))
        assert not lesson.notices, link
        assert lesson.takeaway or "This needs" in lesson.text or "practice" in link, link
        assert not any(word in lesson.takeaway for word in ("nan", "inf ", "undefined")), link


def test_labels_reach_the_sentences_as_typed():
    lesson = follow(uploaded(as_csv(AWKWARD["markup"])), "/contours?data=yours")
    assert all(label in lesson.takeaway for label in MARKUP[:2])
    assert set(MARKUP) < {style["label"] for style in lesson.scene["classes"]}


def test_a_large_table_is_sampled_for_drawing_only():
    table = pd.concat([AWKWARD["a one-row class"].iloc[:-1]] * 100)
    lesson = follow(uploaded(as_csv(table)), "/contours?data=yours")
    assert "of the 4,000 rows. The model learns from all of them" in lesson.text
    assert r"\frac{2000}{4000}" in lesson.unfold(ARITHMETIC).text


@pytest.mark.parametrize("route", ["your_data", "densities"])
@pytest.mark.parametrize("choice", ["class=island", "role.island=text", "delimiter=%7C"])
def test_another_file_is_not_held_to_the_corrections_of_the_last(route, choice):
    page = drop(visit(f"/{route}?data=yours&file.{choice}&x.island=Dream"), FRUIT)
    assert data_of(page).counts == {"apple": 3, "lemon": 3}
    assert "do not fit fruit.csv" in page.said("info")[0]
    assert page.params == {"data": "yours"}
    assert page.notices == page.said("error") == []


def test_a_link_s_corrections_are_not_made_in_silence():
    page = drop(visit("/contours?data=yours&file.class=colour"), FRUIT)
    assert "read as the link says: class colour" in page.said("info")[0]


def test_another_encoding_keeps_the_class_and_the_roles_even_where_it_renames_them():
    page = uploaded(FRUIT.replace(b"colour", "цвет".encode()).replace(b"width", "ширина".encode()))
    page.set("ширина", "left out").set("The class to predict", "цвет")
    garbled = data_of(page.set("Encoding", "cp1251"))
    assert garbled.target.name == "цвет".encode().decode("cp1251")
    assert garbled.classes == ("green", "red", "yellow")
    assert set(data_of(page.set("Encoding", "utf-8")).columns) == {"weight", "fruit"}
