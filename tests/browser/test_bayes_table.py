"""The Bayes table, as a student with a calculator reads it."""

import math
import random
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest
from playwright.sync_api import expect

FEATURES = ["body_mass_g", "bill_length_mm", "flipper_length_mm", "bill_depth_mm", "island", "sex"]
PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",<>")

SWEEP = """(table, positions) => positions.map((shares) => {
  document.querySelectorAll("input[type=range]").forEach((slider, i) => {
    slider.value = +slider.min + shares[i] * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input"));
  });
  const cells = (row) => [...row.querySelectorAll("td")].map((cell) => cell.textContent);
  return [...table.querySelectorAll("tbody tr, tfoot tr")].map(cells);
})"""


def using(n):
    return "/classify?" + "&".join(f"use={name}" for name in FEATURES[:n])


def number(cell):
    return Decimal(cell.split("=")[-1].replace(" × 10", "e").translate(PLAIN))


def agrees(calculated, cell):
    """To the last figure shown."""
    shown = number(cell)
    if cell.startswith(("<", ">")):
        return calculated < shown if cell[0] == "<" else calculated > shown
    if not shown:
        return not calculated
    return calculated.scaleb(-shown.as_tuple().exponent).quantize(1, ROUND_HALF_UP) == shown.scaleb(
        -shown.as_tuple().exponent
    )


@pytest.mark.parametrize(
    "link",
    [
        *("/contours", "/joint_table", "/smoothing", "/classify?data=people", using(6)),
        *("/independence?view=copies", "/spam?view=logs", "/spam?view=text"),
    ],
)
def test_the_figures_survive_a_calculator(regular, link):
    dice = random.Random(link)
    positions = [[dice.uniform(0.1, 0.9) for _ in range(12)] for _ in range(150)]
    frames = regular.go(link).table.evaluate(SWEEP, positions)
    regular.settle()
    assert len({str(frame) for frame in frames}) > 20
    for *rows, (*_, total, _) in frames:
        assert agrees(sum(number(row[-2]) for row in rows), total), rows
        for column in [*zip(*rows, strict=True)][:-1]:
            assert len({len(x.as_tuple().digits) for x in map(number, column) if x}) <= 1, column
        for *factors, joint, posterior in rows:
            assert agrees(math.prod(map(number, factors)), joint), (factors, joint)
            assert agrees(number(joint) / number(total), posterior), (joint, total, posterior)
            for cell in factors:
                if power := re.fullmatch(r"\(([^/]+)\)(\S+) =.*", cell):
                    assert agrees(number(power[1]) ** number(power[2]), cell), cell


@pytest.mark.parametrize("link", ["/prior", "/densities", "/contours", "/classify"])
def test_a_likelihood_has_the_same_figures_on_each_page(regular, link):
    # scipy.stats.norm.pdf(50, 48.833824, 3.339256), and 68/342
    chinstrap = regular.go(link).table.locator("tbody tr", has_text="Chinstrap")
    assert {"0.112403", "0.198830"} <= set(chinstrap.locator("td > span").all_text_contents())


UNCOVERED = """(cells) => cells.every((cell) => {
  const { left, right, top, bottom } = cell.getBoundingClientRect();
  const seen = (x) => cell.contains(document.elementFromPoint(x, (top + bottom) / 2));
  return seen(left + 2) && seen(right - 2) && cell.scrollWidth <= cell.clientWidth;
})"""


@pytest.mark.parametrize("screen", ["regular", "phone"])
def test_the_joint_and_the_posterior_stay_in_view(request, screen):
    tab = request.getfixturevalue(screen)
    for n in (3, 5, 6):
        table = tab.go(using(n)).table
        if screen == "phone":
            table.evaluate("table => table.scrollIntoView({ block: 'center' })")
        expect(table.locator("thead th").nth(n + 1)).to_have_text("= Joint")
        answer = table.locator("tbody th, tr > :nth-last-child(-n + 2)")
        assert answer.count() == 13
        assert answer.evaluate_all(UNCOVERED), n


def test_a_total_too_small_to_have_figures_is_still_written(regular):
    # Chinstrap's curve is the widest, with sd 3.339: −(1e12 ÷ 3.339)² ÷ 2 = −4.484e22.
    table = regular.go("/densities?x.bill_length_mm=1e12").table
    expect(table.locator("tfoot")).to_contain_text("exp(−4.484 × 10²²)")


@pytest.mark.parametrize("prior", ["empirical", "uniform"])
def test_a_prior_alone_adds_up_to_one(regular, prior):
    table = regular.go(f"/prior?x.bill_length_mm=&prior={prior}").table
    expect(table.locator("tfoot td")).to_have_text(["", "1.000", "1"])
