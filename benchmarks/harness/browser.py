"""Headless Chromium on a projector-sized screen, kept to loopback."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
CHART = ".scatterlayer .point"
"""The birds on the map, as plotly draws them in both apps."""
SLIDER = "[data-testid=stSlider]"


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which(os.environ.get("NBVIZ_BROWSER", "chromium"))
    if not path:
        raise SystemExit("Chromium was not found. Install it, or set NBVIZ_BROWSER to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


def new_visitor(browser: Browser) -> Page:
    """With nothing in its cache."""
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(120_000)
    return page


def open_map(page: Page, url: str, until: str = CHART) -> None:
    page.goto(url, wait_until="commit")
    page.wait_for_function("part => document.querySelector(part)", arg=until, polling=20)
