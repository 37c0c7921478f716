"""An `Explanation` worked line by line, as Markdown with LaTeX."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from nbviz.model import Explanation, Term
from nbviz.model.arithmetic import Number
from nbviz.model.working import Kernel, Normal
from nbviz.text import escape, numbers
from nbviz.text.html_tables import LONGEST_FRACTION

CARRIED = 6
"""Figures kept along the way, so that a calculator reaches the posterior's four places."""
MOST_CLASSES = 6
MOST_TERMS = 6
LONGEST_CONDITION = 28
_BELL = ": the height f of a bell curve with its own mean and standard deviation"
_ORDINARY = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


@dataclass(frozen=True)
class WorkedStep:
    title: str
    """Plain text."""
    lines: Sequence[str]
    """LaTeX, each line with one & to align on."""

    @property
    def formula(self) -> str:
        gap = "0.9em" if any(r"\frac" in line for line in self.lines) else "0.2em"
        body = f" \\\\[{gap}]\n".join(self.lines)
        return f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}"


def tex(number: str) -> str:
    """A formatted number, in LaTeX."""
    raised = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda m: f"^{{{m[0].translate(_ORDINARY)}}}", number)
    symbols = {",": "{,}", "−": "-", "×": r"\times", "∞": r"\infty", "%": r"\%"}
    return re.sub(r"(?<=\d)e(−?\d+)", r" \\times 10^{\1}", raised).translate(str.maketrans(symbols))


