"""The settings in .streamlit/config.toml, as a real server obeys them."""

import pytest
from playwright.sync_api import expect

from tests.browser.server import Server

PROBE = """
import gc
import streamlit as st
from nbviz.app import mount

mount.begin()
if not hasattr(gc, "asked"):
    gc.asked = []
    gc.collect = lambda *generation: gc.asked.append(generation)
st.title(f"Collections: {min(len(gc.asked), 1)}")
st.button("Again")
if st.button("Collect"):
    st.config.set_option("runner.postScriptGC", True)
"""

BROKEN = """
from nbviz.app.host import housekeeping

housekeeping.start()
raise ZeroDivisionError
"""


def test_no_full_collection_follows_a_run(enrol, projector, tmp_path):
    (script := tmp_path / "probe.py").write_text(PROBE)
    with Server(tmp_path / "log", script) as server:
        student = enrol(projector, server.url).open("/")
        for buttons, count in [(["Again", "Again"], 0), (["Collect", "Again", "Again"], 1)]:
            for button in buttons:
                student.click(button)
            expect(student.main).to_contain_text(f"Collections: {count}")
        student.page.goto("about:blank")


@pytest.mark.parametrize(
    ("flags", "shown"),
    [
        ([], False),
        (["--client.showErrorDetails=false"], False),  # as Community Cloud sets it
        (["--client.showErrorDetails=full"], True),
    ],
)
def test_only_a_host_who_asks_for_it_shows_a_traceback(enrol, projector, tmp_path, flags, shown):
    (script := tmp_path / "broken.py").write_text(BROKEN)
    with Server(tmp_path / "log", script, flags) as server:
        page = enrol(projector, server.url).page
        page.goto(server.url)
        text = page.get_by_test_id("stException").inner_text()
        page.goto("about:blank")
    assert ("ZeroDivisionError" in text, "broken.py" in text) == (shown, shown)
    assert "ZeroDivisionError" in server.log.read_text()


def test_an_upload_without_the_xsrf_token_is_refused(projector, server):
    response = projector.request.put(f"{server.url}/_stcore/upload_file/session/file")
    assert response.status == 403
