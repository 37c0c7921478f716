"""Round, evenly spaced values: where a slider may stop, and what an axis spans."""

import math
from dataclasses import dataclass
from decimal import Decimal

from nbviz.core.caching import cached_property

MOST_STEPS = 500


@dataclass(frozen=True)
class Grid:
    low: float
    high: float
    step: float

    @classmethod
    def around(cls, least: float, most: float, margin: float = 0.12) -> "Grid":
        """A grid that covers the data with a margin, in 100 to 500 steps of 1 or 5 × 10ⁿ."""
        # Steps below a float's resolution at this size would repeat themselves.
        span = max(most - least, 1e-11 * max(abs(least), abs(most))) or 1.0
        low, high = least - margin * span, most + margin * span
        if low < 0 <= least:
            low = 0
        return cls.between(low, high, MOST_STEPS, (1, 5, 10))

    @classmethod
    def between(cls, low: float, high: float, most: int, multiples: tuple[int, ...]) -> "Grid":
        """In about `most` steps or fewer, each one of `multiples` × 10ⁿ."""
        finest = (high - low) / most
        power = math.floor(math.log10(finest))
        step = next(s for m in multiples if (s := Decimal(m).scaleb(power)) >= finest)
        first, last = math.floor(Decimal(low) / step), math.ceil(Decimal(high) / step)
        return cls(float(first * step), float(last * step), float(step))

    @cached_property
    def nodes(self) -> tuple[float, ...]:
        """Every stop. Decimal arithmetic keeps 0.1 + 0.2 at 0.3."""
        low, high, step = (Decimal(repr(x)) for x in (self.low, self.high, self.step))
        return tuple(float(low + i * step) for i in range(round((high - low) / step) + 1))

    def nearest(self, x: float) -> float:
        return min(self.nodes, key=lambda node: abs(node - x))
