"""Agreement with R's e1071, whose figures are in tests/reference."""

import json

import numpy as np
import pandas as pd
import pytest

from nbviz.datasets import load
from nbviz.evaluation import score
from nbviz.model import Categorical, Gaussian, fit
from tests.model.examples import REFERENCE

CASES = {
    name: case
    for file in ("penguins.json", "tables.json")
    for name, case in json.loads((REFERENCE / file).read_text()).items()
}


def table(name, case):
    if name.endswith(".csv"):
        text = dict.fromkeys([case["target"], *case["categorical"]], str)
        return pd.read_csv(REFERENCE / name, dtype=text)
    birds = load("penguins")
    mass = birds["body_mass_g"].dropna()
    birds = birds.assign(above_average_weight=(mass > 4200).map({True: "yes", False: "no"}))
    return birds.loc[mass.index] if case["rows"] == 342 else birds


@pytest.mark.parametrize("name", CASES)
def test_posteriors_and_confusion_matrix(name):
    case = CASES[name]
    frame = table(name, case)
    features = {
        column: Categorical(case["alpha"]) if column in case["categorical"] else Gaussian()
        for column in case["features"]
    }
    model = fit(frame, case["target"], features)
    assert (len(frame), list(model.classes)) == (case["rows"], case["classes"])

    one_by_one = [[*map(float, model.explain(q).posterior.values())] for q in case["queries"]]
    for found in one_by_one, model.predict_proba(pd.DataFrame(case["queries"])):
        np.testing.assert_allclose(found, case["posteriors"], rtol=1e-9)

    verdicts = [model.explain(row).winners[0] for row in frame.to_dict("records")]
    assert verdicts == model.predict(frame).tolist()
    assert score(frame, case["target"], features).confusion().counts.tolist() == case["confusion"]
