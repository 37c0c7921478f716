"""Reading and changing the visitor's view, which the address mirrors.

Defaults are left out. A value that cannot be used falls back to its default, with a notice.
docs/links.md lists the parameters, which keep working from release to release.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nbviz.app.view import Changes, Query, View
from nbviz.model import DataError
from nbviz.text import escape

T = TypeVar("T")
Params = Mapping[str, str | list[str]]

CASE = "x."
FILE = "file."
"""Guesses about an upload that were overruled, so that the same file reads the same again."""
MODES = ("ask", "present")
"""These follow the visitor everywhere, even to another data set."""
CARRIED = ("data", "prior", *MODES, CASE, FILE)
"""What follows the student to the next page. A name that ends in a dot is a prefix."""

_VIEW, _NOTICES = "view", "notices"


def view() -> View:
    if _VIEW not in st.session_state:
        st.session_state[_VIEW] = View()
    found: View = st.session_state[_VIEW]
    return found


def arrive(route: str) -> None:
    """At the top of a page: take in all that the visitor has done, and leave room for notices."""
    st.session_state[_NOTICES] = st.container()
    _catch_up(route)


def notices() -> DeltaGenerator:
    room: DeltaGenerator = st.session_state[_NOTICES]
    return room


def resume(listener: str = "") -> None:
    """At the top of a fragment, which can answer `listener` alone. For others, the page runs."""
    context = get_script_run_ctx()
    if context and context.fragment_ids_this_run and _catch_up(view().route or "") - {listener}:
        st.rerun()


def _catch_up(route: str) -> set[str]:
    """Gives the names of the inputs that had news.

    A newer run may stop this one at any line, so nothing is struck off before it has been done.
    """
    context, mine, query = get_script_run_ctx(), view(), _in_the_browser()
    travelled = bool(context and context.is_history_navigation) or not mine.is_echo(route, query)
    # After Back, the reply to an earlier edit may still reach the address bar.
    overtaken = travelled and mine.route is not None
    news = {name for name, listen in list(mine.listeners.items()) if listen()}
    while mine.presses:
        mine.presses[0]()
        del mine.presses[0]
        news.add("a button")
    if travelled:
        mine.open(route, query)
        news.add("the address")
    publish(even_if_unchanged=overtaken)
    return news


def publish(*, even_if_unchanged: bool = False) -> None:
    """Show the view in the address bar, as one step in the browser's history."""
    if even_if_unchanged or _in_the_browser() != view().query:
        st.query_params.from_dict(view().query)


def _in_the_browser() -> Query:
    return {key: texts for key in st.query_params if (texts := st.query_params.get_all(key))}


def press(action: Callable[..., object], *args: object) -> Callable[[], None]:
    """The `on_click` of a button that changes the view."""
    return partial(view().presses.append, partial(action, *args))


def read(key: str, parse: Callable[[str], T], default: T) -> T:
    """`parse` raises `DataError` for text that it cannot use."""
    return read_all(key, lambda texts: parse(texts[-1]), default)


def read_all(key: str, parse: Callable[[list[str]], T], default: T) -> T:
    """For a parameter that may be repeated."""
    if not (texts := view().query.get(key)):
        return default
    try:
        return parse(texts)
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
    for key in view().query:
        if key.startswith(CASE) and key.removeprefix(CASE) not in columns:
            _reject(key, "This data set has no such feature.")


def _reject(key: str, reason: str) -> None:
    write({key: None})
    notice = f"The link’s “{key[:60]}” was ignored, and the default is shown. {reason}"
    notices().warning(escape.markdown(notice))


def current() -> dict[str, str | list[str]]:
    return {key: texts if len(texts) > 1 else texts[0] for key, texts in view().query.items()}


def write(changes: Changes) -> None:
    """Change some parameters. None removes one."""
    view().change(changes)


def replace(params: Params) -> None:
    """Everything else goes back to its default."""
    view().replace(params)


def only(*names: str) -> dict[str, str | list[str]]:
    """Some of the parameters. A name that ends in a dot is a prefix."""
    prefixes = tuple(name for name in names if name.endswith("."))
    return {k: text for k, text in current().items() if k in names or k.startswith(prefixes)}


def modes() -> dict[str, str | list[str]]:
    return only(*MODES)


def carried() -> Params:
    return only(*CARRIED)


def file_choices() -> Query:
    return {key.removeprefix(FILE): view().query[key] for key in only(FILE)}
