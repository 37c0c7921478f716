"""Naming a table's columns and labels on Your data, and what the names reach."""

from tests.pages.test_predictions import table
from tests.pages.uploads import drop, uploaded

VOYAGE = b"Pclass,cabin,Survived\n" + b"a,in,0\na,out,0\nb,in,0\nb,out,1\nb,out,1\na,out,1\n" * 2


def test_classes_of_0_and_1_are_asked_about_at_once_and_a_press_names_them():
    page = uploaded(VOYAGE)
    assert "What do 0 and 1 mean?" in page.text
    page.click("Use “Not survived” and “Survived”")
    assert page.params["file.label.Survived.0"] == "Not survived"
    assert "Not survived (6) and Survived (6)" in page.said("success")[0]
    assert "What do" not in page.text.replace("What does", "")


def test_a_name_that_is_taken_is_refused_and_the_last_good_one_stays():
    page = uploaded(VOYAGE).set("Name for 0", "Died").set("Name for 1", "Died")
    assert "would stand for two labels" in page.said("error")[0]
    assert "Died (6) and 1 (6)" in page.said("success")[0]


def test_a_second_file_may_use_either_spelling():
    page = uploaded(VOYAGE).set("Name for 1", "Lived").set("Column", "Pclass")
    page.set("Its name", "Ticket").set("Name for a", "First").set("Name for b", "Second")
    found = [
        table(drop(page, content, "new.csv", zone=1)).iloc[:, :3].to_dict()
        for content in (b"Pclass,cabin\na,in\nb,out\n", b"ticket,cabin\nfirst,in\nSecond,out\n")
    ]
    assert found[0] == found[1]
    assert found[0]["Predicted Survived"] == {0: "0", 1: "Lived"}


def test_our_steps_say_that_they_have_set_an_upload_aside():
    assert "your table is set aside" in uploaded(VOYAGE).click("Guided tour").said("info")[0]
