import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import requests
from streamlit import cli_util, config, net_util
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap, cli

from benchmarks.harness.server import LAUNCHER, NBVIZ, serve
from benchmarks.harness.visitor import visit
from nbviz import launcher
from nbviz.app.host import serving
from tests import event_loop

ROOT = Path(__file__).parents[1]


def test_a_clone_runs_its_own_app_with_the_flags_as_given(monkeypatch):
    monkeypatch.setattr(cli, "main", streamlit := Mock())
    launcher.main(["--server.port", "8600", "--server.headless=true"])
    flags = ["--server.port", "8600", "--server.headless=true"]
    assert streamlit.call_args.args == (["run", str(ROOT / "serve.py"), *flags],)


def test_a_unix_socket_gets_the_plain_script(monkeypatch):
    assert launcher.script(["--server.address=unix://nbviz.sock"]) == ROOT / "app.py"
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "unix://nbviz.sock")
    assert launcher.script([]) == ROOT / "app.py"


@pytest.mark.parametrize(("app", "base"), [(LAUNCHER, ""), (LAUNCHER, "/nbviz"), (NBVIZ, "")])
@pytest.mark.slow
def test_streamlits_scripts_are_packed_for_a_browser_that_can_unpack_them(app, base):
    async def first_visit():
        async with visit(server.url) as visitor:
            await visitor.open("prior")

    with serve(app, f"--server.baseUrlPath={base}") as server, requests.Session() as http:
        http.trust_env = False
        if app is NBVIZ:  # a plain script has no say until it has run
            event_loop.run(first_visit())
        page = http.get(f"{server.url}{base}/contours").text
        for name in re.findall(r"static/(?:js|css)/index[^\"]+", page) or [None]:
            packed, plain = (
                http.get(f"{server.url}{base}/{name}", headers={"Accept-Encoding": encoding})
                for encoding in ("gzip", "identity")
            )
            assert packed.content == plain.content
            assert "Content-Encoding" not in plain.headers
            assert int(packed.headers["Content-Length"]) < 0.4 * len(plain.content)
            assert packed.headers["Cache-Control"] == plain.headers["Cache-Control"]


@pytest.mark.parametrize(("headless", "opened"), [(False, ["http://localhost:8600"]), (True, [])])
def test_the_command_opens_a_browser_if_there_is_a_screen(monkeypatch, headless, opened):
    async def start():
        async with serving.starting(None):
            pass

    monkeypatch.setattr(cli_util, "open_browser", (addresses := []).append)
    settings = {"server.headless": headless, "server.port": 8600}
    with patch_config_options(settings):
        event_loop.run(start())
    assert addresses == opened


def test_help_is_ours_and_does_not_wait_for_streamlit():
    command = [sys.executable, "-X", "importtime", "-m", "nbviz", "--help"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("usage: nbviz")
    assert "--server.port" in done.stdout
    assert "streamlit" not in done.stderr


def test_a_mistyped_flag_is_named(capsys):
    with pytest.raises(SystemExit) as stopped:
        launcher.main(["--server.prot", "8600"])
    assert stopped.value.code == 2
    assert "--server.port" in capsys.readouterr().err


def test_a_stray_word_is_not_ignored(capsys, monkeypatch):
    monkeypatch.setattr(cli, "main", Mock())
    with pytest.raises(SystemExit):
        launcher.main(["my table.csv"])
    assert "Your data" in capsys.readouterr().err


@pytest.mark.parametrize(("our_settings", "look_ups"), [(True, 0), (False, 1)])
def test_a_server_with_no_screen_does_not_look_up_its_address(monkeypatch, our_settings, look_ups):
    monkeypatch.setattr(net_util, "get_internal_ip", Mock(return_value=None))
    monkeypatch.setattr(net_util, "get_external_ip", look_up := Mock(return_value=None))
    files = [str(ROOT / ".streamlit" / "config.toml")] * our_settings
    monkeypatch.setattr(config, "get_config_files", lambda name: files)
    monkeypatch.setattr(config, "_config_options", None)
    config.get_config_options(options_from_flags={"server.headless": True})
    bootstrap._print_url(is_running_hello=False)
    assert look_up.call_count == look_ups
