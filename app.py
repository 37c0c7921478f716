"""Home: the ways in, the test case as clues arrive, and the five core views."""

import streamlit as st

from nbviz.app import address, previews, shell, teach, tour
from nbviz.app.classroom import live, membership
from nbviz.app.routes import ROUTES
from nbviz.classroom.steps import COURSE
from nbviz.lessons import home
from nbviz.text import escape

WELCOME = (
    "Learn Bayes’ rule and naive Bayes in about an hour, by dragging pictures. You need no maths "
    "beyond fractions."
)


def ways_in() -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="welcome"):
        st.markdown(WELCOME, width="stretch")
        tour.progress("resume")
        tour.start("Start here", COURSE, type="primary")
        if st.button("Teach"):
            st.switch_page(ROUTES["teach"].script, query_params=address.only(*address.CARRIED))
        with address.links("join", width="content"):
            address.link(ROUTES["classroom"], "Join a class")


page = shell.start("")
waiting = live.is_waiting() and not page.step
alone = not (page.step or shell.presenting() or membership.current().code)
with st.container():
    if alone:
        ways_in()
if waiting:
    st.markdown("The class’s steps open here. Each answer is hidden until the lecturer reveals it.")
elif teach.show(page, home.lesson, under_picture=previews.draw if alone else None):
    if alone:
        st.header("The course", anchor=False)
        tour.progress("contents")
    st.caption(
        f"{escape.markdown(page.data.credit)} The course follows chapter 14 of *Bayes Rules!* by "
        "Johnson, Ott and Dogucu (2022)."
    )
page.finish(onward=not waiting)
