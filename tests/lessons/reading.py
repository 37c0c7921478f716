"""Call a link's lesson as a function, with no Streamlit, and read what it says."""

import json
import re
from importlib import import_module
from urllib.parse import urlsplit

from nbviz.datasets.bundled import bundled
from nbviz.lessons.shared.lesson import Caption, Rows, Working
from nbviz.model import DataError
from nbviz.stage.options import Options
from nbviz.stage.payload import pack
from nbviz.stage.view import View
from nbviz.text import escape, working


def plain(markdown):
    """As it reads on the page. Formulas stay as LaTeX."""
    parts = re.split(r"(\$\$.*?\$\$)", markdown, flags=re.DOTALL)
    parts[::2] = [re.sub(r"\\([!-/:-@\[-`{-~])|\*\*|\u2060", r"\1", part) for part in parts[::2]]
    return "".join(parts)


def posterior_lines(text):
    """The last step of the working, a line a class. Empty if there is no posterior."""
    found = re.search(r"get the posterior.*?aligned\}\n(.*?)\n\\end", text, re.DOTALL)
    return [line.partition(r" \\[")[0] for line in found[1].splitlines()] if found else []


def offered(options):
    """Each option, caption and error in the bar, with those of its groups."""
    for item in options.items:
        yield from offered(item) if isinstance(item, Options) else [item]


class Taught:
    def __init__(self, link, data=None):
        address = urlsplit(link)
        self.view = View(address.query)
        data = data or bundled(self.view.query.get("data", ["penguins"])[0])
        module = import_module(f"nbviz.lessons.{address.path.strip('/') or 'home'}")
        self.lesson = lesson = module.lesson(data, self.view)
        self.takeaway = plain(lesson.takeaway)
        self.blocks = [*lesson.above, lesson.takeaway, *lesson.conclusion, *lesson.more]

    @property
    def text(self):
        """Without the folds that are worked out only when opened."""
        return plain("\n".join(map(_markdown, self.blocks)))

    @property
    def scene(self):
        return json.loads(pack(self.lesson.scene_with_words()).json)

    @property
    def pictures(self):
        """The panels of every scene, once each has been packed and has read its controls."""
        scenes = [
            pack(make()) for make in (self.lesson.scene_with_words, *filter(callable, self.blocks))
        ]
        read = [json.loads(scene.read(self.view).json) for scene in scenes]
        return [panel for scene in read for panel in scene["picture"]]

    @property
    def problems(self):
        """What the page would show as an error, or as a notice about the link."""
        shown = [*self.blocks, *offered(self.lesson.options)]
        return [*self.view.ignored, *(item for item in shown if isinstance(item, DataError))]

    @property
    def tables(self):
        return [block.frame for block in self.blocks if isinstance(block, Rows)]

    def unfolded(self, title):
        (fold,) = [block for block in self.blocks if isinstance(block, dict) and title in block]
        return plain(fold[title]())


def _markdown(block):
    match block:
        case str(text) | Caption(text):
            return text
        case dict():
            return "\n".join(text for text in block.values() if isinstance(text, str))
        case list():
            return "\n".join(escape.markdown(note.message) for note in block if note.message)
        case Working(printed=True):
            return working.markdown(block.steps)
    return ""
