"""The store of classes, on SQLite, on PostgreSQL, and on that behind PgBouncer."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
import sqlalchemy as sql

from benchmarks.harness import postgres
from benchmarks.harness.server import free_port
from nbviz.classroom import codes, expiry, location, polls, schema
from nbviz.classroom import store as module
from nbviz.classroom.classes import DAYS, Class, Guess
from nbviz.classroom.codes import Later
from nbviz.classroom.database import REST_SECONDS
from nbviz.classroom.file import Saved
from nbviz.classroom.store import Store
from nbviz.model import DataError
from tests.classroom import rooms
from tests.needs import missing

SAVED = rooms.saved()
BARE = Saved(Class("Bare", "tennis"))
SAMPLES = Path(__file__).parent / "samples"


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture(scope="module")
def server():
    if not postgres.INITDB:
        missing("PostgreSQL was not found. Install it to test the store of classes on it.")
    with postgres.running() as running:
        yield running


@pytest.fixture(
    params=[
        "SQLite",
        *(pytest.param(n, marks=pytest.mark.slow) for n in ("PostgreSQL", "PgBouncer")),
    ]
)
def url(request, tmp_path):
    if request.param == "SQLite":
        yield f"sqlite:///{tmp_path / 'classes.sqlite'}"
    elif request.param == "PostgreSQL":
        yield request.getfixturevalue("server").database()
    elif not postgres.PGBOUNCER:
        missing("PgBouncer was not found. Install it to test the store behind a pooler.")
    else:
        with (server := request.getfixturevalue("server")).pooler() as port:
            yield server.database(port)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def replica(url, clock):
    """Makes another store on the same database, as another process would."""
    made = []

    def make():
        made.append(Store(url, clock))
        return made[-1]

    yield make
    for store in made:
        store.close()


@pytest.fixture
def store(replica):
    return replica()


def dump(url):
    engine, found = sql.create_engine(url), sql.MetaData()
    found.reflect(engine)
    with engine.connect() as db:
        rows = {name: db.execute(table.select()).all() for name, table in found.tables.items()}
    engine.dispose()
    return rows


def execute(url, *statements):
    engine = sql.create_engine(url)
    with engine.begin() as db:
        for statement in statements:
            db.execute(sql.text(statement))
    engine.dispose()


def test_a_class_is_there_for_another_process(store, replica):
    code, key = store.create(SAVED)
    assert store.guess(code, "1", 1, "a", "apple") == "apple"
    assert store.guess(code, "2", 1, "a", "90") == 0.9
    again = replica().saved(code, key)
    assert (again.room, again.table) == (SAVED.room, SAVED.table)
    assert set(again.guesses) == {Guess("1", 1, "apple"), Guess("2", 1, 0.9)}


def test_neither_the_key_nor_a_browsers_name_is_stored(store, url):
    made = [store.create(SAVED) for _ in range(2)]
    for code, _ in made:
        store.guess(code, "1", 1, "one-browser", "apple")
    stored = dump(url)
    assert not any(secret in str(stored) for secret in ["one-browser", *dict(made).values()])
    assert len({row.browser for row in stored["nbviz_guesses"]}) == 2


def test_every_action_of_the_lecturers_checks_the_key(store, url):
    (code, _), (_, another_class_key) = store.create(SAVED), store.create(BARE)
    store.guess(code, "1", 1, "a", "apple")
    before = dump(url)
    for key in ("", another_class_key, before["nbviz_classes"][0].key_hash):
        for action in (store.answered, store.saved, store.clear_guesses, store.delete):
            with pytest.raises(DataError, match="not this class’s key"):
                action(code, key)
        with pytest.raises(DataError, match="not this class’s key"):
            store.change(code, key, lambda room: room.revealing("1"))
    assert dump(url) == before


def rounds(store, code):
    """The first step's revealed guesses, without the choices that had none."""
    return [{x: n for x, n in counts if n} for counts in store.tally(code, "1")["rounds"]]


def test_a_browser_has_one_guess_which_it_may_change_until_the_reveal(store):
    code, key = store.create(SAVED)
    for browser, text in [("a", "apple"), ("b", "apple"), ("a", "lemon")]:
        store.guess(code, "1", 1, browser, text)
    assert store.answered(code, key) == {("1", 1): 2}
    assert [store.guessed(code, "1", 1, browser) for browser in "abc"] == ["lemon", "apple", None]
    assert store.tally(code, "1") is None

    store.change(code, key, lambda room: room.revealing("1"))
    for browser in "ac":
        with pytest.raises(DataError, match="after the question had closed"):
            store.guess(code, "1", 1, browser, "apple")
    assert rounds(store, code) == [{"apple": 1, "lemon": 1}]


