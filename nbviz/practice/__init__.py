"""Seeded questions, marking that names the mistake, and homework with a key."""

from nbviz.practice.catalogue import KINDS, default_topics, kinds_for, mixed_kind, question
from nbviz.practice.links import Link
from nbviz.practice.marking import Verdict, mark
from nbviz.practice.problem import Mistake, Question
from nbviz.practice.render import to_html, to_markdown
from nbviz.practice.sheets import MOST_PER_KIND, MOST_VARIANTS, Homework, check_homework, homework

__all__ = [
    "KINDS",
    "MOST_PER_KIND",
    "MOST_VARIANTS",
    "Homework",
    "Link",
    "Mistake",
    "Question",
    "Verdict",
    "check_homework",
    "default_topics",
    "homework",
    "kinds_for",
    "mark",
    "mixed_kind",
    "question",
    "to_html",
    "to_markdown",
]
