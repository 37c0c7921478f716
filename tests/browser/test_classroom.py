"""A lecturer at a projector, and students on phones. Each has a browser of their own."""

import csv
import io
import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from nbviz.classroom import polls
from nbviz.classroom.classes import Class, OwnStep
from nbviz.classroom.file import Saved
from nbviz.classroom.store import Store
from tests.browser.back_row import largest_words
from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.drivers import webkit
from tests.browser.gestures import held, outlast_timers, tally
from tests.browser.layout import audit, check_on_a_phone
from tests.browser.server import Server
from tests.browser.student import STILL
from tests.browser.test_breaks import forgive_the_console
from tests.browser.test_uploads import upload
from tests.browser.visitor import visiting
from tests.classroom import rooms
from tests.classroom.test_polls import poll_at
from tests.pages.uploads import FRUIT

TWO_ASKS_MS = 5500


@pytest.fixture
def store():
    with closing(Store(os.environ["NBVIZ_DATABASE_URL"])) as opened:
        yield opened


@pytest.fixture
def newcomer(browser, enrol):
    return lambda screen=PHONE, *url: enrol(browser.new_context(**screen), *url)


def lead(tab, code, key, link):
    """As a lecturer who comes back next week."""
    entry = f"""'nbviz.class.key.{code}', '{{"key": "{key}", "title": "Last week"}}'"""
    tab.page.add_init_script(f"if (location.host) localStorage.setItem({entry})")
    tab.open(f"{link}&class={code}").page.get_by_role("button", name="Add to class").wait_for()
    return tab.settle()


def open_fold(tab, title):
    """A press would miss a button that is still on its way."""
    tab.main.get_by_text(title).click()
    tab.page.wait_for_function(STILL)


def guess(tab, choice):
    expect(tab.press(choice).main).to_contain_text(f"Your guess is in: {choice}.")


def test_a_short_class_from_an_upload_to_the_guesses(newcomer, server, tmp_path):
    lecturer = upload(newcomer(PROJECTOR), FRUIT).reveal("Classroom").click("Classroom", "link")
    expect(lecturer.main).to_contain_text("Anyone with the code will see this table")
    link = lecturer.click("Start a class").page.get_by_test_id("join-link").inner_text()
    lecturer.press("Fill the screen")
    screen = Image.open(io.BytesIO(lecturer.page.screenshot()))
    assert [scanned.text for scanned in zxingcpp.read_barcodes(screen)] == [link]
    assert lecturer.page.get_by_alt_text("A QR code").bounding_box()["height"] > 700

    lecturer.press("Close").reveal("Contours").click("Contours", "link").type("weight", "115")
    lecturer.press("Add to class").page.get_by_label("Your words").fill("A light one.")
    lecturer.page.get_by_text("The page’s own").click()
    expect(lecturer.page.get_by_role("dialog")).to_contain_text("apple · lemon")
    lecturer.click("Save the step").press("Add to class")
    lecturer.page.get_by_label("Title").fill("Sure?")
    lecturer.page.get_by_text("My own choices").click()
    lecturer.page.get_by_label("Your question").fill("Is it clear?")
    lecturer.page.get_by_label("The choices, one").fill("Quite\nNot yet")
    lecturer.click("Save the step").main.get_by_role("link", name="Class ").click()

    ann, ben = (newcomer().open(link.removeprefix(server.url)) for _ in range(2))
    expect(ann.main).to_contain_text("You are in. This page will move on")
    expect(ann.page.get_by_test_id("posterior")).to_have_count(0)
    with visiting(webkit, tmp_path, server.url) as cy:
        cy.resize(500, 844).open(link.removeprefix(server.url))
        lecturer.click("What do two measurements say together?", "link")
        for student in (ann, ben):
            expect(student.main).to_contain_text("Step 1 of 2. A light one.")
            expect(student.box("weight")).to_have_value("115")
            guess(student, "apple")
        cy.press("lemon", ".nb-ballot button").find(".nb-status", "Your guess is in: lemon")
        guess(ben, "lemon")
        expect(lecturer.main).to_contain_text("3 have answered")

        lecturer.click("Ask again")
        expect(ann.main).to_contain_text("Guess again. The answer is hidden")
        guess(ann, "lemon")
        expect(lecturer.main).to_contain_text("1 has answered in round 2")
        lecturer.click("Reveal")
        for tab in (lecturer, ben):
            assert tally(tab, "earlier-tally") == {"apple": 1, "lemon": 2}
            assert tally(tab) == {"apple": 0, "lemon": 1}
            expect(tab.takeaway).to_contain_text("the verdict is lemon")
        cy.find("[data-testid=tally] [data-label=lemon]", "Right")
        lecturer.click("Next", "link")
        cy.find(".nb-ballot button", "Not yet")

    # After a reload the browser still has the key, and the address never had it.
    lecturer.open(f"/classroom?class={lecturer.params['class']}")
    with lecturer.download("Guesses (CSV)").open(encoding="utf-8-sig") as saved:
        rows = [(row["round"], row["guess"]) for row in csv.DictReader(saved)]
    assert rows == [("1", "apple"), ("1", "lemon"), ("1", "lemon"), ("2", "lemon")]
    assert [*lecturer.params] == ["class"]


