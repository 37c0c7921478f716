"""app.py as the `nbviz` command serves it: in fewer bytes, and ready sooner."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from nbviz.app.host.serving import Compressed, starting

app = st.App(
    Path(__file__).with_name("app.py"), lifespan=starting, middleware=[Middleware(Compressed)]
)
