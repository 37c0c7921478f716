"""Starting, joining and editing a class, as far as that goes without a browser."""

import gc
import re
import socket
import time
import weakref
from dataclasses import replace
from types import SimpleNamespace

import pytest
from streamlit.runtime.context import StreamlitHeaders

from nbviz.app.classroom import host_key, invitation, membership
from nbviz.app.classroom.membership import Membership
from nbviz.classroom import codes, polls, steps
from nbviz.classroom.classes import Class, OwnStep
from nbviz.classroom.codes import Later, Tries
from nbviz.classroom.file import Saved
from tests.classroom import rooms
from tests.pages.views import VIEWS, having
from tests.pages.visit import visit
from tests.sweeps import some


@pytest.fixture(autouse=True)
def _fresh_tries(monkeypatch):
    monkeypatch.setattr(membership, "_tries", Tries())
    monkeypatch.setattr(host_key, "_tries", Tries())


@pytest.fixture(autouse=True)
def come_from(monkeypatch):
    """Visitors are at the server's own machine, unless a test says otherwise."""

    def arrive(address=None, **headers):
        named = [(name.replace("_", "-"), value) for name, value in headers.items()]
        monkeypatch.setattr(type(membership.st.context), "ip_address", address)
        monkeypatch.setattr(type(membership.st.context), "headers", StreamlitHeaders(named))

    arrive(Host="localhost:8501")
    return arrive


@pytest.fixture
def made():
    return membership.store().create(rooms.saved())


def lecturer(made, link):
    code, key = made
    return visit(having(link, f"class={code}"), membership=Membership(code, key=key))


def test_one_press_starts_a_class_with_the_data_in_use():
    page = visit("/classroom?data=tennis").click("Start a class")
    assert [*page.params] == ["class"]
    code = page.params["class"]
    assert page.tools["joining"]["link"].endswith(f"/?class={code}")
    assert page.tools["joining"]["code"] == f"{code[:4]}-{code[4:]}"
    assert "79.54%" in visit(f"/classify?use=*&class={code}").takeaway  # 486/611


def test_a_long_title_is_refused_and_not_cut(made):
    page = visit("/classroom").submit("The class’s title", "x" * 81, "Start a class")
    assert "1 to 80 characters" in page.said("error")[0]
    page = lecturer(made, "/classroom").set("The class’s title", "x" * 81)
    assert "1 to 80 characters" in page.said("error")[0]


def test_a_table_is_shared_only_after_a_plain_warning():
    page = visit("/classroom?data=yours", uploaded=rooms.orchard())
    (warning,) = page.said("warning")
    assert "Anyone with the code will see this table: all 6 rows" in warning
    assert "weight (g), colour, note and fruit" in warning
    code = page.click("Start a class").params["class"]
    assert "specimen" in visit(f"/?class={code}").text


@pytest.mark.parametrize("link", some([*VIEWS, "/practice", "/practice?view=homework&seed=1"], 2))
def test_the_code_opens_the_table_on_every_page(made, link):
    membership.store().change(
        *made, lambda room: room.revealing("1").revealing("2")
    )  # or Home waits
    theirs = visit(having(link, f"class={made[0]}"))
    ours = visit(having(link, "data=yours"), uploaded=rooms.orchard())
    assert (theirs.takeaway, theirs.notices) == (ours.takeaway, [])
    assert theirs.said("title", "error") == ours.said("title", "error")
    if "practice" in link:
        assert theirs.said("markdown") == ours.said("markdown")


def test_each_class_shares_one_table_which_goes_with_its_last_student():
    def join(code):
        return visit(f"/prior?class={code}").app.session_state["membership"]

    issued = [membership.store().create(rooms.saved())[0] for _ in range(9)]
    seats = [join(code) for code in issued]
    assert join(issued[0]).table is seats[0].table is not seats[1].table
    table = weakref.ref(seats.pop(0).table)
    gc.collect()
    assert table() is None


