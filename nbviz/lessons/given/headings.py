"""What a column holds, from its heading as a question would print it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

LONGEST = 200


class Role(StrEnum):
    PRIOR = "prior"
    TOTAL = "total"
    SHARE = "share"
    MEAN = "mean"
    SD = "sd"
    VARIANCE = "variance"
    DENSITY = "density"
    LOSS = "loss"


class Heading(NamedTuple):
    role: Role
    name: str = ""
    """Of the feature, or of the action."""
    value: str = ""
    """For a share. Without one, the feature is yes-or-no."""

    @property
    def is_yes_or_no(self) -> bool:
        return self.role is Role.SHARE and not self.value


ADDITIONS = {
    "Yes or no": ["{feature #}"],
    "Value": ["* = {value #}"],
    "Bell curve": ["{size #}: mean", "{size #}: sd"],
    "Density": ["{clue #}: density"],
    "Totals": ["total"],
    "Action": ["loss if {action #}"],
}
"""The headings that the grid's buttons add. `addColumns` in app/sheet.js fills them in."""

_ALONE = {
    Role.PRIOR: r"(class |a )?prior[si]?( probabilit(y|ies))?|base rate|prevalence|π"
    r"|p(r|rob)? ?\((class|[chyω])\w?\)",
    Role.TOTAL: r"(grand |row |class )?totals?|n|counts?|all|sum|out of|class size",
}
_OF_A_FEATURE = {
    Role.MEAN: r"means?|average|avg|mu|μ",
    Role.VARIANCE: r"variances?|var|(sigma|σ|s)(²|\^2)",
    Role.SD: r"s\.?d\.?|st(d|d?\.? ?dev)\.?|standard deviations?|sigma|σ",
    Role.DENSITY: r"density|likelihoods?|pdf",
}
# Where the statistic's word (S) stands beside the feature's name, in the order of trust.
_BEFORE_A_VALUE = (r"(?P<name>.+): ?(S)", "(S)(?P<name>)")
_AFTER_A_VALUE = (r"(?P<name>.+)[ _,]\(?(S)\)?", r"(S)( of | ?[:(]|[ _])(?P<name>.+?)\)?")
# Not "loss of", which begins a symptom.
_LOSS = re.compile(r"(?:(?:loss|cost) (?:if|when) |cost of |loss ?[:(])(?P<name>.+?)\)?", re.I)
_CONDITIONAL = re.compile(r"p(?:r|rob)? ?\(([^|]+)\|([^|]*)\)", re.I)
_SEPARATORS = (" = ", "(?<![<>!])=", ":")


def read(text: str) -> Heading:
    text = " ".join(text.split())
    for role, words in _ALONE.items():
        if re.fullmatch(words, text, re.I):
            return Heading(role)
    if loss := _LOSS.fullmatch(text):
        return Heading(Role.LOSS, loss["name"].strip())
    if inside := _CONDITIONAL.fullmatch(text):
        return _value(inside[1]) or Heading(Role.SHARE, inside[1].strip())
    found = _statistic(text, _BEFORE_A_VALUE)
    found = found or (None if "=" in text else _statistic(text, _AFTER_A_VALUE))
    return found or _value(text) or Heading(Role.SHARE, text)


def conditions(texts: Sequence[str]) -> list[str]:
    """The classes, if the headings are like P(word | spam) and P(word | normal)."""
    found = [match for text in texts if (match := _CONDITIONAL.fullmatch(text[:LONGEST]))]
    events, classes = ([match[part].strip() for match in found] for part in (1, 2))
    return classes if len(set(events)) == 1 and len(set(classes)) == len(texts) > 1 else []


def _statistic(text: str, forms: tuple[str, ...]) -> Heading | None:
    for form in forms:
        for role, words in _OF_A_FEATURE.items():
            if found := re.fullmatch(form.replace("(S)", f"({words})"), text, re.I):
                unnamed = "evidence" if role is Role.DENSITY else "measurement"
                return Heading(role, found["name"].strip(" ,") or unnamed)
    return None


def _value(text: str) -> Heading | None:
    """From "colour = red", or "colour: red"."""
    for separator in _SEPARATORS:
        name, *value = (part.strip() for part in re.split(separator, text, maxsplit=1))
        if name and value and value[0]:
            return Heading(Role.SHARE, name, value[0])
    return None
