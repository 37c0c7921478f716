import math
import random
import re
from fractions import Fraction

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.export import latex
from nbviz.model import Categorical, bayes
from nbviz.text import working

PENGUINS = bundled("penguins")


def lines(explanation):
    """Each step's lines."""
    return [step.lines for step in working.steps(explanation, lambda term: "it")]


def calculator(tex):
    """Work out a formula from the figures that it prints."""
    for symbol, python in {
        r"\sqrt{2\pi}": "*sqrt(2*pi)",
        r"\exp\!\left": "*exp",
        r"\right": "",
        r"\times": "*",
        "{,}": "",
        r"\frac": "",
        "}{": ")/(",
        "^": "**",
    }.items():
        tex = tex.replace(symbol, python)
    return eval(tex.translate(str.maketrans("{}", "()")), vars(math).copy())


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("4,201.75", "4{,}201.75"),
        ("−9.677 × 10⁻¹⁷", r"-9.677 \times 10^{-17}"),
        ("1.5e−9", r"1.5 \times 10^{-9}"),
        ("1e20", r"1 \times 10^{20}"),
        ("5%", r"5\%"),
    ],
)
def test_a_number_in_latex(text, tex):
    assert working.tex(text) == tex


def test_equals_is_kept_for_what_is_exact():
    assert working.result(Fraction(1, 5), "0.2000") == " = 0.2"
    assert working.result(Fraction(1, 3), "0.3333") == r" \approx 0.3333"
    assert working.result(1e-9, "<0.0001") == " < 0.0001"


def test_counts_are_not_reduced():
    model = bundled("football").model((("weather", Categorical()),))
    *_, joints, (evidence,), posterior = lines(model.explain({"weather": "sunny"}))
    assert joints[1].endswith(r"\frac{9}{14} \times \frac{4}{9} = \frac{4}{14}")
    assert evidence.endswith(r"= \frac{6}{14}")
    assert r"\frac{4}{6} = \frac{2}{3}" in posterior[1]


def test_smoothing_shows_the_raw_count():
    model = PENGUINS.model((("island", Categorical(1)),))
    likelihood = lines(model.explain({"island": "Biscoe"}))[1][1]
    assert r"\frac{0 + 1}{68 + 1 \times 3} = \frac{1}{71}" in likelihood


def test_each_line_survives_a_calculator():
    dice, columns = random.Random(0), PENGUINS.of_kind("numeric")[:3]
    model = PENGUINS.model(PENGUINS.features(columns))
    for _ in range(30):
        case = {c.name: round(dice.uniform(*PENGUINS.extent(c.name)), 1) for c in columns}
        found = [line for step in lines(model.explain(case)) for line in step if "approx" in line]
        assert len(found) > 15
        for line in found:
            formula, result = re.search(r"&(?:=|\\quad)?(.*)\\approx(.*)", line).groups()
            slack = 5.1e-5 if line.startswith("P(") else 0
            assert calculator(formula) == pytest.approx(calculator(result), rel=1e-4, abs=slack)


def test_nothing_is_divided_by_zero_evidence():
    *_, (evidence,) = lines(bayes({"a": 1, "b": 1}, {"a": 0, "b": 0}))
    assert evidence == "&0 + 0 = 0"


def test_many_classes_are_cut_to_the_leaders_and_the_total_is_of_all():
    prior, *_, (evidence,), _ = lines(bayes(dict.fromkeys("abcdefgh", 1), LADDER))
    assert [line[8] for line in prior] == list("cdefgh")
    assert evidence.endswith(r"\cdots = \frac{36}{80}")


LADDER = {label: Fraction(i, 10) for i, label in enumerate("abcdefgh", 1)}


def test_names_stay_text_in_both_downloads():
    steps = working.steps(bayes({"50%": 1, "$}": 1}, {"50%": 0.5, "$}": 0.25}), lambda _: "a_b")
    document, markdown = latex.document(steps), working.markdown(steps)
    bare = re.sub(r"\\.", "", document)
    assert bare.count("{") == bare.count("}")
    assert not set(bare) & set("%$_")
    assert markdown.count("$") == 4 * len(steps)
