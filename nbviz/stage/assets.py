"""The files that the browser loads: our modules, and plotly.js and KaTeX as they are installed."""

import gzip
import json
import posixpath
import re
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cachetools import cached

_PACKAGE = Path(__file__).parents[1]
_STATIC = "stage/static"
_OTHER_TRACES = re.compile(rb"\.register\(\[(?:[\w$]+\(\),){40,}[\w$]+\(\)\]\)")
_IMPORTED_MODULE = re.compile(r'(?<=from |port )"(\.[^"]+)"')
_COMMENT_LINE = re.compile(r"^ *(?://.*|/\*\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
_IMPORTED_STYLES = re.compile(r'@import "(.+)";')


def loader(bundle_url: str) -> str:
    """The script of every component."""
    return _read(f"{_STATIC}/loader.js").replace("$BUNDLE", bundle_url)


@cache
def _read(name: str) -> str:
    return (_PACKAGE / name).read_text(encoding="utf-8")


@cache
def bundle(main: str) -> bytes:
    """The stage's and the lessons' files, the scripts in `main`'s folder, and its namesake CSS.

    Each module's imports are named in full, for the loader to link. `main` is run, and so is each
    lesson's `index.js`, to register what the lesson adds.
    """

    def module(name: str) -> str:
        folder = posixpath.dirname(name)
        code = _COMMENT_LINE.sub("", _read(name))  # they are a quarter of the bytes
        return _IMPORTED_MODULE.sub(
            lambda to: f'"nbviz:{posixpath.normpath(posixpath.join(folder, to[1]))}"', code
        )

    def named(*patterns: str) -> list[str]:
        paths = (path for pattern in patterns for path in sorted(_PACKAGE.glob(pattern)))
        return [path.relative_to(_PACKAGE).as_posix() for path in paths]

    def with_imports(name: str) -> str:
        folder = posixpath.dirname(name)
        return _IMPORTED_STYLES.sub(lambda found: _read(f"{folder}/{found[1]}"), _read(name))

    scripts = named(f"{_STATIC}/**/*.js", "lessons/*/*.js", f"{posixpath.dirname(main)}/**/*.js")
    styles = named(main.replace(".js", ".css"), f"{_STATIC}/live.css", "lessons/*/*.css")
    parts = {
        "styles": "".join(map(with_imports, styles)),
        "modules": {name: module(name) for name in scripts},
        "entries": named(main, "lessons/*/index.js"),
    }
    return packed(json.dumps(parts).encode())


def packed(content: bytes, level: int = 6) -> bytes:
    # With no time stamp, every replica and every restart gives it the same address.
    return gzip.compress(content, compresslevel=level, mtime=0)


# With a plain cache, a class that arrives together would compress it sixty times.
@cached({}, condition=threading.Condition())
def packed_plotly() -> bytes:
    spec = find_spec("plotly")
    assert spec and spec.origin, "plotly is in requirements.txt"
    script = Path(spec.origin).with_name("package_data") / "plotly.min.js"
    return packed(quick_to_start(script.read_bytes()))


@cache
def packed_katex() -> bytes:
    """Streamlit ships KaTeX as a module of its own. A test fails if a release stops doing so."""
    spec = find_spec("streamlit")
    assert spec and spec.origin, "streamlit is in requirements.txt"
    (module,) = Path(spec.origin).parent.glob("static/static/js/katex.*.js")
    return packed(module.read_bytes())


def quick_to_start(plotly_js: bytes) -> bytes:
    """The same script, which starts in a sixth of the time: a second sooner on a slow machine.

    It is taken out of its wrapper, which has a browser parse all of it twice, and it sets up no
    maps, 3-D or other kinds of trace: our figures are all scatter traces, which are built in.
    A release of plotly that looks different is left as it is, and fails a test.
    """
    licence, _, wrapped = plotly_js.partition(b"*/")
    start, end = wrapped.find(b'"use strict";var Plotly='), wrapped.rfind(b"return Plotly;")
    if min(start, end) < 0:
        return plotly_js
    return licence + b"*/" + _OTHER_TRACES.sub(b".register([])", wrapped[start:end])
