"""Editing the list of hypotheses leaves each one's numbers with it."""

import pytest

from tests.pages.visit import visit

OWN = "/bayes_rule?problem=own&h=A&h=B&h=C&p=0.25,0.35,0.4&l1=0.05&l2=0.04&l3=0.02&of=C"


@pytest.mark.parametrize(
    ("lines", "weights", "likelihoods", "asked"),
    [
        ("A\nC", [25, 40], [0.05, 0.02], "C"),
        ("B\nC\n", [35, 40], [0.04, 0.02], "C"),
        ("A\nB", [25, 35], [0.05, 0.04], "A"),
        ("A\nB\nZ", [25, 35, 40], [0.05, 0.04, 0.02], "Z"),
        ("X\nY\nZ", [25, 35, 40], [0.05, 0.04, 0.02], "Z"),
        ("B\nZ", [35, 40], [0.04, 0.02], "Z"),
        ("C\nA\nB", [40, 25, 35], [0.02, 0.05, 0.04], "C"),
        ("A\nNew\nB\nC", [75, 100, 105, 120], [0.05, 0.5, 0.04, 0.02], "C"),
    ],
)
def test_numbers_follow_their_hypothesis(lines, weights, likelihoods, asked):
    page = visit(OWN).set("h", lines)
    assert page.values["p"] == pytest.approx([w / sum(weights) for w in weights])
    assert [page.values[f"l{k + 1}"] for k in range(len(weights))] == likelihoods
    assert page.takeaway.startswith(f"P({asked} | seen)")
    assert page.notices == []


@pytest.mark.parametrize(("key", "mistake"), [("h", "Alone"), ("h", "A\nA\nC"), ("e", " ")])
def test_a_mistake_in_the_names_costs_no_number(key, mistake):
    page = visit(OWN).set(key, mistake)
    assert "16/69" in page.takeaway
    assert page.notices == []


def test_a_problem_is_kept_while_another_is_looked_at():
    page = visit(OWN).set("problem", "test")
    assert page.params == {"problem": "test"}
    assert "16/69" in page.set("problem", "own").takeaway
