"""A visitor without a browser. It says over the websocket what Streamlit's own page would say."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from nbviz.app.host import runtime

TIMEOUT = 180


@dataclass(frozen=True)
class Element:
    kind: str
    proto: Any
    fragment: str


class Visitor:
    """Each action returns the seconds until the server had finished answering it."""

    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.url = url
        self.exceptions = self.bars = 0
        self.received = 0
        """Bytes."""
        self.query = ""
        self.session = ForwardMsg().new_session
        self.news: dict[str, Any] = {}
        """The last that was pushed."""
        self.news_came = asyncio.Event()
        self._replies: asyncio.Queue[ForwardMsg] = asyncio.Queue()
        self._socket = socket
        self._page = self._route = ""
        self._pages: dict[str, str] = {}
        self._cache: dict[str, ForwardMsg] = {}
        self._elements: dict[tuple[int, ...], Element] = {}
        self._widgets: dict[str, WidgetState] = {}

    async def open(self, route: str, query: str = "") -> float:
        """By its address at first, and by the sidebar's links after that."""
        self._route, self._page, self.query = route, self._pages.get(route, ""), query
        self._widgets.clear()
        return await self.rerun()

    async def move(self, random: Random) -> float:
        """Put the test penguin somewhere new, and ask Python for its words."""
        bill, flipper = random.randint(350, 550) / 10, random.randint(180, 225)
        if not (sliders := self.find("slider")):
            return await self._commit({"x.bill_length_mm": bill, "x.flipper_length_mm": flipper})
        self._widgets[sliders[0].proto.id].double_array_value.data[:] = [bill]
        return await self.rerun()

    async def upload(self, name: str, content: bytes) -> float:
        start = time.perf_counter()
        (box,) = self.find("file_uploader")
        session = self.session.initialize.session_id
        request = {"request_id": name, "file_names": [name], "session_id": session}
        await self._socket.send(BackMsg(file_urls_request=request).SerializeToString())
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = message.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [file]}
        self._widgets[box.proto.id] = WidgetState(id=box.proto.id, file_uploader_state_value=state)
        await self.rerun(fragment=box.fragment)
        return time.perf_counter() - start

    def tool(self, name: str) -> dict[str, Any]:
        """What Python last told it."""
        return _said(self._tool(name))

    async def tell(self, name: str, asked: dict[str, Any]) -> float:
        tool = self._tool(name)
        state = WidgetState(id=tool.proto.id, json_value=json.dumps({"asked": asked}))
        self._widgets[tool.proto.id] = state
        return await self.rerun(fragment=tool.fragment)

    def _tool(self, name: str) -> Element:
        return next(tool for tool in self.components("tool") if _said(tool)["tool"] == name)

    def find(self, kind: str) -> list[Element]:
        return [element for element in self._elements.values() if element.kind == kind]

    def components(self, name: str) -> list[Element]:
        return [e for e in self.find("bidi_component") if e.proto.component_name == f"nbviz_{name}"]

    async def _commit(self, case: dict[str, float]) -> float:
        (values,) = self.components("values")
        serial, texts = time.time_ns() // 1000, {key: str(x) for key, x in case.items()}
        prints = _said(values)["fingerprints"]
        edits = [{"fingerprint": prints[k], "text": t, "serial": serial} for k, t in texts.items()]
        asked = {"asked": {"edits": edits}}
        state = WidgetState(id=values.proto.id, json_value=json.dumps(asked))
        self._widgets[values.proto.id] = state
        seconds = await self.rerun(fragment=values.fragment)
        # A move that the server ignored would be quick, and must not be counted.
        (values,) = self.components("values")
        reply = _said(values)
        if reply.get("serial") != serial or any(reply["values"][k] != x for k, x in case.items()):
            raise RuntimeError(f"{texts} was answered with {reply}")
        return seconds

    async def rerun(self, fragment: str = "") -> float:
        # A browser keeps the large messages of its last few runs.
        self._cache = dict([*self._cache.items()][-4:])
        numbered = json.dumps({"serial": time.time_ns()})
        envelope = WidgetState(id=runtime.ENVELOPE, json_value=numbered)
        state = {
            "query_string": self.query,
            "widget_states": {"widgets": [*self._widgets.values(), envelope]},
            "page_script_hash": self._page,
            "page_name": "" if self._page else self._route,
            "fragment_id": fragment,
            "cached_message_hashes": list(self._cache),
            "context_info": {"url": f"{self.url}/{self._route}", "color_scheme": "light"},
        }
        start = time.perf_counter()
        await self._socket.send(BackMsg(rerun_script=state).SerializeToString())
        async with asyncio.timeout(TIMEOUT):
            while not _is_last(await self._receive()):
                pass
        return time.perf_counter() - start

    async def listen(self) -> None:
        """News may come at any time. All else is part of a reply."""
        async for frame in self._socket:
            self.received += len(frame)
            message = ForwardMsg.FromString(frame)
            if news := json.loads(message.parent_message.message or "{}").get("news"):
                self.news = news
                self.news_came.set()
            else:
                self._replies.put_nowait(message)

    async def _receive(self) -> ForwardMsg:
        message = await self._replies.get()
        place = tuple(message.metadata.delta_path)
        match message.WhichOneof("type"):
            case "new_session":
                self.session = message.new_session
                if not message.metadata.run.fragment_ids:
                    self._elements.clear()
            case "navigation":
                pages = message.navigation.app_pages
                self._pages = {page.url_pathname: page.page_script_hash for page in pages}
                self._page = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "page_not_found":
                raise RuntimeError(f"There is no page {self._route}.")
            case "ref_hash":
                self._draw(place, self._cache[message.ref_hash])
            case "delta" if message.delta.HasField("new_element"):
                if message.metadata.cacheable:
                    self._cache[message.hash] = message
                self._draw(place, message)
        return message

    def _draw(self, place: tuple[int, ...], message: ForwardMsg) -> None:
        kind = message.delta.new_element.WhichOneof("type")
        proto = getattr(message.delta.new_element, kind)
        self._elements[place] = Element(kind, proto, message.delta.fragment_id)
        self.exceptions += kind == "exception"
        self.bars += kind == "progress"
        if state := _shown(kind, proto):
            self._widgets.setdefault(proto.id, WidgetState(id=proto.id, **state))

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False  # no proxy stands between us and loopback
            http.get(f"{self.url}/_stcore/health")
            token = {"X-Xsrftoken": http.cookies["_streamlit_xsrf"]}
            http.put(
                self.url + path, files={name: (name, content)}, headers=token
            ).raise_for_status()


def _said(component: Element) -> Any:
    return json.loads(component.proto.json or component.proto.bytes)


def _is_last(message: ForwardMsg) -> bool:
    finished = message.HasField("script_finished")
    return finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


def _shown(kind: str, proto: Any) -> dict[str, Any]:
    """The value of one of the map page's widgets, which a browser sends with every rerun."""
    match kind:
        case "slider":
            return {"double_array_value": {"data": proto.default}}
        case "checkbox":
            return {"bool_value": proto.default}
        case "selectbox" if proto.HasField("default"):
            return {"string_value": proto.options[proto.default]}
    return {}


@asynccontextmanager
async def visit(url: str, session: str = "") -> AsyncIterator[Visitor]:
    """Given the id of a session, it reconnects to that."""
    async with connect(
        f"{url.replace('http', 'ws', 1)}/_stcore/stream",
        subprotocols=["streamlit", *(["no-token", session] if session else [])],
        proxy=None,
        max_size=None,
        max_queue=None,
        ping_interval=None,
        open_timeout=TIMEOUT,
    ) as socket:
        visitor = Visitor(url, socket)
        listening = asyncio.create_task(visitor.listen())
        try:
            yield visitor
        finally:
            listening.cancel()
