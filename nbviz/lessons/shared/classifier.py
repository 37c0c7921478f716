"""A model on the stage: controls and tables for the browser, an explanation for the page."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, Self

import numpy as np

from nbviz.core.caching import cached_property
from nbviz.core.progress import track
from nbviz.datasets.bundled import TITLES
from nbviz.datasets.cache import cached_per_dataset
from nbviz.datasets.dataset import Column, Dataset, Features
from nbviz.datasets.grid import Grid
from nbviz.export.code import Recipe
from nbviz.lessons.shared import choosing
from nbviz.lessons.shared.lesson import Block, Question, Working
from nbviz.model import Explanation, Gaussian, Model, Note, Term
from nbviz.model.arithmetic import Floats
from nbviz.model.categorical import or_borrowed
from nbviz.model.explanation import RULED_OUT
from nbviz.model.family import Family, unobserved
from nbviz.model.working import Count
from nbviz.stage import chosen
from nbviz.stage.controls import Above, Choice, Control, Measurement, Prior, Slider, Text
from nbviz.stage.scene import Factor, Lookup, Panel, Scene
from nbviz.stage.view import CASE, View
from nbviz.text import escape, sentences, slots
from nbviz.text.slots import either, phrase

MOST_SHOWN = 20
STRONGEST = 8
"""A model of more features than `MOST_SHOWN` shows this many, and the rest as one factor."""
REST = ""
"""That factor's key, which no column has."""


def control_for(data: Dataset, column: Column, prefix: str = "") -> Control:
    """The control for one feature of the test case. Even a typical value can be chosen."""
    key = prefix + CASE + column.name
    common: dict[str, Any] = {"key": key, "name": column.name, "label": column.title}
    common |= {"default": data.start(column.name), "keeps_default": True}
    match column.kind:
        case "numeric" if column.counted and data.is_whole(column.name):
            grid = Grid(0, min(max(data.extent(column.name)[1], 10), 500), 1)
            return Measurement(**common, grid=grid, limits=(0, 1e9), whole=True)
        case "numeric" if column.counted:
            grid = Grid.around(0, data.extent(column.name)[1])
            return Measurement(**common, grid=grid, limits=(0, 1e9))
        case "numeric":
            grid = data.grid(column.name)
            return Measurement(**common, grid=grid, scale=column.scale, unit=column.unit)
        case "categorical":
            spellings = {shown: own for own, shown in column.renamed}
            return Choice(**common, options=data.categories(column.name), spellings=spellings)
        case "text":
            return Text(**common)


@cached_per_dataset
def log_densities(data: Dataset, name: str, family: Family) -> Floats:
    """Each class's log density at each stop of the measurement's slider."""
    likelihood = data.model(((name, family),)).likelihoods[name]
    return np.asarray(likelihood.log_likelihood(np.array(data.grid(name).nodes)))


