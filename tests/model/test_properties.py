"""What must hold on any table, however small, blank or lopsided."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from nbviz.model import KDE, Categorical, Gaussian, Words, fit
from nbviz.model.cut import Cut

pytestmark = [pytest.mark.parametrize("seed", range(30)), pytest.mark.filterwarnings("error")]


def example(seed):
    """Training rows, test rows and families, with blanks, repeats, zeros and tiny classes."""
    random = np.random.default_rng(seed)
    n, alpha = int(random.integers(3, 40)), random.choice([0, 0.5, 1])
    frame = pd.DataFrame(
        {
            "gaussian": random.normal(size=n + 8).round(seed % 3),
            "kde": random.exponential(size=n + 8).round(seed % 2),
            "cut": random.normal(size=n + 8),
            "category": random.choice(list("pqrs"), size=n + 8),
            "counts": [" ".join(random.choice(list("abcdef"), 3)) for _ in range(n + 8)],
            "presence": [" ".join(random.choice(list("abc"), 2)) for _ in range(n + 8)],
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.15)
    families = [Gaussian(seed % 2), KDE(), Cut(0, alpha), Categorical(alpha), Words(alpha)]
    features = dict(zip(frame, [*families, Words(alpha, "bernoulli")], strict=True))
    train = frame.head(n).assign(y=["A", "B", *random.choice(list("ABC"), n - 2)])
    return train, frame.tail(8), features


def posteriors(train, test, features):
    return fit(train, "y", features).predict_proba(test)


def test_posteriors_sum_to_one_unless_every_class_is_ruled_out(seed):
    train, test, features = example(seed)
    model = fit(train, "y", features)
    possible = np.isfinite(model.log_likelihood(test)).any(axis=1)
    totals = model.predict_proba(test).sum(axis=1, skipna=False)
    assert_allclose(totals, np.where(possible, 1, np.nan))


def test_row_and_column_order_do_not_matter(seed):
    train, test, features = example(seed)
    shuffled = train.sample(frac=1, random_state=seed).iloc[:, ::-1]
    found = posteriors(shuffled, test.iloc[:, ::-1], dict(reversed(features.items())))
    assert_allclose(found, posteriors(train, test, features), atol=1e-7)


def test_units_do_not_matter(seed):
    train, test, features = example(seed)
    scale = 10.0 ** (seed - 15)

    def convert(frame):
        return frame.assign(gaussian=(frame["gaussian"] + 32) * scale, kde=frame["kde"] / -scale)

    found = posteriors(convert(train), convert(test), features)
    assert_allclose(found, posteriors(train, test, features), atol=1e-7)


def test_one_row_equals_a_batch(seed):
    train, test, features = example(seed)
    model = fit(train, "y", features)
    batch, verdicts = model.predict_proba(test), model.predict(test)
    for row, case in test.iterrows():
        one = model.explain(case)
        if one.posterior is None:
            assert batch.loc[row].isna().all() and pd.isna(verdicts[row])
        else:
            assert_allclose(batch.loc[row], [*map(float, one.posterior.values())], atol=1e-12)
            assert verdicts[row] == one.winners[0]