def test_without_the_code_the_table_is_out_of_reach(made):
    page = visit(f"/prior?class={made[0].lower()}")
    assert page.scene["classes"][0]["label"] == "apple"
    assert visit("/?data=class").scene["classes"][0]["label"] == "Adelie"
    page.app.query_params.clear()
    page.app.query_params["data"] = "class"
    assert page.run().scene["classes"][0]["label"] == "Adelie"


def test_the_course_keeps_its_penguins_inside_a_class(made):
    page = visit(f"/contours?step=two-measurements&class={made[0]}")
    assert (page.notices, page.scene["classes"][0]["label"]) == ([], "Adelie")


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("K7QF-3MXR", "No class here has the code K7QF-3MXR"),
        ("x", "not a class’s code"),
        ("", "Type"),
    ],
)
def test_a_wrong_code_gets_a_message_and_the_lesson_goes_on(code, why):
    page = visit(f"/contours?class={code}")
    (said,) = page.said("warning")
    assert said.startswith(why) or why in said.split(",")[0]
    assert (said.count(". "), page.app.get("page_link")[0].proto.label) == (0, "Type another code")
    assert (page.params, "99.49%" in page.takeaway) == ({}, True)
    lobby = visit("/classroom").submit("The code on the lecturer’s screen", code, "Join")
    assert why in lobby.said("error")[0]


def test_walking_the_codes_is_stopped_and_the_hall_is_not(made, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_A_MINUTE_FROM_AN_ADDRESS", codes.WRONG_A_MINUTE)
    monkeypatch.setattr(membership, "_tries", Tries(lambda: 0))
    monkeypatch.setattr(type(membership.st.context), "ip_address", "192.0.2.1")
    visit(f"/?class={made[0]}")
    page = visit("/classroom")
    for n in range(codes.WRONG_A_MINUTE + 1):
        page.submit("The code on the lecturer’s screen", "K7QF3MX" + codes.SYMBOLS[n], "Join")
    assert "too many wrong tries" in page.said("error")[0]
    assert "too many wrong tries" in visit("/?class=K7QF3MXR").said("warning")[0]
    assert visit(f"/?class={made[0]}").said("warning") == []


def test_an_unreachable_store_gets_a_message_and_the_lesson_goes_on(monkeypatch, tmp_path):
    monkeypatch.setenv("NBVIZ_DATABASE_URL", f"sqlite:///{tmp_path}/absent/classes.sqlite")
    page = visit("/contours?class=K7QF3MXR&step=2")
    assert "cannot be reached" in page.said("warning")[0]
    assert (page.params, page.takeaway) == ({"class": "K7QF3MXR", "step": "2"}, "")
    assert "x.bill_length_mm" in page.values
    assert "99.49%" in visit("/contours?class=K7QF3MXR").takeaway
    assert visit("/?class=K7QF3MXR").scenes == []
    assert "cannot be reached" in visit("/classroom").click("Start a class").said("error")[0]


def test_a_store_that_fails_in_mid_class_leaves_the_table_and_hides_the_answer(made, monkeypatch):
    def fail(*_):
        raise Later("It is down.")

    page = lecturer(made, "/densities?step=1")
    monkeypatch.setattr(membership.store()._database, "_execute", fail)
    page.click("Reveal")
    assert page.said("error") == ["That was not done. It is down."]
    assert (page.scene["classes"][0]["label"], page.takeaway) == ("apple", "")


def test_a_lecturer_is_told_why_the_room_does_not_follow(made, monkeypatch):
    def fail(*_, **__):
        raise Later("The disk is full.")

    monkeypatch.setattr(membership.store(), "change", fail)
    told = lecturer(made, "/densities?step=1").tools["room"]
    assert (told["delay"].endswith("The disk is full."), told["answered"]) == (True, 0)


def test_the_host_key_is_needed_to_start_a_class_and_not_to_join_one(made, monkeypatch):
    monkeypatch.setenv("NBVIZ_HOST_KEY", "sésame")
    page = visit("/classroom")
    for wrong in ("", "sesame"):
        page.set("This server’s host key", wrong).click("Start a class")
        assert ("need the host key" in page.said("error")[0], page.params) == (True, {})
    assert "class" in page.set("This server’s host key", "sésame").click("Start a class").params
    assert visit(f"/?class={made[0]}").said("warning", "error") == []


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("192.0.2.1", {"Host": "localhost:8501"}),
        (None, {}),
        (None, {"Host": "nbviz.example.edu"}),
        (None, {"Host": "localhost", "X_Forwarded_For": "192.0.2.1, 127.0.0.1"}),
        (None, {"Host": "localhost", "Forwarded": "for=192.0.2.1"}),
        (None, {"Host": "[not an address"}),
    ],
)
def test_a_stranger_needs_the_key_that_the_server_prints(come_from, capsys, address, headers):
    come_from(address, **headers)
    host_key.made_key.cache_clear()
    page = visit("/classroom").click("Start a class")
    assert ("need the host key" in page.said("error")[0], page.params) == (True, {})
    (key,) = re.findall(r"host key: (\S+)", capsys.readouterr().out)
    assert key not in page.text
    assert "class" in page.set("This server’s host key", key).click("Start a class").params


