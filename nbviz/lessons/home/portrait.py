"""The test penguin, whose bill, flipper and belly follow its measurements."""

from nbviz.datasets.grid import Grid

COAT, BELLY, BEAK = "#39465a", "#f4f1ea", "#c9553d"

PENGUIN = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 0 225 300">
<path d="M70 284q4-14 26-14t30 14zM108 284q4-14 26-14t30 14z" fill="{BEAK}"/>
<g data-part="bill_length_mm">
  <path d="M136 44q34-1 54 13q-24 8-54 5z" fill="{BEAK}"/>
</g>
<circle cx="108" cy="54" r="35.5" fill="none" stroke="#8a97aa"/>
<g data-part="body_mass_g">
  <path d="M80 70C54 110 42 170 46 222L24 272l44-8q20 14 48 12c40-2 58-44 56-92c-1-44-18-82-36-114z"
    fill="{COAT}" stroke="#8a97aa"/>
  <path d="M126 88c-22 26-32 70-30 112c1 32 4 56 20 71c36-4 53-42 51-87c-1-40-16-72-30-96z"
    fill="{BELLY}"/>
</g>
<circle cx="108" cy="54" r="35" fill="{COAT}"/>
<circle cx="122" cy="45" r="6" fill="{BELLY}"/><circle cx="123" cy="45" r="3" fill="#171c24"/>
<g data-part="flipper_length_mm">
  <path d="M80 112q16-14 28 4q4 52-30 100q-14-54 2-104z" fill="#232c3a" stroke="#8a97aa"/>
</g>
</svg>"""

# For each part: the point that stays put, and how much it stretches across and down.
_STRETCH = {
    "bill_length_mm": ((136, 52), (1.1, 0)),
    "flipper_length_mm": ((92, 108), (0, 0.75)),
    "body_mass_g": ((108, 70), (0.5, 0)),
}
PARTS = tuple(_STRETCH)


def stretch(part: str, value: float, grid: Grid) -> str:
    """An SVG transform. It exaggerates, so that the back row can see the change."""
    (x, y), (across, down) = _STRETCH[part]
    size = min(max((value - grid.low) / (grid.high - grid.low), 0), 1) - 0.5
    wide, tall = 1 + across * size, 1 + down * size
    return f"matrix({wide:.3f} 0 0 {tall:.3f} {x * (1 - wide):.1f} {y * (1 - tall):.1f})"
