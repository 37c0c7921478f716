"""Tables to upload."""

import numpy as np
import pandas as pd

from benchmarks.harness.visitor import Visitor

BYTES_A_ROW = 101


def table(megabytes: float) -> bytes:
    """A CSV of twelve measurements, two categories and three classes."""
    random, rows = np.random.default_rng(0), int(megabytes * 1e6 / BYTES_A_ROW)
    label = random.integers(3, size=rows)
    columns = {f"x{i}": random.normal(50 + 2 * label, 5).round(4) for i in range(12)}
    words = {f"c{i}": random.choice(["n", "s", "e", "w"], rows) for i in range(2)}
    frame = pd.DataFrame(columns | words | {"class": np.array(["a", "b", "c"])[label]})
    return frame.to_csv(index=False).encode()


async def teach_with(visitor: Visitor, content: bytes) -> float:
    """Upload a table and open its map. Gives the seconds that both took."""
    await visitor.open("your_data")
    seconds = await visitor.upload("table.csv", content)
    seconds += await visitor.open("contours", visitor.query)
    if visitor.query != "data=yours" or not visitor.components("scene"):
        raise RuntimeError("The upload was refused.")
    return seconds
