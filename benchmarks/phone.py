"""A cheap phone on a poor network. Run as `python -m benchmarks.phone`.

It has 1.6 Mbit/s and 150 ms, and its CPU is slowed four times. Each visit is its first, to a server
that someone has used before it.
"""

import time
from dataclasses import replace

from playwright.sync_api import Browser, Page

from benchmarks.classroom import STEPS
from benchmarks.harness.browser import SLIDER, chromium, new_visitor, open_map
from benchmarks.harness.server import BARE, LAUNCHER, NBVIZ, serve
from benchmarks.harness.student import scratch_store
from nbviz.classroom import steps
from nbviz.classroom.classes import Class
from nbviz.classroom.file import Saved

NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 2e5, "uploadThroughput": 1e5}
READING = 5
"""Seconds that the student spends on each step of the course."""
DRAWN = """(title) => document.querySelector("h1")?.textContent === title
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-stale=true], [class*=st-key-scene-]:not(:has(.nb-panel))")
  && [...document.querySelectorAll(".nb-backdrop")].every((plot) => plot.querySelector(".xtick"))"""


def new_phone(browser: Browser) -> Page:
    screen = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = browser.new_context(**screen).new_page()
    page.set_default_timeout(120_000)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)
    session.send("Network.setBlockedURLs", {"urls": ["*.gif"]})  # Streamlit's New Year fireworks
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    return page


def first_guess(page: Page, link: str) -> float:
    """From the class's link, by way of the lecturer's step, until a guess is confirmed."""
    start = time.perf_counter()
    open_map(page, link, ".nb-ballot button")
    page.locator(".nb-ballot button").first.dispatch_event("click")
    page.wait_for_function("document.body.textContent.includes('Your guess is in')", polling=50)
    return time.perf_counter() - start


def course(page: Page, url: str) -> None:
    """From each press of Next until the step is drawn, up to the first that has a plot."""
    first, *later = steps.path(steps.COURSE)
    page.goto(f"{url}/{first.route}?step={first.name}", wait_until="commit")
    page.wait_for_function(DRAWN, arg=first.title)
    waits = []
    for step in later:
        page.wait_for_timeout(1000 * (READING if len(waits) < 3 else 0.5))
        start = time.perf_counter()
        page.locator(".st-key-tour a[href]").last.dispatch_event("click")
        page.wait_for_function(DRAWN, arg=step.title)
        waits.append(time.perf_counter() - start)
        if page.locator(".nb-backdrop").count():
            break
    *others, plot = waits
    usual = sorted(others)[len(others) // 2]
    print(f"The course's first plot takes {plot:.1f} s, against a median of {usual:.1f} s", end="")
    print(f" and at most {max(others):.1f} s for the {len(others)} steps before it")


def main() -> None:
    with scratch_store() as store, chromium() as browser:
        with serve(BARE) as server:
            page, start = new_phone(browser), time.perf_counter()
            open_map(page, server.url, SLIDER)
            print(f"The bare page's slider: {(bare := time.perf_counter() - start):.1f} s")
            page.close()
        code, key = store.create(Saved(Class("Benchmark", "penguins").adding(STEPS)))
        store.change(code, key, lambda room: replace(room, current="2", shown=time.time()))
        for app in (NBVIZ, LAUNCHER):
            with serve(app) as server:
                open_map(earlier := new_visitor(browser), f"{server.url}/?class={code}")
                earlier.close()
                seconds = first_guess(page := new_phone(browser), f"{server.url}/?class={code}")
                print(f"{app.name}, a first guess: {seconds:.1f} s, {seconds / bare:.2f} of that")
                page.close()
                if app is LAUNCHER:
                    course(new_phone(browser), server.url)


if __name__ == "__main__":
    main()
