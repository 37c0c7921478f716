"""Only nbviz/app/host/ knows Streamlit's insides, and the names that it knows are still there."""

import re
from pathlib import Path
from unittest.mock import Mock

import pytest
import streamlit
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession

from nbviz.app.host import runtime

ROOT = Path(__file__).parents[2]
HOST = ROOT / "nbviz" / "app" / "host"
SOURCES = [
    path
    for pattern in ("*.py", "pages/*.py", "nbviz/**/*")
    for path in ROOT.glob(pattern)
    if path.suffix in (".py", ".js", ".css", ".html")
]
PRIVATE_PYTHON = r"\bfrom streamlit\b|\bimport streamlit\.|\bst\.(?:_|runtime|delta_generator|web)"
PAGE_NAME = r"\bst[A-Z]\w+|\bst-key-|data-test-[a-z-]+"
INSIDES = re.compile(rf"{PRIVATE_PYTHON}|{PAGE_NAME}|--st-|\.katex|react-aria|_streamlit_")


def found(pattern, paths):
    return {
        (path.name, name)
        for path in paths
        for name in re.findall(pattern, path.read_text(encoding="utf-8"))
    }


def test_no_other_folder_knows_them():
    assert found(INSIDES, (path for path in SOURCES if HOST not in path.parents)) == set()


@pytest.mark.parametrize(
    "line",
    [
        "from streamlit.runtime import get_instance",
        "from streamlit import config",
        "st.runtime.exists()",
        '[data-testid="stHeader"] {',
        'document.querySelector(".st-key-tour")',
        "color: var(--st-text-color);",
    ],
)
def test_what_counts_as_knowing_them(line):
    assert INSIDES.search(line)


def test_streamlit_still_has_each_name_of_its_page_that_we_use():
    scripts = Path(streamlit.__file__).parent.glob("static/static/js/*.js")
    theirs = {name for _, name in found(PAGE_NAME, scripts)}
    ours = {name for _, name in found(PAGE_NAME, (p for p in SOURCES if HOST in p.parents))}
    assert "stMain" in ours
    assert ours - theirs == set()


def test_streamlit_still_has_each_part_of_its_app_that_the_channel_uses():
    scripts = Path(streamlit.__file__).parent.glob("static/static/js/index.*.js")
    used = found(r"\b(?:app|widgets|state)\.(\w+)", [HOST / "connection.js"])
    ours, theirs = {name for _, name in used}, {name for _, name in found(r"\.(\w+)", scripts)}
    assert "sendBackMsg" in ours
    assert ours - theirs == set()


@pytest.mark.parametrize(
    ("envelope", "running", "taken"),
    [
        ('{"serial":1}', True, True),
        ('{"serial":1,"repeat":"reconnected"}', True, True),
        ('{"serial":1,"repeat":"overdue"}', False, True),
        ('{"serial":1,"repeat":"overdue"}', True, False),
    ],
)
def test_an_overdue_repeat_never_stops_a_run(monkeypatch, envelope, running, taken):
    monkeypatch.setattr(AppSession, "request_rerun", original := Mock())
    runtime.spare_runs_from_repeats()
    states = {"widgets": [{"id": runtime.ENVELOPE, "json_value": envelope}]}
    session = Mock(_scriptrunner=Mock() if running else None)
    AppSession.request_rerun(session, ClientState(widget_states=states))
    assert original.called == taken