def test_the_answer_is_not_sent_to_a_student_until_it_is_revealed(newcomer, store):
    link = "/bayes_rule?problem=test"
    step = OwnStep("A test", link, "", poll_at(link))
    code, key = store.create(Saved(Class("A", "penguins").adding([step])))
    student, frames = newcomer(), []
    student.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))

    def heard():
        told = (rb"9\.17", b"9.17", b"0.0917", rb"10\/109", b"10/109", b"Base rate", key.encode())
        return {part for part in told for frame in frames if part in frame}

    student.open(f"{link}&step=1&class={code}")
    box = student.page.get_by_label("Your guess (%)")
    box.fill("900")
    expect(student.press("Send my guess").main).to_contain_text("from 0 to 100")
    box.fill("90")
    expect(student.press("Send my guess").main).to_contain_text("Your guess is in: 90%")
    expect(student.page.get_by_test_id("posterior")).to_have_count(0)
    assert heard() == set()

    store.change(code, key, lambda room: room.revealing("1"))
    assert tally(student) == {"90%": 1}
    expect(student.main).to_contain_text("Base rate ignored")
    assert {b"9.17", b"Base rate"} <= heard()
    assert key.encode() not in heard()
    check_on_a_phone(student.settle().page)
    assert audit(student.page) == []


def test_a_tally_leaves_a_presenter_the_plot_and_a_phone_its_slider(newcomer, store):
    step = OwnStep("Bill", "/densities", "", poll_at("/densities"))
    code, key = store.create(
        Saved(Class("A", "penguins").adding([step, *rooms.saved().room.steps[1:2]]))
    )
    store.change(code, key, lambda room: room.revealing("1").revealing("2"))
    lecturer = lead(newcomer(PROJECTOR), code, key, "/densities?step=1&present=1")
    assert tally(lecturer)
    expect(lecturer.picture).to_be_in_viewport(ratio=0.99, timeout=5000)
    expect(lecturer.press("Hide the guesses").page.get_by_test_id("tally")).to_be_hidden()

    lecturer.click("Next", "link")
    student = newcomer().open(f"/bayes_rule?problem=test&step=2&class={code}")
    tally(student)
    expect(student.slider("p.Ill")).to_be_in_viewport(ratio=0.99, timeout=5000)
    expect(student.press("Hide the guesses").page.get_by_test_id("tally")).to_be_hidden()


def test_a_clicker_reveals_the_room_s_question_which_has_had_the_screen(newcomer, store):
    steps = [
        OwnStep("Table", "/joint_table", "Look.", poll_at("/joint_table")),
        OwnStep("End", "/"),
    ]
    code, key = store.create(Saved(Class("A", "penguins").adding(steps)))
    lecturer = lead(newcomer(PROJECTOR), code, key, "/joint_table?step=1&present=1")
    student = newcomer().open(f"/joint_table?step=1&class={code}")
    for tab in (lecturer, student):
        assert largest_words(tab) == steps[0].poll.prompt
        expect(tab.page.locator(".st-key-options, .nb-curtain:visible")).to_have_count(0)
    guess(student, "Adelie")
    lecturer.page.keyboard.press("PageDown")
    assert tally(lecturer)["Adelie"] == tally(student)["Adelie"] == 1
    assert lecturer.params["step"] == "1"
    lecturer.page.keyboard.press("PageDown")
    expect(student.main).to_contain_text("Step 2 of 2")