def test_the_laptops_own_network_address_is_the_hosts(come_from, monkeypatch):
    cards = {"wlan0": [SimpleNamespace(family=socket.AF_INET, address="192.168.1.23")]}
    monkeypatch.setattr(host_key.psutil, "net_if_addrs", lambda: cards)
    for address, is_host in [("192.168.1.23", True), ("192.168.1.24", False)]:
        come_from(address, Host="192.168.1.23:8501")
        assert host_key.is_at_this_machine() == is_host


def test_a_halls_wrong_codes_do_not_hold_its_lecturer_up(made, monkeypatch):
    monkeypatch.setattr(membership, "_tries", tries := Tries(lambda: 0))
    for n in range(codes.WRONG_A_MINUTE_FROM_AN_ADDRESS):
        tries.wrong(str(n), "None")
    page = visit("/classroom").click("Start a class")
    assert (page.said("error", "warning"), "classKey" in page.tools) == ([], True)
    page = visit("/classroom")
    page.widget("The class’s code").set_value(made[0])
    assert "Edit" in page.submit("The class’s key", made[1], "Use this key").buttons


def test_the_lecturers_way_in_does_not_tell_a_right_code_from_a_wrong_one(made):
    def refusal(code):
        page = visit("/classroom")
        page.widget("The class’s code").set_value(code)
        return page.submit("The class’s key", "2345", "Use this key").said("error")

    assert refusal(made[0]) == refusal("K7QF3MXR") != []


def test_a_host_whose_disk_does_not_last_starts_no_class_until_a_database_is_named(monkeypatch):
    monkeypatch.setenv("DYNO", "web.1")
    page = visit("/classroom")
    assert ("NBVIZ_DATABASE_URL" in page.said("error")[0], page.buttons.count("Start a class")) == (
        True,
        0,
    )
    monkeypatch.setenv("NBVIZ_DATABASE_URL", "postgresql://127.0.0.1/unused")
    page = visit("/classroom")
    assert (page.said("error"), "Start a class" in page.buttons) == ([], True)
    assert page.widget("This server’s host key")  # Nobody sits at such a machine.


def test_a_student_has_none_of_the_lecturers_buttons(made):
    theirs = {"Reveal", "Ask again", "Add to class", "Edit", "Delete the class"}
    for link in ("/densities?step=1", "/classroom"):
        assert theirs & {*lecturer(made, link).buttons}
        assert not theirs & {*visit(having(link, f"class={made[0]}")).buttons}


def test_a_session_with_a_wrong_key_changes_nothing(made):
    page = lecturer(made, "/densities?step=1")
    membership.store().new_key(made[0])
    before = membership.store().read(made[0])
    page.click("Reveal")
    assert "Reveal" not in page.buttons
    assert "new key" in page.app.toast[0].value
    assert membership.store().read(made[0]) == before


