"""States in which a computed sentence would be false unless it says something else."""

import re
from dataclasses import replace

import pytest

from nbviz.datasets.bundled import bundled
from tests.lessons.reading import Taught

PULLS = "/classify?view=pulls"
NOTHING = "x.bill_length_mm=&x.flipper_length_mm=&x.body_mass_g="


@pytest.mark.parametrize(
    ("link", "says", "never"),
    [
        (
            f"{PULLS}&use=island&use=bill_length_mm&x.island=Torgersen&against=Gentoo",
            "Chinstrap and Gentoo are both ruled out",
            "multiplies",
        ),
        (f"{PULLS}&prior=1,0,1", "Chinstrap has a prior of 0", "multiplies"),
        ("/bayes_rule?problem=test&flip=1&p=0,1", "the flip has no answer", "9/10 ("),
        (
            "/bayes_rule?problem=test&then=same&flip=1",
            "After one positive, P(positive | Ill) is 9/10 (90.00%), and P(Ill | positive) is 100/",
            "positive then",
        ),
        ("/bayes_rule?problem=coins", r"= 3 \text{ to } 5", "= 0.6\n"),
        ("/bayes_rule", "the smallest that makes every count whole", "decimals"),
        ("/bayes_rule?problem=test", "the smallest that makes every count whole", "decimals"),
        ("/bayes_rule?problem=coins", "makes every count whole", "smallest"),  # 60 would do
        ("/bayes_rule?l1=0.37", "they can have decimals", "whole"),
        ("/bayes_rule?h=A&h=B&h=C", "they can have decimals", "whole"),
        ("/bayes_rule?then=other", "P(blue | Bag one) is 2/9", "whole"),
        ("/bayes_rule?l1=0&l2=0", "Here there is none", "P(Bag one | red) is"),
        ("/bayes_rule?l1=0&l2=0&then=same", "nothing to divide by", "Why 252"),
        ("/joint_table", "4,201.75 g is the mean body mass", "typical"),
        ("/joint_table?cut=4000", "4,000 g", "is the mean"),
        ("/smoothing?data=people", "154.375 lb is the mean weight", "4,201"),
        ("/joint_table?cut=6300", "“Body mass” has its value on the same side", "nothing observed"),
        ("/contours?x.bill_length_mm=80", "but this penguin lies outside the data", "100%"),
        ("/smoothing?x.island=Torgersen", "with Chinstrap or Gentoo", "Chinstrap and Gentoo"),
        ("/smoothing?data=people", "never has weight > 154.375 lb with female", "no zero to mend"),
        ("/?x.bill_length_mm=&x.body_mass_g=", "? With flipper length alone, Adelie.", "bill"),
        ("/?x.flipper_length_mm=&x.body_mass_g=", "? With bill length alone, Gentoo.", ". With"),
        ("/?data=tennis", "With outlook alone, no. With outlook and humidity, no.", "from"),
        (
            f"/?{NOTHING}",
            "With no evidence to use, the verdict is Adelie, at 44.15%",
            "Adelie from",
        ),
        (f"/contours?{NOTHING}", r"\mid \text{no evidence}", "log of the likelihood"),
        (
            "/classify?x.body_mass_g=",
            "with bill length and flipper length the verdict is Chinstrap, at 99.49%",
            "every feature",
        ),
        (
            "/classify?x.bill_length_mm=39&x.body_mass_g=",
            "Adding bill length and flipper",
            "No feat",
        ),
        ("/spam?view=logs&spam.x.text=hello", "Add a word that it has learnt", "0 known words"),
        ("/spam?view=text&spam.x.text=hello", "knows no word of this message", "strongest"),
        ("/classify?view=software&prior=uniform", "from 0.99443 to 0.99519", "0.9972"),
        ("/classify?view=software&prior=uniform", "The prior that you set is not used", "{1}{3}"),
        # (5 + 1)/(30 + 2) × 30 against (20 + 1)/(20 + 2) × 20
        ("/spam?smooth=1", "33 to 112", "1 to 4"),
        ("/confusion_matrix?data=football&method=holdout", "owes much to luck", "nan"),
        ("/densities?data=people&view=window&larger=1&of=male", "20.41 per 10 ft", "per tens"),
    ],
)
def test_the_sentence_fits_the_state(link, says, never):
    text = Taught(link).text
    assert says in text
    assert never not in text


def test_a_noun_keeps_its_own_capitals():
    scans = replace(bundled("people"), noun="MRI scan", nouns="MRI scans")
    assert "MRI scans in this dot" in str(Taught("/independence?view=copies", scans).scene)


def test_a_word_that_is_suggested_leads_somewhere():
    word = re.search("“(.+?)”", Taught("/spam?view=logs&spam.x.text=hello").takeaway)[1]
    assert "After 1 known word," in Taught(f"/spam?view=logs&spam.x.text=hello {word}").takeaway