def test_a_tally_is_worked_out_once_and_again_when_the_question_starts_afresh(store):
    code, key = store.create(rooms.saved())
    for text in ("apple", "lemon"):
        store.clear_guesses(code, key)
        store.guess(code, "1", 1, "a browser", text)
        store.change(code, key, lambda room: room.revealing("1"))
        assert rounds(store, code) == [{text: 1}]
        assert store.tally(code, "1") is store.tally(code, "1")


def test_a_second_round_keeps_the_first(store):
    code, key = store.create(SAVED)
    store.guess(code, "1", 1, "a", "apple")
    store.change(code, key, lambda room: room.asking("1", 2))
    with pytest.raises(DataError, match="closed"):
        store.guess(code, "1", 1, "a", "lemon")
    store.guess(code, "1", 2, "a", "lemon")
    store.change(code, key, lambda room: room.revealing("1"))
    assert rounds(store, code) == [{"apple": 1}, {"lemon": 1}]

    store.clear_guesses(code, key)
    assert (store.answered(code, key), store.read(code)) == (
        {},
        replace(SAVED.room, shown=Clock.now),
    )


@pytest.mark.parametrize(
    ("step", "text", "why"),
    [
        ("1", "pear", "one of the choices"),
        ("2", "120%", "from 0 to 100"),
        ("2", "nan", "not a number"),
        ("3", "apple", "closed"),
        ("9", "apple", "closed"),
    ],
)
def test_a_guess_that_does_not_fit_is_refused(store, step, text, why):
    code, key = store.create(SAVED)
    with pytest.raises(DataError, match=why):
        store.guess(code, step, 1, "a", text)
    assert store.answered(code, key) == {}


def test_guesses_outlast_new_words_and_a_new_order_but_not_new_choices(store):
    code, key = store.create(SAVED)
    store.guess(code, "1", 1, "a", "apple")
    store.guess(code, "2", 1, "a", "5%")
    first = SAVED.room.step("1")
    store.change(code, key, lambda room: room.revealing("1").moving("1", 2))
    room = store.change(code, key, lambda room: room.editing(replace(first, words="New")))
    assert [step.name for step in room.steps] == ["2", "1", "3"]
    assert rounds(store, code) == [{"apple": 1}]

    swapped = replace(first, poll=polls.written("Which?", ["lemon", "apple"], "", ""))
    assert not store.change(code, key, lambda room: room.editing(swapped)).poll("1").revealed
    assert store.answered(code, key) == {("2", 1): 1}
    room = store.change(code, key, lambda room: room.removing("2").adding([first]))
    assert ([step.name for step in room.steps], store.answered(code, key)) == (["1", "3", "4"], {})


def test_200_guesses_at_once_on_two_replicas_are_each_counted_once(store, replica):
    (code, key), both = store.create(SAVED), (store, replica())

    def guess(n):  # each is sent twice, as after a lost reply, and to both replicas
        both[n % 2].guess(code, "1", 1, str(n // 2), "apple" if n // 2 < 130 else "lemon")

    with ThreadPoolExecutor(40) as pool:
        list(pool.map(guess, range(400)))
    assert Counter(g.value for g in store.saved(code, key).guesses) == {"apple": 130, "lemon": 70}


def test_a_guess_that_races_the_reveal_is_either_counted_or_refused(store, replica):
    (code, key), other = store.create(SAVED), replica()

    def act(n):
        if n == 30:
            other.change(code, key, lambda room: room.revealing("1"))
            return rounds(other, code)
        with suppress(DataError):
            return store.guess(code, "1", 1, str(n), "apple")

    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(act, range(80)))
    assert results[30] == rounds(store, code)
    assert results[30][0].get("apple", 0) == results.count("apple")


def test_a_full_store_refuses_and_evicts_nobody_even_when_replicas_start_together(
    replica, url, monkeypatch
):
    monkeypatch.setattr(module, "MOST_CLASSES", 3)

    def start(store):
        try:
            return store.create(BARE)[0]
        except DataError as error:
            return str(error)

    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(start, [replica() for _ in range(6)]))
    assert sum("holds 3 classes" in said for said in results) == 3
    assert len({row.code for row in dump(url)["nbviz_classes"]} & set(results)) == 3


def test_a_class_takes_only_so_many_guesses(store, monkeypatch):
    monkeypatch.setattr(module, "MOST_GUESSES", 2)
    code, _ = store.create(SAVED)
    for browser in "aba":
        store.guess(code, "1", 1, browser, "apple")
    with pytest.raises(DataError, match="2 guesses, which is its limit"):
        store.guess(code, "1", 1, "c", "apple")


