import random
from decimal import Decimal

import pytest

from nbviz.datasets.grid import Grid


def test_stops_are_round():
    assert Grid(0, 0.5, 0.1).nodes == (0, 0.1, 0.2, 0.3, 0.4, 0.5)
    assert Grid.around(32.1, 59.6).step == 0.1
    assert {50, 43.3} <= set(Grid.around(32.1, 59.6).nodes)


def test_nearest():
    assert [Grid(0, 1, 0.25).nearest(x) for x in (-9, 0.6, 0.65, 9)] == [0, 0.5, 0.75, 1]


def test_a_quantity_that_is_never_negative_gets_no_negative_stops():
    assert Grid.around(1, 500).low == 0
    assert Grid.around(-1, 500).low < -1


def extents():
    dice = random.Random(0)
    yield from [(0, 0), (7, 7), (-3, -3), (1e9, 1e9 + 1), (1e-12, 3e-12), (-1e100, 1e100)]
    for _ in range(200):
        least = dice.choice([-1, 1]) * 10 ** dice.uniform(-9, 12)
        yield least, least + 10 ** dice.uniform(-9, 12)


def test_any_grid_covers_its_data_in_even_distinct_steps():
    for least, most in extents():
        grid = Grid.around(least, most)
        assert grid.nodes[0] == grid.low <= least <= most <= grid.high == grid.nodes[-1]
        assert 50 <= len(set(grid.nodes)) == len(grid.nodes) <= 503
        assert Decimal(repr(grid.step)).normalize().as_tuple().digits in [(1,), (5,)]
        # The browser finds a stop by this division.
        places = [(node - grid.low) / grid.step for node in grid.nodes]
        assert places == pytest.approx(range(len(places)), abs=0.1)
