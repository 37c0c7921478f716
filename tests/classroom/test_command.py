"""`nbviz classes`."""

from contextlib import closing

import pytest

from nbviz import launcher
from nbviz.classroom import codes
from nbviz.classroom.classes import Class
from nbviz.classroom.file import Saved
from nbviz.classroom.store import Store
from nbviz.model import DataError
from tests.classroom import rooms


@pytest.fixture
def store(monkeypatch, tmp_path):
    monkeypatch.setenv("NBVIZ_DATABASE_URL", url := f"sqlite:///{tmp_path / 'classes.sqlite'}")
    with closing(Store(url)) as opened:
        yield opened


def test_the_list_has_each_class_and_no_control_characters(store, capsys):
    code, _ = store.create(rooms.saved())
    store.guess(code, "1", 1, "a", "apple")
    other, _ = store.create(Saved(Class("Red\x1b[31m\n", "tennis")))
    launcher.main(["classes"])
    _, latest, first = (line.split() for line in capsys.readouterr().out.splitlines())
    assert (first[0], first[2:]) == (codes.spaced(code), ["3", "1", "Fruit"])
    assert (latest[0], latest[2:]) == (codes.spaced(other), ["0", "0", "Red", "[31m"])


def test_a_new_key_takes_the_place_of_the_old(store, capsys):
    code, old = store.create(rooms.saved())
    launcher.main(["classes", "key", codes.spaced(code).lower()])
    assert store.saved(code, codes.tidy(capsys.readouterr().out)).room == rooms.saved().room
    with pytest.raises(DataError, match="not this class’s key"):
        store.check_key(code, old)


def test_a_class_is_deleted_only_when_that_is_confirmed(store):
    code, _ = store.create(rooms.saved())
    with pytest.raises(SystemExit, match="Nothing was deleted"):
        launcher.main(["classes", "delete", code])
    launcher.main(["classes", "delete", code, "--yes"])
    with pytest.raises(SystemExit, match="No class here has the code"):
        launcher.main(["classes", "key", code])


def test_with_no_store_it_says_where_to_look_and_makes_none(store, tmp_path):
    with pytest.raises(SystemExit, match="set it here too"):
        launcher.main(["classes"])
    assert not [*tmp_path.iterdir()]
