"""Moodle XML: a category for each pool, and an answer worth nothing for each named mistake."""

from decimal import ROUND_CEILING, Context
from fractions import Fraction

from nbviz.export.files import TEMPLATES
from nbviz.export.quiz.markup import html
from nbviz.export.quiz.pools import Band, pools, title
from nbviz.practice import Homework
from nbviz.text.numbers import bare

# Moodle scales its tolerance to the answer, so it could mark a smaller number. But a student who is
# asked for a decimal should not have to type more than twelve places.
STEP = Fraction(1, 10**12)
_UPWARDS = Context(prec=10, rounding=ROUND_CEILING)


def moodle_xml(work: Homework) -> str:
    template = TEMPLATES.get_template("quiz/moodle.xml")
    words = {"title": title(work), "instructions": work.instructions and html(work.instructions)}
    return template.render(**words, pools=pools(work, STEP), figures=_figures)


def _figures(band: Band) -> tuple[str, str]:
    """Moodle shows the answer as it is written, so it is rounded. The tolerance makes up for it."""
    answer = Fraction(f"{float(band.centre):.9e}")
    margin = band.margin + abs(answer - band.centre)
    return bare(answer), bare(float(_UPWARDS.divide(margin.numerator, margin.denominator)))
