"""Endless questions that name the mistake, and homework with a key."""

from functools import partial

import streamlit as st

from nbviz.app import address, blocks, exercises, homework, options, shell
from nbviz.model import DataError
from nbviz.practice import TOPICS, mixed_topic, topics_for
from nbviz.stage.options import Options

VIEWS = {"questions": "Practice", "homework": "Homework"}

page = shell.start("practice")
with st.container(), st.spinner("Finding questions…"):
    suited = list(topics_for(page.data))

with address.reading() as view:
    offer = Options(view)
    setting = offer.tabs("view", "View", VIEWS, own=homework.SETTINGS) == "homework"
    offer.also(lambda _, new: homework.opening(page.data) if new == "homework" else {})
    if not setting:
        topic = offer.menu(
            "topic", "Topic", {"mixed": "Each in turn"} | {k: TOPICS[k] for k in suited}
        )
        number = offer.whole("q", "Question", 1, 1, exercises.LARGEST_SEED)
ends_a_chapter = page.step if page.step and page.step.back_to else None
if not ends_a_chapter:
    options.bar(offer)

if setting:
    homework.show(page.data, suited)
else:
    if address.only("seed"):  # a link to a question must not give away the homework's key
        address.write({"seed": None})
    slug = mixed_topic(page.data, number) if topic == "mixed" else topic
    try:
        onward = partial(address.write, {"q": str(number % exercises.LARGEST_SEED + 1)})
        exercises.pose(page.data, slug, number, onward, ends_a_chapter)
    except DataError as error:
        blocks.problem(error)
page.finish()
