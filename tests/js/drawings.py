"""Drawings for the sandbox, and what the engine makes of them."""

from random import Random

from nbviz.datasets.drawing import CLASSES, SHAPES, read, written
from nbviz.lessons.sandbox.learnt import Learnt

SEEDS = range(24)


def awkward(random):
    """Classes that are empty, single, in a line, in one place or spread out."""
    for label in CLASSES:
        x, y = random.randint(-100, 200), random.randint(-50, 150)
        n, spread = random.choice([0, 1, 2, 3, 8, 160]), random.choice([3, 45])
        across, up = random.choice([(1, 1), (1, 0), (0, 1), (1, -1), (0, 0), *[(None, None)] * 4])
        for _ in range(n):
            u, v = (random.randint(-spread, spread) for _ in "uv")
            u, v = (u, v) if across is None else (across * u, up * u)
            yield label, (x + u) / 100, (y + v) / 100


def seeded(seed):
    """A link to a drawing, and its rows. The ready-made shapes come first."""
    random = Random(seed)
    text = [*SHAPES.values(), "none"][seed] if seed < 6 else written(*awkward(random)) or "none"
    return f"/sandbox?points={text}&test.x={random.uniform(-1, 2):.3f}", read(text)


def engine(rows, model, case):
    """The posterior of every class, and how many of the points it gets right."""
    learnt = Learnt(rows, model)
    posterior = dict.fromkeys(CLASSES, 0) | dict(learnt.explain(case).posterior)
    return {label: float(p) for label, p in posterior.items()}, f"{learnt.right} of {len(rows)}"
