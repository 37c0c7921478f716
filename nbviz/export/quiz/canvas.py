"""QTI 1.2 as Canvas reads it: one quiz, with a group for each pool.

Canvas gives full marks to every numeric condition, whatever score it sets. So the key's range is
the only one, and the named mistakes are listed in the comment on a wrong answer.
"""

import hashlib
import math
from fractions import Fraction
from typing import Any

from nbviz.export.files import TEMPLATES, zipped
from nbviz.export.quiz.markup import html
from nbviz.export.quiz.pools import Band, pools, title
from nbviz.practice import Homework
from nbviz.text.numbers import bare

STEP = Fraction(1, 10**4)  # Canvas rounds what is typed to four decimal places


def canvas_qti(work: Homework) -> bytes:
    name, groups = title(work), pools(work, STEP)
    # Canvas takes a quiz with a known identifier for the same one. The seed must stay out of it.
    prompts = [(item.prompt, item.solution) for items in groups.values() for item in items]
    quiz = "nbviz_" + hashlib.sha256(ascii((name, prompts)).encode()).hexdigest()[:16]
    values = {"quiz": quiz, "title": name, "pools": groups, "bounds": _bounds}
    values["instructions"] = work.instructions and html(work.instructions)
    macros: Any = TEMPLATES.get_template("quiz/canvas.xml").make_module(values)
    return zipped(
        [
            ("imsmanifest.xml", macros.manifest()),
            (f"{quiz}/assessment_meta.xml", macros.settings()),
            (f"{quiz}/{quiz}.xml", macros.assessment()),
        ]
    )


def _bounds(band: Band) -> tuple[str, str]:
    """Rounded outwards, so that an answer in the band is still in it once Canvas has rounded it."""
    low, high = (band.centre - band.margin) / STEP, (band.centre + band.margin) / STEP
    return bare(math.floor(low) * STEP), bare(math.ceil(high) * STEP)