def test_the_key_is_shown_once_and_opens_the_class_elsewhere(made):
    code, key = made
    page = lecturer(made, "/classroom")
    assert page.said("code") == []
    (shown,) = page.click("Show the key once. Turn the projector off first").said("code")
    assert page.run().said("code") == []
    other = visit(f"/classroom?class={code}")
    assert "not this class’s key" in other.submit("The class’s key", "2345", "Use this key").text
    assert "Edit" in other.submit("The class’s key", shown.lower(), "Use this key").buttons
    assert key not in str(other.params)


def test_steps_are_copied_moved_and_removed(made):
    def titles():
        return [step.title for step in membership.store().read(made[0]).steps]

    page = lecturer(made, "/classroom").set("Place of “Weigh it”", 2)
    assert titles() == ["A test", "Weigh it", "Your turn"]
    page.click("Remove step 3").click("1. Bayes’ rule, and one feature")
    assert titles()[:3] == ["A test", "Weigh it", "One penguin, three verdicts"]
    assert "may have been removed" in visit(f"/practice?class={made[0]}&step=3").notices[0]


def test_the_title_and_the_pace_are_the_classs_own(made):
    page = lecturer(made, "/classroom").set("Students follow me", False)
    page.set("The class’s title", "Week 2").set("The class’s title", " ")
    assert "Give the class a title" in page.said("error")[0]
    assert membership.store().read(made[0]) == replace(
        rooms.saved().room, title="Week 2", paced=False
    )


def test_deleting_a_class_leaves_it(made):
    page = lecturer(made, "/classroom").click("Delete the class")
    assert (page.params, page.tools["ownClasses"]["forget"]["code"]) == ({}, made[0])
    (said,) = visit(f"/densities?x.weight=120&step=1&class={made[0]}").said("warning")
    assert said.startswith("No class here")


@pytest.mark.parametrize(
    ("link", "why"),
    [
        ("/practice?view=homework", "homework’s key"),
        ("/contours?data=yours", "do not have this upload"),
    ],
)
def test_a_view_that_students_must_not_or_cannot_have_is_no_step(made, link, why):
    code, key = made
    page = visit(
        f"{link}&class={code}", membership=Membership(code, key=key), uploaded=rooms.orchard()
    )
    assert why in page.click("Add to class").app.info[-1].value


def test_home_keeps_back_a_verdict_that_the_room_is_still_to_guess():
    poll = polls.written("Q", ["Adelie", "Chinstrap", "Gentoo"], "", "")
    code, key = membership.store().create(
        Saved(Class("A", "penguins").adding([OwnStep("T", "/contours", "", poll)]))
    )
    assert visit(f"/?class={code}").takeaway == ""
    membership.store().change(code, key, lambda room: room.revealing("1"))
    assert "Chinstrap" in visit(f"/?class={code}").takeaway


def test_students_of_a_copied_tour_wait_on_a_page_with_no_answers():
    tour = polls.copy_of(next(iter(steps.parts(steps.TOUR))))
    code, _ = membership.store().create(Saved(Class("Week 1", "penguins").adding(tour)))
    page = visit(f"/?class={code}")
    assert (page.said("title"), page.scenes, page.takeaway) == (["Week 1"], [], "")
    news = page.tools["room"]["news"]
    assert (news["led"], bool(news["first"])) == (False, True)


def test_a_class_with_no_steps_offers_no_first_step():
    code, _ = membership.store().create(Saved(Class("A", "penguins")))
    assert visit(f"/?class={code}").tools["room"]["news"]["first"] is None


def test_guesses_are_deleted_only_after_their_count_is_confirmed(made):
    for browser in "ab":
        membership.store().guess(made[0], "1", 1, browser, "apple")
    page = lecturer(made, "/classroom").click("Edit")

    def press(label):
        next(button for button in page.app.button if button.label == label).click()
        page.run()

    page.app.radio[0].set_value("No question")
    press("Save the step")
    assert membership.store().answered(*made) == {("1", 1): 2}
    press("Save, and delete 2 guesses")
    assert (membership.store().answered(*made), membership.store().read(made[0]).poll("1")) == (
        {},
        None,
    )


