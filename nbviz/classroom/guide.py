"""docs/teaching.md, written from the steps of the course and the tour."""

from collections.abc import Iterator

from nbviz.classroom.steps import COURSE, TOUR, parts

HOST = "http://localhost:8501"

BEFORE_CHAPTERS = """\
# Teaching with nbviz

<!-- Written by `python -m nbviz.classroom.guide`. Edit that module, or the steps beside it. -->

There is a course for students to take alone, a tour for a lecturer to give, and room for a class of
your own. None has been tried in a classroom, so the timings are a plan.
Start the app with `make run`.

## A class of your own

1. Choose a data set, or drop your table on **Your data** and correct how it was read.
2. On **Classroom**, press **Start a class**. Anyone with its code will see the table. Press
   **Save the key**: with it you can lead from any computer, under **I am its lecturer**.
3. Open any view and press **Add to class**. Give it some words, and perhaps a question: the page's
   own, your choices, or a probability. Or begin with **Copy a tour’s steps**. On **Classroom** you
   can reorder, edit and remove them.
4. In the room, press **Fill the screen** for the QR code. Students may also type the code, under
   **Join a class** on Home. [Hosting](hosting.md#a-laptop-in-the-classroom) has the network.
5. Open a step, and their phones follow. They can still drag. **Presenter mode** and a clicker work
   as on the tour.
6. At a question, watch the count and press **Reveal**. Or press **Ask again** first, and let
   neighbours argue: both rounds are then shown, beside the truth and the known mistakes.
   **Hide the guesses** gives the screen back to the picture.

A student can untick **Follow the lecturer**, and you can switch off **Students follow me** for all.
An answer stays hidden until you reveal it, also from those who go at their own pace. At home, a
student tries a revealed question before seeing its answer.

The code opens your table on every page, practice included, for the rest of the term. A step copied
from a tour switches to the penguins, and **Data set** switches back. **Guesses (CSV)**
has every guess and no names. **Clear the guesses** readies the class for another group, and
**Class file** takes it to another server or year. [Classes](classes.md) has the limits, and
[Practice](practice.md) has homework for Moodle and Canvas.

## The course

**Start here**, on Home, leads a newcomer through it, on a phone or a laptop. A step says one thing,
shows only the controls that it needs, and asks for a prediction or sets a task, which it notices
being done. Each chapter ends with a question from practice, and a wrong answer leads back to the
step that cures it. The student's browser remembers the steps that it has opened, and Home offers
to continue; the server keeps nothing. **Glossary**, on every page, has each word.

The first six chapters take about an hour, and the rest go further. To set a chapter as preparation,
share its link.

| Chapter | Steps | Minutes |
|---|---|---|"""

BEFORE_CLASSES = """
## The tour

Three classes of 75 minutes, for students who know what a probability is. The first two are a whole
introduction, and the third goes further. The last step of each can be left for homework. Follow the
links, or choose **Guided tour** in the sidebar and press Next.

Each link opens on its answer. To collect guesses first, switch on **Predict first**, which hides
the answer until someone commits. **Presenter mode** gives the screen to the picture, with type that
the back row can read, and a clicker's keys then move between steps: Page Down and Page Up, or → and
← when no slider has the focus. Both modes stay on from step to step, and **Reset** returns to the
start of the step. The Bayes table and the folds are a scroll below the picture. Presenter mode
hides the sidebar, so switch it off to choose another **Data set**.
"""


def markdown() -> str:
    return "\n".join([BEFORE_CHAPTERS, *_chapters(), BEFORE_CLASSES, *_classes()])


def _chapters() -> Iterator[str]:
    for part, steps in parts(COURSE).items():
        link = f"[{part.number}. {part.title}]({HOST}{steps[0].address})"
        yield f"| {link} | {len(steps)} | {sum(step.minutes for step in steps)} |"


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
    print(markdown(), end="")
