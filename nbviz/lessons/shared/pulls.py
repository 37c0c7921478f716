"""Each observation's pull on the log-odds of two classes, in words."""

import math

from nbviz.lessons.shared.classifier import Classifier
from nbviz.text import escape, numbers, sentences

WORDS = (
    "An observation scales the odds by its **likelihood ratio**, one class’s likelihood ÷ the "
    "other’s. Its **pull** is the natural log of that ratio. Logs add where ratios multiply, so "
    "the **log-odds** are the prior’s plus every pull; 0 is a tie."
)


def strongest(classifier: Classifier, towards: str, against: str) -> str:
    """Which observation moves the odds of two classes most, and which way."""
    explanation = classifier.explanation
    _, found = explanation.log_odds(towards, against)
    names = f"{sentences.bold(towards)} and {sentences.bold(against)}"
    if max(explanation.log_joint[towards], explanation.log_joint[against]) == -math.inf:
        return f"{names} are both ruled out, so there are no odds between them."
    if impossible := [c for c in (towards, against) if not explanation.prior[c]]:
        return f"{sentences.bold(impossible[0])} has a prior of 0, which no evidence can raise."
    if not any(found):
        return f"Nothing observed tells {names} apart, and {sentences.verdict(explanation)}."
    pull, term = max(zip(found, explanation.terms, strict=True), key=lambda pair: abs(pair[0]))
    favoured, other = (towards, against) if pull > 0 else (against, towards)
    effect = (
        f"rules out {sentences.bold(other)}"
        if abs(pull) == math.inf
        else f"multiplies the odds of {sentences.bold(favoured)} against {sentences.bold(other)} "
        f"by {escape.markdown(numbers.from_log(abs(pull)))}"
    )
    strongest = escape.markdown(classifier.observation(term))
    return f"The strongest pull is {strongest}, which {effect}; {sentences.verdict(explanation)}."
