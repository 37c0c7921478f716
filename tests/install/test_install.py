"""Install a copy of the project, as a wheel and from a git URL, and run it from another folder.

No package index is needed: each new environment borrows its dependencies from the one that runs
the tests.
"""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path
from random import Random

import pytest

import nbviz
from benchmarks.harness.server import ROOT, App, serve
from benchmarks.harness.visitor import visit
from tests import event_loop
from tests.needs import missing

LITTER = ("node_modules/eslint/index.js", ".streamlit/secrets.toml", "pages/__pycache__/data.pyc")

# Loaded by every Python of the new environment. Streamlit's collection is an explicit call.
WATCH_COLLECTIONS = """
import gc, sys
collect = gc.collect
def announced(*generation):
    print("collection asked for by", sys._getframe(1).f_globals["__name__"], flush=True)
    return collect(*generation)
gc.collect = announced
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source") / "nbviz"
    caches = (".*_cache", "__pycache__", ".hypothesis")  # other workers write there meanwhile
    left_out = shutil.ignore_patterns(".git", ".venv", "node_modules", *caches)
    shutil.copytree(ROOT, folder, ignore=left_out)
    for name in LITTER:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


@pytest.fixture(scope="module")
def built(source, tmp_path_factory):
    """The wheel is made from the sdist, so whatever the sdist lacks is missed."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=source)
    return folder


def repository(source):
    if not shutil.which("git"):
        missing("git was not found.")
    settings = ("user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false")
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for command in ("init", "add --all", "commit --message=Test"):
        run(*git, *command.split(), cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, source, built, tmp_path_factory):
    """The folder of the new environment's commands."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    Path(paths["purelib"], "watch_collections.py").write_text(WATCH_COLLECTIONS)
    lines = [*site.getsitepackages(), "import watch_collections"]
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(lines))
    wanted = next(built.glob("*.whl")) if request.param == "wheel" else repository(source)
    pip = [Path(paths["scripts"], "python"), "-m", "pip", "install", "--ignore-installed"]
    run(*pip, "--no-index", "--no-deps", "--no-build-isolation", wanted, cwd=home)
    return Path(paths["scripts"])


def lesson(scripts, folder, *flags):
    """Start `nbviz` there, open the map and make a move. Gives the visitor and the server's log."""

    async def attend(url):
        async with visit(url) as visitor:
            await visitor.open("contours")
            await visitor.move(Random(0))
            await visitor.open("")
            return visitor

    app = App("installed", folder, [scripts / "nbviz"], "contours")
    with serve(app, *flags) as server:
        return event_loop.run(attend(server.url)), server.log.read_text()


def test_the_wheel_has_every_file_of_the_package_and_the_app(source, built):
    def files(*names):
        found = (path for name in names for path in (source / name, *(source / name).rglob("*")))
        return {path.relative_to(source).as_posix() for path in found if path.is_file()} - {*LITTER}

    app = files("app.py", "serve.py", "pages", ".streamlit")
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == files("nbviz") | {f"nbviz/_app/{name}" for name in app}
    assert {Path(name).suffix for name in packed} >= {".csv", ".css", ".js", ".svg", ".toml"}


def test_the_sdist_has_no_litter(built):
    with tarfile.open(next(built.glob("*.tar.gz"))) as sdist:
        packed = {name.split("/", 1)[1] for name in sdist.getnames()}
    assert "requirements.txt" in packed
    assert not packed & {*LITTER}


def test_the_command_knows_its_version(scripts, tmp_path):
    assert run(scripts / "nbviz", "--version", cwd=tmp_path) == f"nbviz {nbviz.__version__}\n"


def test_the_engine_imports_without_streamlit(scripts, tmp_path):
    code = "import sys, nbviz.model; print('streamlit' in sys.modules, nbviz.__file__)"
    imported, where = run(scripts / "python", "-c", code, cwd=tmp_path).strip().split(" ", 1)
    assert imported == "False"
    assert Path(where).is_relative_to(scripts.parent)


def test_it_starts_from_any_folder_with_its_settings(scripts, tmp_path):
    visitor, log = lesson(scripts, tmp_path)
    assert visitor.exceptions == 0
    assert visitor.session.custom_theme.light.primary_color == "#35506f"
    assert "collection asked for by streamlit" not in log


@pytest.mark.parametrize("scripts", ["wheel"], indirect=True)
def test_streamlits_flags_overrule_the_settings(scripts, tmp_path):
    flags = ("--runner.postScriptGC", "true", "--theme.light.primaryColor=#123456")
    visitor, log = lesson(scripts, tmp_path, *flags)
    assert visitor.session.custom_theme.light.primary_color == "#123456"
    assert "collection asked for by streamlit" in log


def test_the_picture_and_the_estimator_work_outside_the_checkout(scripts, tmp_path):
    program = """
import nbviz
from nbviz.datasets import load
from nbviz.estimator import NaiveBayes

days = load("tennis")
nbviz.show(load("penguins"), "species", ["bill_length_mm"]).save("lesson.html")
print(nbviz.__file__, NaiveBayes().fit(days.drop(columns="play"), days.play).classes_)
"""
    said = run(scripts / "python", "-c", program, cwd=tmp_path)
    assert (str(scripts.parent) in said, "['no' 'yes']" in said) == (True, True)
    assert 1e6 < (tmp_path / "lesson.html").stat().st_size < 3e6
