"""An upload outlasts a reload in its own tab, and reaches others only if it is remembered."""

import re
import socket
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.harness.uploads import table
from nbviz.app.routes import ROUTES
from tests.browser.conftest import PROJECTOR
from tests.browser.drivers import firefox, webkit
from tests.browser.server import HOST, Server
from tests.browser.test_breaks import forgive_the_console
from tests.browser.visitor import WATCH, visiting
from tests.pages.uploads import FRUIT

PEARS = FRUIT.replace(b"apple", b"pear")

STORED = """async (path = "/") => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const name = `nbviz.tables:${path}`;
  if (!(await indexedDB.databases()).some((each) => each.name === name)) return [[], []];
  const database = await done(indexedDB.open(name));
  const both = database.transaction(["tables", "files"]);
  const all = (store) => done(both.objectStore(store).getAll());
  const [tables, files] = await Promise.all([all("tables"), all("files")]);
  database.close();
  const mine = JSON.parse(sessionStorage.getItem(`${name}:secret`) || "null")?.table.name;
  const hidden = (id) => (mine && id === sessionStorage.getItem(name) ? mine : "encrypted");
  const names = tables.map(({ id, name }) => (name ? `remembered ${name}` : hidden(id)));
  return [names.sort(), files.map((file) => file.byteLength)];
}"""

# As version 1 wrote it. Every later release must read this: do not edit it.
SAMPLE = """() => new Promise((resolve) => {
  const id = "7fcdb55dd135bfab1a4fc6caf082424f4f0ec2e980f5c3c0cc90bc79a0b35b9b";
  const text = "size,hue,kind\\n1,red,a\\n2,red,a\\n4,tan,a\\n5,tan,b\\n7,red,b\\n8,tan,b\\n";
  const opening = indexedDB.open("nbviz.tables:/", 1);
  opening.onupgradeneeded = () => {
    const choices = { class: ["hue"], noun: ["pebble"] };
    opening.result.createObjectStore("tables", { keyPath: "id" })
      .put({ id, name: "old.csv", size: 62, choices, shared: false, used: 1798329600000 });
    opening.result.createObjectStore("files").put(new TextEncoder().encode(text).buffer, id);
  };
  opening.onsuccess = () => resolve(opening.result.close());
  sessionStorage.setItem("nbviz.tables:/", id);
})"""

# A table for one tab, encrypted by `openssl enc -chacha20`. Do not edit this one either.
TAB_SAMPLE = """() => new Promise((resolve) => {
  const id = "11-22-33-44";
  const bytes = Uint8Array.from(atob(
    "fnvr7UyVosT1fgM6vMCn1GYM8z78rsdQHFKmsqBRgYOrRqBpZ7tX3iSfJXP1tmJj33Cx0v4+J6N6NWDBWYxuQAnZ4sJYkw=="
  ), (letter) => letter.charCodeAt(0));
  const opening = indexedDB.open("nbviz.tables:/", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("tables", { keyPath: "id" })
      .put({ id, encrypted: true, shared: false, used: 1000000000000 });
    opening.result.createObjectStore("files").put(bytes.buffer, id);
  };
  opening.onsuccess = () => resolve(opening.result.close());
  sessionStorage.setItem("nbviz.tables:/", id);
  sessionStorage.setItem("nbviz.tables:/:secret", JSON.stringify({
    key: [1, 2, 3, 4, 5, 6, 7, 8],
    table: {
      id: "958f9b30e59ca90972726c79b4e75164811b582359b8381686d1fc670bbca660",
      name: "mine.csv", size: 70, choices: { class: ["hue"], noun: ["pebble"] },
    },
  }));
})"""