def over(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def given(event: str, condition: str) -> str:
    """P(event | condition), from plain text."""
    return rf"P({escape.latex(event)} \mid {escape.latex(condition)})"


def figure(x: Number, digits: int = 4) -> str:
    return tex(numbers.figure(x, digits))


def stated(x: Number) -> str:
    """A number as short as it can be while still exact, or else rounded: 0.09, 7/9, 0.4415."""
    if not isinstance(x, Fraction) or x.denominator > LONGEST_FRACTION:
        return figure(x, CARRIED)
    top, _, bottom = numbers.shortest(x).partition("/")
    return over(top, bottom) if bottom else tex(numbers.value(x))


def result(x: Number, text: str) -> str:
    """The sign is = only where the text is exactly the number."""
    if text[0] in "<>":
        return f" {text[0]} {tex(text[1:])}"
    is_exact = re.fullmatch(r"[\d.]+", text) and Fraction(text) == x
    return f" = {tex(numbers.value(x))}" if is_exact else rf" \approx {tex(text)}"


def odds(p: Fraction) -> str:
    """= 98 to 45, which cannot be taken for a probability as 2.178 can."""
    text = numbers.odds(p)
    return (r"\approx " if "." in text else "= ") + tex(text).replace(" to ", r" \text{ to } ")


def mean_and_sd(curve: Normal) -> tuple[str, str]:
    """With enough figures for a calculator to reach the density shown."""
    extra = math.floor(math.log10(abs(curve.mean) or curve.sd)) - math.floor(math.log10(curve.sd))
    digits = min(CARRIED + 1 + max(extra, 0), 11)
    return _trimmed(curve.mean, digits), _trimmed(curve.sd, CARRIED + 1)


def _trimmed(x: float, digits: int) -> str:
    return re.sub(r"(\.\d*?[1-9])0+\b|\.0+\b", r"\1", figure(x, digits))


def bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") or r"\times" in number else number


def steps(explanation: Explanation, name: Callable[[Term], str]) -> list[WorkedStep]:
    """Prior, likelihoods, joints, their total, posterior. `name` says what a term observed."""
    classes, terms = _leading(explanation), explanation.terms
    which = "" if len(classes) == len(explanation.classes) else f" (the {len(classes)} leaders)"
    found = [WorkedStep(f"Start from the prior{which}", [_prior(explanation, c) for c in classes])]
    for i, term in enumerate(terms[:MOST_TERMS], 1):
        more = f" ({len(terms) - i} more follow the same way)" * (i == MOST_TERMS < len(terms))
        lines = [_likelihood(term, c, name(term)) for c in classes]
        curve = _BELL if isinstance(term.working.get(classes[0]), Normal) else ""
        found.append(WorkedStep(f"Find each likelihood of {name(term)}{curve}{more}", lines))
    joints = _Joints(explanation)
    found.append(WorkedStep("Multiply, to get each joint", [joints.product(c) for c in classes]))
    found.append(WorkedStep("Add the joints, to get the evidence", [joints.total(classes)]))
    if explanation.posterior is not None:
        seen = ", ".join(map(name, terms)) or "no evidence"
        brief = len(seen) <= LONGEST_CONDITION and all(term.times == 1 for term in terms)
        lines = [joints.share(c, seen if brief else "all observed") for c in classes]
        found.append(WorkedStep("Divide, to get the posterior", lines))
    return found


def markdown(found: Iterable[WorkedStep]) -> str:
    return "\n\n".join(
        f"**{i}\\. {escape.markdown(step.title)}**\n\n$$\n{step.formula}\n$$"
        for i, step in enumerate(found, 1)
    )


def _leading(explanation: Explanation) -> list[Any]:
    best = sorted(explanation.classes, key=lambda c: -explanation.log_joint[c])[:MOST_CLASSES]
    return [c for c in explanation.classes if c in best]


def _prior_factor(explanation: Explanation, label: Any) -> str:
    counts = explanation.prior_counts
    return over(counts[label], sum(counts.values())) if counts else stated(explanation.prior[label])


def _prior(explanation: Explanation, label: Any) -> str:
    value = _with_decimal(_prior_factor(explanation, label), explanation.prior[label])
    return f"P({escape.latex(label)}) &= {value}"


def _with_decimal(text: str, x: Number) -> str:
    return text + result(x, numbers.figure(x)) if r"\frac" in text else text


def _factor(term: Term, label: Any) -> str:
    if count := term.counts.get(label):
        return over(stated(count.numerator), stated(count.denominator))
    if isinstance(term.likelihood[label], Fraction):
        return stated(term.likelihood[label])
    return tex(numbers.from_log(term.log_likelihood[label], CARRIED))


def _likelihood(term: Term, label: Any, name: str) -> str:
    factor, curve = _factor(term, label), term.working.get(label)
    if height := _HEIGHTS.get(type(curve)):
        x = tex(numbers.value(term.value))
        return rf"f({x} \mid {escape.latex(label)}) &= {height(curve, x)} \approx {factor}"
    if (count := term.counts.get(label)) and count.alpha:
        alpha = stated(count.alpha)
        bottom = rf"{count.total} + {alpha} \times {count.categories}"
        factor = f"{over(f'{count.count} + {alpha}', bottom)} = {factor}"
    return f"{given(name, label)} &= {_with_decimal(factor, term.likelihood[label])}"


def _normal_height(curve: Normal, x: str) -> str:
    mean, sd = map(bracketed, mean_and_sd(curve))
    return rf"\frac{{1}}{{{sd}\sqrt{{2\pi}}}} {_bell(x, mean, sd)}"


def _kernel_height(kernel: Kernel, x: str) -> str:
    n, sd = kernel.n, bracketed(figure(kernel.bandwidth, CARRIED + 1))
    return rf"\frac{{1}}{{{n} \times {sd}\sqrt{{2\pi}}}} \sum_{{i=1}}^{{{n}}} {_bell(x, 'x_i', sd)}"


def _bell(x: str, centre: str, sd: str) -> str:
    return rf"\exp\!\left(-\frac{{({x} - {centre})^2}}{{2 \times {sd}^2}}\right)"


# The formula for each kind of curve. Any other likelihood is shown as a count or a number.
_HEIGHTS: dict[type, Callable[[Any, str], str]] = {Normal: _normal_height, Kernel: _kernel_height}


class _Joints:
    """The joints over one denominator where that is short, so that the last step is a count."""

    def __init__(self, explanation: Explanation) -> None:
        self.explanation = explanation
        exact = [x for x in explanation.joint.values() if isinstance(x, Fraction)]
        rows = sum((explanation.prior_counts or {}).values())
        common = math.lcm(*(x.denominator for x in exact))
        # Over the number of rows, one feature's joints are the counts in its table.
        common = rows if rows and rows % common == 0 else common
        self.denominator = common if exact and common <= LONGEST_FRACTION else None

    def _text(self, x: Number, log: float) -> str:
        if self.denominator is None or x == 0:
            return tex(numbers.from_log(log, CARRIED))
        return over(x * self.denominator, self.denominator)

    def _joint(self, label: Any) -> str:
        return self._text(self.explanation.joint[label], self.explanation.log_joint[label])

    def _evidence(self) -> str:
        return self._text(self.explanation.evidence, self.explanation.log_evidence)

    def _sign(self, log: float) -> str:
        return "=" if self.denominator or log == -math.inf else r"\approx"

    def _factors(self, label: Any) -> Iterator[str]:
        yield _prior_factor(self.explanation, label)
        for term in self.explanation.terms[:MOST_TERMS]:
            factor, n = _factor(term, label), term.times
            yield bracketed(factor) if n == 1 else rf"\left({factor}\right)^{{{n}}}"
        if len(self.explanation.terms) > MOST_TERMS:
            yield r"\cdots"

    def product(self, label: Any) -> str:
        factors = r" \times ".join(self._factors(label))
        sign = self._sign(self.explanation.log_joint[label])
        return rf"{escape.latex(label)}: &\quad {factors} {sign} {self._joint(label)}"

    def total(self, classes: list[Any]) -> str:
        rest = [r"\cdots"] if len(classes) < len(self.explanation.classes) else []
        parts = " + ".join([*map(self._joint, classes), *rest])
        return f"&{parts} {self._sign(self.explanation.log_evidence)} {self._evidence()}"

    def share(self, label: Any, condition: str) -> str:
        p = numbers.posteriors(self.explanation)[label]
        if self.denominator:
            top = self.explanation.joint[label] * self.denominator
            bottom = self.explanation.evidence * self.denominator
            lowest = Fraction(top) / Fraction(bottom)
            reduced = 1 < lowest.denominator < bottom
            text = over(top, bottom) + (f" = {over(*lowest.as_integer_ratio())}" if reduced else "")
        else:
            text = over(self._joint(label), self._evidence())
        return f"{given(label, condition)} &= {text}{result(p, numbers.probability(p))}"
