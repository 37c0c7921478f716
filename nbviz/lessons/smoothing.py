"""A zero count, and what adding α to every count does about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import compress

from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.labels import Labels
from nbviz.lessons.shared.lesson import Lesson, in_the_tables_words, require
from nbviz.model.arithmetic import Ints
from nbviz.stage import chosen, panels
from nbviz.stage.controls import Slider, prior_smoothing
from nbviz.stage.options import Options
from nbviz.stage.scene import Lookup, Scene
from nbviz.stage.view import View
from nbviz.text import sentences, slots
from nbviz.text.slots import either, phrase

MOST_TRIED = 20
WORDS = (
    "**Smoothing** adds a small number, **α** (alpha), to every count before dividing, so that "
    "what was never seen becomes rare instead of impossible."
)


@in_the_tables_words
def lesson(data: Dataset, view: View) -> Lesson:
    options = Options(view)
    require(data, options, 1, "categorical", "numeric")
    column = _choose(data, options)
    if column:
        view.exclude("with", column.name)
    if others := [c for c in data.columns.values() if c != column]:
        usual = chosen.columns(data, view, [c for c in others if c.kind == "numeric"][:2])
        along = options.group("Other features")
        others = along.columns("with", "Other features", others, [c for c in usual if c != column])

    alpha = chosen.smoothing(view)
    features = chosen.features(data, view, others, 0)
    more = options.group("Smooth more")
    more.number(prior_smoothing(view))
    choosing.word_smoothing(more, features)
    if not column:
        return _without_counts(options, Classifier(data, view, features, alpha), alpha)
    features = _counted(data, column) + features
    classifier = Classifier(data, view, features, alpha, showing=[column.name])
    labels = Labels.of(classifier, column.name)
    scene = partial(_scene, classifier, column, alpha, labels)
    takeaway = _takeaway(classifier, column, alpha)
    conclusion = [WORDS, *classifier.worked(*labels.notes)]
    return Lesson(options, scene, classifier.question(), takeaway, conclusion, [FOLDS])


def _choose(data: Dataset, options: Options) -> Column | None:
    """The feature whose counts are shown. It opens on one that the chosen model already counts."""
    view, choices = options.view, data.of_kind("categorical") + data.of_kind("numeric")
    ranked = chosen.first(data, view, choices)
    if used := chosen.columns(data, view):
        families = chosen.features(data, view, used, 0, chosen.split(data))
        counted = {name for name, family in families if family.observes == "category"}
        ranked = [column for column in ranked if column.name in counted]
    titles = {} if ranked else {"": "Nothing"}
    titles |= {
        c.name: f"{c.label}, cut in two" if c.kind == "numeric" else c.label for c in choices
    }
    # Best of all is one whose starting value some class has never had.
    tried = ranked[:MOST_TRIED]
    default = next((c.name for c in tried if _has_a_zero(data, c)), tried[0].name if tried else "")
    name = options.menu("by", "Count", titles, default)
    return data.columns[name] if name else None


def _counted(data: Dataset, column: Column) -> Features:
    numeric = column.kind == "numeric"
    return ((column.name, data.cut(column.name)),) if numeric else data.features([column])


@cached_per_dataset
def _has_a_zero(data: Dataset, column: Column) -> bool:
    case = {column.name: data.start(column.name)}
    terms = data.model(_counted(data, column)).explain(case).terms
    return not all(p for term in terms for p in term.likelihood.values())


def _without_counts(options: Options, classifier: Classifier, alpha: Slider) -> Lesson:
    """With no feature to count, the model stays as it was chosen."""
    found = phrase("Your model has no categories, so α changes nothing; {}.", classifier.verdict)
    if any(family.observes == "category" for _, family in classifier.features):
        found = classifier.takeaway()  # one was added under "Other features"
    takeaway = phrase("{} To see counts, choose a feature under **Count**.", found)
    scene, conclusion = partial(_comparison, classifier, alpha), [WORDS, *classifier.worked()]
    return Lesson(options, scene, classifier.question(), takeaway, conclusion, [FOLDS])


def _scene(classifier: Classifier, column: Column, alpha: Slider, labels: Labels) -> Scene:
    at = classifier.features[0][1].threshold
    names = labels.names if at is None else sentences.sides(at, column)

    def table(title: str, cells: panels.Value) -> panels.Grid:
        alt = f"{title} of {column.phrase} by {classifier.data.target.phrase}"
        return panels.Grid(cells, names, margins=True, lit=labels.lit, alt=alt, caption=title)

    smoothed = Lookup((alpha,), labels.smoothed, labels.counts.size)
    scene = _comparison(classifier, alpha)
    return replace(
        scene,
        picture=[table("Raw counts", labels.counts), table("Counts + α", smoothed), *scene.picture],
        layout="pair",
        updates_on_release=[*labels.updates_on_release, *scene.updates_on_release],
    )


def _comparison(classifier: Classifier, alpha: Slider) -> Scene:
    raw = replace(classifier, alpha=None, showing=[*classifier.controls])
    rows = [
        panels.Verdict("Without smoothing", [*raw.factors.values()]),
        panels.Verdict("With smoothing α", [*classifier.factors.values()]),
    ]
    both = panels.Verdicts(alt="The posterior without and with smoothing", rows=rows)
    controls = [alpha, *classifier.controls.values(), classifier.prior]
    return classifier.scene(both, layout="short", controls=controls)


def _takeaway(classifier: Classifier, column: Column, alpha: Slider) -> str:
    usual, verdict = classifier.takeaway(), classifier.verdict
    if not (likelihood := classifier.model().likelihoods.get(column.name)):
        return usual
    labels = [t.value for t in classifier.explanation.terms if t.column == column.name]

    def by_label(write: Callable[[Ints], str]) -> str:
        def of(label: str) -> str:
            return write(likelihood.counts[:, likelihood.categories.index(label)])

        table = Lookup.frames(classifier.which(column.name), of, width=1)
        return slots.shown("".join(map(of, labels)), table)

    def unseen_in(counts: Ints) -> str:
        """A class with only blanks has no zero, and a note explains it."""
        never = compress(likelihood.classes, (counts == 0) & likelihood.counts.any(axis=1))
        return sentences.listed(map(sentences.bold, never), "or")

    observed = slots.escaped(classifier.observations[column.name][0])
    anywhere = likelihood.counts.all()
    look = "For a zero, try the penguins’ islands" if anywhere else "Try a column with a 0 in it"
    no_zero = phrase(
        f"Every {classifier.data.target.phrase} has been seen with "
        "{}, so α has no zero to mend; {}. {}.",
        *(observed, verdict, look),
    )
    never, added = by_label(unseen_in), slots.escaped(slots.value(alpha))
    effect = either(
        slots.same(added, "0"),
        "and a 0 overrules all other evidence",
        phrase("but with α = {} no count is 0", added),
    )
    zero = phrase("The data never has {} with {}, {}; {}.", observed, never, effect, verdict)
    in_all = by_label(lambda counts: slots.YES * bool(counts.all()))
    found = either(never, zero, either(in_all, no_zero, usual))
    return either(sentences.names(classifier.explanation), found, usual)


FOLDS = {
    "What α does": r"""
Pretend that every category was seen $\alpha$ more times in every class. With $K$ categories, a
class of $n$ rows gains $\alpha K$ in all:

$$
P(\text{category} \mid c) = \frac{\text{count} + \alpha}{n + \alpha K}
$$

$\alpha = 1$ is **Laplace smoothing**. As $\alpha$ grows, every likelihood tends to $1/K$ and the
feature stops counting. The prior is not smoothed.

Whether a zero should be smoothed is a question about the world. A small sample can miss something
rare; some things really cannot happen.
""",
    "Why R gives another answer": """
With no smoothing, R’s e1071 puts 0.001 in place of a likelihood of 0 when it predicts, so a class
that is ruled out here survives there. With `threshold = 0` it comes back as NaN, to be read as 0;
the R script under “Download this view” does that, on the same rows. scikit-learn smooths with
α = 1 unless it is told otherwise.
""",
}
