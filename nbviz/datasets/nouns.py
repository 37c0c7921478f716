"""What a visitor calls one row of their table, and several."""

import re
import unicodedata

from nbviz.model import DataError
from nbviz.model.tokens import normalized

MOST_LETTERS = 30
_JOINERS = "\u200c\u200d"  # within a word, in Persian and the Indic scripts
_IRREGULAR = {
    "person": "people",
    "child": "children",
    "man": "men",
    "woman": "women",
    "mouse": "mice",
    "goose": "geese",
    "foot": "feet",
    "tooth": "teeth",
    "quiz": "quizzes",
    "leaf": "leaves",
    "loaf": "loaves",
    "calf": "calves",
    "wolf": "wolves",
    "knife": "knives",
    "tomato": "tomatoes",
    "potato": "potatoes",
    "fungus": "fungi",
    "bacterium": "bacteria",
    **{same: same for same in ("fish", "sheep", "deer", "salmon", "species", "series", "aircraft")},
}


def checked(text: str) -> str:
    """Lessons write a noun into any medium as it is, so it may hold nothing that is markup.

    Hyphens are markup when they come first or in a run, so each must lie between two letters.
    """
    noun = normalized("NFC", " ".join(text.split()))
    if len(noun) > MOST_LETTERS:
        raise DataError(
            f"That name has {len(noun):,} characters. Shorten it to at most {MOST_LETTERS}."
        )
    if noun and not all(map(_is_word, re.split("['’] ?|[ -]", noun))):
        raise DataError(
            f"“{noun}” cannot name a row. Use only letters, with a space, a hyphen or an "
            "apostrophe between them, as in “first-year student”."
        )
    return noun


def _is_word(word: str) -> bool:
    return word[:1].isalpha() and all(
        unicodedata.category(c)[0] in "LM" or c in _JOINERS for c in word
    )


def article(noun: str) -> str:
    """A guess from its spelling."""
    return "an" if re.match(r"(?i)(?!uni|us[aeu]|eu|one\b)[aeiou]|hour", noun) else "a"


def plural(noun: str) -> str:
    """A guess, by the rules of English. A word in another script is left as it is."""
    head, of, rest = noun.partition(" of ")
    last = re.split("[ -]", head)[-1]
    if irregular := _IRREGULAR.get(last.lower()):
        many = head.removesuffix(last) + last[0] + irregular[1:]
    elif not unicodedata.name(last[-1], "").startswith("LATIN"):
        many = head
    elif last.endswith("sis"):
        many = head[:-2] + "es"
    elif re.search("[^aeiou]y$", last):
        many = head[:-1] + "ies"
    else:
        many = head + ("es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s")
    return many + of + rest
