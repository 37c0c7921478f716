"""The code, link and QR code that bring students in, at an address that they can reach."""

import ipaddress
import socket
from functools import lru_cache
from urllib.parse import SplitResult, urljoin, urlsplit

import psutil
import segno
import streamlit as st

from nbviz.app import address, mount
from nbviz.classroom import codes
from nbviz.stage.view import CLASS

_HOST = "chosen host"
_REAL_NETWORKS = ("wl", "wi-fi", "en", "eth")  # before those of a VPN or a container


def show(code: str) -> None:
    """On /classroom."""
    if _is_local(_root().hostname or ""):
        if len(found := _own_hosts()) > 1:
            chosen = found.index(_host(found))
            st.session_state[_HOST] = st.selectbox("This computer’s address", found, chosen)
        elif not found:
            st.warning(
                "Only this computer can open this link. Join the students’ network, and start "
                "nbviz without `--server.address`."
            )
    card(code, "stretch")


def card(code: str, width: str, *, small: bool = False) -> None:
    root = _root()
    if _is_local(root.hostname or "") and (found := _own_hosts()):
        root = root._replace(netloc=_host(found) + (f":{root.port}" if root.port else ""))
    link = f"{root.geturl()}?{CLASS}={code}"
    mount.tool("joining", width, link=link, code=codes.spaced(code), picture=_qr(link), small=small)


def _root() -> SplitResult:
    """The app's own address, under any sub-path."""
    # Community Cloud shows the app in a frame under /~/+/.
    page = str(st.context.url or "http://localhost:8501/").replace("/~/+/", "/").removesuffix("/")
    folder = page.removesuffix(f"/{address.route()}") + "/"
    # In a frame of the same origin, Streamlit gives the address of the page around it.
    if st.context.is_embedded:
        base = st.get_option("server.baseUrlPath").strip("/")
        folder = urljoin(page, f"/{base}/" if base else "./")
    return urlsplit(folder)


def _own_hosts() -> list[str]:
    return hosts(st.get_option("server.address"), st.get_option("browser.serverAddress"))


def _host(found: list[str]) -> str:
    return next((host for host in found if host == st.session_state.get(_HOST)), found[0])


@lru_cache(maxsize=16)
def _qr(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True)


def hosts(listening: str | None, named: str) -> list[str]:
    """Where others may reach this server, the likeliest first."""
    if not _is_local(named):
        return [named]
    if listening and listening not in ("0.0.0.0", "::"):
        return [] if _is_local(listening) else [listening]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (not name.lower().startswith(_REAL_NETWORKS), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not _is_local(each.address)
    ]
    return [host for _, host in sorted(found)]


def _is_local(host: str) -> bool:
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return number.is_loopback or number.is_link_local or number.is_unspecified
