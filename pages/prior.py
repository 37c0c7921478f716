"""The prior: counts become shares, and the verdict goes to the largest prior × likelihood."""

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import prior
from nbviz.lessons.classifier import Classifier

data = shell.start("prior")

with options.row():
    column = options.column("by", "Evidence", list(data.columns.values()), data.lead[0].name)

classifier = Classifier.of(data, column)


def conclude() -> None:
    blocks.takeaway(prior.conclusion(classifier))
    blocks.worked(classifier)


lesson.teach(prior.scene(classifier), ask.verdict(classifier), conclude)

blocks.fold(
    "The verdict does not need the denominator",
    r"""
The verdict is the class with the largest posterior, which is called the **MAP** (maximum a
posteriori) rule:

$$
\hat{c} = \arg\max_c \frac{P(c)\,P(x \mid c)}{P(x)} = \arg\max_c \; P(c)\,P(x \mid c)
$$

Every class is divided by the same $P(x)$, so dividing cannot change which is largest. It is still
needed for a probability: prior × likelihood is the joint, and the joints do not in general add up
to 1.
""",
)
blocks.fold(
    "Where the prior comes from",
    f"""
The **empirical** prior is each class’s share of the {data.nouns} in the table. The **uniform**
prior gives every class the same share, so that the likelihood alone decides.

Both the prior and the likelihoods are estimates. They assume that the {data.nouns}, the test
{data.noun} among them, were drawn independently from one population. If yours comes from somewhere
with a different mix, set the prior to that mix.
""",
)
shell.finish()
