"""The one live component: scenes described in Python, and moved by `static/` in the browser."""
