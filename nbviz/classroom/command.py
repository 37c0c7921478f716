"""`nbviz classes`: the host lists the classes, gives one a new key, or deletes it."""

import argparse
import sys
import time
from collections.abc import Sequence
from contextlib import closing

from nbviz.classroom import codes, location
from nbviz.classroom.codes import Later
from nbviz.classroom.store import Store
from nbviz.model import DataError


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="nbviz classes",
        description="List the classes in the store that NBVIZ_DATABASE_URL names, or else in this "
        "user's own. It is safe while the server runs.",
    )
    actions = parser.add_subparsers(dest="action")
    key = actions.add_parser("key", help="give a class a new key; the old one stops working")
    delete = actions.add_parser("delete", help="delete a class, with its table and guesses")
    for action in (key, delete):
        action.add_argument("code")
    delete.add_argument("--yes", action="store_true", help="do not ask first")
    given = parser.parse_args(arguments)
    if not location.may_hold_classes():
        sys.exit(
            "There are no classes here. If the server has NBVIZ_DATABASE_URL, set it here too."
        )
    try:
        with closing(Store(location.database_url())) as store:
            if given.action == "key":
                print(codes.spaced(store.new_key(codes.read(given.code))))
            elif given.action == "delete":
                _delete(store, codes.read(given.code), ask=not given.yes)
            else:
                _list(store)
    except (DataError, Later) as error:
        sys.exit(str(error))


def _list(store: Store) -> None:
    print("Code       Last used   Steps  Guesses  Title")
    for code, changed, room, guesses in store.listing():
        day = time.strftime("%Y-%m-%d", time.localtime(changed))
        print(
            f"{codes.spaced(code)}  {day}  {len(room.steps):5}  {guesses:7}  {_plain(room.title)}"
        )


def _delete(store: Store, code: str, *, ask: bool) -> None:
    title = _plain(store.read(code).title)
    if ask and not (
        sys.stdin.isatty() and input(f"Delete “{title}” for good? [y/N] ") in ("y", "Y")
    ):
        sys.exit("Nothing was deleted. To delete it without a question, add --yes.")
    store.delete(code, None)
    print(f"Deleted {codes.spaced(code)}, “{title}”.")


def _plain(title: str) -> str:
    """A title is anyone's text, and a terminal would obey its control characters."""
    return "".join(letter if letter.isprintable() else " " for letter in title)