# All that any tab can read, as one text.
READABLE = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open("nbviz.tables:/"));
  const all = (store) => done(database.transaction(store).objectStore(store).getAll());
  const [tables, files] = [await all("tables"), await all("files")];
  database.close();
  const texts = files.map((file) => new TextDecoder().decode(file));
  return JSON.stringify([tables, texts, { ...localStorage }, { ...sessionStorage }]);
}"""

REMEMBER = "Remember on this computer"
NO_SUBTLE = "delete Crypto.prototype.subtle"  # as on plain http at a LAN address
BLOCKED = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"

# Streamlit sends what happens in one tick as one message. On a busy computer a tick is long.
LONG_TICKS = """{
  const usual = setTimeout;
  const sends = (work) => String(work).includes("scheduledFragmentId");
  window.setTimeout = (work, ms, ...rest) =>
    usual(work, sends(work) ? (window.tick = 1000) : ms, ...rest);
}"""


@pytest.fixture
def computer(browser):
    """A browser that has stored nothing yet."""
    context = browser.new_context(**PROJECTOR)
    context.add_init_script(NO_SUBTLE)
    return context


@pytest.fixture
def tab(enrol, computer):
    return enrol(computer)


def holds(tab, *names, path="/"):
    """Wait until the browser has these files, and no others. Gives their sizes."""
    for _ in range(300):
        listed, sizes = tab.page.evaluate(STORED, path)
        if listed == [*names]:
            break
        tab.page.wait_for_timeout(100)
    assert (listed, len(sizes)) == ([*names], len(names))
    return sizes


def drop(tab, content, name):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    tab.page.locator("input[type=file]").first.set_input_files(file)
    return tab


def upload(tab, content=FRUIT, name="fruit.csv"):
    expect(drop(tab.go("/your_data"), content, name).main).to_contain_text(f"{name} has")
    return tab.settle()


def toggle(tab):
    with tab.rerun():
        tab.main.get_by_text(REMEMBER, exact=True).click()
    return tab


def remembered(tab, content=FRUIT, name="fruit.csv"):
    holds(toggle(upload(tab, content, name)), f"remembered {name}")
    return tab


def classes(tab):
    expect(tab.page.get_by_test_id("posterior")).to_be_visible()
    return set(tab.settle().posterior)


def reloaded(tab):
    tab.page.reload()
    return tab


def choose_your_data(tab):
    tab.page.get_by_role("combobox", name="Data set").click()
    return tab.press("Your data", "option")


def test_a_reload_gives_the_same_view_with_its_corrections(tab):
    link = "/contours?data=yours&file.class=colour&file.noun=fruit&prior=1,2,3"
    before = upload(tab).go(link).type("weight", "141").posterior
    holds(tab, "fruit.csv")
    address = tab.page.url
    assert classes(reloaded(tab)) == {"green", "red", "yellow"}
    assert (tab.posterior, tab.page.url) == (before, address)
    expect(tab.main).to_contain_text("pick a fruit")
    expect(tab.main.get_by_test_id("stAlert")).to_have_count(0)


@pytest.mark.parametrize("route", ["", "bayes_rule", "your_data", "practice"])
def test_it_comes_back_on_each_kind_of_page(tab, route):
    upload(tab).go(f"/{route}?data=yours&file.noun=windfall")
    holds(tab, "fruit.csv")
    with tab.page.expect_response(lambda response: "upload_file" in response.url):
        reloaded(tab)
    expect(tab.page.locator("[class*=st-key-returning]")).to_have_count(0)
    expect(tab.settle().page.locator("h1")).to_contain_text(ROUTES[route].question[:6])
    assert tab.params["file.noun"] == "windfall"
    expect(tab.go("/?data=yours&file.noun=windfall").main).to_contain_text("this windfall’s")


def test_pasted_cells_are_kept_and_a_refused_file_does_not_replace_them(tab):
    holds(upload(tab), "fruit.csv")
    tab.press("Or paste cells").page.get_by_label("Cells from a spreadsheet").fill(PEARS.decode())
    assert holds(tab.press("Use these cells"), "Pasted cells") == [len(PEARS)]
    expect(drop(tab, b"a\n1\n2\n", "bad.csv").main).to_contain_text("last table that worked")
    assert classes(reloaded(tab.settle().go("/contours?data=yours"))) == {"pear", "lemon"}
    holds(tab, "Pasted cells")


def test_forgetting_empties_the_box_that_cells_were_pasted_in(tab):
    box = tab.open("/your_data").page.get_by_label("Cells from a spreadsheet")
    tab.press("Or paste cells")
    box.fill(PEARS.decode())
    holds(tab.press("Use these cells"), "Pasted cells")
    expect(tab.settle().page.get_by_role("dialog")).to_have_count(0)  # or it would hide the result
    holds(tab.press("Forget this table"))
    assert not any(tab.page.evaluate("Object.values(sessionStorage)"))
    tab.settle().press("Or paste cells")
    expect(box).to_have_value("")


def test_a_dropped_file_is_not_fetched_back_from_the_server(tab):
    content, fetched = table(2), []
    tab.open("/your_data").page.on("request", lambda request: fetched.append(request.url))
    assert holds(upload(tab, content), "fruit.csv") == [len(content)]
    assert not [url for url in fetched if urlsplit(url).path.startswith("/media/")]


def test_a_table_that_is_slow_to_read_is_handed_back_once(tab):
    holds(upload(tab, table(3)), "fruit.csv")
    methods = []
    tab.page.on("request", lambda request: methods.append(request.method))
    expect(reloaded(tab).main).to_contain_text("fruit.csv has")
    tab.settle()
    assert methods.count("PUT") == 1


def test_a_file_counts_even_if_it_is_told_of_in_a_fragments_message(tab):
    tab.page.add_init_script(LONG_TICKS)
    tab.open("/your_data").press("Copy link")
    expect(drop(tab, FRUIT, "fruit.csv").main).to_contain_text("fruit.csv has")
    holds(tab, "fruit.csv")
    expect(reloaded(tab).main).to_contain_text("fruit.csv has")
    assert tab.page.evaluate("window.tick"), "Streamlit no longer sends its messages this way."


def test_a_file_is_offered_again_if_the_server_does_not_say_where_to_send_it(tab):
    answers = []

    def lose_every_other_answer(socket):
        def hear(message):
            if ForwardMsg.FromString(message).HasField("file_urls_response"):
                answers.append(message)
                if len(answers) % 2:
                    return
            socket.send(message)

        socket.connect_to_server().on_message(hear)

    tab.page.route_web_socket("**/stream", lose_every_other_answer)
    holds(upload(tab), "fruit.csv")
    expect(reloaded(tab).main).to_contain_text("fruit.csv has")
    assert len(answers) == 4


def test_no_other_tab_can_list_or_read_it_while_its_tab_is_open_or_after(tab, enrol, computer):
    upload(tab).go("/your_data?data=yours&file.noun=windfall")
    expect(tab.page.get_by_label(REMEMBER)).not_to_be_checked()
    holds(tab, "fruit.csv")
    tab.page.wait_for_function("Object.values(sessionStorage).join().includes('windfall')")
    other = enrol(computer)
    for leave in (lambda: None, tab.page.close):
        leave()
        other.open("/your_data?data=yours").page.wait_for_timeout(1500)
        expect(other.main).not_to_contain_text("fruit.csv")
        holds(other, "encrypted")
        assert not re.search("fruit|apple|windfall", other.page.evaluate(READABLE))


def test_a_page_loaded_from_the_history_as_a_reopened_tab_is_has_no_key(tab):
    holds(upload(tab), "fruit.csv")
    tab.page.goto(f"{tab.url}/_stcore/health")
    tab.page.go_back()
    expect(tab.main).to_contain_text("no longer has your table")
    assert "fruit" not in tab.page.evaluate(READABLE)


def test_other_tabs_delete_it_only_after_a_week_and_its_tab_is_told(tab, enrol, computer):
    holds(upload(tab), "fruit.csv")
    other = enrol(computer).open("/your_data")
    for more in range(1, 7):  # each stands for a new tab
        other.page.evaluate("sessionStorage.clear()")
        holds(upload(reloaded(other).settle(), PEARS, "p.csv"), *["encrypted"] * more, "p.csv")
    expect(reloaded(tab).main).to_contain_text("fruit.csv has")
    tab.settle()
    other.page.evaluate("() => { const later = Date.now() + 8 * 864e5; Date.now = () => later }")
    holds(upload(other, PEARS, "q.csv"), "q.csv")
    expect(reloaded(tab).main).to_contain_text("no longer has your table")


def test_remembering_can_be_asked_for_first_and_taken_back_later(tab, enrol, computer):
    holds(upload(toggle(tab.open("/your_data"))), "remembered fruit.csv")
    tab.page.close()
    later = enrol(computer).open("/your_data").press("Use fruit.csv")
    expect(later.main).to_contain_text("fruit.csv has")
    # A box that was replaced stays until the run ends.
    expect(later.settle().page.get_by_label(REMEMBER)).to_be_checked()
    holds(toggle(later), "fruit.csv")
    assert "apple" not in later.page.evaluate(READABLE)
    expect(reloaded(later).main).to_contain_text("fruit.csv has")
    expect(later.settle().page.get_by_label(REMEMBER)).not_to_be_checked()


def test_two_tabs_each_get_their_own_and_a_link_gets_none_unasked(tab, enrol, computer):
    remembered(tab).go("/contours?data=yours")
    other = enrol(computer).open("/contours?data=yours&x.weight=141")
    expect(other.main).to_contain_text("This browser has kept fruit.csv")
    expect(other.settle().page.get_by_test_id("posterior")).to_have_count(0)
    assert classes(other.press("Use fruit.csv")) == {"apple", "lemon"}
    expect(other.box("weight")).to_have_value("141")

    upload(other, PEARS, "pears.csv").go("/contours?data=yours")
    holds(other, "pears.csv", "remembered fruit.csv")
    assert classes(reloaded(other)) == {"pear", "lemon"}
    tab.page.bring_to_front()
    assert classes(reloaded(tab)) == {"apple", "lemon"}


def test_a_link_opened_in_the_same_tab_says_which_file_it_shows(tab):
    holds(upload(tab), "fruit.csv")
    assert classes(tab.open("/densities?data=yours")) == {"apple", "lemon"}
    expect(tab.main).to_contain_text("This is fruit.csv, which this browser kept")


def test_a_table_in_the_first_format_is_on_offer_as_it_was_last_read(tab):
    tab.open("/densities").page.evaluate(SAMPLE)
    expect(choose_your_data(reloaded(tab).settle()).main).to_contain_text("measured pebbles")
    assert classes(tab) == {"red", "tan"}
    assert tab.params == {"data": "yours", "file.class": "hue", "file.noun": "pebble"}
    holds(tab, "remembered old.csv")


def test_a_table_in_the_first_encrypted_format_opens_in_its_tab(tab):
    tab.open("/densities").page.evaluate(TAB_SAMPLE)
    expect(choose_your_data(reloaded(tab).settle()).main).to_contain_text("measured pebbles")
    assert classes(tab) == {"red", "tan"}
    assert holds(tab, "mine.csv") == [70]


def test_a_forgotten_table_stays_forgotten_even_if_another_tab_has_it(tab, enrol, computer):
    remembered(tab)
    other = enrol(computer).open("/your_data").press("Use fruit.csv")
    expect(other.main).to_contain_text("fruit.csv has")
    tab.page.bring_to_front()
    holds(tab.press("Forget this table"))
    assert not any(tab.page.evaluate("Object.values(sessionStorage)"))

    other.page.bring_to_front()
    other.settle().go("/contours?data=yours&file.class=colour").page.wait_for_timeout(1500)
    for each in (reloaded(other), tab.open("/contours?data=yours")):
        each.page.bring_to_front()
        each.settle().page.wait_for_timeout(1500)
        expect(each.main).to_contain_text("Drop the same file here")
        expect(each.main).not_to_contain_text("fruit.csv")
        holds(each)


def test_the_next_person_can_forget_a_table_without_opening_it(tab, enrol, computer):
    remembered(tab)
    other = enrol(computer).open("/your_data").press("Forget this table")
    holds(other)
    expect(other.main).not_to_contain_text("fruit.csv")


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_storage_that_fails_is_mentioned_and_no_older_table_stands_in(tab, fault):
    remembered(tab, PEARS, "pears.csv")
    tab.page.evaluate(f"() => {{ {fault} }}")
    expect(upload(tab).main).to_contain_text("could not keep your table")
    reloaded(tab.go("/contours?data=yours"))
    expect(tab.main).to_contain_text("This browser has kept pears.csv")
    expect(tab.main).to_contain_text("Drop the same file here")
    assert classes(drop(tab.settle(), FRUIT, "fruit.csv")) == {"apple", "lemon"}


def test_a_tab_that_cannot_keep_the_key_says_so(tab):
    tab.open("/your_data").page.evaluate("() => { Storage.prototype.setItem = null }")
    expect(upload(tab).main).to_contain_text("could not keep your table")
    holds(tab)


class UnderAPath(Server):
    def _healthy(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


def test_it_comes_back_after_a_restart_under_a_sub_path(enrol, computer, tmp_path):
    with UnderAPath(tmp_path / "log", flags=["--server.baseUrlPath=stats"]) as server:
        tab = enrol(computer, f"{server.url}/stats").open("/your_data")
        expect(drop(tab, FRUIT, "fruit.csv").main).to_contain_text("fruit.csv has")
        holds(tab.settle(), "fruit.csv", path="/stats/")
        tab.reveal("Contours").click("Contours", "link")
        before = tab.type("weight", "141").posterior
        server.stop()
        with tab.page.expect_response(lambda response: "upload_file" in response.url):
            server.start()
        assert classes(tab) == {"apple", "lemon"}
        assert tab.posterior == before
        tab.page.goto("about:blank")
        forgive_the_console(tab)


@pytest.mark.parametrize("other", [webkit, firefox], ids=["webkit", "firefox"])
def test_other_browsers_keep_and_forget(other, server, tmp_path):
    (tmp_path / "fruit.csv").write_bytes(FRUIT)
    with visiting(other, tmp_path, server.url) as visitor:
        visitor.open("/your_data").upload(tmp_path / "fruit.csv")
        visitor.until(f"async () => (await ({STORED})())[1][0] === {len(FRUIT)}")
        visitor.open("/contours?data=yours").find("[data-testid=posterior]", "lemon")
        visitor.settle().go("/your_data?data=yours").press("Forget this table")
        visitor.until(f"async () => (await ({STORED})()).flat().length === 0")


def test_webkit_keeps_it_from_other_tabs_until_it_is_remembered(server, tmp_path):
    (tmp_path / "fruit.csv").write_bytes(FRUIT)
    with visiting(webkit, tmp_path, server.url) as visitor:
        driver = visitor.driver

        def stored(*names):
            visitor.until(f"async () => (await ({STORED})())[0].join() === '{','.join(names)}'")

        def new_tab(*, closing):
            before = driver.current_window_handle
            driver.switch_to.new_window("window")
            if closing:
                opened = driver.current_window_handle
                driver.switch_to.window(before)
                driver.close()
                driver.switch_to.window(opened)
            return visitor.open("/your_data?data=yours")

        visitor.open("/your_data").upload(tmp_path / "fruit.csv")
        stored("fruit.csv")
        first = driver.current_window_handle
        new_tab(closing=False)
        stored("encrypted")
        driver.switch_to.window(first)
        driver.refresh()
        visitor.run(WATCH)
        visitor.find(".stMain", "fruit.csv has")
        assert not re.search("fruit|apple", new_tab(closing=True).run(READABLE))
        visitor.upload(tmp_path / "fruit.csv").press(REMEMBER, "label")
        stored("encrypted", "remembered fruit.csv")
        new_tab(closing=True).press("Use fruit.csv").find(".stMain", "fruit.csv has")
