"""Home: what this is, the way into the course, and the test case as evidence arrives."""

import streamlit as st

from nbviz.app import address, shell, sidebar, teach, tour
from nbviz.app.classroom import live, membership
from nbviz.app.routes import ROUTES
from nbviz.classroom.steps import COURSE
from nbviz.lessons import home
from nbviz.text import escape

WELCOME = (
    "Bayes’ rule says how much a clue should change your mind, and naive Bayes uses it to sort "
    "things, from penguins to spam. Learn both in about an hour, by dragging pictures, with no "
    "maths beyond fractions."
)


def the_way_through() -> None:
    st.header("The course", anchor=False)
    tour.progress("contents")
    with st.expander("Or open any lesson, with all its controls"):
        sidebar.questions()


page = shell.start("")
waiting = live.is_waiting() and not page.step
alone = not (page.step or shell.presenting() or membership.current().code)
with st.container():
    if alone:
        with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
            st.markdown(WELCOME, width="stretch")
            tour.start("Start here", COURSE, type="primary")
            tour.progress("resume")
            with address.links("join", width="content"):
                address.link(ROUTES["classroom"], "Join a class")
if waiting:
    st.markdown("The class’s steps open here. Each answer is hidden until the lecturer reveals it.")
elif teach.show(page, home.lesson):
    if alone:
        the_way_through()
    st.caption(
        f"{escape.markdown(page.data.credit)} The course follows chapter 14 of *Bayes Rules!* by "
        "Johnson, Ott and Dogucu (2022)."
    )
page.finish(onward=not waiting)
