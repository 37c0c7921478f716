"""Who may start a class: someone at the server's own machine, or whoever has the host key."""

import ipaddress
import os
import secrets
from functools import cache
from urllib.parse import urlsplit

import psutil
import streamlit as st

from nbviz.app.classroom import membership
from nbviz.classroom import codes, location
from nbviz.model import DataError

# Apart from the tries at codes, so that a hall's slips do not lock its lecturer out.
_tries = codes.Tries()


def chosen_key() -> str:
    return os.environ.get("NBVIZ_HOST_KEY", "").strip()


@cache
def made_key() -> str:
    """For a server that was given none. It is printed when somebody first needs it."""
    key = codes.new(codes.KEY_LENGTH)
    print(
        f"\n  To start a class from another computer, use this host key: {codes.spaced(key)}\n"
        "  It lasts until nbviz stops. To choose your own, set NBVIZ_HOST_KEY.\n",
        flush=True,
    )
    return key


def needs_key() -> bool:
    return bool(chosen_key()) or not is_at_this_machine()


def check(typed: str) -> None:
    """Raises `DataError` unless this visitor may start a class."""
    if chosen := chosen_key():
        # A phrase may be guessed, unlike a key that we make.
        with membership.limited_try(typed, _tries):
            _compare(typed.strip(), chosen)
    elif needs_key():
        _compare(codes.tidy(typed), made_key())


def _compare(typed: str, key: str) -> None:
    if not secrets.compare_digest(codes.digest(typed), codes.digest(key)):
        raise DataError("To start a class here you need the host key. Ask the host.")


def is_at_this_machine() -> bool:
    """Both the visitor's address and the one that they asked for must be this machine's own.

    Streamlit gives no address for a visitor on loopback, but nor does it where it cannot tell, and
    a proxy on this machine brings everyone by loopback. Such visitors ask for a public name.
    """
    headers = st.context.headers
    if location.is_a_cloud_service() or "Forwarded" in headers or "X-Real-Ip" in headers:
        return False
    try:
        asked_for = urlsplit(f"//{headers.get('Host', '')}").hostname or ""
    except ValueError:
        return False
    relayed = ",".join(headers.get_all("X-Forwarded-For")).replace(",", " ").split()
    return all(map(_is_own, [asked_for, st.context.ip_address or "localhost", *relayed]))


def _is_own(host: str) -> bool:
    try:
        number = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost"
    cards = psutil.net_if_addrs().values()
    return number.is_loopback or any(str(number) == own.address for card in cards for own in card)
