"""A lesson's grid to type in. The other end is `sheet.js`."""

import streamlit as st

from nbviz.app import address
from nbviz.app.fields import UNSENT, field
from nbviz.app.host import channel
from nbviz.stage.options import Sheet
from nbviz.stage.view import View
from nbviz.text import escape
from nbviz.text.typed import bounded


def draw(sheet: Sheet) -> None:
    """It is a field like any other: a paste, Reset or Back puts a new grid in its place."""
    owner = address.owner()
    if "step" not in owner.query:
        owner.draft(f"/{owner.route}", {"table", *address.only("given.")})

    def read(key: str) -> object:
        sent = channel.received(key)
        return (str(sent.get("text", "")), str(sent.get("pasted", ""))) if sent else UNSENT

    def store(typed: tuple[str, str]) -> None:
        owner.change(sheet.edit(View(owner.query), *map(bounded, typed)))

    bound = field("sheet", (sheet.text, ""), store, read=read)
    settings = {
        "tool": "sheet",
        "key": bound.key,
        "cells": sheet.cells,
        "text": sheet.text,
        "readings": [*sheet.readings.items()],
        "filled": [[*cell, text] for cell, text in sheet.filled.items()],
        "wrong": [*sheet.wrong],
        "additions": [*sheet.additions.items()],
        "blank": sheet.blank,
        "mostRows": sheet.most_rows,
    }
    channel.send("tool", bound.key, settings)
    if bound.complaint:
        st.error(escape.markdown(f"{bound.complaint} The last good table is still in use."))
