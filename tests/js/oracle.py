"""What the browser's modules should give, as JSON: `python -m tests.js.oracle formats`.

Each function imports what only it needs, since scikit-learn and the lessons take seconds to load.
"""

import json
import math
import sys
from random import Random

from nbviz.text import numbers
from tests.text.as_typed import AS_TYPED


def awkward_numbers():
    random = Random(0)
    found = [0, 1, 5 / 32, 0.99995, 0.00005, 9.9995, 999999.5, 1e9, 1e-5, 1e-4, 1e16, 5e-324]
    found += [a / b for b in (8, 16, 32, 160, 342, 2000, 20_000) for a in range(0, b, b // 150 + 1)]
    found += [10 ** random.uniform(-12, 18) for _ in range(1500)]
    found += [10 ** random.uniform(-300, 300) for _ in range(300)]
    found += [round(random.uniform(0, 5000), random.randrange(5)) for _ in range(1000)]
    found += [1 - 10 ** random.uniform(-16, 0) for _ in range(300)]
    return [*found, *(-x for x in found[1:])]


def formats():
    """Each number goes as text, since JSON has no infinity."""
    values = awkward_numbers()
    chances = [x for x in values if 0 <= x <= 1]
    sweeps = [
        ("fixed", numbers.fixed, values, []),
        ("fixed", numbers.fixed, values, [4]),
        ("figure", numbers.figure, [*values, math.inf, math.nan], []),
        ("fromLog", numbers.from_log, [*values, -math.inf], []),
        ("fromLog", numbers.from_log, values, [5]),
        ("value", numbers.value, values, []),
        ("probability", numbers.probability, chances, []),
        ("probability", numbers.probability, chances, [5]),
        ("percent", numbers.percent, [*chances, math.nan], []),
        ("percent", numbers.percent, chances, [0]),
    ]
    written = [
        {"name": name, "more": more, "pairs": [(json.dumps(x), write(x, *more)) for x in some]}
        for name, write, some, more in sweeps
    ]
    return {"written": written, "typed": AS_TYPED}


def sent(link):
    """The scene and the values that Python sends to the browser."""
    from nbviz.stage.payload import pack
    from tests.lessons.reading import Taught

    payload = pack(Taught(link).lesson.scene())
    return {"scene": json.loads(payload.json), "values": payload.values()["values"]}


def digits():
    """scikit-learn's posteriors, by α and row. None is where every class is ruled out."""
    from nbviz.lessons.digits.controls import ALPHAS
    from tests.lessons.test_digits import CORNERED, HELD, posteriors, unpacked

    def by_alpha(rows):
        tables = {alpha: posteriors(alpha, rows).tolist() for alpha in ALPHAS}
        return [(a, [None if math.isnan(p[0]) else p for p in t]) for a, t in tables.items()]

    return {
        "the held-out digits": sent("/digits") | {"posteriors": by_alpha(HELD)},
        "a painting": sent(f"/digits?ink={CORNERED}")
        | {"posteriors": by_alpha([unpacked(CORNERED)])},
    }


def drawings():
    """The engine's answer for each drawing, by seed and model."""
    from nbviz.lessons.sandbox.learnt import MODELS
    from tests.js.drawings import SEEDS, engine, seeded

    found = {}
    for seed in SEEDS:
        link, rows = seeded(seed)
        for model in MODELS:
            told = sent(f"{link}&model={model}")
            case = {axis: told["values"][f"test.{axis}"] for axis in "xy"}
            posterior, score = engine(rows, model, case)
            found[f"{seed}, {model}"] = told | {"posterior": [*posterior.values()], "score": score}
    return found


def sentences():
    """For each view, its scene as it opens, and Python's own words after each of some moves."""
    from tests.lessons import moves

    found = {}
    for name, link, data in moves.starts():
        _, payload, moved = moves.walk(link, data, 12) or (None, None, [])
        if moved:
            after = [payload.read(t.view).values(t.lesson.words) for t, _ in moved]
            found[name] = {"scene": json.loads(payload.json), "moves": after}
    return found


def markings():
    """Questions as a site has them, each with ways to answer, and what the app makes of each."""
    import msgspec

    from nbviz import practice
    from nbviz.classroom.steps import by_name
    from nbviz.datasets.bundled import bundled
    from nbviz.practice.marking import REPLIES, mark
    from nbviz.publish.questions import exercise
    from nbviz.text.escape import markdown

    random, data, found = Random(0), bundled("penguins"), []
    replies = {markdown(text): name for name, text in REPLIES.items()}

    def spellings(x):
        yield from (str(x), f"{round(x * 100)}/100", f"{float(x):,.1f}", f"{float(x):.2e}")
        yield str(x).replace("/", " to ")
        for figures in range(1, 6):
            near = f"{float(x) * (1 + random.gauss(0, 0.1**figures)):.{figures + 1}g}"
            text = f"{float(x):.{figures}g}"
            yield from (near, text, text.replace(".", ","), f"{100 * float(x):.{figures}g} %")

    def verdict(question, typed):
        told = mark(question, typed)
        named = told.mistake and str(told.mistake.name)
        otherwise = "number" if told.outcome == "unreadable" else None
        return [typed, told.outcome, named or replies.get(told.message, otherwise)]

    for topic in practice.topics_for(data):
        for question in (practice.question(data, topic, seed) for seed in range(1, 13)):
            values = [question.answer, *(mistake.value for mistake in question.mistakes)]
            typed = [*question.choices] or [
                *(text for x in values for text in spellings(x)),
                f"{question.answer_text} {question.unit}",
                *("", "0", "1", "0.0", "-1", "1/0", "half", ".5", "1 / 2", "5%%", "1e400", "０.５"),
            ]
            sent = msgspec.to_builtins(exercise(question, by_name()["check-table"]))
            found.append([sent, [verdict(question, text) for text in typed]])
    return found


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
