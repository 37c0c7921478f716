"""`nbviz publish`: what it writes, and what it refuses to write over."""

from dataclasses import replace

import pytest

from nbviz.classroom import file
from nbviz.classroom.classes import Class, Guess
from nbviz.classroom.file import Saved
from nbviz.launcher import main
from tests.classroom import rooms


def publish(*arguments):
    main(["publish", *map(str, arguments)])


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_it_shows_progress_and_publishing_again_leaves_only_the_new_site(tmp_path, capsys):
    publish(folder := tmp_path / "week 1" / "site", "--chapters", 2, 1)
    said = capsys.readouterr()
    assert "not for an exam" in said.out
    assert "Published 11 steps" in said.out
    assert said.err.endswith("100%\n")
    assert {"index.html", "handout.html", "imsmanifest.xml"} < contents(folder).keys()

    (folder / ".nojekyll").touch()
    publish(folder, "--chapters", 2)
    publish(tmp_path / "fresh", "--chapters", 2)
    assert contents(folder) == contents(tmp_path / "fresh") | {".nojekyll": b""}


@pytest.mark.parametrize("name", ["marks.xlsx", "steps/mine.js", "index.html", "imsmanifest.xml"])
def test_a_folder_that_holds_other_things_is_left_as_it_is(tmp_path, name):
    if name in ("marks.xlsx", "steps/mine.js"):
        publish(tmp_path, "--chapters", 2)
    (tmp_path / name).write_text('<manifest identifier="mine"/>')
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match=f"holds other things: .*{name}.* Nothing was written"):
        publish(tmp_path, "--chapters", 1)
    assert contents(tmp_path) == before


def test_a_file_is_no_folder(tmp_path):
    (path := tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="notes cannot be used: Not a directory"):
        publish(path, "--chapters", 2)
    assert path.read_text() == "mine"


def test_a_class_says_what_it_holds_and_its_guesses_change_no_byte(tmp_path, capsys):
    guessed = replace(rooms.saved(), guesses=(Guess("1", 1, "apple"), Guess("2", 1, 0.37)))
    for name, saved in {"before": rooms.saved(), "after": guessed}.items():
        (tmp_path / "class.json").write_bytes(file.write(saved))
        publish(tmp_path / name, "--class", tmp_path / "class.json")
    assert "Of orchard.csv, the files hold" in capsys.readouterr().out
    assert contents(tmp_path / "before") == contents(tmp_path / "after")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (lambda: file.write(rooms.saved())[:-40], "not a class file|damaged"),
        (lambda: rooms.ORCHARD, "not a class file"),
        (lambda: file.write(Saved(Class("Empty", "penguins"))), "no steps yet"),
        (None, "class.json cannot be used: No such file"),
    ],
    ids=["cut short", "a table", "no steps", "missing"],
)
def test_a_class_file_that_cannot_be_used_overwrites_nothing(tmp_path, content, said):
    publish(tmp_path / "site", "--chapters", 2)
    before = contents(tmp_path / "site")
    if content:
        (tmp_path / "class.json").write_bytes(content())
    with pytest.raises(SystemExit, match=said):
        publish(tmp_path / "site", "--class", tmp_path / "class.json")
    assert contents(tmp_path / "site") == before
