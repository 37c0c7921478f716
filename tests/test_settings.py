"""The settings in .streamlit/config.toml are real ones, and do what we rely on.

tests/browser/test_settings.py has those that need a real server.
"""

import tomllib

import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

from tests.pages.visit import ROOT

SETTINGS = ROOT / ".streamlit/config.toml"


def flattened(table, prefix=""):
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def test_streamlit_knows_each_setting_and_takes_it_from_our_file():
    for name, value in flattened(tomllib.loads(SETTINGS.read_text(encoding="utf-8"))):
        assert config.get_option(name) == value
        assert SETTINGS.samefile(config.get_where_defined(name))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("browser.gatherUsageStats", False),
        ("server.enableXsrfProtection", True),
        ("server.enableCORS", True),
        ("server.enableStaticServing", False),
        ("client.disableDataExport", True),
    ],
)
def test_a_safe_setting(name, value):
    assert config.get_option(name) is value


def test_a_visitor_sees_no_details_of_an_error():
    (shown,) = AppTest.from_string("raise KeyError('a secret')", default_timeout=60).run().exception
    assert "secret" not in str(shown.proto)
    assert "KeyError" not in str(shown.proto)
    assert not shown.stack_trace
