"""A small class to test with."""

from functools import cache
from pathlib import Path

from nbviz.app.routes import ROUTES
from nbviz.app.upload.attempt import Attempt
from nbviz.classroom import file, polls, table
from nbviz.classroom.classes import TABLE, Class, OwnStep
from nbviz.classroom.file import Saved
from nbviz.tables import Limits

ORCHARD = b"""name;weight (g);colour;note;fruit
Ann;150,5;red;crisp and sweet to the core;apple
Ben;170;green;a sweet one from the top;apple
Cy;160;red;;apple
Di;110;yellow;so sour that it stings;lemon
Ed;;yellow;sour and thick in the skin;lemon
Flo;125;green;small and very sour indeed;lemon
"""
CHOICE = polls.written("Which fruit?", ["apple", "lemon"], "lemon", "It is light.")
CHANCE = polls.written("How likely?", [], "10/109", "")


def described(content=ORCHARD, **choices):
    choices = {key.replace("_", ".", 1): [text] for key, text in choices.items()}
    done = Attempt("orchard.csv", content, choices).run(Limits(), lambda *_: None)
    assert done.data, done.problem
    return done.data


def orchard():
    return described(role_name="left out", role_note="text", noun="specimen")


@cache
def saved():
    """Steps 1 and 2 have a question, and step 3 has none."""
    steps = [
        OwnStep("Weigh it", "/densities?x.weight+%28g%29=120", "Drag it.", CHOICE),
        OwnStep("A test", "/bayes_rule?problem=test", "", CHANCE),
        OwnStep("Your turn", "/practice", "Try one."),
    ]
    return Saved(Class("Fruit", TABLE).adding(steps), table.pack(orchard()))


def sample(version=1):
    content = (Path(__file__).parent / "samples" / f"class-{version}.json").read_bytes()
    return file.read(content, ROUTES, Limits())
