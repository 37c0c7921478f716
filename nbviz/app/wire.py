"""Takes the stage's edits into the view. The other end is `stage/static/wire.js`."""

import secrets
from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from nbviz.app import address
from nbviz.app.host import channel
from nbviz.model import DataError
from nbviz.stage.controls import Control
from nbviz.stage.payload import Payload
from nbviz.text.typed import bounded

NAME = "wire"


@dataclass
class Wire:
    """A stage's edits. They are numbered, so that each counts only once."""

    visit: str = field(default_factory=lambda: secrets.token_hex(4))
    """A browser that outlives a server still holds the edits that it sent to the last one."""
    serial: int = 0
    key: str = ""
    classes: tuple[str, ...] = ()
    controls: dict[str, Control] = field(default_factory=dict)
    """By `meaning`: a hash of the key, label and classes. An edit names it, since it may have been
    made on the scene before, in another unit."""
    complaints: dict[str, dict[str, str]] = field(default_factory=dict)
    starts: int = 0

    def listen(self) -> bool:
        """`address.py` calls this at the top of each run. True if there were new edits."""
        sent = channel.received(self.key)
        edits = sent["edits"] if sent.get("visit") == self.visit else []
        news = [edit for edit in edits if edit["serial"] > self.serial]
        for edit in news:
            if control := self.controls.get(edit["meaning"]):
                self._store(control, str(edit["text"]))
            self.serial = edit["serial"]
        return bool(news)

    def _store(self, control: Control, text: str) -> None:
        try:
            address.write({control.key: control.accept(bounded(text))})
            self.complaints.pop(control.key, None)
        except DataError as error:
            self.complaints[control.key] = {"typed": text, "why": str(error)}

    def reply(self, key: str, classes: tuple[str, ...], payload: Payload) -> dict[str, Any]:
        """The controls' values, with the number of the last edit that they include."""
        owner = address.owner()
        if (self.key, self.classes) != (key, classes):  # another problem, or other data
            self.controls.clear()
            self.complaints.clear()
        if self.starts != owner.starts:
            self.complaints.clear()
        self.key, self.classes, self.starts = key, classes, owner.starts
        meanings = {
            k: str(crc32(repr((k, c.label, classes)).encode())) for k, c in payload.controls.items()
        }
        self.controls |= {meanings[k]: control for k, control in payload.controls.items()}
        owner.add_listener(NAME, self.listen)
        told = {name: getattr(self, name) for name in ("visit", "serial", "starts", "complaints")}
        return payload.values() | told | {"meanings": meanings}
