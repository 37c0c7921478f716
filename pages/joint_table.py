"""The class against one category: counts, three kinds of share, and the condition flipped."""

from nbviz.app import ask, blocks, lesson, options, shell
from nbviz.lessons import joint_table

SHARES = {
    "counts": "Counts",
    "joint": "Joint shares",
    "row": "Row shares",
    "column": "Column shares",
}

data = shell.start("joint_table")
shell.require(data, 1, "categorical", "numeric")

with options.row():
    choices = data.of_kind("categorical") + data.of_kind("numeric")
    column = options.column("by", "Against", choices, data.split, clears=["cut"])
    shares = options.tabs("shares", "Show", SHARES)
    label = options.focus(data, "Follow")

classifier = joint_table.classifier(data, column)


def conclude() -> None:
    blocks.takeaway(joint_table.flip(classifier, label))
    blocks.prose(joint_table.agreement(classifier))
    ties = classifier.on_the_line() if isinstance(classifier, joint_table.Split) else []
    blocks.worked(classifier, *ties)


lesson.teach(joint_table.scene(classifier, column, shares), ask.verdict(classifier), conclude)

blocks.fold(
    "Rows are likelihoods, and columns are posteriors",
    """
Divide a row by its total, and you have that class’s **likelihood** for each column. With two
columns it is a Bernoulli distribution, and with more a categorical one. A row adds up to 1; the
likelihoods down a column need not.

Divide a column by its total, and you have the probability of each class given that column. It is
the same cell over a different total, which is why $P(A \\mid B)$ is not $P(B \\mid A)$.

With the empirical prior and no blanks, Bayes’ rule gives exactly the column’s shares: the row’s
total cancels in prior × likelihood. The rule earns its keep when the prior changes, or when there
are too many features for one table.
""",
)
shell.finish()