def test_a_class_expires_unless_its_lecturer_uses_it(store, clock, url):
    (used, key), (left, _) = store.create(SAVED), store.create(SAVED)
    clock.now += (DAYS - 1) * 86_400
    store.change(used, key, lambda room: room)
    store.guess(left, "1", 1, "a", "apple")
    clock.now += 2 * 86_400
    with pytest.raises(DataError, match=f"{codes.spaced(left)} expired"):
        store.read(left)
    store.create(BARE)
    assert store.read(used) == SAVED.room
    assert left not in str(dump(url))


def test_expired_classes_go_though_nobody_comes(url, monkeypatch):
    with closing(Store(url, lambda: 1e9)) as long_ago, closing(Store(url)) as now:
        new, old = now.create(SAVED)[0], long_ago.create(SAVED)[0]
    assert old in str(dump(url))
    monkeypatch.setenv("NBVIZ_DATABASE_URL", url)
    monkeypatch.setattr(expiry, "time", Mock(sleep=Mock(side_effect=[None, SystemExit])))
    with pytest.raises(SystemExit):  # after one round
        expiry._keep_deleting()
    assert (old in str(dump(url)), new in str(dump(url))) == (False, True)


def test_the_timer_makes_no_store(monkeypatch, tmp_path):
    monkeypatch.setenv("NBVIZ_DATABASE_URL", f"sqlite:///{tmp_path / 'classes.sqlite'}")
    expiry.delete_expired()
    assert not [*tmp_path.iterdir()]


def test_guesses_about_one_view_are_not_marked_against_another(store):
    code, key = store.create(SAVED)
    store.guess(code, "1", 1, "a", "apple")
    moved = replace(store.change(code, key, lambda c: c.revealing("1")).step("1"), link="/prior")
    assert not store.change(code, key, lambda room: room.editing(moved)).poll("1").revealed
    assert store.answered(code, key) == {}


def test_deleting_leaves_nothing(store, url):
    code, key = store.create(SAVED)
    store.guess(code, "1", 1, "a", "apple")
    store.delete(code, key)
    assert [name for name, rows in dump(url).items() if rows] == ["nbviz_version"]
    with pytest.raises(DataError, match="No class here has the code"):
        store.read(code)


def test_any_words_survive(store):
    room = Class("a\0b 'é' 企鹅 🐧 \\ %s :x", "tennis")
    assert store.read(store.create(Saved(room))[0]) == room


def test_a_newer_store_is_refused_untouched(store, url):
    execute(url, "CREATE TABLE nbviz_version (version INTEGER)")
    execute(url, "INSERT INTO nbviz_version VALUES (3)")
    with pytest.raises(Later, match="newer nbviz, as version 3"):
        store.create(BARE)
    assert dump(url) == {"nbviz_version": [(3,)]}


@pytest.mark.parametrize(
    "kind", ["closed port", "no database", "no folder", "no URL", "no port", "MySQL"]
)
def test_a_store_out_of_reach_says_so_and_keeps_its_password(kind, tmp_path):
    (tmp_path / "text").write_text("This is not a database. " * 50)
    url = {
        "closed port": f"postgres://nbviz:hunter2@127.0.0.1:{free_port()}/nbviz",
        "no database": f"sqlite:///{tmp_path / 'text'}",
        "no folder": f"sqlite:///{tmp_path / 'absent' / 'classes.sqlite'}",
        "no URL": "hunter2",
        "no port": "postgres://nbviz:x@host:hunter2/nbviz",
        "MySQL": "mysql://nbviz:hunter2@127.0.0.1/nbviz",
    }[kind]
    with pytest.raises(Later, match="cannot be reached") as raised:
        Store(url).create(BARE)
    assert "hunter2" not in str(raised.value)


@pytest.mark.slow
def test_it_comes_back_when_postgresql_does(server, clock):
    with closing(Store(server.database(), clock)) as store:
        code, _ = store.create(SAVED)
        store.guess(code, "1", 1, "a", "lemon")
        server.stop()
        try:
            with pytest.raises(Later):
                store.read(code)
        finally:
            server.start()
        with pytest.raises(Later):
            store.read(code)  # it rests
        clock.now += REST_SECONDS
        assert store.guessed(code, "1", 1, "a") == "lemon"


@pytest.mark.slow
def test_a_connection_that_was_closed_while_idle_is_replaced(server):
    with closing(Store(server.database())) as store:
        code, key = store.create(SAVED)
        for action in (lambda: store.read(code), lambda: store.change(code, key, lambda c: c)):
            server.stop()
            server.start()
            assert action() == SAVED.room


