"""A visitor who is in a class."""

import asyncio
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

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
        self.asked, self.arrived, self.speaking = 0.0, 0.0, asyncio.Lock()

    async def ask(self, guess: object = None) -> None:
        said = {"code": self.code, "browser": str(self.number), "key": "", "guess": guess}
        self.asked = time.monotonic()
        await self.visitor.tell("room", said | {"at": self.asked})

    async def follow(self) -> None:
        while True:
            async with self.speaking:
                if time.monotonic() >= self.asked + self.visitor.tool("room")["wait"]:
                    await self.ask()
                told = self.visitor.tool("room")
                if told["lead"] and told["lead"]["name"] != told["here"]:
                    await self.visitor.open(*told["lead"]["link"].split("?"))
                    self.arrived = time.monotonic()
            await asyncio.sleep(self.asked + told["wait"] - time.monotonic())

    async def guess(self, text: str = "Gentoo") -> None:
        step = self.visitor.tool("room")["here"]
        await self.ask({"serial": 1, "step": step, "round": 1, "text": text})
        if self.visitor.tool("room")["mine"] != text:
            raise RuntimeError("A guess was not confirmed.")

    async def move(self) -> None:
        await self.visitor.move(Random(self.number))
