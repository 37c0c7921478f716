"""The example in scikit-learn, whose models each take one family and no missing values."""

from nbviz.export.code import source
from nbviz.export.code.recipe import Example, Feature
from nbviz.export.code.source import comment, lines, listing, literal, python_dict
from nbviz.model import Categorical, Gaussian, Words
from nbviz.model.cut import Cut

TOKENISER = r'''def words(text):
    """Case-folded words, with their accents kept inside them."""
    text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())
    marks = "".join(c for c in set(text) if unicodedata.category(c).startswith("M"))
    return re.findall(rf"\w[\w{marks}]*", text)'''


def write(example: Example) -> str:
    features, groups = example.features, _groups(example)
    own_words = any(
        isinstance(f.family, Words) and not example.has_plain_words(f) for f in features
    )
    text_columns = [example.target, *(f.name for f in features if f.is_text)]
    has_zeros = 0 in [*example.weights.values(), *(getattr(f.family, "alpha", 1) for f in features)]
    return source.paragraphs(
        comment(
            "Naive Bayes with scikit-learn: first the table, then the model.",
            "It needs pandas and scikit-learn.",
        ),
        lines("import io", "import re\nimport unicodedata" if own_words else ""),
        _imports(features),
        lines(
            source.python_table(example.table, text_columns),
            *(
                source.python_cut(f.name, f.family.at)
                for f in features
                if isinstance(f.family, Cut)
            ),
        ),
        TOKENISER if own_words else "",
        lines(
            comment(*example.remarks),
            f"target = {literal(example.target)}",
            python_dict("case", {f.name: literal(f.value) for f in features}),
            _prior(example),
            "classes = sorted(weights.index)  # the order that scikit-learn uses",
            "prior = weights.loc[classes].to_numpy() / weights.sum()",
            'np.seterr(divide="ignore")  # log 0 is minus infinity' if has_zeros else "",
        ),
        *(
            _one_model(groups[0], own_words)
            if len(groups) == 1 and features[0].copies == 1
            else _sum_of_models(groups, own_words)
        ),
        source.python_print("zip(classes, posterior)"),
    )


def _one_model(group: list[Feature], own_words: bool) -> list[str]:
    return [lines(_fit(group, "prior", own_words), "posterior = model.predict_proba(x)[0]")]


def _sum_of_models(groups: list[list[Feature]], own_words: bool) -> list[str]:
    start = lines(
        comment(
            "One model takes one family and no blanks, so fit several and add their logs. Each "
            "gets an even prior, so that the real prior is counted only once."
        ),
        "even = np.full(len(prior), 1 / len(prior))",
        "log_joint = np.log(prior)",
    )
    parts = [
        lines(
            _fit(group, "even", own_words),
            "log_joint += model.predict_joint_log_proba(x)[0]"
            + (f" * {group[0].copies}  # copies" if group[0].copies > 1 else ""),
        )
        for group in groups
    ]
    end = "joint = np.exp(log_joint - log_joint.max())\nposterior = joint / joint.sum()"
    return [start, *parts, end]


def _groups(example: Example) -> list[list[Feature]]:
    """Columns share a model if they have the same settings and no blanks."""
    groups: dict[object, list[Feature]] = {}
    for feature in example.features:
        family = feature.family
        alone = isinstance(family, Words) or example.table[feature.name].hasnans
        settings = Categorical(family.alpha) if isinstance(family, Cut) else family
        groups.setdefault(feature if alone else (settings, feature.copies), []).append(feature)
    return list(groups.values())


def _fit(group: list[Feature], prior: str, own_words: bool) -> str:
    """Code that leaves a fitted `model`, and the case as `x`."""
    family, name = group[0].family, literal(group[0].name)
    if isinstance(family, Words):
        settings = "analyzer=words" if own_words else r'token_pattern=r"\w+"'
        return lines(
            f"rows = data.dropna(subset={name})",
            f"bag = CountVectorizer({settings})",
            f"model = {_estimator(group[0])}(alpha={literal(family.alpha)}, class_prior={prior})",
            f"model.fit(bag.fit_transform(rows[{name}]), rows[target])",
            f"x = bag.transform([case[{name}]])",
        )
    rows = lines(
        listing("columns = [", (literal(f.name) for f in group), "]"),
        "rows = data.dropna(subset=columns)",
    )
    if isinstance(family, Categorical | Cut):
        return lines(
            rows,
            "codes = OrdinalEncoder()",
            f"model = CategoricalNB(alpha={literal(family.alpha)}, class_prior={prior})",
            "model.fit(codes.fit_transform(rows[columns]), rows[target])",
            "x = codes.transform(pd.DataFrame([case])[columns])",
        )
    bessel = "n = model.class_count_[:, None]\nmodel.var_ *= n / (n - 1)  # divide by n - 1, not n"
    return lines(
        rows,
        f"model = GaussianNB(priors={prior}, var_smoothing=0)  # add nothing to the variances",
        "model.fit(rows[columns], rows[target])",
        bessel if family == Gaussian(ddof=1) else "",
        "x = pd.DataFrame([case])[columns]",
    )


def _estimator(feature: Feature) -> str:
    if isinstance(feature.family, Words):
        return f"{feature.family.event.capitalize()}NB"
    return "GaussianNB" if isinstance(feature.family, Gaussian) else "CategoricalNB"


def _imports(features: list[Feature]) -> str:
    estimators = sorted({_estimator(feature) for feature in features})
    has_words = any(isinstance(feature.family, Words) for feature in features)
    return lines(
        "import numpy as np",
        "import pandas as pd",
        "from sklearn.feature_extraction.text import CountVectorizer" if has_words else "",
        f"from sklearn.naive_bayes import {', '.join(estimators)}",
        "from sklearn.preprocessing import OrdinalEncoder" if "CategoricalNB" in estimators else "",
    )


def _prior(example: Example) -> str:
    if example.model.prior_counts is not None:
        return "weights = data[target].value_counts()"
    if isinstance(example.recipe.prior, str):
        return "weights = pd.Series(1, index=data[target].unique())"
    pairs = (f"{literal(label)}: {literal(weight)}" for label, weight in example.weights.items())
    return listing("weights = pd.Series({", pairs, "})")
