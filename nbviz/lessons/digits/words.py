"""What the lesson says, whatever is on the pad."""

from nbviz.lessons.digits.reader import DREAMT, LEAST_INK, TRAINED_ON

PAINT = (
    "Press **Clear** and draw a digit, from the top of the pad to the bottom. Each of its 64 "
    "pixels is a feature: ink, or no ink. The ten pictures are the whole model, apart from the "
    f"prior. They are counted from {TRAINED_ON:,} training digits: the stronger a pixel’s "
    "colour, the more often it is ink in that class. **Held-out** digits were kept back, "
    "to test it on."
)
PULLS = (
    "A pixel’s **pull** is the natural log of the ratio of its likelihoods in the two classes. "
    "Blank pixels pull too. The **log-odds** are the prior’s plus all 64 pulls, and 0 is a tie. "
    "The larger a circle, the stronger the pull, until it fills its pixel. Point at one to read it."
)
MISTAKES = (
    "**Held-out** digits were kept back from training, so they show how the model does on new "
    "handwriting. Choose a mistake, and then open **Pixels that decide** to see what misled it."
)
DREAMS = (
    "To **dream** a digit, the model tosses a coin for each pixel, weighted by that pixel’s chance "
    "of ink. A pen leaves strokes, but no coin knows how its neighbours fell. A **speck** is a "
    "pixel unlike all four beside it: a lone dot, or a pinhole. They are counted in all "
    f"{TRAINED_ON:,} training digits and in {DREAMT} dreams. Another **seed** gives other tosses."
)
EMPTY = "An empty pad is 64 blank pixels, and each is evidence. The model cannot say “no digit”."

FOLDS = {
    "Where the pictures come from": rf"""
Each scan is 8 × 8 pixels, with a darkness from 0 to 16. Here a pixel is ink if that is {LEAST_INK}
or more. For each class and each pixel, count the training digits that have ink there:

$$
P(\text{{ink}} \mid c) = \frac{{\text{{count}} + \alpha}}{{n + 2\alpha}}
$$

where $n$ is the number of training digits of class $c$. A pixel with ink brings this likelihood,
and a blank one brings 1 minus it. That is **Bernoulli** naive Bayes, scikit-learn’s `BernoulliNB`.

With $\alpha = 0$, one pixel that a class has never had rules it out. With a large $\alpha$, every
chance tends to 1/2 and the pictures fade.
""",
    "Why it may misread your writing": """
The training digits fill the height of the square, are centred, and have thick strokes. The model
knows only which pixels are ink, so a small digit, or one that is moved sideways, is another pattern
altogether. It is often sure even so: neighbouring pixels say much the same, and it counts each as
new evidence.
""",
    "Painting with the keyboard": """
Tab to the pad. The arrow keys move from pixel to pixel, and Space or Enter turns one to ink or
back. With Shift held, the arrows paint as they go, or erase if **Erase** is chosen.
""",
}


def a(digit: str) -> str:
    return f"{'an' if digit == '8' else 'a'} {digit}"


def unsmoothed(skipped: int, own: int, every: int) -> str:
    return (
        f"With α = 0, the {skipped} pixels that have no ink in any training digit are skipped. "
        f"Of the held-out digits, {own} give their true class a probability of 0, and every class "
        f"is ruled out for {every} more."
    )
