"""Reading and changing the visitor's view, which the address mirrors."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import streamlit as st

from nbviz.app import progress_bar
from nbviz.app.host import channel, runtime
from nbviz.app.host.runtime import Container
from nbviz.app.owner import Owner
from nbviz.app.routes import Route
from nbviz.datasets.drawing import POINTS, SHAPE
from nbviz.stage.chosen import ALPHA, FAMILY, RANGE, USE, WORD_ALPHA
from nbviz.stage.controls import PRIOR_ALPHA
from nbviz.stage.view import CASE, MODES, Changes, Query, View
from nbviz.text import escape
from nbviz.text.typed import bounded

T = TypeVar("T")
P = ParamSpec("P")

FILE = "file."
"""Guesses about an upload that were overruled, so that the same file reads the same again."""
_ALPHAS = ALPHA, WORD_ALPHA, PRIOR_ALPHA
CARRIED = ("data", "prior", *MODES, CASE, FILE, USE, FAMILY, RANGE, *_ALPHAS, SHAPE, POINTS)
"""What follows the student to the next page. A name that ends in a dot is a prefix."""

STAGE = "the stage"
_OWNER, _NOTICES = "owner", "notices"


def owner() -> Owner:
    if _OWNER not in st.session_state:
        st.session_state[_OWNER] = Owner()
    found: Owner = st.session_state[_OWNER]
    return found


def arrive(name: str) -> None:
    """At the top of a page: take in all that the visitor has done, and make a place for notices."""
    st.session_state[_NOTICES] = st.container()
    _apply_edits(name)
    with reading() as view:  # an overlong parameter goes before anything parses it
        for key in view.query:
            view.read_all(key, lambda texts: [*map(bounded, texts)], None)


def notices() -> Container:
    place: Container = st.session_state[_NOTICES]
    return place


def fragment(draw: Callable[P, None]) -> Callable[P, None]:
    """In place of `st.fragment`: a run of it alone takes in the visitor's edits, as a page does."""

    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        take_edits()
        draw(*args, **kwargs)

    return st.fragment(run)


def take_edits() -> None:
    """At the top of a fragment. Any edit but a move on the stage runs the whole page."""
    if runtime.in_a_fragment_alone():
        progress_bar.watch(None)
        if _apply_edits(route()) - {STAGE}:
            st.rerun()


def route() -> str:
    return owner().route or ""


def _apply_edits(name: str) -> set[str]:
    """Apply every new edit to the view, and give the names of the inputs that had any.

    A newer run may stop this one at any line, so a press is removed only after it has been done.
    """
    view_owner, query = owner(), _in_the_browser()
    if channel.is_a_repeat():
        view_owner.presses.clear()
    navigated = runtime.came_by_history() or not view_owner.is_echo(name, query)
    # After Back, the reply to an earlier edit may still reach the address bar.
    overtaken = navigated and view_owner.route is not None
    edited = {source for source, listen in list(view_owner.listeners.items()) if listen()}
    while view_owner.presses:
        view_owner.presses[0]()
        del view_owner.presses[0]
        edited.add("a button")
    if navigated:
        restarted = view_owner.route is None and channel.address_bar()
        view_owner.open(name, query)
        if restarted:  # the page has outlived its session
            view_owner.replace(restarted)
        edited.add("the address")
    publish(even_if_unchanged=overtaken)
    channel.acknowledge(edit=view_owner.last_edit)
    return edited


def publish(*, even_if_unchanged: bool = False) -> None:
    """Give the view to `address.js`, which shows it in the address bar."""
    query, published = owner().query, owner().published
    # A message that waited in the channel has the address from before our last answer.
    if even_if_unchanged or _in_the_browser() != query or published not in (None, query):
        st.query_params.from_dict(query)
        owner().published = query


def _in_the_browser() -> Query:
    return {key: texts for key in st.query_params if (texts := st.query_params.get_all(key))}


def press(action: Callable[..., object], *args: object) -> Callable[[], None]:
    """The callback of a button that changes the view, or of an uploader.

    Streamlit may send it in one message with a fragment's edit. The whole page then runs too.
    """
    return partial(owner().presses.append, partial(action, *args))


@contextmanager
def reading() -> Iterator[View]:
    """The view as it stands. What turns out to be unusable leaves the address, with a notice."""
    view = View(before := owner().query)
    try:
        yield view
    finally:
        if view.query != before:
            write(dict.fromkeys(before) | view.query)
        for key, reason in view.ignored.items():
            notice = f"The link’s “{key[:60]}” was ignored, and the default is shown. {reason}"
            notices().warning(escape.markdown(notice))


def read(key: str, parse: Callable[[str], T], default: T) -> T:
    with reading() as view:
        return view.read(key, parse, default)


def flag(key: str) -> bool:
    with reading() as view:
        return view.flag(key)


def check_case(columns: Collection[str]) -> None:
    with reading() as view:
        for key in only(CASE):
            if key.removeprefix(CASE) not in columns:
                view.ignore(key, "This data set has no such feature.")


def current() -> dict[str, str | list[str]]:
    return {key: texts if len(texts) > 1 else texts[0] for key, texts in owner().query.items()}


def write(changes: Changes) -> None:
    """Change some parameters. None removes one."""
    owner().change(changes)


def replace(params: Changes) -> None:
    """Everything else goes back to its default."""
    owner().replace(params)


def only(*names: str) -> dict[str, str | list[str]]:
    """Some of the parameters. A name that ends in a dot is a prefix."""
    prefixes = tuple(name for name in names if name.endswith("."))
    return {k: text for k, text in current().items() if k in names or k.startswith(prefixes)}


def link(to: Route, label: str, **look: Any) -> None:
    """To another page, with the model, the test case and the prior."""
    st.page_link(to.script, label=label, query_params=only(*CARRIED), **look)


def links(place: str, **layout: Any) -> Container:
    """`links.js` keeps the links in here up to date with the moves."""
    return st.container(key=f"links-{place}", **layout)


def file_choices() -> Query:
    return {key.removeprefix(FILE): owner().query[key] for key in only(FILE)}
