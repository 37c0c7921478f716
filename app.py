"""Home: the test case, its verdict as evidence arrives, and the way through the course."""

from itertools import groupby

import streamlit as st

from nbviz.app import shell, teach
from nbviz.app.routes import ROUTES
from nbviz.lessons import home
from nbviz.text import escape


def the_way_through() -> None:
    st.header("The way through", anchor=False)
    lessons = [route for route in ROUTES.values() if route.section]
    sections = [(name, list(routes)) for name, routes in groupby(lessons, lambda r: r.section)]
    for column, (section, routes) in zip(st.columns(len(sections)), sections, strict=True):
        with column, shell.links(routes[0].name, gap=None):
            st.subheader(section, anchor=False)
            for route in routes:
                shell.link(route, route.question)


page = shell.start("")
if teach.show(page, home.lesson):
    if not shell.presenting():
        the_way_through()
    st.caption(
        f"{escape.markdown(page.data.credit)} The course follows chapter 14 of *Bayes Rules!* by "
        "Johnson, Ott and Dogucu (2022)."
    )
page.finish()
