"""Every exported script is run, and must print the posterior that the engine gives."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction as F
from functools import cache

import pandas as pd
import pytest

from nbviz.datasets import load
from nbviz.export.code import Recipe, bayes_script, scripts
from nbviz.model import KDE, Categorical, Counts, Gaussian, Term, Words, bayes, fit
from nbviz.model.cut import Cut
from nbviz.model.explanation import explain
from tests.model.examples import case_file, measurements, messages

BILL, FLIPPER, MASS = "bill_length_mm", "flipper_length_mm", "body_mass_g"
BIRDS = load("penguins").dropna(subset=BILL)
TWO = {BILL: Gaussian(), FLIPPER: Gaussian()}
AWKWARD = [
    *['say "hi"', "it's '''''", '"""', "back\\slash\\", 'a\\"b', "two\nlines", " a,b ", "#%s{x}"],
    *["$5 **or** 10%_{", "<img src=x>", "NA", "NaN", "naïve 企鹅 🐧", "`x`", "row.names", "007"],
]


def penguins(features, prior="empirical", frame=BIRDS, copies=None, **case):
    case = {BILL: 50, FLIPPER: 195, MASS: 4200, "island": "Biscoe", "sex": "male"} | case
    return Recipe(frame, "species", features, prior, case, "penguins", copies or {})


def texts(family, text, frame=None, **settings):
    frame = load("messages") if frame is None else frame
    return Recipe(
        frame, frame.columns[0], {"text": family}, "empirical", {"text": text}, **settings
    )


