"""For a lecturer: the tour, a class of their own, homework, and publishing."""

import streamlit as st

from nbviz.app import address, publishing, shell, tour
from nbviz.app.homework import opening
from nbviz.app.routes import ROUTES
from nbviz.classroom.steps import TOUR, parts

page = shell.start("teach")
ready, own, homework = st.columns(3, gap="medium", border=True)
with ready, st.container(key="tour-classes"):
    st.header("Give our tour", anchor=False)
    st.markdown(
        "Three classes of 75 minutes, with a question at each step. Switch on **Presenter mode** "
        "and **Predict first**, and a clicker reveals each answer and moves on."
    )
    for part, steps in parts(TOUR).items():
        tour.link(steps[0], f"**Class {part.number}.** {part.title}")
with own, address.links("own-class"):
    st.header("Lead a class", anchor=False)
    st.markdown(
        "Put your own steps on the students’ phones by a QR code, and their guesses on the "
        "projector. Use the penguins, or a table of your own, and start from a ready lecture."
    )
    address.link(ROUTES["classroom"], "Start a class, or open yours")
    address.link(ROUTES["your_data"], "Bring your own table")
with homework, st.container(key="tour-homework"):
    st.header("Set homework", anchor=False)
    st.markdown(
        "Each student gets different numbers, and you get the worked keys. Print the sheets, or "
        "import a quiz into Moodle or Canvas."
    )
    settings = address.only(*address.CARRIED) | opening(page.data)
    st.page_link(ROUTES["practice"].script, label="Make a homework", query_params=settings)
with st.container(border=True):
    st.header("Publish", anchor=False)
    publishing.offer()
page.finish(onward=False)
