"""Writes the course's chapters and the tour's steps into docs/teaching.md, between its marks."""

import re
from collections.abc import Iterator
from pathlib import Path

from nbviz.classroom.steps import COURSE, TOUR, parts

HOST = "http://localhost:8501"
_WRITTEN = re.compile(r"(<!-- (chapters|classes): .*? -->\n\n).*?(?=\n<!-- end -->)", re.DOTALL)


def updated(page: str) -> str:
    lines = {"chapters": _chapters, "classes": _classes}
    return _WRITTEN.sub(lambda mark: mark[1] + "\n".join(lines[mark[2]]()), page)


def _chapters() -> Iterator[str]:
    yield "| Chapter | Steps | Minutes |\n|---|---|---|"
    for part, steps in parts(COURSE).items():
        link = f"[{part.number}. {part.title}]({HOST}{steps[0].address})"
        yield f"| {link} | {len(steps)} | {sum(step.minutes for step in steps)} |"
    yield ""


def _classes() -> Iterator[str]:
    for part, steps in parts(TOUR).items():
        yield f"## Class {part.number}: {part.title}\n"
        for position, step in enumerate(steps, 1):
            yield (
                f"### {position}. {step.title} ({step.minutes} min)\n\n"
                f"[`{step.link}`]({HOST}{step.address})\n\n"
                f"- Ask: {step.question}\n"
                f"- Answer: {step.answer}\n"
                f"- Then: {step.do}\n"
                f"- Mistake to cure: {step.cures}\n"
            )


if __name__ == "__main__":
    path = Path("docs/teaching.md")
    path.write_text(updated(path.read_text(encoding="utf-8")), encoding="utf-8")
