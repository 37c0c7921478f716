"""What a notebook shows: an explanation's Bayes table, and a model's fitted tables."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import nlargest
from itertools import chain, islice
from typing import Any

from nbviz.core.notes import Note, counted
from nbviz.model import Explanation, Model
from nbviz.model.arithmetic import Number, log
from nbviz.model.working import Count, Estimates, Term
from nbviz.text import html_markup, numbers
from nbviz.text.html_markup import label

MOST_CLASSES = 10
MOST_TERMS = 5  # with more, the posterior is off a laptop's screen
MOST_COLUMNS = 8
MOST_TABLES = 10
MOST_NOTES = 8
LONGEST_FRACTION = 10**7


def to_html(result: Explanation | Model) -> str:
    return fitted_tables(result) if isinstance(result, Model) else bayes_table(result)


def bayes_table(explanation: Explanation) -> str:
    classes, remarks = _leading(explanation.log_joint, "posterior")
    terms = explanation.terms
    shown = sorted(nlargest(MOST_TERMS, range(len(terms)), lambda i: _pull(terms[i], classes)))
    rest = [term for i, term in enumerate(terms) if i not in shown]

    columns = [("prior", [_prior(explanation, c) for c in classes])]
    columns += [(_heading(terms[i]), [_factor(terms[i], c) for c in classes]) for i in shown]
    if rest:
        logs = (sum(term.times * term.log_likelihood[c] for term in rest) for c in classes)
        columns.append((counted(len(rest), "other term"), [*map(numbers.from_log, logs)]))
        remarks.append(
            f"Of {len(terms):,} terms, the {len(shown)} strongest have their own columns."
        )
    joints = [_number(explanation.joint[c], explanation.log_joint[c]) for c in classes]
    columns += [("joint", joints), ("posterior", [_posterior(explanation, c) for c in classes])]

    headings, cells = zip(*columns, strict=True)
    everyone = len(explanation.classes)
    total = [
        "total" if everyone == len(classes) else f"total of all {everyone:,}",
        *[""] * (len(columns) - 2),
    ]
    total += [_number(explanation.evidence, explanation.log_evidence), ""]
    rows = [*zip(map(label, classes), *cells, strict=True), total]
    caption = "Prior × each likelihood = joint, and joint ÷ total = posterior"
    table = html_markup.table(caption, ["class", *headings], rows)
    return html_markup.page([table], [*remarks, *_messages(explanation.notes)])


def fitted_tables(model: Model) -> str:
    classes, remarks = _leading(model.prior, "prior")
    priors = ([label(c), _prior(model, c)] for c in classes)
    caption = f"Naive Bayes with {counted(len(model.likelihoods), 'feature')}"
    tables = [html_markup.table(caption, ["class", "prior"], priors)]
    parts: dict[Any, list[Estimates]] = {}
    for likelihood in model.likelihoods.values():
        estimates = likelihood.estimates()
        parts.setdefault((estimates.column, estimates.title), []).append(estimates)
    tables += [_fitted(each, classes) for each in islice(parts.values(), MOST_TABLES)]
    if hidden := sum(map(len, islice(parts.values(), MOST_TABLES, None))):
        remarks.append(f"Not shown: {counted(hidden, 'more feature')}. Choose some with select().")
    return html_markup.page(tables, [*remarks, *_messages(model.notes)])


def _fitted(parts: list[Estimates], classes: list[Any]) -> str:
    entries = [*islice(chain.from_iterable(part.entries for part in parts), MOST_COLUMNS)]
    first, width = parts[0], sum(part.width for part in parts)
    caption = (
        first.title if first.column is None else f"<b>{_name(first.column)}</b>: {first.title}"
    )
    if isinstance(count := entries[0][1][classes[0]], Count) and count.alpha:
        caption += f", with α = {_amount(count.alpha)} added to each count"
    if width > len(entries):
        caption += f" (the first {len(entries)} of {width:,})"
    rows = ([label(c), *(_estimate(found[c]) for _, found in entries)] for c in classes)
    return html_markup.table(caption, ["class", *(label(heading) for heading, _ in entries)], rows)


def _leading(scores: Mapping[Any, Number], what: str) -> tuple[list[Any], list[str]]:
    """The classes to show, in their own order, and a remark if that is not all of them."""
    best = nlargest(MOST_CLASSES, scores, scores.__getitem__)
    remark = f"Of {len(scores):,} classes, the {len(best)} with the highest {what} are shown."
    return [c for c in scores if c in best], [remark] * (len(best) < len(scores))


def _pull(term: Term, classes: list[Any]) -> float:
    """How far the term sets these classes apart."""
    logs = [term.log_likelihood[c] for c in classes]
    return math.inf if min(logs) == -math.inf else term.times * (max(logs) - min(logs))


def _messages(notes: Sequence[Note]) -> Iterator[str]:
    """One of each kind comes first, so that a thousand alike cannot hide the one that matters."""
    kinds = {note.code: note for note in reversed(notes)}
    shown = nlargest(MOST_NOTES, notes, lambda note: kinds[note.code] is note)
    yield from (note.message for note in shown)
    if len(notes) > len(shown):
        yield f"Not shown: {counted(len(notes) - len(shown), 'more note')}. See .notes."


def _name(column: Any) -> str:
    return f"column {column}" if isinstance(column, int) else label(column)


def _heading(term: Term) -> str:
    if term.value is None:
        return (
            "likelihood" if term.column == "likelihood" else f"{_name(term.column)}: absent words"
        )
    value = numbers.value(term.value) if isinstance(term.value, float) else term.value
    return f"{_name(term.column)} = {label(value)}"


def _prior(source: Explanation | Model, c: Any) -> str:
    if counts := source.prior_counts:
        return _estimate(Count(counts[c], sum(counts.values()), 0, len(counts)))
    return _number(source.prior[c], log(source.prior[c]))


def _factor(term: Term, c: Any) -> str:
    p, log_p, count = term.likelihood[c], term.log_likelihood[c], term.working.get(c)
    if not isinstance(count, Count):
        return _number(p, log_p)
    power = "{}" if term.times == 1 else f"({{}})<sup>{term.times}</sup>"
    return _stacked(power.format(_ratio(count)), _decimal(p, term.times * log_p))


def _posterior(explanation: Explanation, c: Any) -> str:
    if explanation.posterior is None:
        return "undefined"
    percent = html_markup.text(numbers.percent(numbers.posteriors(explanation)[c]))
    cell = _stacked(_fraction(explanation.posterior[c]), percent)
    return f"<b>{cell}</b>" if c in explanation.winners else cell


def _estimate(found: Count | Number) -> str:
    if isinstance(found, Fraction):
        return _number(found, log(found))
    if isinstance(found, Count):
        return _stacked(_ratio(found), _decimal(found.share, log(found.share)))
    return f"{found:,}" if isinstance(found, int) else numbers.figure(found)


def _number(x: Number, log_x: float) -> str:
    return _stacked(_fraction(x), _decimal(x, log_x))


def _decimal(x: Number, log_x: float) -> str:
    """From the log, which does not underflow. A probability is 1 only if it is exactly so."""
    figure = numbers.from_log(log_x)
    if figure == numbers.figure(1) and x <= 1:
        return html_markup.text(numbers.probability(x))
    return figure


def _fraction(x: Number) -> str:
    is_short = isinstance(x, Fraction) and 1 < x.denominator <= LONGEST_FRACTION
    return "{:,}/{:,}".format(*x.as_integer_ratio()) if is_short else ""


def _ratio(count: Count) -> str:
    return f"{_amount(count.numerator)}/{_amount(count.denominator)}"


def _amount(x: Number) -> str:
    """A count, which smoothing or tf-idf may have left with a long tail of decimals."""
    return numbers.value(x) if x == int(x) else min(numbers.value(x), numbers.figure(x, 6), key=len)


def _stacked(fraction: str, decimal: str) -> str:
    return f"{fraction}<br>{decimal}" if fraction else decimal
