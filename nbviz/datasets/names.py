"""Names to show in place of a file's own: for a column, for a label, and a measurement's unit.

A renamed data set has the new labels in its rows, so every lesson shows them. Links and scripts
keep the file's spelling, by way of `Column.spelled`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from nbviz.core.notes import quoted
from nbviz.datasets import nouns
from nbviz.datasets.dataset import Column, Dataset
from nbviz.model import DataError

NAME, LABEL, UNIT = PREFIXES = "name.", "label.", "unit."
LONGEST = 60

Names = Mapping[str, str]
"""By `name.<column>`, `label.<column>.<label>` or `unit.<column>`."""

_PAIRS = [("0", "1"), ("no", "yes"), ("n", "y"), ("false", "true"), ("f", "t")]
_SAYS_NOTHING = re.compile(r"(class|label|target|outcome|result|output|response|value|.?.?)", re.I)


def label_key(column: str, label: str) -> str:
    return f"{LABEL}{column}.{label}"


def named(data: Dataset, names: Names) -> Dataset:
    """`names` take the place of any that it has. Those of other tables are passed over."""
    data, names = data.unnamed or data, {key: _checked(text) for key, text in names.items()}
    if not (names := {key: text for key, text in names.items() if text}):
        return data
    table, rows, columns = data.table.copy(deep=False), data.rows.copy(deep=False), {}
    for column in (data.target, *data.columns.values()):
        name = column.name
        label = names.get(NAME + name, column.label)
        unit = names.get(UNIT + name, column.unit) if column.kind == "numeric" else ""
        labels = table[name].cat.categories if column.kind == "categorical" else ()
        renamed = {own: names[key] for own in labels if (key := label_key(name, own)) in names}
        _check_distinct(labels, renamed, f"labels of {quoted(label)}")
        for frame in (table, rows) if renamed else ():
            frame[name] = frame[name].cat.rename_categories(renamed)
        columns[name] = replace(
            column, label=label, phrase=label, unit=unit, renamed=(*renamed.items(),)
        )
    _check_distinct(columns, {name: column.label for name, column in columns.items()}, "columns")
    target = columns.pop(data.target.name)
    word = _noun(target.label) if NAME + target.name in names else ""
    target = replace(target, phrase=word or data.target.phrase)
    return replace(
        data, table=table, rows=rows, target=target, columns=columns, names=names, unnamed=data
    )


def _checked(text: str) -> str:
    if len(text := " ".join(text.split())) > LONGEST:
        raise DataError(f"That name has {len(text):,} characters. Shorten it to at most {LONGEST}.")
    return text


def _check_distinct(own: Iterable[str], renamed: Mapping[str, str], what: str) -> None:
    """A second file may use either spelling, so no new name may be another's old one."""
    spellings = Counter(text for each in own for text in {each, renamed.get(each, each)})
    for text in (text for text, uses in spellings.items() if uses > 1):
        raise DataError(f"{quoted(text)} would stand for two {what}. Choose another name.")


def outcome_word(target: str, classes: Iterable[str], features: Iterable[str]) -> str:
    """For "Which species is it?". A column of yes and no is seldom named by a noun."""
    if _no_and_yes(classes):
        return "outcome"
    taken = any("class" in feature.casefold() for feature in features)
    word = _noun(target) or ("outcome" if target.casefold().endswith("ed") else "class")
    return "outcome" if word == "class" and taken else word


def _noun(name: str) -> str:
    """Empty unless it reads as one. Lessons write it into any medium, so it can hold no markup."""
    try:
        noun = nouns.checked(_words(name))
    except DataError:
        return ""
    return "" if len(noun) < 3 or re.fullmatch(r"target|.*[^e]ed|(is|has|was) .*", noun) else noun


def _words(name: str) -> str:
    """HeartDisease and heart_disease are "heart disease". An acronym keeps its capitals."""
    words = re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name).strip(" ?").split()
    return " ".join(word if word.isupper() and len(word) < 5 else word.lower() for word in words)


def _no_and_yes(classes: Iterable[str]) -> list[str]:
    ordered = sorted(classes, key=str.casefold)
    return ordered if (*map(str.casefold, ordered),) in _PAIRS else []


def asks_for_names(data: Dataset) -> bool:
    """Whether its classes are still called 0 and 1, or no and yes, or the like."""
    raw = data.unnamed or data
    return bool(_no_and_yes(raw.classes)) and not {*raw.classes}.isdisjoint(data.classes)


def suggested(data: Dataset) -> dict[str, str]:
    """For such classes, from their column's name: Not survived, and Survived."""
    raw = data.unnamed or data
    words = re.sub("^(is|was) ", "", _words(data.target.label))
    if _SAYS_NOTHING.fullmatch(words) or re.search(r"\d", words) or len(words) > LONGEST - 4:
        return {}
    has, words = words.startswith("has "), words.removeprefix("has ")
    both = f"{'No' if has else 'Not'} {words}", words[0].upper() + words[1:]
    keys = (label_key(raw.target.name, label) for label in _no_and_yes(raw.classes))
    return dict(zip(keys, both, strict=False))


def columns_of(data: Dataset) -> dict[str, Column]:
    return {column.name: column for column in (data.target, *data.columns.values())}
