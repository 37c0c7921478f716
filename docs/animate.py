"""Records the README's drag. Run as `python -m docs.animate`, in the `.venv` of `make test`."""

import io
import math
from pathlib import Path

from PIL import Image

from benchmarks.harness.browser import chromium, new_visitor, open_map
from benchmarks.harness.server import NBVIZ, serve

FRAMES, FRAME_MS, WIDTH, COLOURS = 30, 130, 760, 160


def frames() -> list[Image.Image]:
    """The test penguin goes once round the map, through each species' region."""
    with serve(NBVIZ) as server, chromium() as browser:
        open_map(page := new_visitor(browser), f"{server.url}/contours")
        page.wait_for_load_state("networkidle")
        plot, top, last = (
            page.locator(part).bounding_box()
            for part in (".nb-plot", ".nb-picture", ".nb-takeaway")
        )
        clip = top | {"width": last["width"], "height": last["y"] + last["height"] - top["y"]}
        shots = []
        for n in range(FRAMES + 1):
            angle = 2 * math.pi * n / FRAMES
            across, down = 0.5 + 0.15 * math.cos(angle), 0.46 - 0.14 * math.sin(angle)
            page.mouse.move(plot["x"] + across * plot["width"], plot["y"] + down * plot["height"])
            if n:
                shots.append(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"))
            else:
                page.mouse.down()
    return [shot.resize((WIDTH, shot.height * WIDTH // shot.width)) for shot in shots]


def main() -> None:
    shots = frames()
    # With one palette, a frame stores only what differs from the last.
    palette = shots[0].quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1000)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    path = Path(__file__).with_name("drag.gif")
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)
    print(f"{path.name} has {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
