"""Made-up files, each awkward in the way of one that courses hand out.

They follow the forms of the Palmer penguins, Kaggle's Titanic, UCI's wines, irises, votes and text
messages, and Weka's weather. `e1071.R` writes the figures in e1071.json.
"""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold

from nbviz.model import Categorical, Gaussian, Words, fit
from nbviz.tables import apply_roles, guess_roles, read_new_rows, read_table

FOLDER = Path(__file__).with_name("files")
E1071 = json.loads(Path(__file__).with_name("e1071.json").read_text())


def prepared(name, **options):
    frame = read_table(FOLDER / name, **options).frame
    roles = guess_roles(frame)
    return apply_roles(frame, roles.target, roles.kinds)[0], roles


@pytest.mark.parametrize(
    ("name", "target", "counts"),
    [
        ("newts_raw.csv", "Species", [10, 16, 14]),
        ("newts_size.csv", "species", [10, 16, 14]),
        ("ferry_train.csv", "Survived", [51, 29]),
        ("ciderquality.csv", "quality", [3, 5, 16, 14, 7, 3]),
        ("ferns.data", "Column 5", [8, 8, 8]),
        ("council-votes.data", "Column 1", [18, 12]),
        ("kites.numeric.arff", "play", [8, 4]),
        ("TextMessages", "Column 1", [48, 16]),
    ],
)
def test_classes_and_counts(name, target, counts):
    frame, roles = prepared(name)
    assert (roles.target, len(frame)) == (target, sum(counts))
    assert frame[target].value_counts(sort=False).tolist() == counts


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("ferry_train.csv", "PassengerId, Name, Ticket, Cabin"),
        ("newts_raw.csv", "Sample Number, Region, Stage, Individual ID, Date Caught, Comments"),
    ],
)
def test_what_is_left_out(name, left_out):
    kinds = prepared(name)[1].kinds
    assert [column for column, kind in kinds.items() if kind == "left out"] == left_out.split(", ")


def test_awkward_cells():
    assert list(prepared("newts_size.csv")[0]["sex"].cat.categories) == ["FEMALE", "MALE"]
    assert prepared("ferry_train.csv")[0]["Age"].isna().sum() == 16
    assert prepared("council-votes.data", keep=["?"])[0].notna().all(axis=None)


@pytest.mark.parametrize("name", E1071)
def test_the_engine_matches_r(name):
    expected = E1071[name]
    frame, roles = prepared(name)
    features = {
        feature: Categorical(1) if kind == "categorical" else Gaussian()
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
    queries = frame.loc[expected["asked"], expected["features"]].to_csv(index=False).encode()
    new = read_new_rows(queries, frame).features
    np.testing.assert_allclose(model.predict_proba(new), expected["posteriors"], rtol=1e-9)


def test_the_messages_are_classified_well():
    frame, roles = prepared("TextMessages")
    assert roles.kinds == {"Column 2": "text"}
    labels, right = frame[roles.target].astype("str"), 0
    for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(frame, labels):
        model = fit(frame.iloc[train], roles.target, {"Column 2": Words()})
        right += (model.predict(frame.iloc[test]).astype("str") == labels.iloc[test]).sum()
    assert right / len(frame) >= 0.98
