"""A visitor who is in a class."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.harness.visitor import Visitor
from nbviz.classroom.store import Store


@contextmanager
def scratch_store() -> Iterator[Store]:
    """A SQLite file, unless NBVIZ_DATABASE_URL names a database. Servers started here share it."""
    with tempfile.TemporaryDirectory() as folder:
        yield Store(os.environ.setdefault("NBVIZ_DATABASE_URL", f"sqlite:///{folder}/classes"))


class Student:
    """Does what `nbviz/app/classroom/live.js` does."""

    def __init__(self, visitor: Visitor, code: str, number: int) -> None:
        self.visitor, self.code, self.number = visitor, code, number
        self.arrived = 0.0

    async def report(self, guess: object = None) -> None:
        said = {"code": self.code, "browser": str(self.number), "key": "", "guess": guess}
        await self.visitor.tell("room", said)

    async def follow(self) -> None:
        visitor = self.visitor
        while await visitor.news_came.wait():
            visitor.news_came.clear()
            news, told = visitor.news, visitor.tool("room")
            if (lead := news["lead"]) and lead["name"] != told["here"]:
                route, query = lead["link"].split("?")
                await visitor.open(route, f"class={self.code}&{query}")
            elif news["outlines"][told["here"]] != told["news"]["outlines"][told["here"]]:
                await visitor.rerun()
            self.arrived = time.monotonic()

    async def guess(self, text: str = "Gentoo") -> None:
        step = self.visitor.tool("room")["here"]
        await self.report({"serial": 1, "step": step, "round": 1, "text": text})
        if self.visitor.tool("room")["mine"] != text:
            raise RuntimeError("A guess was not confirmed.")
