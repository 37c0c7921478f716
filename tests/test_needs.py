"""What a parallel run says and does about skipped tests."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

SKIPS = """
import pytest
from tests.needs import missing
def test_r(): missing("R with e1071 is not installed")
def test_firefox(): missing("firefox-esr was not found.")
@pytest.mark.skip
def test_marked(): pass
def test_fine(): pass
"""


def run(folder, source, *, ci):
    (folder / "test_it.py").write_text(source)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    env |= {"CI": ci, "PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-m", "pytest", "-p", "tests.conftest", "--color=no", "-n1"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    return done.returncode, done.stdout.splitlines()[-1]


def test_the_last_line_says_what_to_install(tmp_path):
    assert run(tmp_path, SKIPS, ci="") == (
        0,
        "Untested: 2 for want of Firefox, e1071, and 1 more. "
        "On Debian: sudo apt-get install firefox-esr r-cran-e1071 && make test",
    )


@pytest.mark.parametrize(
    ("source", "totals"),
    [
        (SKIPS, "2 failed, 1 passed, 1 error"),
        ("import pytest; pytest.importorskip('_')", "1 error"),
        ("import pytest\ndef test(subtests):\n with subtests.test(): pytest.skip()", "failed"),
    ],
    ids=["tests", "module", "subtest"],
)
def test_in_ci_any_skip_fails(tmp_path, source, totals):
    status, line = run(tmp_path, source, ci="true")
    assert status
    assert totals in line
