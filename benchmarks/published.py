"""A published site beside the app, on a cheap phone. Run as `python -m benchmarks.published`.

The phone is that of `phone.py`. The site's server compresses nothing, unlike most hosts.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness.browser import chromium, new_visitor, open_map
from benchmarks.harness.files import hosted
from benchmarks.harness.server import LAUNCHER, serve
from benchmarks.harness.student import scratch_store
from benchmarks.phone import READING, new_phone
from nbviz.classroom import steps

FIRST, *LATER = steps.path(steps.COURSE)
FETCHED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .reduce((bytes, { transferSize }) => bytes + transferSize, 0)"""

# From the press until the end of the frame in which the step is whole.
NEXT = """async (title) => {
  const start = performance.now();
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  document.querySelector(".nb-strip a:last-child").click();
  const has = (part) => document.querySelector(part);
  do await frame();
  while (has("h1").textContent !== title || !has(".nb-step-words") || has(".nb-loading"));
  return [(performance.now() - start) / 1000, Boolean(has(".nb-backdrop"))];
}"""


def first_answer(page: Page, link: str, choices: str) -> tuple[float, int]:
    """Seconds and bytes until the first step has its picture and its choices."""
    start = time.perf_counter()
    open_map(page, link, f"body:has({choices}) .nb-panel")
    return time.perf_counter() - start, page.evaluate(FETCHED)


def later_steps(page: Page) -> None:
    waits = []
    for step in LATER:
        page.wait_for_timeout(1000 * (READING if len(waits) < 3 else 1))
        waits.append((*page.evaluate(NEXT, step.title), step.name))
    for kind, has_plot in [("without a plot", False), ("with one", True)]:
        some = [(seconds, name) for seconds, plot, name in waits if plot == has_plot]
        usual, (longest, name) = median(seconds for seconds, _ in some), max(some)
        print(f"{len(some)} steps {kind}: median {usual:.2f} s, at most {longest:.2f} s ({name})")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, scratch_store(), chromium() as browser:
        start = time.perf_counter()
        command = [sys.executable, "-m", "nbviz", "publish", folder]
        subprocess.run(command, check=True, capture_output=True)
        size = sum(path.stat().st_size for path in Path(folder).rglob("*.*"))
        print(f"{size / 1e6:.1f} MB, built in {time.perf_counter() - start:.1f} s")

        with serve(LAUNCHER) as server:
            link = server.url + FIRST.address
            first_answer(earlier := new_visitor(browser), link, "[role=radio]")
            earlier.close()
            app, size = first_answer(page := new_phone(browser), link, "[role=radio]")
            print(f"The app's first step: {app:.1f} s, {size / 1000:,.0f} kB")
            page.close()
        with hosted(Path(folder)) as url:
            site, size = first_answer(page := new_phone(browser), url, ".nb-form button")
            print(f"The site's: {site:.1f} s, {site / app:.2f} of that, {size / 1000:,.0f} kB")
            later_steps(page)
            page.close()
            page, start = new_phone(browser), time.perf_counter()
            open_map(page, f"{url}#view-contours")
            print(f"A first visit that opens on the map: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
