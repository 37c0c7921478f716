"""Publishing, under Teach: our chapters or the lecturer's class, as a ZIP."""

import streamlit as st

from nbviz.app import downloads, options
from nbviz.app.classroom import membership
from nbviz.app.downloads import File
from nbviz.classroom.classes import Class
from nbviz.export.files import zipped
from nbviz.model import DataError
from nbviz.publish import site
from nbviz.text import escape

WHAT = {"class": "Your class", "course": "Our course"}


def offer() -> None:
    st.markdown(
        "Get the steps as a site that needs no server. Unzip it and open `index.html`, or put it "
        "on any web host. Moodle and Canvas take the ZIP itself, as a SCORM package, and then know "
        "who finished and their score; it has been tried only in a test runtime. "
        "`handout.html` is for printing."
    )
    member = membership.current()
    room = member.room if member.key else None
    with options.offered() as offered:
        if not room or offered.tabs("publish", "What to publish", WHAT) == "course":
            room, titles = None, {name: title for name, (title, _) in site.chapters().items()}
            chosen = offered.several("chapters", "Chapters", titles, [*titles])
    try:
        made = _class_site(room) if room else None
    except DataError as error:
        st.info(escape.markdown(error))
        return
    st.warning(escape.markdown(" ".join([*(made.holds if made else []), site.FOR_PREPARATION])))

    def package() -> bytes:
        return zipped(site.files(made or site.ours(chosen)).items())

    downloads.offer([File("Publish", package, "nbviz-site.zip", "application/zip")])
    if not member.key:
        st.caption("To publish a class of your own, open it on Classroom, and come back here.")


def _class_site(room: Class) -> site.Site:
    """It is made before the button is offered, so as to say what it will hold."""
    kept: tuple[object, site.Site] | None = st.session_state.get("published class")
    state = membership.current().code, room.title, room.steps, room.names
    if not kept or kept[0] != state:
        kept = state, site.of_a_class(room, membership.current().table)
        st.session_state["published class"] = kept
    return kept[1]
