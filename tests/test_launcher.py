import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from streamlit import config, net_util
from streamlit.web import bootstrap, cli

from nbviz import launcher

ROOT = Path(__file__).parents[1]


def test_a_clone_runs_its_own_app_with_the_flags_as_given(monkeypatch):
    monkeypatch.setattr(cli, "main", streamlit := Mock())
    launcher.main(["--server.port", "8600", "--server.headless=true"])
    flags = ["--server.port", "8600", "--server.headless=true"]
    assert streamlit.call_args.args == (["run", str(ROOT / "app.py"), *flags],)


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
