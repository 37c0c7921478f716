"""States in which a computed sentence would be false unless it says something else."""

import pytest

from tests.pages.visit import visit

PULLS = "/classify?view=pulls"


@pytest.mark.parametrize(
    ("link", "says", "never"),
    [
        (
            f"{PULLS}&use=island&use=bill_length_mm&x.island=Torgersen&against=Gentoo",
            "Chinstrap and Gentoo are both ruled out",
            "multiplies",
        ),
        (f"{PULLS}&prior=1,0,1", "Chinstrap has a prior of 0", "multiplies"),
        ("/bayes_rule?problem=test&flip=1&p=0,1", "the flip has no answer", "9/10"),
        (
            "/bayes_rule?problem=test&then=same&flip=1",
            "After one positive, P(positive | Ill) is 9/10 (90.00%), and P(Ill | positive) is 100/",
            "positive then",
        ),
        ("/bayes_rule?problem=coins", r"= 3 \text{ to } 5", "= 0.6\n"),
        ("/joint_table?cut=6300", "“Body mass” has its value on the same side", "nothing observed"),
        ("/contours?x.bill_length_mm=80", "but this penguin lies outside the data", "100%"),
        ("/smoothing?x.island=Torgersen", "with Chinstrap or Gentoo", "Chinstrap and Gentoo"),
        ("/smoothing?data=people", "never has weight > 154.375 lb with female", "no zero to mend"),
        # (5 + 1)/(30 + 2) × 30 against (20 + 1)/(20 + 2) × 20
        ("/spam?smooth=1", "33 to 112", "1 to 4"),
        ("/confusion_matrix?data=football&method=holdout", "owes much to luck", "nan"),
        ("/densities?data=people&view=window&larger=1&of=male", "20.41 per 10 ft", "per tens"),
    ],
)
def test_the_sentence_fits_the_state(link, says, never):
    text = visit(link).text
    assert says in text
    assert never not in text
