"""What `serve.py` puts around the app. It is for speed alone: every page works without it."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

import streamlit as st
from cachetools import cached
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util, config
from streamlit.web.server import server_util

from nbviz.classroom import expiry
from nbviz.stage import assets

_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
    "Cache-Control": "public, immutable, max-age=31536000",  # they are named by their content
}


@asynccontextmanager
async def starting(_: object) -> AsyncIterator[None]:
    """Python reads pandas and nbviz while the browser opens and loads Streamlit's page."""
    threading.Thread(target=import_module, args=["nbviz.app.teach"], daemon=True).start()
    expiry.start()
    if not config.get_option("server.headless"):  # which Streamlit does only for a plain script
        cli_util.open_browser(server_util.get_url(config.get_option("browser.serverAddress")))
    yield


class Compressed:
    """Streamlit sends its 3 MB of scripts as they are, since it would pack them anew each time."""

    def __init__(self, app: ASGIApp) -> None:
        folder = Path(st.__file__).with_name("static") / "static"
        files = (path for path in folder.glob("*/*") if path.suffix in _TYPES)
        self.app, self.files = app, {f"{path.parent.name}/{path.name}": path for path in files}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        path = self.files.get(scope.get("path", "").rpartition("/static/")[2])
        if path and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            content = await run_in_threadpool(_packed, path)
            answer = Response(content, headers=_HEADERS, media_type=_TYPES[path.suffix])
        await answer(scope, receive, send)


@cached({}, condition=threading.Condition())  # once, even for a class that arrives together
def _packed(path: Path) -> bytes:
    return assets.packed(path.read_bytes())
