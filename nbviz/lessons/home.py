"""The test case, and how its verdict changes as evidence arrives."""

from collections.abc import Iterator
from functools import partial

from nbviz.datasets.dataset import Dataset, Features
from nbviz.figures import portrait
from nbviz.lessons.classifier import Classifier
from nbviz.model import Note
from nbviz.stage import panels
from nbviz.stage.scene import Panel, Scene, Table
from nbviz.text import escape, sentences


def witnesses(data: Dataset) -> list[Classifier]:
    """Each sees some of the evidence. The last is the course's running example."""
    split: list[Features] = [((data.split, data.cut(data.split)),)] if data.split else []
    growing = [data.features(data.lead[: n + 1]) for n in range(len(data.lead))]
    return [Classifier(data, features) for features in split + growing]


def scene(witnesses: list[Classifier]) -> Scene:
    main = witnesses[-1]
    controls = {name: c for w in reversed(witnesses) for name, c in w.controls.items()}
    rows = map(_row, witnesses)
    picture: list[Panel] = [
        panels.verdicts(
            "The posterior with no evidence, and after each piece of it",
            panels.verdict("No evidence: the prior", []),
            *rows,
        )
    ]
    if drawn := all(part in controls for part in portrait.PARTS) and main.data.split:
        parts = {
            part: Table.frames(
                controls[part], partial(portrait.stretch, part, grid=main.data.grid(part))
            )
            for part in portrait.PARTS
        }
        picture.insert(0, panels.drawing(portrait.PENGUIN, "The test penguin", parts))
    return main.scene(
        *picture,
        controls=[*controls.values(), main.prior],
        layout="portrait" if drawn else "stack",
        credited=True,
    )


def _row(witness: Classifier) -> Panel:
    factors = [*witness.factors.values()]
    split = witness.data.split in witness.controls
    return panels.verdict("", factors, naming=factors[0] if split else None)


def story(witnesses: list[Classifier]) -> str:
    said = dict.fromkeys(
        f"{sentences.winners(w.explain())} from {escape.markdown(_phrases(w))}"
        for w in witnesses
        if w.used()
    )
    return f"The verdict is {sentences.listed(said)}." if said else witnesses[-1].conclusion()


def notes(witnesses: list[Classifier]) -> Iterator[Note]:
    """From those that see something which the running example does not, and from it."""
    main = witnesses[-1]
    for witness in witnesses:
        if witness is main or not witness.controls.keys() <= main.controls.keys():
            yield from witness.notes(witness.explain())


def _phrases(witness: Classifier) -> str:
    names = witness.used()
    if witness.data.split in witness.controls:
        return f"high or low {names[0]}"
    return f"{names[0]} alone" if len(names) == 1 else " with ".join(names)
