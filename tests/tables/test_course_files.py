"""Public course files, which belong to others and so are kept outside the repository.

The figures in e1071.json come from R's e1071 1.7-13, with `threshold = 0`.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold

from nbviz.model import Categorical, Gaussian, Words, fit
from nbviz.tables import apply_roles, conform, guess_roles, read_table

FOLDER = Path(__file__).parents[3] / "shared" / "tables"
E1071 = json.loads(Path(__file__).with_name("e1071.json").read_text())

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the course files are absent")


def prepared(name, **options):
    frame = read_table(FOLDER / name, **options).frame
    roles = guess_roles(frame)
    return apply_roles(frame, roles.target, roles.kinds)[0], roles


@pytest.mark.parametrize(
    ("name", "target", "counts"),
    [
        ("penguins_raw.csv", "Species", [152, 68, 124]),
        ("penguins_size.csv", "species", [152, 68, 124]),
        ("titanic_train.csv", "Survived", [549, 342]),
        ("winequality-red.csv", "quality", [10, 53, 681, 638, 199, 18]),
        ("iris.data", "Column 5", [50, 50, 50]),
        ("house-votes-84.data", "Column 1", [267, 168]),
        ("weather.numeric.arff", "play", [9, 5]),
        ("SMSSpamCollection", "Column 1", [4827, 747]),
    ],
)
def test_classes_and_counts(name, target, counts):
    frame, roles = prepared(name)
    assert (roles.target, len(frame)) == (target, sum(counts))
    assert frame[target].value_counts(sort=False).tolist() == counts


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("titanic_train.csv", "PassengerId, Name, Ticket, Cabin"),
        ("penguins_raw.csv", "Sample Number, Region, Stage, Individual ID, Date Egg, Comments"),
    ],
)
def test_what_is_left_out(name, left_out):
    kinds = prepared(name)[1].kinds
    assert [column for column, kind in kinds.items() if kind == "left out"] == left_out.split(", ")


def test_awkward_cells():
    assert list(prepared("penguins_size.csv")[0]["sex"].cat.categories) == ["FEMALE", "MALE"]
    assert prepared("titanic_train.csv")[0]["Age"].isna().sum() == 177
    assert prepared("house-votes-84.data", keep=["?"])[0].notna().all(axis=None)


@pytest.mark.parametrize("name", E1071)
def test_the_engine_matches_r(name):
    expected = E1071[name]
    frame, roles = prepared(name)
    features = {
        feature: Categorical(expected["alpha"]) if kind == "categorical" else Gaussian()
        for feature, kind in roles.kinds.items()
        if feature in expected["features"]
    }
    model = fit(frame, roles.target, features)
    assert list(model.classes) == expected["classes"]
    predicted = model.predict(frame)
    confusion = [
        [((frame[roles.target] == true) & (predicted == said)).sum() for said in model.classes]
        for true in model.classes
    ]
    assert confusion == expected["confusion"]
    queries = pd.DataFrame(expected["queries"]).to_csv(index=False).encode()
    new, _ = conform(read_table(queries).frame, frame)
    np.testing.assert_allclose(model.predict_proba(new), expected["posteriors"], rtol=1e-9)


def test_the_sms_collection_is_classified_well():
    frame, roles = prepared("SMSSpamCollection")
    assert roles.kinds == {"Column 2": "text"}
    labels, right = frame[roles.target].astype("str"), 0
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(frame, labels):
        model = fit(frame.iloc[train], roles.target, {"Column 2": Words()})
        right += (model.predict(frame.iloc[test]).astype("str") == labels.iloc[test]).sum()
    assert right / len(frame) >= 0.98
