"""A student's own file: what was read, every guess, and predictions to take away."""

import streamlit as st

from nbviz.app import address, blocks, naming, shell, sources
from nbviz.app.routes import ROUTES
from nbviz.app.upload import guesses, intake, predictions, restore
from nbviz.lessons.shared.lesson import Rows
from nbviz.text import escape, sentences

MOST_ROWS_SHOWN = 100

page = shell.start("your_data", needs_data=False)
restore.offer()
intake.offer()
attempt = intake.settle()
restore.remember_box()
st.caption(intake.PRIVACY)

if attempt is None:
    limits = intake.limits()
    st.markdown(f"""
The table needs a row for each case, a column that names its class, and at least one feature. Save
it however you like: the separator, the header and each column’s role are guessed, and you can
change every guess. Then all the lessons teach with your data.

It may have up to {limits.megabytes} MB, {limits.rows:,} rows, {limits.columns:,} columns and
{limits.classes} classes.
""")
    page.finish()
    st.stop()

if data := attempt.data:
    counts = sentences.listed(f"{escape.markdown(c)} ({n:,})" for c, n in data.counts.items())
    features = f"{len(data.columns):,} feature{'s' * (len(data.columns) > 1)}"
    st.success(
        f"{sentences.bold(attempt.name)} has {sentences.counted(len(data.rows), data)} to learn "
        f"from, and {features} to predict {sentences.bold(data.target.label)}: {counts}."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if sources.name() == sources.YOURS:
            with address.links("lessons", width="content"):
                address.link(ROUTES[""], "**Start the lessons with it**")
            with address.links("own-class", width="content"):
                address.link(ROUTES["classroom"], "Make a lecture of it")
        else:
            st.button(
                "Teach with it",
                type="primary",
                on_click=address.press(sources.switch, sources.YOURS),
            )
        st.button("Forget this table", on_click=address.press(intake.forget))
    guesses.naming(attempt, data)
    naming.draw(data, intake.rename)
else:
    intake.refusal(attempt)

st.header("How it was read", anchor=False)
guesses.reading(attempt)

if attempt.table:
    blocks.notes(data.notes if data else attempt.table.notes)
    blocks.rows(Rows(attempt.table.frame, "The table as it was read", MOST_ROWS_SHOWN), height=215)
    st.header("What each column is for", anchor=False)
    guesses.target(attempt)
if attempt.roles:
    guesses.features(attempt, attempt.roles)
if data:
    st.header("Classify new rows", anchor=False)
    predictions.show(attempt, data)
page.finish()
