"""Takes the stage's edits into the view. The other end is `moves.js`."""

from dataclasses import dataclass, field
from typing import Any
from zlib import crc32

from nbviz.app import address
from nbviz.app.host import channel
from nbviz.model import DataError
from nbviz.stage.controls import Control
from nbviz.text.typed import bounded


@dataclass
class Edits:
    """They ride with every message until we have shown them, and are numbered to count once."""

    key: str = ""
    classes: tuple[str, ...] = ()
    controls: dict[str, Control] = field(default_factory=dict)
    """By fingerprint: a hash of the key, label and classes. An edit names it, since it may have
    been made on the scene before, in another unit."""
    complaints: dict[str, dict[str, str]] = field(default_factory=dict)
    starts: int = 0

    def listen(self) -> bool:
        """`address.py` calls this at the top of each run. True if there were new edits."""
        owner, sent = address.owner(), channel.received(self.key).get("edits", [])
        new = [edit for edit in sent if edit["serial"] > owner.last_edit]
        for edit in new:
            if control := self.controls.get(edit["fingerprint"]):
                self._store(control, str(edit["text"]))
            owner.last_edit = edit["serial"]
        return bool(new)

    def _store(self, control: Control, text: str) -> None:
        try:
            address.write({control.key: control.accept(bounded(text))})
            self.complaints.pop(control.key, None)
        except DataError as error:
            self.complaints[control.key] = {"typed": text, "why": str(error)}

    def expect(
        self, key: str, classes: tuple[str, ...], controls: dict[str, Control]
    ) -> dict[str, Any]:
        """Listen to a component's controls, and give what it needs in order to edit them."""
        owner = address.owner()
        if (self.key, self.classes) != (key, classes):  # another problem, or other data
            self.controls.clear()
            self.complaints.clear()
        if self.starts != owner.starts:
            self.complaints.clear()
        self.key, self.classes, self.starts = key, classes, owner.starts
        prints = {k: str(crc32(repr((k, c.label, classes)).encode())) for k, c in controls.items()}
        self.controls |= {prints[k]: control for k, control in controls.items()}
        owner.add_listener(address.STAGE, self.listen)
        told = {"serial": owner.last_edit, "starts": self.starts, "complaints": self.complaints}
        return told | {"fingerprints": prints}
