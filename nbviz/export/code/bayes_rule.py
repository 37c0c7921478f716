"""A script for a worked example that has no table: only a prior and likelihoods."""

import math
import sys
from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from nbviz.export.code import source
from nbviz.export.code.recipe import spell
from nbviz.export.code.script import PYTHON, Script
from nbviz.export.code.source import comment, lines, python_dict
from nbviz.model import Explanation, Term
from nbviz.model.arithmetic import Number
from nbviz.model.working import Count

_PRINT_LOSSES = """\
for action, loss in (explanation.expected_loss(losses) or {}).items():
    print(f"Expected loss of {action}: {float(loss):.6g}")"""

Losses = Mapping[Any, Mapping[Any, Number]]


def bayes_script(explanation: Explanation, losses: Losses | None = None) -> Script:
    return Script(
        "nbviz", "bayes_rule_nbviz.py", PYTHON, partial(_write, explanation, losses or {})
    )


def _write(explanation: Explanation, losses: Losses) -> str:
    labels = spell(explanation.classes)
    prior = explanation.prior_counts or explanation.prior
    numbers = lines(
        python_dict("prior", {labels[label]: _number(p) for label, p in prior.items()}),
        "likelihoods = []",
        *(_likelihood(term, labels) for term in explanation.terms),
        _losses(losses, labels),
    )
    return source.paragraphs(
        comment("Bayes' rule with nbviz.", "It needs nbviz."),
        "from fractions import Fraction" if "Fraction(" in numbers else "",
        "from nbviz.model import bayes",
        numbers,
        lines(
            comment("Each posterior is the prior for the next observation."),
            "explanation = bayes(prior, dict.fromkeys(prior, 1))  # nothing is observed yet",
            "for likelihood in likelihoods:",
            "    if explanation.posterior is not None:",
            "        explanation = bayes(explanation.posterior, likelihood)",
        ),
        source.PRINT_EXPLANATION,
        _PRINT_LOSSES if losses else "",
    )


def _losses(losses: Losses, labels: dict[Any, str]) -> str:
    def row(action: Any) -> str:
        pairs = (f"{source.literal(labels[c])}: {_number(x)}" for c, x in losses[action].items())
        return f"{{{', '.join(pairs)}}}"

    rows = {name: row(action) for action, name in spell(losses).items()}
    return python_dict("losses", rows) if losses else ""


def _likelihood(term: Term, labels: dict[Any, str]) -> str:
    about = "" if term.value is None else f"{term.column}: {term.value}"
    numbers = {label: _number(p, term.counts.get(label)) for label, p in term.likelihood.items()}
    logs = [x for x in term.log_likelihood.values() if x > -math.inf]
    if min(logs, default=0) < math.log(sys.float_info.min):
        about += " (too small for floats, so divided by the largest, which changes no posterior)"
        numbers = {c: _number(math.exp(x - max(logs))) for c, x in term.log_likelihood.items()}
    pairs = (f"{source.literal(labels[label])}: {number}" for label, number in numbers.items())
    closing = "}]" if term.times == 1 else f"}}] * {term.times}"
    return lines(comment(about.strip()), source.listing("likelihoods += [{", pairs, closing))


def _number(number: Any, count: Count | None = None) -> str:
    """Exact numbers stay exact, and counts stay unreduced."""
    if count and count.total and count.alpha % 1 == 0:
        return f"Fraction({count.numerator}, {count.denominator})"
    if isinstance(number, Fraction) and number.denominator > 1:
        return f"Fraction({number.numerator}, {number.denominator})"
    return str(number)
