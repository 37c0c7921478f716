"""Input to repaint, and frames a second in a drag. Run as `python -m benchmarks.drag`."""

import statistics
import time

from playwright.sync_api import Locator, Page

from benchmarks.harness.browser import chromium, new_visitor, open_map
from benchmarks.harness.server import BASELINE, NBVIZ, serve

PRESSES, CLICK_MS, DRAG_SECONDS = 15, 80, 4

# What each app's picture and posterior are, as text that changes when they do.
SHOWN = {
    NBVIZ.name: """() => [
      document.querySelector(".nb-point").getAttribute("cx"),
      document.querySelector("[data-testid=posterior] [data-value]").dataset.value,
    ]""",
    BASELINE.name: """() => [
      document.querySelector(".scatterlayer .trace:last-child .point")?.getAttribute("transform"),
      document.querySelector(".barlayer") && JSON.stringify(
        document.querySelector(".barlayer").closest(".js-plotly-plot").data[0].x),
    ]""",
}

# From the input event's own time stamp to the end of the frame in which both have changed.
REPAINT = """(shown) => {
  const read = eval(shown), before = read();
  window.repainted = new Promise((resolve) => {
    const watch = (start) => requestAnimationFrame(() => {
      if (!read().every((now, i) => now && now !== before[i])) return watch(start);
      const { port1, port2 } = new MessageChannel();  // its message arrives after the paint
      port1.onmessage = () => resolve(performance.now() - start);
      port2.postMessage(0);
    });
    addEventListener(TRIGGER, (event) => watch(event.timeStamp), { once: true, capture: true });
  });
}"""

# The time of each frame that shows another posterior than the frame before it.
FRAMES = """(shown) => {
  const read = eval(shown);
  const frames = (window.frames_ = []);
  let last = read()[1];
  const watch = (time) => {
    if (read()[1] !== last) frames.push(time);
    last = read()[1];
    if (window.frames_ === frames) requestAnimationFrame(watch);
  };
  requestAnimationFrame(watch);
}"""


def bill_slider(page: Page, app: str) -> Locator:
    ours = page.locator('input[type=range][name="bill_length_mm"]')
    return (
        ours
        if app == NBVIZ.name
        else page.locator("[data-testid=stSlider] [data-orientation]").first
    )


def repaint(page: Page, app: str) -> float:
    """The median ms. nbviz answers a press, and `st.slider` a release, so each starts there."""
    box = bill_slider(page, app).bounding_box()
    script = REPAINT.replace("TRIGGER", '"pointerdown"' if app == NBVIZ.name else '"pointerup"')
    times = []
    for press in range(PRESSES + 1):
        across = 0.3 + 0.25 * (press % 2) + 0.005 * press
        page.mouse.move(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
        page.evaluate(script, SHOWN[app])
        page.mouse.down()
        page.wait_for_timeout(CLICK_MS)
        page.mouse.up()
        times.append(page.evaluate("window.repainted"))
        page.wait_for_timeout(700)
    return statistics.median(times[1:])


def drag(page: Page, app: str, handle: Locator) -> float:
    """Frames a second that show a new posterior, while the mouse sweeps to and fro."""
    handle.scroll_into_view_if_needed()
    box = handle.bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.evaluate(FRAMES, SHOWN[app])
    # Playwright's own mouse runs a script in the page at each step, which a real one does not.
    mouse = page.context.new_cdp_session(page)
    held = {"type": "mouseMoved", "button": "left", "buttons": 1, "y": y}
    start = time.perf_counter()
    while time.perf_counter() - start < DRAG_SECONDS:
        for percent in (*range(22, 80, 2), *range(80, 20, -2)):  # Chromium takes one a frame
            x = box["x"] + percent / 100 * box["width"]
            mouse.send("Input.dispatchMouseEvent", held | {"x": x})
    seconds, frames = time.perf_counter() - start, page.evaluate("window.frames_.length")
    page.mouse.up()
    page.wait_for_timeout(1000)
    return frames / seconds


def main() -> None:
    waits = {}
    with chromium() as browser:
        for app in (BASELINE, NBVIZ):
            with serve(app) as server:
                page = new_visitor(browser)
                open_map(page, f"{server.url}/{app.map}")
                page.wait_for_timeout(2000)
                waits[app.name] = repaint(page, app.name)
                print(f"{app.name}: input to repaint {waits[app.name]:.1f} ms, median of {PRESSES}")
                handles = {"slider": bill_slider(page, app.name)}
                if app is NBVIZ:
                    handles["point"] = page.locator(".nb-draggable")
                    handles["prior"] = page.locator('input[type=range][name="prior.Adelie"]')
                for name, handle in handles.items():
                    print(f"  dragging the {name}: {drag(page, app.name, handle):.1f} fps")
                page.context.close()
    print(f"nbviz repaints {waits[BASELINE.name] / waits[NBVIZ.name]:.0f} times as fast")


if __name__ == "__main__":
    main()
