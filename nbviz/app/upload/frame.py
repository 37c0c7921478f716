"""Uploading from inside another site's page. Only `frame.js` can tell if it is allowed."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from nbviz.app import address
from nbviz.app.host.runtime import Upload

_FORBIDDEN = (
    '<p class="nb-own-tab" hidden>Your browser does not allow uploads from inside another site’s '
    'page. To drop a file, <a href="./" target="_blank">open this view in its own tab</a>.</p>'
)


def uploader(label: str, take: Callable[[], None] = lambda: None, **settings: Any) -> Upload | None:
    """Where the upload would be refused, the browser shows the reason instead."""
    with st.container(gap=None):
        if st.get_option("server.enableXsrfProtection"):
            st.html(_FORBIDDEN)
        file: Upload | None = st.file_uploader(label, on_change=address.press(take), **settings)
    return file
