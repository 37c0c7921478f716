"""A scene as JSON, for `static/stage.js`."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

import numpy as np
from msgspec import Struct, structs

from nbviz.core.notes import listed
from nbviz.core.progress import track
from nbviz.datasets import budget
from nbviz.figures import theme
from nbviz.figures.theme import Key
from nbviz.stage.controls import Above, Control, Settings, Slider
from nbviz.stage.scene import MOST_COLUMNS, Factor, Layout, Lookup, Panel, Paragraph, Part, Scene
from nbviz.stage.view import View
from nbviz.text import numbers, slots


class Answer(Part):
    heading: str
    credited: bool
    odds: bool


class BayesTable(Part):
    most: int
    folded: bool


class Input(Settings):
    """A control, in its place beside the picture."""

    type: str
    key: str
    name: str
    label: str
    open: bool


class Axis(Settings):
    """A control, as an axis of the tables."""

    type: str
    nodes: Sequence[Any]
    stops: int
    unwritten: str | None


class Table(TypedDict):
    by: list[str]
    rows: Any


class Body(TypedDict):
    """`pack` adds the `tables`, the `controls`, `updatesOnRelease` and an `id`."""

    classes: list[Key]
    layout: Layout
    prior: str | None
    factors: Sequence[Factor]
    live: Part | None
    picture: Sequence[Panel]
    side: Sequence[Part | Input]
    foot: Sequence[Part]
    words: Sequence[tuple[str, object]]


class Values(TypedDict):
    """Where the controls stand, by key. It is sent apart from the scene, which it leaves alone."""

    scene: str
    values: dict[str, Any]
    texts: dict[str, str]
    chosen: list[str]
    """The controls that the visitor has set, if only to their defaults."""
    words: Sequence[tuple[str, str]]
    """The style and text of each paragraph, as Python writes it for these values."""


@dataclass(frozen=True)
class Payload:
    json: bytes
    id: str
    controls: dict[str, Control]
    nodes: dict[str, list[Any]]
    """For each control that a table depends on, the values that the table covers."""
    updates_on_release: dict[str, Any]
    """The controls that answer on release, each with the one value that the scene is for."""

    def read(self, view: View) -> "Payload":
        """The same scene after a move."""
        return replace(self, controls={k: c.read(view) for k, c in self.controls.items()})

    def covers_the_values(self) -> bool:
        """If not, a typed value needs its exact terms, and the scene must be sent again."""
        fixed = self.updates_on_release.items()
        return all(self.controls[key].value == value for key, value in fixed) and all(
            (value := self.controls[key].value) is None or value in nodes
            for key, nodes in self.nodes.items()
        )

    def values(self, words: Sequence[Paragraph] = ()) -> Values:
        values = {key: control.sent() for key, control in self.controls.items()}
        texts = {
            key: numbers.shortest(values[key])
            for key, control in self.controls.items()
            if isinstance(control, Slider) and values[key] is not None
        }
        chosen = [key for key, control in self.controls.items() if control.is_chosen]
        written = [(paragraph.style, paragraph.text) for paragraph in words]
        return Values(scene=self.id, values=values, texts=texts, chosen=chosen, words=written)


def pack(scene: Scene, **identity: str | bool | None) -> Payload:
    packer = _Packer()
    answer = Answer(scene.heading, scene.credited, scene.odds)
    controls = [packer.input(control, scene.open_prior) for control in scene.controls]
    if scene.prior:
        packer.refer(scene.prior)
    looks = scene.looks or map(theme.style, range(len(scene.classes)))
    body = Body(
        classes=[
            theme.key(label, look.colour, look.dash, look.shape)
            for label, look in zip(scene.classes, looks, strict=False)
        ],
        layout=scene.layout,
        prior=scene.prior.key if scene.prior else None,
        factors=scene.factors,
        live=scene.live,
        picture=scene.picture,
        side=[*([answer] if scene.prior and scene.answer else []), *controls, *scene.aside],
        foot=[BayesTable(MOST_COLUMNS, scene.fold_table)] if scene.prior and scene.table else [],
        words=[(paragraph.style, slots.recipe(paragraph.text)) for paragraph in scene.words],
    )
    start = packer.dump(identity | body).removesuffix("}")
    # Writing the body is what finds the tables and controls, so they are added after it.
    live = within_budget(list(packer.tables), len(scene.classes))
    tables = packer.dump([packer.fill(table, by) for table, by in track(live.items())])
    held = [
        *scene.updates_on_release,
        *(c for table, by in live.items() for c in table.by if c not in by),
    ]
    updates_on_release = {c.key: c.value for c in held if c.key in packer.controls}
    slow = [c.label for c in scene.controls if c.key in updates_on_release]
    remark = f"To keep this view quick, {listed(slow)} will answer on release." if slow else ""
    axes = packer.dump({key: packer.axis(key) for key in list(packer.controls)})
    on_release = packer.dump({"keys": list(updates_on_release), "remark": remark})
    text = f'{start},"tables":{tables},"controls":{axes},"updatesOnRelease":{on_release}'.encode()
    digest = hashlib.blake2b(text, digest_size=8).hexdigest()
    text += f',"id":"{digest}"}}'.encode()
    return Payload(text, digest, packer.controls, packer.nodes, updates_on_release)


def within_budget(tables: Sequence[Lookup], classes: int) -> dict[Lookup, list[Control]]:
    """The controls that each table can afford to follow. The costliest loses its longest axis."""
    live = {table: list(table.by) for table in tables}
    stops = {control: len(control.stops) or 1 for table in tables for control in table.by}

    def share(table: Lookup) -> float:
        each = max((table.width or classes) / budget.SENT, table.cost / budget.WORKED)
        return each * math.prod(stops[control] for control in live[table])

    def axes(table: Lookup) -> list[Control]:
        return [c for c in live[table] if stops[c] > 1 and not isinstance(c, Above)]

    while sum(map(share, reducible := [*filter(axes, tables)])) > 1:
        costliest = max(reducible, key=share)
        live[costliest].remove(max(axes(costliest), key=stops.__getitem__))
    return live


class _Packer:
    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.nodes: dict[str, list[Any]] = {}
        self.tables: dict[Lookup, int] = {}

    def dump(self, value: Any) -> str:
        return json.dumps(value, default=self.refer, separators=(",", ":"), allow_nan=False)

    def refer(self, item: Any) -> Any:
        match item:
            case Control():
                if item.key not in self.controls:
                    self.controls[item.key] = item
                    self.dump(item.describe())  # it may refer to other controls
                return {"control": item.key}
            case Lookup():
                for control in item.by:
                    self.refer(control)
                return {"table": self.tables.setdefault(item, len(self.tables))}
            case Struct():
                return structs.asdict(item)
            case Factor():
                return vars(item) | {"log": finite(item.log)}
            case np.ndarray() | np.generic():
                return finite(item)
        raise TypeError(f"A scene cannot hold {item!r}.")

    def input(self, control: Control, unfolded: bool) -> Input:
        self.refer(control)
        key, name, label = control.key, control.name or control.key, control.label
        return Input(
            type=control.type, key=key, name=name, label=label, open=unfolded, **control.describe()
        )

    def axis(self, key: str) -> Axis:
        control = self.controls[key]
        nodes = self.nodes.get(key, control.stops)
        stops, unwritten = len(control.stops), control.unwritten()
        return Axis(
            type=control.type, nodes=nodes, stops=stops, unwritten=unwritten, **control.describe()
        )

    def fill(self, table: Lookup, live: Sequence[Control]) -> Table:
        """A control that is not `live` keeps its present value, and has no axis."""
        if any(control.value is None for control in table.by if control not in live):
            return {"by": [], "rows": None}
        nodes = [
            self.nodes.setdefault(c.key, c.nodes()) if c in live else [c.value] for c in table.by
        ]
        rows = _without(finite(table.compute(*nodes)), [c not in live for c in table.by])
        return {"by": [control.key for control in live], "rows": rows}


def _without(rows: Any, axes: Sequence[bool]) -> Any:
    """Take out the axes that are marked, which have one entry each."""
    if rows is None or not any(axes):
        return rows
    inner = [_without(row, axes[1:]) for row in rows]
    return inner[0] if axes[0] else inner


def finite(value: Any) -> Any:
    """Nested lists with None for what JSON cannot hold: the log of zero, or an undefined figure."""
    if isinstance(value, np.ndarray | np.generic):
        array = np.asarray(value)
        known = np.isfinite(array)
        return (array if known.all() else np.where(known, array, np.array(None))).tolist()
    if isinstance(value, list | tuple):
        return [finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
