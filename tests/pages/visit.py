"""Open a page in AppTest, as a link would, and read what it shows.

AppTest runs no JavaScript: whatever the live component writes is tested in tests/browser/.
"""

import gzip
import json
import re
from urllib.parse import parse_qs, urlsplit

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.testing.v1 import AppTest, app_test, local_script_runner

from nbviz.app.host import housekeeping
from tests.lessons.reading import plain
from tests.pages.views import ROOT

PROSE = {"title", "header", "subheader", "markdown", "caption", "info", "warning", "error"}
LOOKS_LIKE = {"takeaway": "markdown", "prose": "markdown", "warning": "warning", "note": "caption"}

# Left to itself, each AppTest searches every installed package for components.
_COMPONENTS = BidiComponentManager()
# And each run compiles the scripts again.
_SCRIPTS = ScriptCache()
app_test.ScriptCache = local_script_runner.ScriptCache = lambda: _SCRIPTS
# A sweep freezes whatever is alive, so a test that watches an object go would depend on the clock.
housekeeping.SWEEP_SECONDS = 86_400


def _join(runner, timeout, poll=local_script_runner.require_widgets_deltas):
    """AppTest's own wait polls, and takes the interpreter's lock from the page every time."""
    runner._script_thread.join(timeout)
    poll(runner, 1)


local_script_runner.require_widgets_deltas = _join


def visit(link, **session):
    """`link` is "/contours?x.bill_length_mm=45", and `session` is put in the session state."""
    address = urlsplit(link)
    app = AppTest.from_file(ROOT / "app.py", default_timeout=300)
    app._bidi_component_manager = _COMPONENTS
    if route := address.path.strip("/"):
        app.switch_page(f"pages/{route}.py")
    app.query_params.update(parse_qs(address.query, keep_blank_values=True))
    for key, value in session.items():
        app.session_state[key] = value
    return Visit(app).run()


class Visit:
    """Every run is checked for exceptions. `app` is the AppTest, for anything not offered here."""

    def __init__(self, app):
        self.app = app

    def run(self):
        self.app.run()
        raised = [(error.message, *error.stack_trace) for error in self.app.exception]
        assert not raised, "\n".join(raised[0])
        return self

    def widget(self, label):
        """The first widget with this label, or with this key in the address."""
        for node in [*self.app.main, *self.app.sidebar]:
            named = plain(getattr(node, "label", "")) == label
            if hasattr(node, "set_value") and (
                named or re.fullmatch(rf"option:{re.escape(label)}:\d+", node.key or "")
            ):
                return node
        raise LookupError(f"No widget is called {label!r}.")

    def set(self, label, value):
        self.widget(label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget(label).click()
        return self.run()

    def submit(self, label, value, button):
        """A form's box and its button, which arrive together."""
        self.widget(label).set_value(value)
        return self.click(button)

    def unfold(self, key):
        """Open one of the folds that cost nothing until then, such as "Download this view"."""
        self.app.session_state[key] = True
        return self.run()

    def said(self, *kinds):
        """With the stage's own paragraphs, each as the kind of element that it looks like."""
        theirs = [plain(node.value) for node in self.app.main if node.type in kinds]
        return [*theirs, *(text for style, text in self.words if LOOKS_LIKE[style] in kinds)]

    @property
    def words(self):
        sent = (pair for message in self._sent("values") for pair in message["words"])
        return [(style, plain(text)) for style, text in sent if text]

    @property
    def text(self):
        return "\n".join(self.said(*PROSE))

    @property
    def takeaway(self):
        """Empty if the page has none."""
        return dict(self.words).get("takeaway", "")

    @property
    def notices(self):
        """About parameters of the link that were ignored."""
        return [text for text in self.said("warning") if text.startswith("The link")]

    @property
    def pages(self):
        """The sidebar's list, in HTML."""
        (nav,) = self.app.sidebar.get("html")
        return nav.proto.body

    @property
    def buttons(self):
        return [plain(button.label) for button in self.app.main.button]

    @property
    def params(self):
        """The address now. A repeated parameter is a list."""
        return dict(self.app.query_params)

    def _sent(self, component):
        found = [node.proto for node in self.app.main.get("bidi_component")]
        ours = [proto for proto in found if proto.component_name == f"nbviz_{component}"]
        if component == "scene":
            return [json.loads(gzip.decompress(proto.bytes)) for proto in ours]
        return [json.loads(proto.bytes or proto.json) for proto in ours]

    @property
    def scenes(self):
        return self._sent("scene")

    @property
    def scene(self):
        """The main picture's payload."""
        (main,) = [scene for scene in self.scenes if scene["main"]]
        return main

    @property
    def values(self):
        """Where each live control stands."""
        (message,) = self._sent("values")
        return message["values"]

    @property
    def tools(self):
        return {message["tool"]: message for message in self._sent("tool")}
