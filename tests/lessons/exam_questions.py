"""Ten questions in the styles that courses use, each with its answer as worked by hand."""

import math
from fractions import Fraction as F
from typing import NamedTuple


class Exam(NamedTuple):
    table: str
    """A row for each class, with semicolons between its cells."""
    seen: dict[str, str]
    first_class: F | float
    """Its posterior."""
    says: str = ""
    alpha: str = ""

    @property
    def cells(self):
        return [line.split(";") for line in self.table.splitlines()]


EXAMS = {
    # 0.02 × 0.95 against 0.98 × 0.10
    "a screening test": Exam("c;prior;positive\nill;2%;95%\nwell;;10%", {}, F(19, 117)),
    # 0.005, 0.006 and 0.010
    "three machines": Exam("c;prior;faulty\nA;0.5;0.01\nB;0.3;0.02\nC;;0.05", {}, F(5, 21)),
    # 0.2 × 0.6 × 0.9 against 0.8 × 0.1 × 0.5
    "counts, and an absent word": Exam(
        "c;total;offer;meeting\nspam;20;12;2\nham;80;8;40", {"meeting": "no"}, F(27, 37)
    ),
    # 6/10 × 1/6 against 4/10 × 2/4
    "fractions, and a feature left out": Exam(
        "c;prior;sky = sun;sky = cloud;sky = rain;wind\ngo;6/10;3/6;2/6;;1/6\nstay;;1/4;1/4;;3/4",
        {"sky": "rain", "wind": ""},
        F(1, 3),
    ),
    # 4/10 × 1/7 against 6/10 × 4/9
    "Laplace smoothing": Exam(
        "c;prior;cap = red;cap = tan;cap = white\nsafe;4;0;1;3\ntoxic;6;3;2;1",
        {},
        F(3, 17),
        alpha="1",
    ),
    # Both are one sd from 12, so the heights are as 1/2 to 1/4.
    "one curve, with variances": Exam(
        "c;length: mean;length: variance\ntrout;10;4\npike;16;16", {"length": "12"}, 2 / 3
    ),
    # u is one sd from both means. Then 0.25 × 1 against 0.75 × exp(−1/2) ÷ 3.
    "two curves": Exam(
        "c;prior;mean of u;sd of u;mean of v;sd of v\np;1/4;0;1;0;1\nq;3/4;2;1;3;3",
        {"u": "1", "v": "0"},
        1 / (1 + math.exp(-0.5)),
    ),
    # 0.6 × 0.2 × 1.5 against 0.4 × 0.5 × 1.2
    "a density above 1": Exam(
        "c;prior;P(smoker | c);height: density\nfit;0.6;0.2;1.5\nunfit;0.4;0.5;1.2", {}, F(3, 7)
    ),
    # 0.14 against 0.24. The expected losses are 120/19, 28/19 and 1.
    "three actions": Exam(
        "c;prior;dent;loss if ship;loss if scrap;loss if inspect\n"
        "good;0.7;0.2;0;4;1\nbad;0.3;0.8;10;0;1",
        {},
        F(7, 19),
        "The best action is inspect, with an expected loss of 1.000",
    ),
    # 40 of the 135 who are positive
    "a joint table": Exam(
        "c;test = positive;test = negative\nill;40;10\nwell;95;855",
        {},
        F(8, 27),
        "50 ill and 950 well",
    ),
}
