"""The grid as a prior, likelihoods and losses."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist

from nbviz.core.frozen import by_class
from nbviz.core.notes import listed, quoted
from nbviz.lessons.given import columns
from nbviz.lessons.given.cells import Cells
from nbviz.lessons.given.entries import CellError, Entries
from nbviz.lessons.given.headings import Heading, Role
from nbviz.model import DataError
from nbviz.model.gaussian import GaussianLikelihood
from nbviz.model.stated import StatedShares, stated
from nbviz.model.working import Count
from nbviz.stage.options import Cell

MOST_FEATURES, MOST_ACTIONS = 12, 6
OBSERVED = "observed"
"""The one value of a feature whose likelihood is stated only for what was seen."""

_OPPOSITES = {"yes": "no", "no": "yes", "true": "false", "false": "true"}
_READINGS = {
    Role.PRIOR: "probability",
    Role.TOTAL: "cases in all",
    Role.SHARE: "probability",
    Role.MEAN: "curve’s mean",
    Role.SD: "curve’s sd",
    Role.VARIANCE: "curve’s sd²",
    Role.DENSITY: "likelihood",
    Role.LOSS: "action’s loss",
}

Feature = StatedShares | GaussianLikelihood


class Reader:
    """Unless there is a `problem`, it has a model. `alpha` is added to the features' counts."""

    def __init__(self, cells: Cells, alpha: float = 0) -> None:
        self.entries, self.alpha = Entries(cells), alpha
        self.classes = tuple(self.entries.rows.values())
        self.prior: Mapping[str, Fraction] = {}
        """Weights. It is empty if the table gives none."""
        self.class_sizes: Mapping[str, int] | None = None
        """If the weights are counts."""
        self.features: dict[str, Feature] = {}
        self.losses: dict[str, Mapping[str, Fraction]] = {}
        self.headings: dict[int, Heading] = {}
        self.readings: dict[int, str] = {}
        self.problem: CellError | None = None
        self._totals: dict[int, int] = {}
        with self._noting():
            self._read()

    @contextmanager
    def _noting(self, some: Sequence[int] = ()) -> Iterator[None]:
        """The first mistake is kept. Other columns are still read, to fill in their last shares."""
        try:
            yield
        except CellError as error:
            self.problem = self.problem or error
        except DataError as error:
            self.problem = self.problem or CellError(str(error), *self.entries.typed(some))

    def _read(self) -> None:
        self.headings = columns.read_headings(self.entries)
        self.readings = {j: _READINGS[heading.role] for j, heading in self.headings.items()}
        columns.check_classes(self.entries)
        for j in self._in_use(Role.TOTAL):
            self._read_totals(j)
        for j in self._in_use(Role.PRIOR):
            with self._noting():
                self._read_prior(j)
        for name, some in self._feature_columns().items():
            with self._noting(some):
                self.features[name] = self._feature(name, some)
        self.losses = {
            self.headings[j].name: self.entries.column(j, None) for j in self._in_use(Role.LOSS)
        }
        if len(self.features) > MOST_FEATURES or len(self.losses) > MOST_ACTIONS:
            most = f"{MOST_FEATURES} features and {MOST_ACTIONS} actions"
            raise CellError(f"There is room for {most}. Remove some.")
        self._check_yes_or_no()

    def _in_use(self, *roles: Role) -> list[int]:
        """A heading with no numbers counts for nothing yet."""
        return [j for j, h in self.headings.items() if h.role in roles and self.entries.typed([j])]

    def _feature_columns(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for j, heading in self.headings.items():
            if heading.role not in (Role.PRIOR, Role.TOTAL, Role.LOSS):
                found.setdefault(heading.name, []).append(j)
        return {name: some for name, some in found.items() if self.entries.typed(some)}

    def _read_totals(self, j: int) -> None:
        for i in self.entries.rows:
            if (total := self.entries.read(i, j, least=1).number).denominator > 1:
                raise self.entries.error(i, j, "is not whole. Say how many cases the class has.")
            self._totals[i] = int(total)
        self._count_classes([*self._totals.values()])

    def _count_classes(self, sizes: Sequence[int]) -> None:
        self.class_sizes = by_class(self.classes, sizes)
        self.prior = by_class(self.classes, map(Fraction, sizes))

    def _read_prior(self, j: int) -> None:
        cells = [(i, j) for i in self.entries.rows]
        if (total := self.entries.own_total(cells) or 0) > 1:
            self.readings[j] = f"out of {total:,}"
        found = self.entries.distribution("The priors", cells, total if total > 1 else None)
        if sizes := [p.count for p in found if isinstance(p, Count)]:
            self._count_classes(sizes)
        else:
            self.class_sizes = None
            self.prior = by_class(self.classes, (p for p in found if isinstance(p, Fraction)))

    def _feature(self, name: str, some: Sequence[int]) -> Feature:
        by_role = {self.headings[j].role: j for j in some}
        if by_role.keys() == {Role.SHARE}:
            return stated(name, self._shares(name, some), self.classes)
        if by_role.keys() == {Role.DENSITY}:
            return StatedShares(name, {OBSERVED: self.entries.column(by_role[Role.DENSITY])})
        if by_role.keys() not in ({Role.MEAN, Role.SD}, {Role.MEAN, Role.VARIANCE}):
            raise CellError(
                f"{quoted(name)} is not one kind of feature. A bell curve takes two headings, such "
                f"as “{name}: mean” and “{name}: sd” or “{name}: variance”, and no others.",
                *((0, j) for j in some),
            )
        means = self.entries.column(by_role.pop(Role.MEAN), None)
        ((role, j),) = by_role.items()
        curves = {}
        for i, label in self.entries.rows.items():
            if not (spread := self.entries.read(i, j).number):
                raise self.entries.error(i, j, "is 0, and a curve must have some width.")
            sd = math.sqrt(spread) if role is Role.VARIANCE else float(spread)
            curves[label] = NormalDist(float(means[label]), sd)
        return stated(name, curves, self.classes)

    def _shares(self, name: str, some: Sequence[int]) -> dict[str, dict[str, Fraction | Count]]:
        values, totals = [self.headings[j].value or "yes" for j in some], self._totals_for(some)
        if len(set(values)) < len(values):
            raise DataError(f"{quoted(name)} has a value twice. Rename one, or remove it.")
        if len(values) == 1:
            values.append(_OPPOSITES.get(values[0].casefold(), f"not {values[0]}"))
        if totals:
            self.readings |= dict.fromkeys(some, "count")
        table: dict[str, dict[str, Fraction | Count]] = {}
        for i, label in self.entries.rows.items():
            cells: list[Cell | None] = [(i, j) for j in some]
            cells += [None] * (len(values) - len(some))
            what = f"The {'counts' if totals else 'shares'} of {quoted(name)} for {quoted(label)}"
            found = self.entries.distribution(what, cells, totals.get(i))
            table[label] = dict(zip(values, found, strict=True))
        if all(isinstance(p, Count) for row in table.values() for p in row.values()):
            for row in table.values():
                row |= {
                    v: replace(p, alpha=self.alpha) for v, p in row.items() if isinstance(p, Count)
                }
        return table

    def _totals_for(self, some: Sequence[int]) -> dict[int, int]:
        """What a feature's whole numbers are out of, by row. Empty if they are probabilities."""
        entries = self.entries
        own = [entries.read(*cell) for cell in entries.typed(some)]
        if self._totals:
            # With nothing but 0s and 1s to go by, it is like the rest of the table.
            alike = all(entry.is_whole and entry.number <= 1 for entry in own)
            known = (
                [entries.read(*c) for c in entries.typed(self._in_use(Role.SHARE))]
                if alike
                else own
            )
            counted = any(e.is_whole and e.number > 1 for e in known) or all(
                e.is_whole for e in known
            )
            return self._totals if counted else {}
        sums = {i: entries.own_total([(i, j) for j in some]) or 0 for i in entries.rows}
        if len(some) == 1 or not all(sums.values()) or max(sums.values()) == 1:
            return {}
        if not self.prior:
            self._count_classes([*sums.values()])
        return sums

    def _check_yes_or_no(self) -> None:
        """Taken for two features, "positive" and "negative" would both be multiplied in."""
        plain = {
            some[0]: feature
            for name, some in self._feature_columns().items()
            if len(some) == 1 and self.headings[some[0]].is_yes_or_no
            if isinstance(feature := self.features.get(name), StatedShares)
        }
        shares = [feature.term("yes").likelihood for feature in plain.values()]
        if len(plain) > 1 and all(sum(each[c] for each in shares) == 1 for c in self.classes):
            first, *_ = names = [feature.column for feature in plain.values()]
            raise CellError(
                f"{listed(map(quoted, names))} add up to 1 in every class. If they are values of "
                f"one feature, head each like “outcome = {first}”. If they are separate features, "
                f"head the first “{first} = yes”.",
                *((0, j) for j in plain),
            )


def states_a_prior(cells: Cells) -> bool:
    """Whether it is a whole model, with a prior that adds up to 1. No table of cases has that."""
    reader = Reader(cells)
    return bool(reader.prior and not reader.class_sizes and not reader.problem)
