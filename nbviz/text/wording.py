"""Our explanations say "class". On the Titanic that is the ticket, so its own word is put in."""

import re
from collections.abc import Callable

from nbviz.datasets import nouns
from nbviz.datasets.bundled import TITLES
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Dataset
from nbviz.text import escape

_TERM = r"\b(?P<article>[Aa] (?:\*\*)?)?class(?P<plural>es)?\b"
_QUOTED = "“[^”]*”"


@cached_per_dataset
def rewording(data: Dataset) -> Callable[[str], str]:
    """For plain text or Markdown. The table's own names, and whatever is quoted, are left alone."""
    word, columns = data.target.phrase, [data.target, *data.columns.values()]
    labels = [data.table[c.name].cat.categories for c in columns if c.kind == "categorical"]
    names = {data.title, data.noun, data.nouns, *(label for some in labels for label in some)}
    names |= {text for c in columns for text in (c.label, c.phrase, c.unit)}
    names -= {data.target.label} & {"class"}  # to reword that one is right
    theirs = {name for name in names if re.search(_TERM, name)}
    # Our own tables teach the term. A name that is just the term could not be told from it.
    is_taught = data.name in TITLES and "Class" not in data.columns
    if is_taught or word == "class" or theirs & {"class", "classes"}:
        return lambda text: text
    spellings = sorted({*theirs, *map(escape.markdown, theirs)}, key=len, reverse=True)
    pattern = re.compile("|".join([_QUOTED, *map(re.escape, spellings), f"(?P<term>{_TERM})"]))

    def reworded(found: re.Match[str]) -> str:
        if not found["term"]:
            return found[0]
        article = (found["article"] or "").replace(" ", nouns.article(word)[1:] + " ")
        return article + (nouns.plural(word) if found["plural"] else word)

    return lambda text: pattern.sub(reworded, text)