def test_a_draft_outlasts_the_removal_of_its_step(made):
    page = lecturer(made, "/classroom").click("Edit")
    page.app.text_area[0].set_value("Long in the making").run()
    membership.store().change(*made, lambda room: room.removing("1"))
    next(button for button in page.run().app.button if button.label == "Save the step").click()
    page.run()
    assert membership.store().read(made[0]).steps[-1].words == "Long in the making"


def test_a_practice_step_has_no_poll_since_it_marks_itself(made):
    page = lecturer(made, "/practice").click("Add to class")
    assert not page.app.radio
    assert lecturer(made, "/prior").click("Add to class").app.radio


def test_predict_first_does_not_ask_again_what_the_room_has_seen():
    step = OwnStep("T", "/contours", "", replace(polls.written("Q", "ab", "", ""), revealed=True))
    code, key = membership.store().create(Saved(Class("A", "penguins").adding([step])))
    link = f"/contours?class={code}&step=1&ask=1"
    assert visit(link).takeaway == ""  # At home, the class's question comes first.
    membership.store().change(code, key, lambda room: replace(room, current="1", shown=time.time()))
    assert "99.49%" in visit(link).takeaway


def test_the_link_names_an_address_that_students_can_reach(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "wlan0": "192.168.1.23",
        "eth0": "10.0.0.9",
    }
    found = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in cards.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(invitation.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(invitation.psutil, "net_if_stats", lambda: states)
    assert invitation.hosts(None, "localhost") == ["192.168.1.23", "172.17.0.1"]
    assert invitation.hosts("0.0.0.0", "lectern.example") == ["lectern.example"]
    assert invitation.hosts("10.0.0.9", "localhost") == ["10.0.0.9"]
    assert invitation.hosts("127.0.0.1", "localhost") == []
    page = visit("/classroom").click("Start a class")
    assert page.tools["joining"]["link"].startswith("http://192.168.1.23:8501/?class=")
    page.set("This computer’s address", "172.17.0.1")
    assert page.tools["joining"]["link"].startswith("http://172.17.0.1:8501/?class=")


def stored(made):
    return membership.store().read(made[0])


def test_the_last_step_goes_to_the_top_in_one_action(made):
    lecturer(made, "/classroom").set("Place of “Your turn”", 1)
    assert [step.name for step in stored(made).steps] == ["3", "1", "2"]


def test_notes_are_for_the_lecturer_and_words_stay_text_unless_they_are_formatted(made):
    plain = OwnStep("Plain", "/", "*a* $b$", shows=(), notes="Pause here", minutes=4)
    steps = [plain, replace(plain, formatted=True)]
    membership.store().change(*made, lambda room: room.adding(steps))
    assert "4 min. Pause here" in lecturer(made, "/?step=4").text
    for step, sent in [(4, r"\*a\* \$b\$"), (5, "*a* \u2060$b$\u2060")]:
        student = visit(f"/?step={step}&class={made[0]}")
        assert sent in [node.value for node in student.app.main.markdown]
        assert student.scenes == []
        assert "Pause" not in student.text + str(student.tools)


@pytest.mark.parametrize(
    ("settings", "picture", "has_table"),
    [
        ({}, ["curtain"], True),
        ({"look": True}, ["grid", "stacks"], True),
        ({"look": True, "shows": ("stacks.1",)}, ["stacks"], False),
    ],
)
def test_a_step_chooses_what_shows_while_the_room_guesses(made, settings, picture, has_table):
    step = OwnStep("Read", "/joint_table", poll=rooms.CHANCE, **settings)
    membership.store().change(*made, lambda room: room.adding([step]))
    page = visit(f"/joint_table?step=4&class={made[0]}")
    assert [panel["type"] for panel in page.scene["picture"]] == picture
    assert (bool(page.scene["foot"]), page.takeaway) == (has_table, "")


def test_latecomers_see_the_way_in_until_the_answer_is_revealed(made):
    page = lecturer(made, "/densities?step=1")
    assert page.tools["joining"]["link"].endswith(f"/?class={made[0]}")
    assert "joining" not in page.click("Reveal").tools