def test_a_follower_is_not_pulled_away_in_mid_drag_and_may_go_alone(newcomer, store):
    steps = [OwnStep("Map", "/contours"), OwnStep("Prior", "/prior")]
    code, key = store.create(Saved(Class("A", "penguins").adding(steps)))
    lecturer = lead(newcomer(PROJECTOR), code, key, "/contours?step=1")
    student = newcomer(PROJECTOR).open(f"/?class={code}")
    expect(student.main).to_contain_text("Step 1 of 2")
    before = student.settle().posterior
    with held(student, student.slider("bill_length_mm")) as move:
        lecturer.click("Next", "link")
        outlast_timers(student, TWO_ASKS_MS)
        move(0.2, 0.5)
        assert (student.params["step"], student.posterior != before) == ("1", True)
    expect(student.main).to_contain_text("Step 2 of 2")

    student.page.get_by_label("Follow the lecturer").uncheck()
    lecturer.click("Back", "link")
    onward = student.open(f"/prior?step=2&class={code}").main.get_by_text("lecturer’s step")
    expect(onward).to_be_visible()
    outlast_timers(student, 2000)
    assert student.params["step"] == "2"
    student.page.get_by_label("Follow the lecturer").check()
    expect(student.main).to_contain_text("Step 1 of 2")

    # A link to another page is not a wish to be taken to the step.
    student.open(f"/practice?class={code}")
    outlast_timers(student, 2000)
    assert "/practice" in student.page.url


def test_a_browser_has_one_guess_across_tabs_and_reloads(newcomer, enrol, store):
    code, key = store.create(rooms.saved())
    link = f"{rooms.saved().room.steps[0].link}&step=1&class={code}"
    guess(first := newcomer().open(link), "apple")
    second = enrol(first.page.context).open(link)
    expect(second.main).to_contain_text("Your guess is in: apple")
    guess(second, "lemon")
    assert [guess.value for guess in store.saved(code, key).guesses] == ["lemon"]
    first.page.bring_to_front()
    expect(first.main).to_contain_text("Your guess is in: lemon")
    second.page.bring_to_front()
    check_on_a_phone(second.page)
    assert audit(second.page) == []

    expect(second.main).not_to_contain_text("have been moved")
    expect(second.type("weight (g)", "170").main).to_contain_text("have been moved")
    store.clear_guesses(code, key)
    expect(second.main).to_contain_text("The answer is hidden until")
    expect(second.click("Reset").main).not_to_contain_text("have been moved")
    store.change(code, key, lambda room: room.removing("1"))
    expect(second.page.get_by_text("has removed that step")).to_be_visible()
    expect(second.main).not_to_contain_text("was ignored")


def test_the_lecturers_words_stay_text(newcomer, store):
    words = ["<img src=x onerror=alert(1)>", "**b** [a](b) $x^2$ :red[c]", "# :smile: www.a.org"]
    poll = polls.written(words[0], words, words[1], words[2])
    step = OwnStep(words[1], "/contours", "\n".join(words), poll)
    code, key = store.create(Saved(Class(words[0], "penguins").adding([step])))
    student = newcomer().open(f"/contours?step=1&class={code}")

    def check(tab, *texts):
        shown = tab.main.inner_text().replace("\u2060", "")
        assert [text for text in texts if text not in shown] == []
        assert not tab.main.locator("img[src=x], a[href=b], a[href*='a.org'], .katex").count()

    guess(student, words[1])
    check(student, "\n".join(words))
    store.change(code, key, lambda room: room.revealing("1"))
    assert tally(student) == {words[0]: 0, words[1]: 1, words[2]: 0}
    check(student.go(f"/classroom?class={code}"), words[0], f"1. {words[1]}")


