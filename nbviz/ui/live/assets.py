"""Getting the browser's files to it: our modules, and the plotly.js of the installed package."""

import gzip
import hashlib
import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from streamlit import runtime
from streamlit.components.v1 import declare_component

from nbviz.datasets.memo import Memo

_STATIC = Path(__file__).with_name("static")
_ONCE = Memo(1)  # `cache` would let a class that arrives together compress it sixty times
_OTHER_TRACES = re.compile(rb"\.register\(\[(?:[\w$]+\(\),){40,}[\w$]+\(\)\]\)")

# The folder of the first address is the app's root, under any sub-path and behind any proxy.
_LOADER = """
const [first] = performance.getEntriesByType("navigation");
const folder = new URL("component/%(folder)s/", first?.name ?? location.href);
for (const file of %(early)s) {
  const kind = file.endsWith(".js") ? { rel: "modulepreload" } : { rel: "preload", as: "style" };
  const link = document.createElement("link");
  document.head.append(Object.assign(link, kind, { href: folder + file }));
}
export default (await import(folder + "main.js")).%(export)s;
"""


def loader(export: str) -> str:
    """The script of a component that is one of `static/main.js`'s exports.

    A scene's asks for every file at once. Import by import, they would take seven round trips.
    """
    # Streamlit serves a folder only for a first-generation component, so we declare one.
    folder = declare_component(_release(), path=_STATIC).name
    early = json.dumps(_files() if export == "scene" else [])
    return _LOADER % {"folder": folder, "early": early, "export": export}


def plotly() -> str:
    """Where plotly.js is, gzipped. As a plain file it would be compressed anew for each visitor.

    Streamlit keeps a media file for as long as some visitor's last run has asked for it.
    """
    files = runtime.get_instance().media_file_mgr
    return files.add(packed_plotly(), "application/gzip", "plotly.js")


def packed_plotly() -> bytes:
    return _ONCE.get("plotly", _pack_plotly)


@cache
def _files() -> list[str]:
    found = (path for path in _STATIC.rglob("*") if path.suffix in (".js", ".css"))
    return sorted(path.relative_to(_STATIC).as_posix() for path in found)


@cache
def _release() -> str:
    """Named by content, so that a browser never mixes two releases' files."""
    content = b"".join((_STATIC / name).read_bytes() for name in _files())
    return f"live-{hashlib.blake2b(content, digest_size=5).hexdigest()}"


def _pack_plotly() -> bytes:
    spec = find_spec("plotly")
    assert spec and spec.origin, "plotly is in requirements.txt"
    script = Path(spec.origin).with_name("package_data") / "plotly.min.js"
    # With no time stamp, every replica and every restart gives it the same address.
    return gzip.compress(quick_to_start(script.read_bytes()), compresslevel=6, mtime=0)


def quick_to_start(plotly_js: bytes) -> bytes:
    """The same script, without the two things that hold up the page the longest.

    It is taken out of its wrapper, which has a browser parse all of it twice, and it sets up no
    maps, 3-D or other kinds of trace: our figures are all scatter traces, which are built in.
    A release of plotly that looks different is left as it is.
    """
    licence, _, wrapped = plotly_js.partition(b"*/")
    start, end = wrapped.find(b'"use strict";var Plotly='), wrapped.rfind(b"return Plotly;")
    if min(start, end) < 0:
        return plotly_js
    return licence + b"*/" + _OTHER_TRACES.sub(b".register([])", wrapped[start:end])
