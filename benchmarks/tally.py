"""A revealed question with all the guesses that a class holds: `python -m benchmarks.tally`."""

import time
from collections.abc import Callable
from random import Random

from benchmarks.harness.student import scratch_store
from nbviz.classroom.classes import MOST_GUESSES, Class, Guess, OwnStep, Poll
from nbviz.classroom.file import Saved


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main() -> None:
    step, dice = OwnStep("Guess", "/bayes_rule", poll=Poll("How likely?")), Random(0)
    room = Class("Benchmark", "penguins").adding([step]).revealing("1")
    guesses = [Guess("1", 1, dice.randint(0, 100) / 100) for _ in range(MOST_GUESSES)]
    with scratch_store() as store:
        code, key = store.create(Saved(room, None, guesses))
        first, again = (milliseconds(lambda: store.tally(code, "1")) for _ in range(2))
        reading = milliseconds(lambda: store.saved(code, key))
        store.delete(code, key)
    print(f"{MOST_GUESSES:,} guesses take {reading:.0f} ms to read one by one")
    print(f"Their tally takes {first:.1f} ms, and then {again:.1f} ms for each follower")


if __name__ == "__main__":
    main()
