"""What is imported, and when. The layers are held by import-linter, in pyproject.toml."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.pages.visit import ROOT

FILES = [*ROOT.glob("*.py"), *ROOT.glob("pages/*.py"), *ROOT.glob("nbviz/**/*.py")]
ESTIMATOR = ROOT / "nbviz" / "estimator.py"


def package(path):
    parts = path.relative_to(ROOT).parts
    return parts[1] if parts[0] == "nbviz" and len(parts) > 2 else None


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this test cannot follow."
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def undeclared(files, *extras):
    requirements = "\n".join([(ROOT / "requirements.txt").read_text(encoding="utf-8"), *extras])
    declared = set(re.findall(r"^[\w-]+", requirements, re.MULTILINE))
    used = {name[0] for path in files for name in imports(path)}
    providers = packages_distributions()
    needed = {
        providers[name][0].lower().replace("_", "-")
        for name in used - sys.stdlib_module_names - {"nbviz"}
    }
    return needed - declared


def test_every_library_that_we_import_is_declared():
    assert undeclared(set(FILES) - {ESTIMATOR}) == set()


def test_no_requirement_admits_a_release_that_was_never_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    listed = project["build-system"]["requires"]
    listed += project["project"]["optional-dependencies"]["sklearn"]
    for file in ROOT.glob("requirements*.txt"):
        listed += re.findall(r"^\w[^;\n]*", file.read_text(encoding="utf-8"), re.MULTILINE)
    assert [line for line in listed if not re.search(r"<\d+\.\d+$", line)] == []


def test_scikit_learn_is_an_extra_for_the_estimator():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert undeclared([ESTIMATOR]) == {"scikit-learn"}
    assert undeclared([ESTIMATOR], *project["optional-dependencies"]["sklearn"]) == set()


def test_the_engine_needs_only_numpy_scipy_and_pandas():
    used = {name[0] for path in FILES if package(path) == "model" for name in imports(path)}
    assert used - sys.stdlib_module_names <= {"nbviz", "numpy", "scipy", "pandas"}
    assert not used & {"os", "io", "pathlib", "socket", "subprocess", "urllib"}


# Each step, and what must still be absent after it and all those before.
UNWANTED = {
    "import nbviz": {"streamlit", "pandas", "numpy"},
    "import nbviz.model": {"streamlit", "plotly", "seaborn", "scipy.stats"},
    "import nbviz.evaluation": {"streamlit", "scipy", "sklearn"},
    "import nbviz.notebook": {"streamlit", "sqlalchemy", "sklearn"},
    "from tests.pages.visit import visit; visit('/'); visit('/contours'); visit('/data')": {
        *("seaborn", "matplotlib.pyplot", "scipy.stats", "sqlalchemy", "bs4")
    },
    "visit('/classroom')": {"sqlalchemy", "psycopg"},
}


@pytest.mark.slow
def test_slow_libraries_wait_until_they_are_used():
    code = "".join(f"{step}; import sys; print('Loaded:', *sys.modules)\n" for step in UNWANTED)
    command = [sys.executable, "-c", code]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    for step, loaded in zip(UNWANTED, re.findall("Loaded:(.*)", ran.stdout), strict=True):
        assert not UNWANTED[step] & set(loaded.split()), step
