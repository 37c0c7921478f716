"""A word problem, as icons, a tree, a square and the formula."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from msgspec import structs

from nbviz.core.caching import cached_property
from nbviz.datasets.grid import Grid
from nbviz.figures import theme
from nbviz.lessons.bayes_rule.problems import Problem
from nbviz.lessons.shared.lesson import BASE_RATE_IGNORED, EVIDENCE_IGNORED, Mark
from nbviz.model import Explanation, Term
from nbviz.model.explanation import explain
from nbviz.stage import panels
from nbviz.stage.controls import Prior, Slider
from nbviz.stage.scene import Factor, Scene
from nbviz.stage.view import View
from nbviz.text import escape, numbers, sentences, slots, working
from nbviz.text.slots import either, phrase
from nbviz.text.working import WorkedStep

_BAGS_ALONE = {"type": "bags", "alt": "What each bag holds", "caption": "", "reveals": False}


class Population(panels.Areas, kw_only=True):
    """The settings that the four pictures share. `population.js` explains them."""

    size: int
    each: int
    seen: str
    unseen: str
    colours: tuple[str, ...] | None
    bags: tuple[int, ...]
    focus: int
    flipped: bool


@dataclass(frozen=True)
class Puzzle:
    problem: Problem
    view: View
    observations: tuple[bool, ...] = (True,)
    """For each observation in turn, whether the evidence was seen."""
    focus: str = ""
    flipped: bool = False

    @cached_property
    def prior(self) -> Prior:
        names = self.problem.hypotheses
        default = dict(zip(names, self.problem.prior, strict=True))
        prior = Prior(key="p", label="Prior", default=default, classes=names, step=0.001)
        return prior.read(self.view)

    @cached_property
    def looks(self) -> list[theme.Style]:
        """Where the evidence has colours, the hypotheses give up theirs and keep their shapes."""
        usual = [theme.style(k) for k in range(len(self.problem.hypotheses))]
        return [replace(s, colour=theme.GREY) for s in usual] if self.problem.colours else usual

    @cached_property
    def chances(self) -> dict[str, Slider]:
        return {
            name: Slider(
                key=f"l{k + 1}",
                label=f"P({self.problem.seen} | {name})",
                default=float(self.problem.likelihood[k]),
                grid=Grid(0, 1, 0.01),
                limits=(0, 1),
                colour=self.looks[k].colour,
            ).read(self.view)
            for k, name in enumerate(self.problem.hypotheses)
        }

    def word(self, seen: bool) -> str:
        return self.problem.seen if seen else self.problem.unseen

    @cached_property
    def explanation(self) -> Explanation:
        chance = {name: numbers.exact(slider.value) for name, slider in self.chances.items()}
        terms = [
            Term.given(self.word(seen), None, {h: p if seen else 1 - p for h, p in chance.items()})
            for seen in self.observations
        ]
        return explain(self.prior.value, terms)

    def scene(self) -> Scene:
        problem, last = self.problem, self.observations[-1]
        seen, unseen = self.word(last), self.word(not last)
        cases = f"{problem.size:,} {problem.cases}"
        after = f" after one {problem.seen}" if self.observations[1:] else ""
        each = f"{problem.each} to an icon" if problem.each > 1 else "an icon each"
        condition = self.focus if self.flipped else seen
        sliders = list(self.chances.values())
        bags = problem.bags if problem.story else ()
        imagine = "The bags, and" if bags else "Imagine"
        kinds = [
            ("icons", f"{cases} as icons", f"{imagine} {cases}{after}, {each}"),
            ("tree", "A frequency tree", f"How {cases} split; {condition} is outlined"),
            ("areas", "A unit square", "Width is prior, height is likelihood, area is joint"),
            ("formula", "The formula", f"Of {cases}, count only {condition}"),
        ]
        picture = [
            Population(
                type=kind,
                alt=alt,
                caption=caption,
                square=True,
                size=problem.size,
                each=problem.each,
                seen=seen,
                unseen=unseen,
                colours=problem.colours and problem.colours[:: 1 if last else -1],
                bags=bags,
                focus=problem.hypotheses.index(self.focus),
                flipped=self.flipped,
            )
            for kind, alt, caption in kinds
        ]
        return Scene(
            problem.hypotheses,
            picture,
            controls=[self.prior, *sliders],
            prior=self.prior,
            factors=[
                Factor(self.word(s), chances=sliders, complement=not s) for s in self.observations
            ],
            instead=[structs.replace(picture[0], **_BAGS_ALONE)] if bags else (),
            layout="four",
            looks=self.looks,
            heading=f"Posterior, given {self._evidence}",
            odds=True,
            open_prior=True,
            table=False,
        )

    @property
    def _evidence(self) -> str:
        return " then ".join(map(self.word, self.observations))

    def asked(self) -> str:
        return escape.markdown(f"P({self.focus} | {self._evidence})")

    def takeaway(self) -> str:
        explanation, focus, last = self.explanation, self.focus, self.observations[-1]
        after = sentences.bold(sentences.chance(explanation, focus, "fraction"))
        before = sentences.chance(explanation.steps()[-2], focus, steps=len(self.observations) - 1)
        result = phrase("{} is {}", self.asked(), after)
        if self.flipped:
            seen, one = self.word(last), escape.markdown(self.problem.seen)
            likelihood = numbers.fraction(explanation.terms[-1].likelihood[focus])
            chance = slots.shown(likelihood, self.chances[focus], "fraction", complement=not last)
            both = phrase(
                "{}{} is {}, and {} is {}: the same cases, out of different groups.",
                f"After one {one}, " * len(self.observations[1:]),
                *(escape.markdown(f"P({seen} | {focus})"), sentences.bold(chance)),
                *(escape.markdown(f"P({focus} | {seen})"), after),
            )
            none = phrase("{}. There is no case of it to count, so the flip has no answer.", result)
            found = either(slots.same(before, "0%"), none, both)
        else:
            earlier = "after the first observation" if self.observations[1:] else "before"
            odds, start = sentences.odds(explanation, focus), slots.escaped(before)
            found = phrase("{}, or odds of {}; it was {} {}.", result, odds, start, earlier)
        ruled_out = (
            f"Every hypothesis rules out {escape.markdown(self._evidence)}, so there is "
            "nothing to divide by. Give one of them a prior and a likelihood above 0."
        )
        return either(sentences.names(explanation), found, ruled_out)

    def marks(self) -> list[Mark]:
        """The posterior, and what each of the usual mistakes gives in its place."""
        explanation, h = self.explanation, self.focus
        if explanation.posterior is None:
            return []
        likelihood = {
            name: math.prod(term.likelihood[name] for term in explanation.terms)
            for name in explanation.classes
        }
        guesses = {
            "": explanation.posterior[h],
            BASE_RATE_IGNORED: likelihood[h] / sum(likelihood.values()),
            "Condition flipped": likelihood[h],
            EVIDENCE_IGNORED: explanation.prior[h],
            "Not divided by the total": explanation.joint[h],
        }
        return [Mark(float(guess), mistake) for mistake, guess in guesses.items()]

    def in_odds(self) -> list[WorkedStep]:
        """Bayes' rule for two hypotheses, where the total cancels."""
        explanation = self.explanation
        rivals = [h for h in explanation.classes if h != self.focus]
        rival = max(rivals, key=lambda h: explanation.joint[h])
        if not explanation.joint[rival]:
            return []
        parts = [explanation.prior, *(term.likelihood for term in explanation.terms)]
        ratios = [working.over(*(working.stated(p[h]) for h in (self.focus, rival))) for p in parts]
        odds = Fraction(explanation.joint[self.focus]) / Fraction(explanation.joint[rival])
        product = r" \times ".join(ratios)
        alone = " alone" if rivals[1:] else ""
        title = f"Or in odds of {self.focus} against {rival}{alone}: prior odds × likelihood ratio"
        return [WorkedStep(title, [f"&{product} {working.odds(odds / (1 + odds))}"])]
