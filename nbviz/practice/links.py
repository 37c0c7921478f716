"""Addresses of the lesson pages that show a mistake."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from nbviz.datasets.dataset import Column, Dataset
from nbviz.model.arithmetic import Number
from nbviz.practice.events import Event
from nbviz.practice.tallies import Tally
from nbviz.text.numbers import bare, shortest
from nbviz.text.typed import as_csv

Params = dict[str, str | list[str]]


@dataclass(frozen=True)
class Link:
    route: str
    params: Params
    text: str
    """Plain text."""


def link(data: Dataset, route: str, text: str, params: Mapping[str, str | list[str]]) -> Link:
    return Link(route, {"data": data.name, **params}, text)


def bayes_rule(
    data: Dataset,
    prior: Mapping[str, Number],
    evidence: str,
    likelihoods: Sequence[Number],
    flip: bool = False,
) -> Link:
    """The question itself, as a problem on the Bayes' rule page."""
    params: Params = {
        "problem": "own",
        "h": list(prior),
        "e": evidence,
        "p": ",".join(map(shortest, prior.values())),
    }
    params |= {f"l{i}": shortest(each) for i, each in enumerate(likelihoods, 1)}
    if flip:
        params["flip"] = "1"
    return link(data, "bayes_rule", "See this question's numbers as pictures", params)


def given(
    data: Dataset,
    classes: Iterable[str],
    columns: Mapping[str, Iterable[Number | str]],
    seen: Mapping[str, str] | None = None,
) -> Link:
    """The question's own table, by heading. A feature that is not `seen` has its first value."""
    texts = ([x if isinstance(x, str) else shortest(x) for x in c] for c in columns.values())
    rows = [("class", *columns), *zip(classes, *texts, strict=True)]
    params = {"table": as_csv(rows)} | {f"given.x.{name}": x for name, x in (seen or {}).items()}
    return link(data, "given", "Open this question’s numbers, and change them", params)


def plain_name(text: str) -> str:
    """For a heading on /given, where = and : end a name."""
    return " ".join(re.sub("[=:|]", " ", text).split())[:90] or "x"


def heading(column: Column, event: Event) -> str:
    if column.kind == "text" or column.counted:  # each word is a feature of its own
        word = event.name.removeprefix("no ")
        return f"{plain_name(word)} = {'present' if word == event.name else 'absent'}"
    return f"{plain_name(column.label)} = {plain_name(event.heading)}"


def joint_table(data: Dataset, tally: Tally, outcome: Event, shares: str) -> Link | None:
    """The question's own table, unless it is one that the page cannot show."""
    if tally.made_up or tally.of_a_word:
        return None
    params = {"by": tally.column.name, **observing(tally.column, outcome), "shares": shares}
    if tally.cut is not None:
        params["cut"] = bare(tally.cut)
    return link(data, "joint_table", f"See this table as {shares} shares", params)


def densities(data: Dataset, column: Column, view: str, text: str, at: Event | None = None) -> Link:
    params = {"by": column.name, **(observing(column, at) if at else {}), "view": view}
    return link(data, "densities", text, params)


def independence(data: Dataset) -> Link | None:
    if len(data.of_kind("numeric")) < 2:
        return None
    text = "See correlations overall and within each class"
    return link(data, "independence", text, {"view": "correlation"})


def observing(column: Column, event: Event) -> dict[str, str]:
    return {f"x.{column.name}": column.spelled(event.value)} if event.value else {}