def awkward():
    """Every awkward text is a column's name, a class, and a category."""
    target, *names = AWKWARD
    frame = pd.DataFrame({target: AWKWARD * 3})
    families = [Gaussian(ddof=0), Categorical(1), Cut(4, 1), Categorical(2)] * 4
    features = dict(zip(names, families, strict=False))
    for step, (name, family) in enumerate(features.items()):
        numbers = [(row * (step + 1) + row // 16 + (row > 31) / 2) % 16 for row in range(48)]
        is_text = isinstance(family, Categorical)
        frame[name] = [AWKWARD[int(n)] for n in numbers] if is_text else numbers
    prior = {label: k + 1 for k, label in enumerate(AWKWARD)}
    case = frame.iloc[3].to_dict() | {names[1]: "NA", names[3]: "back\\slash\\"}
    case |= {name: 8 for name, family in features.items() if isinstance(family, Gaussian)}
    return Recipe(frame, target, features, prior, case, copies={names[3]: 2})


def odd_types():
    frame = pd.DataFrame(
        {
            0: pd.Categorical([10, 10, 10, 2, 2, 2, None], [10, 7, 2]),
            "": [1, "1", 1, "1", "1", "a\r\x00b", 1],
            "flag": [True, False, None, True, True, False, True],
            "same": 4,
        }
    )
    features = {"": Categorical(0.5), "flag": Categorical(0.5), "same": Gaussian()}
    return Recipe(frame, 0, features, {10: F(1, 3), 2: 0.5, 7: 1}, {"": 1.0, "flag": True})


def counts(alpha=1, **settings):
    frame = case_file("word_counts").assign(length=[1, 2, 4, 3, 5, 8], never=0)
    frame.loc[0, "law"] = None
    features = dict.fromkeys(["goal", "match", "vote", "law", "never"], Counts(alpha))
    case = {"goal": 2, "match": 0, "vote": 0.5, "length": 3}
    return Recipe(frame, "topic", features | {"length": Gaussian()}, "empirical", case, **settings)


def fruit(alpha):
    case = {"colour": "yellow", "shape": "long", "site": "north"}
    features = dict.fromkeys(case, Categorical(alpha))
    return Recipe(case_file("blank_in_one_class"), "class", features, "empirical", case)


FOREIGN = messages().assign(text=["Straße हिन्दी", "cafe\u0301 STRASSE", "café हि"])
BLANKS = pd.concat([messages(), pd.DataFrame({"y": "spam", "text": [None, "", "you\r\nsee"]})])
MIXED = {MASS: Cut(4200), **TWO, "island": Categorical(1), "sex": Categorical(0.5)}

# Each recipe, with a word of the reason where scikit-learn or R cannot follow it.
RECIPES = {
    "two": (penguins(TWO), None, None),
    "ddof": (penguins({BILL: Gaussian(ddof=0)}, "uniform", load("penguins")), None, None),
    "mixed": (
        penguins(MIXED, {"Gentoo": 5, "Adelie": 3, "Chinstrap": 0.1}, load("penguins")),
        None,
        None,
    ),
    "zero": (penguins({**TWO, "island": Categorical()}), None, None),
    "zero prior": (penguins(TWO, {"Gentoo": 1, "Adelie": 1, "Chinstrap": 0}), None, None),
    "copies": (penguins(TWO, copies={BILL: 10}), None, None),
    "skipped": (penguins(MIXED, frame=BIRDS.iloc[::2], island="Mars", sex=None), None, None),
    "awkward": (awkward(), None, None),
    "odd types": (odd_types(), None, None),
    "presence": (
        texts(Words(event="bernoulli"), "Win a FREE lunch", bundled="messages"),
        None,
        None,
    ),
    "blanks": (texts(Words(0.5, "bernoulli"), "see", BLANKS, copies={"text": 2}), None, None),
    "counts": (texts(Words(), 'free "lunch" free zebra\n\\'), None, "word counts"),
    "no smoothing": (texts(Words(0), "win", messages()), None, "word counts"),
    "foreign": (texts(Words(1, "bernoulli"), "strasse हिन्दी", FOREIGN), None, "a to z"),
    "always": (texts(Words(0, "bernoulli"), "see you", messages()), "every text", None),
    "no spaces": (texts(Words(), "面条很好吃 ok好", case_file("no_spaces")), None, "word counts"),
    "matrix": (counts(), None, "word counts"),
    "matrix copies": (counts(0.5, copies={"goal": 3}), None, "word counts"),
    "raw matrix": (counts(0), "Set α above 0", "word counts"),
    "blank class": (fruit(1), "blank in every row", None),
    "raw blank class": (fruit(0), "blank in every row", "needs smoothing"),
    "kde": (penguins({BILL: KDE(0.3)}), "kernel", "kernel"),
    "by hand": (penguins({BILL: Gaussian(digits=3)}), "rounds", "rounds"),
    "nothing": (penguins({}), "prior", "prior"),
    "far": (penguins(TWO, **{BILL: 500}), None, "far from the data"),
    "very far": (penguins(TWO, **{BILL: 1e200}), "too large", "too large"),
    "spike": (
        Recipe(measurements(x=[2, 2, 2, 5, 6, 7]), "y", {"x": Gaussian()}, "uniform", {"x": 2}),
        "no spread",
        "no spread",
    ),
}


def engine(recipe):
    model = fit(recipe.frame, recipe.target, recipe.features, prior=recipe.prior)
    terms = model.explain(recipe.case).terms
    terms = [replace(term, times=term.times * recipe.copies.get(term.column, 1)) for term in terms]
    posterior = explain(model.prior, terms).posterior
    return {label: p for label, p in posterior.items() if label in set(recipe.frame[recipe.target])}


def assert_prints(output, posterior):
    assert len(re.findall(r": \S+$", output, re.MULTILINE)) == len(posterior)
    for label, probability in posterior.items():
        (printed,) = re.findall(rf"^{re.escape(str(label))}: (\S+)$", output, re.MULTILINE)
        assert float(printed) == pytest.approx(float(probability), rel=1e-8, abs=1e-200)


def run_python(text):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(text, {})
    return output.getvalue()


@cache
def has_e1071():
    command = ["Rscript", "-e", "library(e1071)"]
    return shutil.which("Rscript") and subprocess.run(command, capture_output=True).returncode == 0


def run_file(program, script, folder, **environment):
    (folder / script.file_name).write_text(script.write(), encoding="utf-8")
    done = subprocess.run(
        [program, script.file_name],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def declines(script, reason):
    assert (script.write is None, script.why_not is not None) == (bool(reason), bool(reason))
    assert not reason or reason in script.why_not
    return bool(reason)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", RECIPES)
def test_python(name):
    recipe, reason, _ = RECIPES[name]
    ours, sklearn, _, _ = scripts(recipe)
    assert_prints(run_python(ours.write()), engine(recipe))
    if not declines(sklearn, reason):
        assert_prints(run_python(sklearn.write()), engine(recipe))


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.slow
def test_r(name, tmp_path):
    recipe, _, reason = RECIPES[name]
    script = scripts(recipe)[2]
    if declines(script, reason):
        return
    if not has_e1071():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("R with e1071 is not installed")
    assert_prints(run_file("Rscript", script, tmp_path, LC_ALL="C"), engine(recipe))


@pytest.mark.slow
def test_a_script_runs_from_its_file(tmp_path):
    recipe = awkward()
    output = run_file(sys.executable, scripts(recipe)[1], tmp_path, PYTHONIOENCODING="utf-8")
    assert_prints(output, engine(recipe))


@pytest.mark.parametrize(("name", "code_cells"), [("awkward", 2), ("kde", 1)])
def test_the_notebook_holds_the_python_scripts(name, code_cells):
    recipe = RECIPES[name][0]
    cells = json.loads(scripts(recipe)[3].write())["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert len(code) == code_cells
    for text in code:
        assert_prints(run_python(text), engine(recipe))


def test_a_bundled_table_is_loaded_only_when_it_is_the_same_table():
    loads = {name: "load(" in scripts(RECIPES[name][0])[0].write() for name in RECIPES}
    assert (loads["two"], loads["mixed"], loads["skipped"]) == (True, True, False)


class Shrunken(Gaussian):
    """A family that no script has heard of, though it looks like one that they have."""


def test_a_family_that_the_scripts_do_not_know_is_refused():
    *code, notebook = scripts(penguins({BILL: Gaussian(), FLIPPER: Shrunken()}))
    assert [declines(script, "Shrunken") for script in code] == [True] * 3
    assert {cell["cell_type"] for cell in json.loads(notebook.write())["cells"]} == {"markdown"}


def test_a_fitted_model_gives_the_same_scripts():
    recipe = penguins(TWO, "uniform")
    reused = replace(recipe, model=fit(BIRDS, "species"))
    assert [s.write() for s in scripts(reused)] == [s.write() for s in scripts(recipe)]


def test_evidence_that_rules_out_every_class():
    ours, sklearn, r, _ = scripts(texts(Words(0), "win see", messages()))
    impossible = Term.given("x", 1, {"a": 0, "b": 0})
    for script in ours, bayes_script(explain({"a": 1, "b": 1}, [impossible] * 2)):
        assert run_python(script.write()) == "The evidence rules out every class.\n"
    assert declines(sklearn, "rules out") and declines(r, "rules out")


@pytest.mark.parametrize(
    "explanation",
    [
        bayes({"one": 1, "two": 1}, {"one": F(7, 9), "two": F(5, 14)}),
        bayes({"ill": 0.01, "well": 0.99}, {"ill": 0.9, "well": 0.09}),
        explain({1: 1, 2: 3}, []),
        explain(
            dict.fromkeys(AWKWARD, 1),
            [Term.given("x\nraise", "\rraise", {text: len(text) for text in AWKWARD})] * 2,
        ),
        fit(messages(), "y", {"text": Words()}).explain({"text": "win you win"}),
        fit(measurements(x=[1, 2, 3, 1.01, 2.01, 3.01]), "y").explain({"x": 60}),
    ],
)
def test_bayes_script(explanation):
    assert_prints(run_python(bayes_script(explanation).write()), explanation.posterior)