def test_a_step_is_edited_and_its_students_see_it(newcomer, store):
    code, key = store.create(rooms.saved())
    store.guess(code, "2", 1, "a", "90%")
    student = newcomer().open(f"/bayes_rule?problem=test&step=2&class={code}")
    lecturer = lead(newcomer(PROJECTOR), code, key, "/prior?")
    lecturer.go(f"/classroom?class={code}")
    assert audit(lecturer.page) == []
    lecturer.main.get_by_role("button", name="Edit").nth(1).click()
    lecturer.page.get_by_label("Your words").fill("A draft that is given up.")
    lecturer.page.get_by_text("No question").click()
    expect(lecturer.page.get_by_label("Your question")).to_have_count(0)
    expect(lecturer.settle().press("Cancel").page.get_by_role("dialog")).to_have_count(0)
    with lecturer.rerun():
        lecturer.main.get_by_role("button", name="Edit").nth(1).click()
    expect(lecturer.page.get_by_label("Your words")).to_have_value("")
    lecturer.page.get_by_label("Your question").fill("Ill? " * 240)
    expect(lecturer.press("Save the step").page.get_by_role("dialog")).to_contain_text("1,200 char")
    lecturer.page.get_by_label("Your question").fill("Are you ill?")
    lecturer.click("Save the step")
    expect(student.main).to_contain_text("Are you ill?")
    assert store.read(code).poll("2") == replace(rooms.CHANCE, prompt="Are you ill?")
    assert store.answered(code, key) == {("2", 1): 1}

    store.delete(code, key)
    expect(student.main).to_contain_text("No class here has the code")
    expect(student.takeaway).to_contain_text("10/109")


def test_a_steps_view_is_replaced_with_its_question(newcomer, store):
    step = OwnStep("Bill", "/densities", "Look.", poll_at("/densities"))
    code, key = store.create(Saved(Class("A", "penguins").adding([step])))
    lecturer = lead(newcomer(PROJECTOR), code, key, "/densities?step=1")
    student = newcomer().open(f"/densities?step=1&class={code}")
    guess(student, "Gentoo")
    lecturer.type("bill_length_mm", "38").press("Add to class")
    lecturer.page.get_by_text("In place of the step").click()
    words = lecturer.page.get_by_label("Your words")
    expect(words.first).to_have_value("Look.")  # The box before it stays until the run ends.
    expect(words).to_have_count(1)
    lecturer.settle().press("Save the step").click("Save, and delete 1 guess")
    expect(student.box("bill_length_mm")).to_have_value("38")
    expect(student.main).not_to_contain_text("Your guess is in")
    (saved,) = store.read(code).steps
    assert (saved.link, saved.poll.marks[0].guess) == ("/densities?x.bill_length_mm=38", "Adelie")


def test_a_killed_server_loses_nothing_and_its_file_opens_on_another(newcomer, tmp_path, store):
    url = f"sqlite:///{tmp_path / 'first.sqlite'}"
    with closing(Store(url)) as first:
        code, key = first.create(rooms.saved())
    with Server(tmp_path / "log", NBVIZ_DATABASE_URL=url) as server:
        lecturer = lead(newcomer(PROJECTOR, server.url), code, key, "/densities?step=1")
        ann, ben = (newcomer(PHONE, server.url).open(f"/?class={code}") for _ in range(2))
        expect(ben.main).to_contain_text("Which fruit?")
        guess(ann, "lemon")
        server.stop()
        expect(ben.page.get_by_test_id("stApp")).not_to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        ben.page.get_by_role("button", name="apple").dispatch_event("click")
        expect(ben.main).to_contain_text("Sending your guess")
        server.start()

        expect(ben.main).to_contain_text("Your guess is in: apple")
        expect(lecturer.main).to_contain_text("2 have answered")
        lecturer.click("Reveal")
        assert tally(ann) == {"apple": 1, "lemon": 1}
        assert set(ann.settle().posterior) == {"apple", "lemon"}
        saved = lecturer.go(f"/classroom?class={code}").download("Class file").read_bytes()
        for tab in (lecturer, ann, ben):
            tab.page.goto("about:blank")
            forgive_the_console(tab)

    elsewhere = newcomer(PROJECTOR).open("/classroom")
    open_fold(elsewhere, "Or load a class file")
    for content, outcome in [(saved[:-9], "is damaged"), (saved, "2 guesses, revealed")]:
        with elsewhere.rerun():
            file = {"name": "class.json", "mimeType": "application/json", "buffer": content}
            elsewhere.page.locator("input[type=file]").set_input_files(file)
        expect(elsewhere.click("Load the class").main).to_contain_text(outcome)
    assert store.table(elsewhere.params["class"]) == rooms.saved().table


