import pytest

from nbviz.datasets.bundled import bundled
from nbviz.model import Categorical, Gaussian, bayes
from nbviz.model.cut import Cut
from nbviz.text import sentences
from tests.lessons.reading import Taught
from tests.pages.visit import plain

PENGUINS = bundled("penguins")


@pytest.mark.parametrize(
    ("items", "text"),
    [
        ("", ""),
        ("a", "a"),
        ("ab", "a and b"),
        ("abcde", "a, b, c, d and e"),
        ("abcdef", "a, b, c, d and 2 more"),
    ],
)
def test_a_list(items, text):
    assert sentences.listed(items) == text


def test_a_count_takes_its_noun():
    people = bundled("people")
    assert [sentences.counted(n, people) for n in (1, 1200)] == ["1 person", "1,200 people"]


@pytest.mark.parametrize(
    ("likelihood", "ending"),
    [
        ((0.75, 0.25), "is *a*, at 75.00%"),
        ((0.5, 0.5), "a tie between *a* and b, at 50.00% each"),
        ((0, 0), "no verdict"),
    ],
)
def test_the_verdict(likelihood, ending):
    explanation = bayes({"*a*": 1, "b": 1}, dict(zip(["*a*", "b"], likelihood, strict=True)))
    assert plain(sentences.verdict(explanation)).endswith(ending)


@pytest.mark.parametrize(
    ("name", "family", "value", "text"),
    [
        ("body_mass_g", Gaussian(), 3750, "body mass 3,750 g"),
        ("body_mass_g", Cut(4200), 4200, "body mass ≤ 4,200 g"),
        ("body_mass_g", Cut(4200), 4201, "body mass > 4,200 g"),
        ("island", Categorical(), "Dream", "island Dream"),
    ],
)
def test_an_observation(name, family, value, text):
    (term,) = PENGUINS.model(((name, family),)).explain({name: value}).terms
    assert sentences.observation(PENGUINS, {name: family}, term) == text


def test_a_warning_starts_just_beyond_the_data():
    assert "No penguin" not in Taught("/densities?x.bill_length_mm=59.6").text
    assert (
        "59.7 mm: they run from 32.1 to 59.6 mm" in Taught("/densities?x.bill_length_mm=59.7").text
    )
