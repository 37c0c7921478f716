"""The address holds the state, and this module alone reads and writes it.

Defaults are left out. A value that cannot be used falls back to its default, with a notice.
docs/links.md lists the parameters, which keep working from release to release.
"""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import streamlit as st

from nbviz.model import DataError
from nbviz.text import escape

T = TypeVar("T")
Params = Mapping[str, str | list[str]]

CASE = "x."
FILE = "file."
"""Guesses about an upload that were overruled, so that the same file reads the same again."""
MODES = ("ask", "present")
"""These follow the visitor everywhere, even to another data set."""

_NOTICES = "notices"


def make_room_for_notices() -> None:
    st.session_state[_NOTICES] = st.container()


def read(key: str, parse: Callable[[str], T], default: T) -> T:
    """`parse` raises `DataError` for text that it cannot use."""
    return read_all(key, lambda texts: parse(texts[-1]), default)


def read_all(key: str, parse: Callable[[list[str]], T], default: T) -> T:
    """For a parameter that may be repeated."""
    if key not in st.query_params:
        return default
    try:
        return parse(st.query_params.get_all(key))
    except DataError as error:
        _reject(key, str(error))
        return default


def one_of(options: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in options:
            some = ", ".join(list(options)[:6]) + (", …" if len(options) > 6 else "")
            raise DataError(f"“{text[:40]}” is not one of {some}.")
        return text

    return parse


def some_of(options: Collection[str], most: int) -> Callable[[list[str]], list[str]]:
    """An empty parameter means none of them."""

    def parse(texts: list[str]) -> list[str]:
        chosen = [*dict.fromkeys(map(one_of(options), filter(None, texts)))]
        if len(chosen) > most:
            raise DataError(f"At most {most} can be chosen.")
        return chosen

    return parse


def flag(key: str) -> bool:
    return read(key, one_of(("0", "1")), "0") == "1"


def check_case(columns: Collection[str]) -> None:
    for key in list(st.query_params):
        if key.startswith(CASE) and key.removeprefix(CASE) not in columns:
            _reject(key, "This data set has no such feature.")


def _reject(key: str, reason: str) -> None:
    del st.query_params[key]
    notice = f"The link’s “{key[:60]}” was ignored, and the default is shown. {reason}"
    st.session_state[_NOTICES].warning(escape.markdown(notice))


def current() -> dict[str, str | list[str]]:
    values = {key: st.query_params.get_all(key) for key in st.query_params}
    return {key: texts if len(texts) > 1 else texts[0] for key, texts in values.items() if texts}


def write(changes: Mapping[str, str | list[str] | None]) -> None:
    """Change some parameters, as one step in the browser's history. None removes one."""
    before = current()
    after = {key: text for key, text in (before | dict(changes)).items() if text is not None}
    if after != before:
        st.query_params.from_dict(after)


def modes() -> dict[str, str | list[str]]:
    return {key: text for key, text in current().items() if key in MODES}


def carried() -> Params:
    """What follows the student to the next page: the data set, the test case and the prior."""
    keep = ("data", "prior", *MODES)
    return {k: text for k, text in current().items() if k in keep or k.startswith((CASE, FILE))}


def file_params() -> dict[str, str | list[str]]:
    return {key: text for key, text in current().items() if key.startswith(FILE)}


def file_choices() -> dict[str, list[str]]:
    return {key.removeprefix(FILE): st.query_params.get_all(key) for key in file_params()}


def replace(params: Params) -> None:
    """Everything else goes back to its default."""
    st.query_params.from_dict(params)
