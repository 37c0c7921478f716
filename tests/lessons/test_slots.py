"""What has no slots is left as it is after a move, so no move may change it.

`tests/js/sentences.test.js` holds the slots themselves to Python's words.
"""

import pytest

from nbviz.lessons.shared.lesson import Rows
from nbviz.text import slots
from nbviz.text.slots import Sentence
from tests.lessons import moves
from tests.lessons.reading import Taught

CORE = [
    *("/prior", "/joint_table", "/joint_table?by=island", "/contours", "/contours?view=straight"),
    *("/densities", "/densities?view=weighted", "/densities?view=window"),
    *("/confusion_matrix", "/confusion_matrix?view=threshold"),
]


def unslotted(lesson):
    return [block for block in lesson.rest if isinstance(block, str | list | Rows)]


def test_a_move_changes_no_other_words_unless_the_lesson_says_so(subtests):
    for name, link, data in moves.starts():
        with subtests.test(name):
            first, _, moved = moves.walk(link, data, 3) or (None, None, [])
            for after, keys in moved:
                if set(keys).isdisjoint(first.lesson.outdated_by(keys)):
                    assert unslotted(after.lesson) == unslotted(first.lesson), after.view.query


@pytest.mark.parametrize("link", CORE)
def test_no_control_of_a_core_view_needs_python(link):
    taught = Taught(link)
    keys = {control.key for control in taught.lesson.scene().controls}
    assert keys
    assert keys.isdisjoint(taught.lesson.outdated_by(keys))
    assert taught.scene["updatesOnRelease"]["keys"] == []


def test_a_sentence_of_plain_parts_is_plain_and_one_slot_keeps_its_recipe():
    assert type(slots.phrase("{} and {}", "a {}", "b")) is str
    said = slots.phrase("It is {}.", slots.listed(["", Sentence("{}"), "b", "b"]))
    assert (said, said.recipe["parts"][1]["parts"]) == ("It is {} and b.", ["{}", "b", "b"])