@pytest.mark.slow
def test_a_frozen_postgresql_holds_nobody_up(server, clock):
    with closing(Store(server.database(), clock)) as store:
        code, _ = store.create(SAVED)
        with server.frozen(), pytest.raises(Later, match="cannot be reached"):
            store.read(code)  # Without a limit of its own, this would never end.
        clock.now += REST_SECONDS
        assert store.guess(code, "1", 1, "a", "lemon") == "lemon"


def test_a_busy_pool_refuses_only_the_one_that_waited(url, monkeypatch):
    monkeypatch.setattr(schema, "CONNECTIONS", 1)
    with closing(Store(url)) as store:
        code, key = store.create(SAVED)
        monkeypatch.setattr(store._database._engine.pool, "_timeout", 0.05)

        def read_meanwhile(room):
            with pytest.raises(Later, match="is busy"):
                store.read(code)
            return room

        store.change(code, key, read_meanwhile)
        assert store.read(code) == SAVED.room


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "is full"), ("query_only = on", "is read-only")]
)
def test_a_disk_that_takes_no_more_is_named_and_can_still_be_read(tmp_path, pragma, cause):
    with closing(Store(f"sqlite:///{tmp_path / 'classes.sqlite'}")) as store:
        code, _ = store.create(BARE)
        with store._database.transaction() as db:
            db.exec_driver_sql(f"PRAGMA {pragma}")
        with pytest.raises(Later, match=cause):
            store.create(replace(SAVED, table=b"x" * 100_000))
        assert store.read(code) == BARE.room


@pytest.mark.slow
def test_a_read_only_postgresql_is_named_and_can_still_be_read(server):
    with closing(Store(url := server.database())) as store:
        code, _ = store.create(SAVED)
    execute(url, f"ALTER DATABASE {url.split('/')[-1]} SET default_transaction_read_only = on")
    with closing(Store(url)) as store:
        with pytest.raises(Later, match="is read-only"):
            store.guess(code, "1", 1, "a", "lemon")
        assert store.read(code) == SAVED.room


@pytest.mark.slow
def test_a_host_that_rounds_its_floats_takes_guesses(server, clock):
    url, clock.now = server.database(), 1_798_718_641.1234543
    execute(url, f"ALTER DATABASE {url.split('/')[-1]} SET extra_float_digits = 0")
    with closing(Store(url, clock)) as store:
        assert store.guess(store.create(SAVED)[0], "1", 1, "a", "lemon") == "lemon"


@pytest.mark.parametrize(
    ("edit", "counted"),
    [(lambda room: replace(room, title="New"), {("1", 1): 1}), (lambda c: c.revealing("1"), {})],
    ids=["renamed", "revealed"],
)
def test_a_guess_is_checked_again_if_the_class_changes_on_its_way(store, edit, counted):
    (code, key), storing = store.create(SAVED), store._storing

    def after_a_change(*arguments):
        store._storing = storing
        store.change(code, key, edit)
        return storing(*arguments)

    store._storing = after_a_change
    with nullcontext() if counted else pytest.raises(DataError, match="closed"):
        store.guess(code, "1", 1, "a", "lemon")
    assert store.answered(code, key) == counted


def test_the_default_is_a_file_in_the_users_data_folder(monkeypatch, tmp_path):
    place = tmp_path / "odd ?name%20" / "nbviz"
    monkeypatch.setattr(location.platformdirs, "user_data_path", lambda *_, **__: place)
    with closing(Store()) as store:
        code, _ = store.create(BARE)
    with closing(sqlite3.connect(place / "classes.sqlite")) as db:
        assert db.execute("SELECT code FROM nbviz_classes").fetchall() == [(code,)]


@pytest.mark.parametrize("version", [1, 2])
def test_a_store_of_each_version_opens_whole(url, store, clock, version):
    """The samples are dumps of a released version, and never change."""
    engine = sql.create_engine(url)
    script = (SAMPLES / f"store-{version}.{engine.name}.sql").read_text(encoding="utf-8")
    with closing(engine.raw_connection()) as db:
        cursor = db.cursor()
        (cursor.executescript if engine.name == "sqlite" else cursor.execute)(script)
        db.commit()
    engine.dispose()
    code, key = "K7QF3MXR", "2345679CFHKLMQRWXY2345679CFH"
    saved, sample = store.saved(code, key), rooms.sample(version)
    assert (saved.room, saved.table) == (sample.room, sample.table)
    assert Counter(saved.guesses) == Counter(sample.guesses)
    assert store.guessed(code, "1", 2, "a browser") == saved.room.steps[0].poll.choices[1]
    assert dump(url)["nbviz_version"] == [(schema.VERSION,)]
