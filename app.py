"""Home: the test case, its verdict as evidence arrives, and the way through the course."""

from itertools import groupby

import streamlit as st

from nbviz.app import ask, blocks, lesson, shell
from nbviz.app.routes import ROUTES
from nbviz.lessons import home
from nbviz.text import escape

data = shell.start("")
witnesses = home.witnesses(data)


def the_way_through() -> None:
    st.header("The way through", anchor=False)
    lessons = [route for route in ROUTES.values() if route.section]
    sections = [(name, list(routes)) for name, routes in groupby(lessons, lambda r: r.section)]
    for column, (section, routes) in zip(st.columns(len(sections)), sections, strict=True):
        with column, shell.links(routes[0].name, gap=None):
            st.subheader(section, anchor=False)
            for route in routes:
                shell.link(route, route.question)


def conclude() -> None:
    blocks.takeaway(home.story(witnesses), home.notes(witnesses))
    blocks.only_downloads(witnesses[-1])


lesson.teach(home.scene(witnesses), ask.verdict(witnesses[-1]), conclude)

if not shell.presenting():
    the_way_through()
st.caption(
    f"{escape.markdown(data.credit)} The course follows chapter 14 of *Bayes Rules!* by Johnson, "
    "Ott and Dogucu (2022)."
)
shell.finish()
