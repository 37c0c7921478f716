"""Streamlit's own files, in fewer bytes and a better order. Every page works without this.

`streamlit run app.py` gives us no say in the server, so its handler of files is wrapped where it
stands. That holds from the first run of a page, or under the `nbviz` command from the start.
"""

import json
import re
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit import cli_util, config
from streamlit.web.server import server_util

from nbviz.app.host import channel, styles
from nbviz.classroom import expiry
from nbviz.stage import assets

ON_EVERY_PAGE = (
    "BidiComponent",
    "Html",
    "Button",
    "Checkbox",
    "Selectbox",
    "PageLink",
    "ButtonGroup",
)
"""Streamlit fetches each element's script only when Python first sends one."""

_FONT = re.compile(r'<link\s+rel="preload"[^>]+>')
_IMPORTED = re.compile(r'(?:from|import)"\./([^"]+)"')


@asynccontextmanager
async def starting(_: object) -> AsyncIterator[None]:
    """Python reads pandas and nbviz while the browser opens and loads Streamlit's page."""
    threading.Thread(target=import_module, args=["nbviz.app.teach"], daemon=True).start()
    expiry.start()
    wrap_static_files()
    if not config.get_option("server.headless"):  # which Streamlit does only for a plain script
        cli_util.open_browser(server_util.get_url(config.get_option("browser.serverAddress")))
    yield


@cache
def wrap_static_files() -> None:
    for handler in StaticFiles.__subclasses__():
        if handler.__module__.startswith("streamlit."):
            handler.get_response = _wrapped(handler.get_response)  # type: ignore[method-assign]


def _wrapped(get_response: Any) -> Any:
    scripts: dict[str, Response] = {}

    async def respond(self: StaticFiles, path: str, scope: Scope) -> Response:
        packs = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        if packs and path in scripts:
            return scripts[path]
        found: Response = await get_response(self, path, scope)
        if not isinstance(found, FileResponse):
            return found
        file, kept = Path(found.path), {"Cache-Control": found.headers["Cache-Control"]}
        if file.name == "index.html":
            return Response(await run_in_threadpool(_page, file), 200, kept, found.media_type)
        if packs and file.suffix in (".js", ".css"):
            content = await run_in_threadpool(_packed, file)
            headers = kept | {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
            return scripts.setdefault(path, Response(content, 200, headers, found.media_type))
        return found

    return respond


@cached({}, condition=threading.Condition())  # once, even for a class that arrives together
def _packed(file: Path) -> bytes:
    """Streamlit sends its 3 MB of scripts as they are, since it would pack them anew each time."""
    return assets.packed(file.read_bytes())


@cache
def _page(index: Path) -> str:
    """The small scripts come beside the main one, and ours and the font while that connects."""
    page, folder = index.read_text("utf-8"), index.with_name("static") / "js"
    firsts = (file for name in ON_EVERY_PAGE for file in folder.glob(f"{name}.*.js"))
    scripts = dict.fromkeys(name for file in firsts for name in _with_imports(file, page))
    links = (f'<link rel="modulepreload" crossorigin href="./static/js/{s}">' for s in scripts)
    head = f"""{"".join(links)}{styles.ARROWS}
    <script>
      document.fonts.load = async () => []; // Streamlit would fetch its icons, used or not
    </script>
    <script type="module">
      const ours = fetch(".{channel.scripts_url()}", {{ cache: "force-cache" }});
      await ours.then((reply) => reply.blob()).catch(() => {{}}); // the loader will try again
      document.head.insertAdjacentHTML("beforeend", {json.dumps("".join(_FONT.findall(page)))});
    </script>"""
    return _FONT.sub("", page).replace("</head>", f"{head}</head>")


def _with_imports(file: Path, page: str) -> Iterator[str]:
    if file.name not in page:
        yield file.name
        for name in _IMPORTED.findall(file.read_text("utf-8")):
            yield from _with_imports(file.with_name(name), page)
