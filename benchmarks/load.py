"""A class on the map. Run as `python -m benchmarks.load [VISITORS [SHARE OF A CORE]]` (Linux).

A move sends nothing while the folds are closed. So the visitors here are the worst case: each asks
Python for its words after every move, as if they had no slots. Then one browser joins them.
"""

import asyncio
import statistics
import sys

from playwright.sync_api import Page

from benchmarks.harness.browser import chromium, new_visitor, open_map
from benchmarks.harness.crowd import PAUSE, crowd, exceptions, keep_moving, open_together, p95
from benchmarks.harness.server import BARE, NBVIZ, App, serve

SECONDS, PRESSES = 30, 40
CORE = ("prior", "joint_table", "densities", "confusion_matrix", "contours")

# From the key's own time stamp to the end of the frame in which the sentence has the new value.
SENTENCE = """() => { window.waited = new Promise((resolve) => {
  const [sentence, slider] = [".nb-takeaway", "[type=range]"].map((s) => document.querySelector(s));
  const watch = (start) => requestAnimationFrame(() => {
    if (!sentence.textContent.includes(` ${slider.value} mm`)) return watch(start);
    const { port1, port2 } = new MessageChannel();  // its message arrives after the paint
    port1.onmessage = () => resolve(performance.now() - start);
    port2.postMessage(0);
  });
  addEventListener("keydown", (event) => watch(event.timeStamp), { once: true, capture: true });
}) }"""


def press(page: Page) -> None:
    page.locator("[type=range]").first.press("ArrowRight")
    page.wait_for_timeout(200)


def in_a_browser(url: str) -> None:
    with chromium() as browser:
        page, frames, sent, waits = new_visitor(browser), [], 0, []
        page.on("websocket", lambda socket: socket.on("framesent", lambda f: frames.append(f)))
        for route in CORE:
            open_map(page, f"{url}/{route}", ".nb-takeaway")
            before = len(frames)
            press(page)
            page.locator("[type=range]").first.click()
            page.wait_for_timeout(300)
            sent += len(frames) - before
        page.wait_for_selector(".xtick", state="attached")
        for _ in range(PRESSES):
            page.evaluate(SENTENCE)
            press(page)
            waits.append(page.evaluate("window.waited"))
    print(f"In the browser, a key and a drag on each of the five core views sent {sent} messages")
    print(f"The sentence is right after {statistics.median(waits):.0f} ms, p95 {p95(waits):.0f} ms")


async def measure(app: App, size: int, share: float) -> dict[str, float]:
    """They all open the link at once, on a server that nobody has used yet, and start moving."""
    with serve(app) as server, server.limited_to(share):
        async with crowd(server, size) as visitors:
            opening = await open_together(visitors, app.map)
            cpu, received = server.cpu_seconds(), sum(visitor.received for visitor in visitors)
            waits = await keep_moving(visitors, SECONDS)
            received = sum(visitor.received for visitor in visitors) - received
            figures = {
                "the last to open it, ms": 1000 * max(opening),
                "median wait, ms": 1000 * statistics.median(waits),
                "p95 wait, ms": 1000 * p95(waits),
                "server CPU a move, ms": 1000 * (server.cpu_seconds() - cpu) / len(waits),
                "sent a move, kB": received / 1000 / len(waits),
                "peak memory, MB": server.peak_megabytes(),
            }
            if app is NBVIZ:
                browsing = asyncio.create_task(asyncio.to_thread(in_a_browser, server.url))
                await keep_moving(visitors, until=browsing.done)
                await browsing
            return figures | {"exceptions": exceptions(server, visitors)}


def main(size: str = "200", share: str = "1") -> None:
    print(f"{size} visitors on {share} core, each moving every {PAUSE[0]}–{PAUSE[1]} s")
    bare, ours = (asyncio.run(measure(app, int(size), float(share))) for app in (BARE, NBVIZ))
    print(f"{'':24} {'bare':>9} {'nbviz':>9} {'ratio':>8}")
    for name, figure in ours.items():
        ratio = f"{figure / bare[name]:8.1f}" if bare[name] else ""
        print(f"{name:24} {bare[name]:9,.1f} {figure:9,.1f} {ratio}")


if __name__ == "__main__":
    main(*sys.argv[1:])
