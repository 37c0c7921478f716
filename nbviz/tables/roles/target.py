"""Which column is the class."""

from collections import Counter
from collections.abc import Mapping

from nbviz.core.notes import counted
from nbviz.model import DataError
from nbviz.tables.roles.counts import is_term_matrix
from nbviz.tables.roles.kinds import Summary
from nbviz.tables.values.cells import label_key
from nbviz.tables.wording import quoted

# A class may be a ticket's or a school's, so these words give way to those of an outcome.
_ANY_CLASS = frozenset({"class", "classes", "klasse", "classe", "clase"})
_OUTCOMES = frozenset(
    {"target", "outcome", "survived", "survival", "churn", "spam", "play", "played", "approved"}
    | {"purchased", "fraud", "attrition", "exited", "passed", "admitted"}
)
_CLASS_WORDS = (
    _ANY_CLASS
    | _OUTCOMES
    | {"label", "species", "variety", "diagnosis", "sentiment", "quality", "result", "response"}
    | {"decision", "default", "disease"}
)
_POSSIBLE_CLASS_WORDS = frozenset({"category", "type", "group", "status", "grade"})


def guess_class(
    candidates: list[Summary], columns: list[Summary], declared: Mapping[str, str], most: int
) -> tuple[str, str]:
    """The likeliest class column, and why. Or why not one that the file or a name points to."""
    unfit = [c for c in columns if _is_marked(c, declared) and not c.could_be_class(most)]
    if not candidates:
        raise DataError(
            f"No column can be the class: none sorts the rows into 2 to {most} groups. "
            + (_passed_over(unfit, most) or "Add a column of labels, such as “low” and “high”.")
        )
    if given := [c for c in candidates if declared.get(c.name) == "class"]:
        return given[0].name, "The file says so."
    if is_term_matrix(columns):
        # There "play" and "spam" are words like any other, so a name says little.
        ends = (columns[0].name, columns[-1].name)
        labelled = [c for c in candidates if not c.numeric]
        columns = candidates = labelled or [c for c in candidates if c.name in ends] or candidates
        unfit = [c for c in unfit if not c.numeric or c.name in ends]
    best, reason = _likeliest(candidates, columns)
    return best, f"{reason} {_passed_over(unfit, most)}".strip()


def _is_marked(column: Summary, declared: Mapping[str, str]) -> bool:
    words = {column.words[-1]} if column.numeric else {column.words[0], column.words[-1]}
    return declared.get(column.name) == "class" or bool(words & _CLASS_WORDS)


def _passed_over(columns: list[Summary], most: int) -> str:
    if not columns:
        return ""
    column = min(columns, key=lambda column: len(column.words))
    count = len(column.values)
    rule = f"the limit is {most} classes" if count > most else "they form no groups to tell apart"
    return (
        f"{quoted(column.name)} was passed over: it has {counted(count, 'different value')}, "
        f"and {rule}. To predict it, sort its rows into 2 to {most} groups."
    )


def _likeliest(candidates: list[Summary], columns: list[Summary]) -> tuple[str, str]:
    useful = [column.name for column in columns if column.guess[0] != "left out"] or [""]
    label_sets = {c.name: frozenset(map(label_key, c.sample)) for c in candidates}
    sharing = Counter(label_sets.values())
    has_x = any(column.words == ["x"] for column in columns)  # Then y may be a coordinate.
    has_outcome = any({*column.words} <= _OUTCOMES for column in candidates)

    def clues(column: Summary) -> list[tuple[float, str]]:
        named = "its name suggests a class"
        words, labels = set(column.words), label_sets[column.name]
        outranked = words <= _ANY_CLASS and has_outcome
        found = [
            (bool(words & _CLASS_WORDS), 6 if len(words) == 1 and not outranked else 3, named),
            (words == {"y"} and not has_x, 6, named),
            (column.words[-1] in _POSSIBLE_CLASS_WORDS, 1, named),
            (column.name == useful[-1], 2.5, "it comes last"),
            (column.name == useful[0], 2, "it comes first"),
            (not column.numeric, 0.4, "it holds labels"),
            (column.guess[0] != "categorical", -3, ""),
            (column.guess[0] in ("left out", "text"), -4, ""),
            (column.filled < 0.95 * len(column.column), -1, ""),
            # Sixteen columns of y and n are answers; the one column of parties is the class.
            (sharing[labels] > 2 and not column.numeric, -1, ""),
        ]
        return [(weight, reason) for holds, weight, reason in found if holds]

    best = max(reversed(candidates), key=lambda c: sum(weight for weight, _ in clues(c)))
    reasons = list(dict.fromkeys(reason for _, reason in clues(best) if reason))[:1]
    reason = " and ".join([*reasons, f"it has {len(best.values)} different values"])
    return best.name, f"{reason[0].upper()}{reason[1:]}."
