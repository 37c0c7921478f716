"""A skipped test fails in CI. Anywhere else, the run's last line owns up to it."""

import gc
import os

import pytest

from tests.needs import untested

pytest.register_assert_rewrite("tests.pages.visit", "tests.browser")
gc.set_threshold(20_000)


@pytest.fixture(scope="module", autouse=True)
def _freeze_survivors():
    """Libraries and caches last for the whole run, and every seaborn plot ends in a collection."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _scratch_store(tmp_path_factory):
    """No test touches the classes of whoever runs it, and nor does a server that it starts."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("classes")
        patch.setenv("NBVIZ_DATABASE_URL", f"sqlite:///{folder / 'classes.sqlite'}")
        patch.delenv("NBVIZ_HOST_KEY", raising=False)
        yield


def _reason(skipped):
    return skipped.longrepr[2].removeprefix("Skipped: ")


def _fail_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing. {_reason(report)}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_in_ci((yield))


def pytest_unconfigure(config):
    """Later than `pytest_terminal_summary`, which pytest's own totals would follow."""
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and (skipped := terminal.stats.get("skipped")):
        terminal.write_line(untested([*map(_reason, skipped)]), yellow=True)
