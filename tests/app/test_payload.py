from tests.pages.visit import visit


def test_a_move_along_the_grid_leaves_the_large_payload_unchanged():
    usual, moved = visit("/contours"), visit("/contours?x.bill_length_mm=44.4&prior=1,2,3")
    assert moved.scene == usual.scene
    assert moved.values["x.bill_length_mm"] == 44.4
    assert moved.values["prior"] == [1 / 6, 2 / 6, 3 / 6]


def test_a_value_off_the_grid_gets_a_node_of_its_own():
    control = visit("/contours?x.bill_length_mm=44.44").scene["controls"]["x.bill_length_mm"]
    assert control["nodes"][control["stops"] :] == [44.44]
