"""app.py as the `nbviz` command serves it, ready sooner."""

from pathlib import Path

import streamlit as st

from nbviz.app.host.serving import starting

app = st.App(Path(__file__).with_name("app.py"), lifespan=starting)