def enter_the_key(tab, code, key, *, remember=False):
    open_fold(tab.go("/classroom"), "I am its lecturer")
    tab.page.get_by_label("The class’s code").fill(code)
    tab.page.get_by_label("The class’s key").fill(key)
    if remember:
        tab.main.get_by_text("Remember on this computer").click()
    expect(tab.click("Use this key").main).to_contain_text("Students follow me")
    tab.page.wait_for_function(f"[localStorage, sessionStorage].some((s) => s[{entry(code)}])")
    return tab.settle()


def entry(code):
    return f"'nbviz.class.key.{code}'"


def forget_the_key(tab):
    open_fold(tab, "The key, the title")
    tab.press("Forget the key…").click("Forget the key")
    expect(tab.main.get_by_text("Your classes")).to_have_count(0)


def is_a_student(tab):
    tab.page.bring_to_front()
    expect(tab.main).to_contain_text("I am its lecturer")
    outlast_timers(tab, 2000)
    return "Students follow me" not in tab.main.inner_text()


def test_a_key_is_given_unseen_and_leads_at_another_address(newcomer, enrol, server, relay):
    lecturer = newcomer(PROJECTOR, relay.url).open("/classroom").click("Start a class")
    code = lecturer.params["class"]
    expect(lecturer.main.get_by_label("Remember on this computer")).to_be_checked()
    expect(lecturer.main.get_by_role("button", name="Save the key")).to_be_in_viewport()
    with lecturer.page.expect_download() as saving:
        lecturer.press("Save the key")
    key = saving.value.path().read_text(encoding="utf-8").split("Key: ")[1].strip()
    assert key[:9] not in lecturer.main.inner_text()
    lecturer.open("/classroom").main.get_by_role("link", name="Naive Bayes (").click()
    expect(lecturer.main).to_contain_text("Students follow me")

    # Another port is another site, whose storage is empty. A typed key stays in its tab.
    lectern = enter_the_key(enrol(lecturer.page.context, server.url), code, key)
    expect(lectern.open(f"/classroom?class={code}").main).to_contain_text("Students follow me")
    assert is_a_student(enrol(lecturer.page.context, server.url).open(f"/classroom?class={code}"))
    lectern.page.bring_to_front()
    lectern.main.get_by_label("Remember on this computer").check()
    later = enrol(lecturer.page.context, server.url).open(f"/classroom?class={code}")
    expect(later.main).to_contain_text("Students follow me")


def test_a_typed_key_does_not_come_back_with_a_page_from_the_history(newcomer, store):
    tab = enter_the_key(newcomer(PROJECTOR), *store.create(rooms.saved()))
    tab.page.goto("about:blank")
    tab.page.go_back()
    assert is_a_student(tab)


@pytest.mark.parametrize("remember", [True, False])
def test_forgetting_the_key_holds_in_every_tab_and_only_once(newcomer, enrol, store, remember):
    code, key = store.create(rooms.saved())
    first = enter_the_key(newcomer(PROJECTOR), code, key, remember=remember)
    second = enter_the_key(enrol(first.page.context), code, key, remember=remember)
    first.page.bring_to_front()
    forget_the_key(first)
    assert is_a_student(second)
    assert is_a_student(second.open(f"/classroom?class={code}"))
    assert key not in second.page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    first.page.bring_to_front()
    open_fold(enter_the_key(first, code, key, remember=remember), "The key, the title")
    expect(first.click("Leave the class").main).to_contain_text(f"Fruit ({code})")


