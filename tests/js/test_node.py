"""Runs each file of `npm test`, so that one run has all the results and names all that it lacks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.needs import missing

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.test.js")), ids=lambda path: path.name)
def test_in_node(path):
    if not shutil.which("node"):
        missing("Node was not found.")
    command = ["node", "--test", "--test-reporter=spec", path]
    env = os.environ | {"NBVIZ_PYTHON": sys.executable}
    assert subprocess.run(command, cwd=FOLDER.parents[1], env=env).returncode == 0
