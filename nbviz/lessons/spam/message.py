"""A typed message, word by word."""

from collections import Counter
from dataclasses import replace
from functools import partial

from nbviz.datasets.bundled import bundled
from nbviz.datasets.dataset import Dataset
from nbviz.lessons.shared import pulls
from nbviz.lessons.shared.classifier import Classifier
from nbviz.lessons.shared.lesson import Lesson
from nbviz.model import Note, Term, Words
from nbviz.stage import chosen, panels
from nbviz.stage.controls import prior_smoothing
from nbviz.stage.options import Options
from nbviz.stage.scene import Factor, Lookup, Scene
from nbviz.text import escape, numbers, sentences

EVENTS = {"multinomial": "Word counts", "bernoulli": "Word presence"}
FAMILIES = {"multinomial": "counts", "bernoulli": "presence"}
LIKELIHOODS = {
    "multinomial": "A word’s likelihood is its share of all the words in a class, and it is "
    "multiplied in each time that it occurs.",
    "bernoulli": "A word’s likelihood is the share of a class’s messages that contain it. Every "
    "known word that is absent is evidence too.",
}


def lesson(data: Dataset, options: Options) -> Lesson:
    classifier = classifier_of(data, options)
    column, own = classifier.data.columns[classifier.features[0][0]], classifier.data is data
    presence = own and chosen.family_name(options.view, column) == "presence"
    event = options.tabs("event", "Model", EVENTS, "bernoulli" if presence else "multinomial")
    if own:  # a choice is stored as the feature's family, so that other pages follow it
        options.also(lambda _, new: {"event": None, chosen.FAMILY + column.name: FAMILIES[new]})
    words = chosen.smoothed(Words(event=event), options.view, 0)
    classifier = replace(classifier, features=((column.name, words),))
    rivals = options.two_classes(classifier.data)
    takeaway = nothing_known(classifier) or pulls.strongest(classifier, *rivals)
    scene, worked = partial(_scene, classifier, *rivals), classifier.worked(*about(classifier))
    conclusion = [LIKELIHOODS[event], pulls.WORDS, *worked]
    return Lesson(options, scene, classifier.question(), takeaway, conclusion)


def classifier_of(data: Dataset, options: Options) -> Classifier:
    """By word counts: of the chosen data set if it has text, and otherwise of the messages."""
    corpus, view = data if data.of_kind("text") else bundled("messages"), options.view
    column, *others = texts = corpus.of_kind("text")
    if others:
        column = options.column("by", "Text", texts, chosen.first(data, view, texts)[0].name)
    prefix = "" if corpus is data else "spam."
    smoothing = options.group("Smoothing")
    words = Words(smoothing.number(chosen.word_smoothing(view)))
    smoothing.number(prior_smoothing(view))
    return Classifier(corpus, view, ((column.name, words),), prefix=prefix)


def about(classifier: Classifier) -> list[Note]:
    """Where the word counts come from, and what to do about an empty box."""
    data, ((name, message),) = classifier.data, classifier.case().items()
    likelihood = classifier.model().likelihoods[name]
    words, alpha = len(likelihood.vocabulary), numbers.value(likelihood.alpha)
    source = f"Learnt from {sentences.counted(len(data.rows), data)} with {words:,} different words"
    notes = [Note("corpus", f"{source}, smoothed with α = {alpha}. {data.credit}")]
    if not message.strip():
        notes.append(Note("no_words", "The message is empty. Type a few words in the box."))
    return notes


def nothing_known(classifier: Classifier) -> str:
    """What to do about a message that gives no evidence. Empty if it gives some."""
    if classifier.explanation.terms:
        return ""
    (likelihood,) = classifier.model().likelihoods.values()
    uses = zip(likelihood.vocabulary, likelihood.counts.sum(axis=0), strict=True)
    common = [escape.markdown(f"“{word}”") for word, _ in Counter(dict(uses)).most_common(3)]
    return (
        "The model knows no word of this message, so there is nothing to multiply and the prior "
        f"stands. Add a word that it has learnt, such as {sentences.listed(common, 'or')}."
    )


def _scene(classifier: Classifier, towards: str, against: str) -> Scene:
    (message,) = classifier.controls.values()

    def factor(term: Term) -> Factor:
        # A table of the message, so that a new message asks Python for new words.
        logs = Lookup((message,), lambda _: [list(term.log_likelihood.values())])
        counts = term.counts.values()
        ratios = [(float(c.numerator), float(c.denominator)) for c in counts] or None
        label = classifier.observation(term)
        return Factor(label, log=logs, ratios=ratios, times=term.times)

    # With no known word, this empty table still makes a new message ask for a new scene.
    watched = Factor("", log=Lookup((message,), lambda _: [None]))
    return classifier.scene(
        panels.Pulls.of(classifier.data.classes, towards, against),
        factors=[*map(factor, classifier.explanation.terms), watched],
        odds=True,
    )
