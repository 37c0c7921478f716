"""Which spellings in a column are one label."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from nbviz.model.tokens import normalized
from nbviz.tables.values.cells import label_key

_GENOTYPE = re.compile(r"(?:([a-z])/?\1[;,]?){1,10}|x\^?[a-z](?:x\^?[a-z]|y)")
_TICKS = frozenset({"x", "y", "ok", "no"})
_TWO_ALLELES = re.compile(r"[A-Z]\W*[a-z]|[a-z]\W*[A-Z]")


def composed(label: str) -> str:
    """With each accent joined to its letter, and no-break spaces as plain ones."""
    return normalized("NFC", label).replace("\u00a0", " ")


def spellings_of_each(labels: Sequence[str | None], keep: Collection[str]) -> list[list[int]]:
    """The places of the labels that differ only in spelling, a list for each label."""
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for place, label in enumerate(labels):
        if label is not None and label not in keep:
            groups[label_key(label)].append(place)
    alone = len(groups) == 1
    found: list[list[int]] = []
    for key, places in groups.items():
        spellings = [labels[place] or "" for place in places]
        if len(places) > 1 and _case_matters(key, spellings, alone):
            by_case = defaultdict(list)
            for place, spelling in zip(places, spellings, strict=True):
                by_case["".join(filter(str.isalpha, spelling))].append(place)
            found += by_case.values()
        else:
            found.append(places)
    return found


def _case_matters(key: str, spellings: list[str], alone: bool) -> bool:
    """In genotypes such as AA, Aa and aa, and in a column of nothing but, say, A and a."""
    if _GENOTYPE.fullmatch(key):
        return alone or any(map(_TWO_ALLELES.search, spellings))
    return alone and len(key) <= 2 and key not in _TICKS


def untidiness(label: str) -> tuple[bool, int, bool]:
    """A sort key. Of two spellings that are equally common, the tidier is kept."""
    return normalized("NFKC", label) != label, len(label), label.isupper()
