"""The teacher's guide: one source for docs/teaching.md and for the app's guided tour."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby
from urllib.parse import parse_qs, urlencode, urlsplit

HOST = "http://localhost:8501"

INTRODUCTION = """\
# Teaching with nbviz

<!-- Written by `python -m nbviz.classroom.guide` from the guide.toml beside it. Edit that file. -->

Two classes of 75 minutes, for students who know what a probability is. The timings are a plan, and
have not been tried in a classroom. The last step of each can be left for homework.

Start the app with `make run`, and follow the links, or choose **Guided tour** in the sidebar and
press Next. Each link opens on its answer. To collect guesses first, switch on **Predict first**,
which hides the answer until someone commits. **Presenter mode** enlarges the type and hides the
prose. Both stay on from step to step, and **Reset** returns to the start of the step.
"""


@dataclass(frozen=True)
class Step:
    name: str
    minutes: int
    title: str
    link: str
    question: str
    do: str
    answer: str
    cures: str
    lecture: int
    lecture_title: str
    choices: Sequence[str] = ()
    chance: bool = False

    @property
    def route(self) -> str:
        return urlsplit(self.link).path.strip("/")

    @property
    def params(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.link).query) | {"step": [self.name]}


@cache
def steps() -> dict[str, Step]:
    source = tomllib.loads(
        files("nbviz.classroom").joinpath("guide.toml").read_text(encoding="utf-8")
    )
    return {
        step["name"]: Step(**step, lecture=number, lecture_title=lecture["title"])
        for number, lecture in enumerate(source["class"], 1)
        for step in lecture["step"]
    }


def markdown() -> str:
    return "\n".join([INTRODUCTION, *_classes()])


def _classes() -> Iterator[str]:
    for (number, title), members in groupby(
        steps().values(), lambda s: (s.lecture, s.lecture_title)
    ):
        yield f"## Class {number}: {title}\n"
        for position, step in enumerate(members, 1):
            address = f"/{step.route}?{urlencode(step.params, doseq=True)}"
            yield (
                f"### {position}. {step.title} ({step.minutes} min)\n\n"
                f"[`{step.link}`]({HOST}{address})\n\n"
                f"- Ask: {step.question}\n"
                f"- Answer: {step.answer}\n"
                f"- Then: {step.do}\n"
                f"- Mistake to cure: {step.cures}\n"
            )


if __name__ == "__main__":
    print(markdown(), end="")
