"""The one owner of what a visitor is looking at.

The address cannot be that owner. With each action a browser sends the address that it last heard
of, so an action that overtakes the reply to the one before would put an old address back.
"""

from collections import deque
from collections.abc import Callable, Collection

from nbviz.stage.view import Changes, Query, changed

MOST_IN_FLIGHT = 50


class Owner:
    def __init__(self) -> None:
        self.route: str | None = None
        self.query: Query = {}
        self.published: Query | None = None
        """The last address that the browser was given."""
        self.starts = 0
        """Counts the fresh starts, by a link, Back or Reset. Each clears the boxes' errors."""
        self.last_edit = 0
        """The serial of the last of the stage's edits that the view has taken."""
        self.listeners: dict[str, Callable[[], bool]] = {}
        """Each `Edits.listen` or `Field.listen` applies its new edits, and says if it had any."""
        self.presses: list[Callable[[], object]] = []
        """What buttons have asked for. It is done after the edits that came with it."""
        self._opened: Query = {}
        self._written: deque[Query] = deque(maxlen=MOST_IN_FLIGHT)
        self._drafts: dict[str, Query] = {}
        self._drafting: tuple[str, Collection[str]] | None = None

    def is_echo(self, route: str, query: Query) -> bool:
        """Whether a browser that sends this address may just be repeating what it was told."""
        return route == self.route and (query == self._opened or query in self._written)

    def open(self, route: str, query: Query) -> None:
        self.put_draft_aside()
        draft = route != self.route and self._drafts.get(f"/{route}")
        self.route, self.query, self._opened = route, query, query
        # A link that says what to show wins over the visitor's own work.
        if draft and not any(key.startswith(("step", "table", f"{route}.")) for key in query):
            self.change(draft)
        self.starts += 1

    def change(self, changes: Changes) -> None:
        self.query = changed(self.query, changes)
        self._written.append(self.query)

    def replace(self, query: Changes) -> None:
        self.query = {}
        self.change(query)
        self.starts += 1

    def add_listener(self, name: str, listener: Callable[[], bool]) -> None:
        """Of edits that come together, those lower on the page are taken first: they were made
        under the old choices above them."""
        self.listeners = {name: listener} | {n: f for n, f in self.listeners.items() if n != name}

    def draft(self, name: str, keys: Collection[str]) -> None:
        """These parameters are a piece of the visitor's work, which they may come back to.

        `name` is that of a tab, as in "view=homework", or of a whole page, as in "/given".
        """
        self._drafting = name, keys

    def put_draft_aside(self) -> None:
        if self._drafting:
            name, keys = self._drafting
            self._drafts[name] = {key: self.query[key] for key in keys if key in self.query}
        self._drafting = None

    def drafted(self, name: str) -> Query | None:
        return self._drafts.get(name)
