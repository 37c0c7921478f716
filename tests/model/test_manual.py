"""docs/engine.md stays true."""

import doctest
import re
from pathlib import Path

import nbviz.model

MANUAL = Path(__file__).parents[2] / "docs" / "engine.md"


def test_the_examples_run():
    results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_every_public_name_and_note_code_is_listed():
    files = Path(nbviz.model.__file__).parent.glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    codes = re.findall(r'Note\(\s*"(\w+)"', source)
    listed = re.findall(r"`(\w+)[`(]", MANUAL.read_text(encoding="utf-8"))
    assert "ruled_out" in codes
    assert {*codes, *nbviz.model.__all__} - set(listed) == set()
