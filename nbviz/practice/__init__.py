"""Seeded questions, marking that names the mistake, and homework with a key."""

from nbviz.practice.catalogue import (
    TOPICS,
    default_topics,
    first_topics,
    mixed_topic,
    question,
    topics_for,
    unnamed_topics,
)
from nbviz.practice.marking import Verdict, mark
from nbviz.practice.problem import Question
from nbviz.practice.render import to_html, to_markdown
from nbviz.practice.sheets import MOST_PER_TOPIC, MOST_VARIANTS, Homework, check_homework, homework