def test_a_lecturer_whose_key_was_replaced_is_told(newcomer, store):
    code, key = store.create(rooms.saved())
    lecturer = lead(newcomer(PROJECTOR), code, key, "/densities?step=1")
    store.new_key(code)
    expect(lecturer.page.get_by_text("The class has a new key")).to_be_visible()
    expect(lecturer.main.get_by_role("button", name="Reveal")).to_have_count(0)


def test_a_visit_has_one_guess_whatever_it_calls_itself(newcomer, store):
    code, key = store.create(rooms.saved())
    guess(student := newcomer().open(f"/densities?step=1&class={code}"), "apple")
    student.page.evaluate("localStorage.setItem('nbviz.class.browser', '\"another\"')")
    guess(student, "lemon")
    assert store.answered(code, key) == {("1", 1): 1}


def test_a_student_at_home_tries_a_revealed_question_first(newcomer, store):
    code, key = store.create(rooms.saved())
    store.guess(code, "1", 1, "a", "lemon")
    store.change(code, key, lambda room: room.revealing("1").revealing("2"))
    student = newcomer().open(f"/?class={code}")
    expect(student.main).to_contain_text("Nobody is leading just now")
    student.click("Go to the first step", "link")
    expect(student.main).to_contain_text("Try it yourself first")
    expect(student.page.get_by_test_id("posterior")).to_have_count(0)
    expect(student.press("apple").main).to_contain_text("You guessed apple, which is not counted")
    assert tally(student) == {"apple": 0, "lemon": 1}
    assert set(student.settle().posterior) == {"apple", "lemon"}

    student.click("Next", "link").page.get_by_label("Your guess (%)").fill("900")
    expect(student.press("Send my guess").main).to_contain_text("from 0 to 100")
    expect(student.click("Back", "link").main).not_to_contain_text("from 0 to 100")
    expect(student.click("Next", "link").press("Show the answer").takeaway).to_contain_text(
        "10/109"
    )


def test_a_draft_outlasts_a_stray_click_a_stalled_store_and_a_restart(newcomer, tmp_path):
    path = tmp_path / "classes.sqlite"
    with closing(Store(f"sqlite:///{path}")) as store:
        code, key = store.create(rooms.saved())
        with Server(tmp_path / "log", NBVIZ_DATABASE_URL=f"sqlite:///{path}") as server:
            lecturer = lead(newcomer(PROJECTOR, server.url), code, key, "/prior?")
            page = lecturer.press("Add to class").page
            page.get_by_text("My own probability").click()
            page.get_by_label("Your question").fill("How sure?")
            words = page.get_by_label("Your words")
            words.fill("Long in")
            page.mouse.click(5, 700)
            with closing(sqlite3.connect(path)) as stall:
                stall.execute("BEGIN EXCLUSIVE")
                expect(lecturer.main).to_contain_text("is busy")
            expect(lecturer.main).not_to_contain_text("is busy")
            expect(words).to_have_value("Long in")

            words.fill(typed := "Long in the making")
            server.stop()
            server.start()
            expect(page.get_by_test_id("stApp")).to_have_attribute(
                "data-test-connection-state", "CONNECTED"
            )
            outlast_timers(lecturer, 4000)
            expect(words).to_have_value(typed)
            words.press_sequentially(" too")  # Python has not heard of this: the box was not left.
            typed = words.input_value()
            page.reload()
            expect(words).to_have_value(typed)
            lecturer.settle().click("Save the step")
            page.reload()
            expect(lecturer.main).to_contain_text("Add to class")
            outlast_timers(lecturer, 2500)
            expect(page.get_by_role("dialog")).to_have_count(0)
            page.goto("about:blank")
            forgive_the_console(lecturer)
        *_, added = store.read(code).steps
    assert (added.words, added.poll.prompt, "Long in" in typed) == (
        typed.strip(),
        "How sure?",
        True,
    )