@dataclass(frozen=True)
class Classifier:
    """Some features of a data set, with the test case and the prior of one view."""

    data: Dataset
    view: View
    features: Features
    alpha: Slider | None = None
    """If given, it sets α for every family that counts categories."""
    prefix: str = ""
    """Keeps the test case and the prior apart in the view, if this is not the chosen data."""
    showing: Sequence[str] = ()
    """Features that have a control however weak they are."""
    rivals: tuple[str, str] | None = None
    """The two classes between which a pull is measured, if not the furthest apart."""

    @classmethod
    def of(cls, data: Dataset, view: View, *columns: Column) -> "Classifier":
        """With the families and the α that were chosen."""
        return cls(data, view, chosen.features(data, view, columns))

    @classmethod
    def gaussian(cls, data: Dataset, view: View, *columns: Column) -> Self:
        return cls(data, view, tuple((column.name, Gaussian()) for column in columns))

    @classmethod
    def of_one(cls, data: Dataset, view: View, column: Column) -> "Classifier":
        """A word's count is a share of all the counts, so those come together."""
        if not column.counted or chosen.family_name(view, column) != "counts":
            return cls.of(data, view, column)
        words = dict.fromkeys([*chosen.columns(data, view, data.lead), column])
        features = chosen.features(data, view, words)
        counts = tuple((name, family) for name, family in features if family.observes == "count")
        return cls(data, view, counts, showing=[column.name])

    @cached_property
    def _inputs(self) -> dict[str, Control]:
        columns = [self.data.columns[name] for name, _ in self.features]
        return {
            c.name: control_for(self.data, c, self.prefix).read(self.view) for c in track(columns)
        }

    @cached_property
    def controls(self) -> dict[str, Control]:
        """For the features that are shown one by one."""
        if len(self._inputs) <= MOST_SHOWN:
            return self._inputs
        # A feature also ranks by its starting value, so that moving its control cannot hide it.
        moved = {name: c.default for name, c in self._inputs.items() if c.value != c.default}
        at_start = self._fitted.select(moved).explain(moved).terms
        terms = sorted([*self.explanation.terms, *at_start], key=self._strength, reverse=True)
        ranked = [*dict.fromkeys([*(term.column for term in terms), *self._inputs])]
        kept = {*ranked[:STRONGEST], *self.showing}
        return {name: control for name, control in self._inputs.items() if name in kept}

    def _strength(self, term: Term) -> float:
        logs = [term.log_likelihood[c] for c in self.rivals or self.data.classes]
        return term.times * (max(logs) - min(logs)) if len(set(logs)) > 1 else 0

    @cached_property
    def prior(self) -> Prior:
        return Prior.of(self.data.counts, f"{self.prefix}prior").read(self.view)

    def families(self) -> dict[str, Family]:
        alpha = self.alpha
        return {name: f.smoothed(alpha.value) if alpha else f for name, f in self.features}

    @cached_property
    def _fitted(self) -> Model:
        return self.data.model(tuple(self.families().items()))

    def model(self) -> Model:
        return self._fitted.with_prior(self.prior.value)

    def case(self) -> dict[str, Any]:
        return {name: control.value for name, control in self._inputs.items()}

    @cached_property
    def explanation(self) -> Explanation:
        return self.model().explain(self.case())

    def recipe(self) -> Recipe:
        """In the file's own spelling, so that a script can be pointed at that file."""
        data, prior = self.data, self.prior.value
        if not isinstance(prior, str):
            prior = {data.target.spelled(label): weight for label, weight in prior.items()}
        case = {name: data.columns[name].spelled(value) for name, value in self.case().items()}
        bundled = data.name if data.name in TITLES else None
        rows, model = (data.rows_as_spelled, None) if data.names else (data.rows, self.model())
        return Recipe(rows, data.target.name, self.families(), prior, case, bundled, model=model)

    def observation(self, term: Term) -> str:
        return sentences.observation(self.data, self._fitted.features, term)

    @cached_property
    def observations(self) -> dict[str, list[str]]:
        """Plain text, for each feature's terms. A slot is empty while its feature gives none."""
        terms: dict[str, list[Term]] = {name: [] for name, _ in self.features}
        for term in self.explanation.terms:
            terms[term.column].append(term)
        return {
            name: [self._follows(name, *found)]
            if name in self.factors and not isinstance(self.controls[name], Text)
            else [*map(self.observation, found)]
            for name, found in terms.items()
        }

    def _follows(self, name: str, term: Term | None = None) -> str:
        column, family, factor = self.data.columns[name], self.families()[name], self.factors[name]
        text = sentences.value_of(column, family, term) if term else ""
        value = slots.shown(text, factor.observed or self.controls[name])
        said = sentences.observed(column, family, value)
        if family.observes == "count":
            said = either(slots.same(value, "0"), "", said)
        return either(slots.slot("used", bool(term), factor=factor), said)

    @cached_property
    def seen(self) -> str:
        """Bill length 50 mm and flipper length 195 mm. Empty if nothing counts for this case."""
        return slots.escaped(slots.listed(chain(*self.observations.values())))

    @property
    def given(self) -> str:
        """The start of a sentence."""
        return either(self.seen, phrase("Given {}", self.seen), "With no evidence to use")

    def used(self, last: str = "and") -> str:
        """The features that count for this case."""
        columns = self.data.columns
        names = (either(x[0], columns[name].phrase) for name, x in self.observations.items() if x)
        return slots.escaped(slots.listed(names, last))

    def takeaway(self) -> str:
        caveat = phrase("; **but this {} lies outside the data**", escape.markdown(self.data.noun))
        caveat = either(slots.listed(self._outside.values()), caveat)
        return phrase("{}, {}{}.", self.given, self.verdict, caveat)

    @cached_property
    def verdict(self) -> str:
        return sentences.verdict(self.explanation)

    @cached_property
    def _outside(self) -> dict[str, str]:
        """For each measurement, the test of whether it lies beyond all the rows."""
        found: dict[str, str] = {}
        for name, control in self._inputs.items():
            column = self.data.columns[name]
            if column.kind == "numeric" and not column.counted:
                x, (least, most) = control.value, self.data.extent(name)
                outside = x is not None and not least <= x <= most
                test = slots.slot("outside", outside, of=control, least=least, most=most)
                found[name] = test if name in self.controls else str(test)
        return found

    def _value(self, name: str) -> str:
        value = slots.value(self._inputs[name])
        return value if name in self.controls else str(value)

    def question(self) -> Question:
        """The usual one: which class, and how sure?"""
        data = self.data
        prompt = f"Which {data.target.phrase} is the most probable for this {data.noun}?"
        return Question.of_class(prompt, self.explanation, self.given)

    def worked(self, *more: Note) -> list[Block]:
        """The notes and the arithmetic."""
        return [[*self.notes(), *more], Working(self.explanation, self.observation, self.recipe)]

    def notes(self) -> list[Note]:
        """Those with slots may be empty just now."""
        data, families = self.data, self.families()
        beyond = (
            either(outside, sentences.beyond_the_data(data, data.columns[name], self._value(name)))
            for name, outside in self._outside.items()
            if outside or name in self.controls
        )
        return [
            *(Note("beyond_the_data", message) for message in beyond),
            *self.model_notes(),
            *([] if self.prefix else choosing.notes(data, self.view, families, self.alpha)),
            *choosing.smoothing_notes(self.view, families, self.prior),
            *self._case_notes(),
            Note("typical_value", self._typical()),
        ]

    def model_notes(self) -> list[Note]:
        cuts = sentences.cut_at_the_mean(self.data, self.families())
        return [*cuts, *sentences.relabelled(self.data, self._fitted.notes)]

    def _case_notes(self) -> Iterator[Note]:
        """The engine's, with slots for the two that a move can bring."""
        optional = [
            name for name in self.factors if name and self.data.columns[name].kind != "text"
        ]
        skipped = [*map(unobserved, optional)]
        said = {*skipped, *self._fitted.notes, RULED_OUT}
        others = (note for note in self.explanation.notes if note not in said)
        for name, note in zip(optional, sentences.relabelled(self.data, skipped), strict=True):
            yield Note(note.code, either(self._value(name), "", note.message))
        yield from sentences.relabelled(self.data, others)
        yield Note(RULED_OUT.code, either(sentences.names(self.explanation), "", RULED_OUT.message))

    def _typical(self) -> str:
        def unless_chosen(name: str, control: Control) -> str:
            chosen = slots.slot("chosen", control.is_chosen, key=control.key)
            noun = sentences.as_a_noun(self.data.columns[name]).removeprefix("value of ")
            return either(chosen if name in self.controls else str(chosen), "", noun)

        nouns = slots.listed(
            unless_chosen(name, c) for name, c in self._inputs.items() if name not in self.data.case
        )
        filled = phrase("Until you set it, this {} has a typical {}.", self.data.noun, nouns)
        return either(nouns, filled)

    @cached_property
    def factors(self) -> dict[str, Factor]:
        """One for each feature that is shown and that the model could use, and one for the rest."""
        found = {
            name: replace(self._factor(name, family), phrase=self.data.columns[name].phrase)
            for name, family in self.features
            if name in self.controls and name in self._fitted.likelihoods
        }
        rest = self._inputs.keys() - self.controls.keys()
        label = f"The other {len(rest):,} features"
        return found | ({REST: self.product(label, rest)} if rest else {})

    def product(self, label: str, names: Collection[str]) -> Factor:
        """Of some features' likelihoods, as they stand. It follows no control."""
        terms = [term for term in self.explanation.terms if term.column in names]
        logs = [sum(t.times * t.log_likelihood[c] for t in terms) for c in self.data.classes]
        lowered = label[0].lower() + label[1:]
        return Factor(label, log=logs, phrase=lowered, likelihoods=len(terms))

    def scene(self, *picture: Panel, sliders: Iterable[Control] = (), **more: Any) -> Scene:
        """The usual stage: this picture, the posterior, a control a feature, the Bayes table."""
        shown = [*self.controls.values(), *sliders, *filter(None, [self.alpha]), self.prior]
        usual: dict[str, Any] = {
            "controls": shown,
            "prior": self.prior,
            "factors": [*self.factors.values()],
            # The product of the features that are not shown is worked out for one α only.
            "updates_on_release": [self.alpha] if self.alpha and REST in self.factors else [],
            "credit": self.data.credit,
        }
        return Scene(self.data.classes, picture, **(usual | more))

    def repeated_scene(self, picture: Panel, times: Slider, readout: Panel) -> Scene:
        """With every likelihood multiplied in as many `times` as a slider says."""
        controls = [times, *self.controls.values()]
        factors = [_repeated(factor, times) for factor in self.factors.values()]
        return self.scene(picture, controls=controls, factors=factors, aside=[readout])

    def which(self, name: str) -> Control:
        """The control that picks a column of a feature's table of counts."""
        at, control = dict(self.features)[name].threshold, self.controls[name]
        return control if at is None else Above.of(control, at)

    def log_densities(self, name: str, nodes: Sequence[float]) -> Floats:
        """At a slider's stops, which are cached, and at any exact value that follows them."""
        likelihood, stops = self._fitted.likelihoods[name], self.data.grid(name).nodes
        if tuple(nodes[: len(stops)]) != stops:
            return np.asarray(likelihood.log_likelihood(np.array(nodes)))
        on_grid = log_densities(self.data, name, dict(self.features)[name])
        return np.vstack([on_grid, likelihood.log_likelihood(np.array(nodes[len(stops) :]))])

    def _factor(self, name: str, family: Family) -> Factor:
        column, control = self.data.columns[name], self.controls[name]
        likelihood = self._fitted.likelihoods[name]
        if family.observes == "count":
            return _count_factor(column, control, likelihood)
        if family.observes == "words":

            def words(texts: Sequence[str]) -> list[Floats | None]:
                """No row for a text that the engine would skip."""
                used = (any(isinstance(x, Term) for x in likelihood.explain(t)) for t in texts)
                rows = zip(likelihood.log_likelihood(texts), used, strict=True)
                return [row if known else None for row, known in rows]

            table = Lookup((control,), words)
            return Factor("The words", log=table, unused="none is known")
        if family.observes == "category":
            which = self.which(name)
            observed = sides(which, column) if isinstance(which, Above) else which
            ratios = self._ratios(which, likelihood)
            return Factor(column.label, observed, ratios=ratios)

        # A view of one measurement draws its whole curve, so that is already paid for.
        cost = likelihood.size if len(self.features) > 1 else 0
        logs = Lookup((control,), partial(self.log_densities, name), cost=cost)
        return Factor(column.label, control, column.unit, logs, per=column.per)

    def _ratios(self, which: Control, likelihood: Any) -> Lookup:
        """Each class's smoothed count and total, for each category and each α."""

        def ratios(labels: Sequence[str], alphas: Sequence[float] = (likelihood.alpha,)) -> Floats:
            position = {label: j for j, label in enumerate(likelihood.categories)}
            columns, tables = [position[label] for label in labels], []
            for alpha in alphas:
                counts = or_borrowed(likelihood.counts, alpha)
                # What smoothing adds above and below the line is the same for every cell.
                added = Count(0, 0, alpha, len(position))
                raw = np.stack(np.broadcast_arrays(counts.T[columns], counts.sum(axis=1)), axis=-1)
                tables.append(raw + np.array([added.numerator, added.denominator], dtype=float))
            return np.stack(tables, axis=1) if self.alpha else tables[0]

        by = (which, self.alpha) if self.alpha else (which,)
        return Lookup(by, ratios, width=2 * len(self.data.classes))


def _count_factor(column: Column, control: Control, likelihood: Any) -> Factor:
    label = f"“{column.label}”"
    if not (isinstance(control, Slider) and control.whole):
        logs = Lookup((control,), lambda xs: likelihood.log_likelihood(np.array(xs)))
        return Factor(label, control, log=logs)
    ratios = [(float(c.numerator), float(c.denominator)) for c in likelihood.working.values()]
    return Factor(label, ratios=ratios, times=control, unused="does not occur")


def _repeated(factor: Factor, times: Slider) -> Factor:
    if isinstance(count := factor.times, Slider):
        return replace(factor, times=Lookup((count, times), np.multiply.outer, width=1))
    return replace(factor, times=times)


def sides(which: Above, column: Column) -> Lookup:
    """Which side of the threshold the test case is on, in words."""
    if isinstance(which.at, Control):
        return Lookup((which.at, which), lambda ats, _: [sentences.sides(at, column) for at in ats])
    names = sentences.sides(which.at, column)
    return Lookup((which,), lambda _: names)
