"""Endless questions that name the mistake, and homework with a key."""

from nbviz.app import address, blocks, exercises, homework, options, shell
from nbviz.model import DataError
from nbviz.practice import KINDS, kinds_for, mixed_kind

VIEWS = {"questions": "Practice", "homework": "Homework"}

data = shell.start("practice")
with blocks.waiting("Finding questions…"):
    kinds = list(kinds_for(data))

bar = options.row()
with bar:
    view = options.tabs("view", "View", VIEWS, own=homework.SETTINGS)

if view == "homework":
    homework.show(data, kinds)
else:
    if address.only("seed"):  # a link to a question must not give away the homework's key
        address.write({"seed": None})
    with bar:
        topic = options.menu(
            "topic", "Topic", {"mixed": "Each in turn"} | {k: KINDS[k] for k in kinds}
        )
        number = options.whole("q", "Question", 1, 1, exercises.LARGEST_SEED)
    kind = mixed_kind(data, number) if topic == "mixed" else topic
    try:
        following = str(number % exercises.LARGEST_SEED + 1)
        exercises.pose(data, kind, number, lambda: address.write({"q": following}))
    except DataError as error:
        blocks.problem(error)
shell.finish()
