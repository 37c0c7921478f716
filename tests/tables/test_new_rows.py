import random

import pytest

from nbviz.model import DataError
from nbviz.tables import Doubt, apply_roles, guess_roles, read_new_rows
from tests.sweeps import some
from tests.tables.samples import FILES, codes, delimited, read, values, xlsx


def trained(text):
    frame = read(text).frame
    roles = guess_roles(frame)
    return apply_roles(frame, roles.target, roles.kinds)[0]


WALKS = trained("id,sky,wind,class\n1,clear,low,walk\n2,grey,high,bus\n3,grey,low,bus\n")
NAMELESS = trained("a,1.5,10.5\nb,2.5,20\na,3.5,35\nb,4.5,15\n")
MESSAGES = trained("label,text\nspam,win free cash\nham,see you soon\nham,lunch at noon\n")
TALLY = trained("sky,class,Freq\nclear,y,3\nclear,n,1\ngrey,y,2\ngrey,n,9\n")


def rows(like, content, **settings):
    content = content.encode() if isinstance(content, str) else content
    return [values(row) for row in read_new_rows(content, like, **settings).features.to_numpy()]


@pytest.mark.parametrize(
    "content",
    [
        "grey,low",
        "Grey; LOW\r\n",
        "grey low\n",
        "7,grey,low\n",
        "7,grey,low,bus\n",
        "grey,low,bus\n",
        "grey,low,,,\n",
        "wind,sky\nlow,grey\n",
        "New walks\n\nsky,wind\ngrey,low\n",
        xlsx({"S": [["grey", "low"]]}),
    ],
)
def test_one_case_however_it_is_written(content):
    assert rows(WALKS, content) == [["grey", "low"]]


def test_a_blank_keeps_its_place():
    assert rows(WALKS, ",low\n,high\n") == [[None, "low"], [None, "high"]]
    assert rows(WALKS, "grey,\nclear,low\n") == [["grey", None], ["clear", "low"]]


@pytest.mark.parametrize("header", ["", "text\n", "Message\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["hi, see you soon", "win cash, free", "lunch, then"],
        ["free cash"],
        ["win cash", "see you"],
        ["well, yes, no", "free; cash"],
        ["cash", "soon"],
        ["Total waste, 5", "# one, two", "All in all, 3", "note: see you"],
    ],
)
def test_messages_are_not_cut(header, lines):
    assert rows(MESSAGES, header + "\n".join(lines)) == [[line] for line in lines]


@pytest.mark.parametrize("text", ['id,text\n1,"hi, you"\n', "ham\thi, you\n", 'ham,"hi, you"\n'])
def test_messages_beside_other_columns(text):
    assert rows(MESSAGES, text) == [["hi, you"]]


def test_a_header_where_the_training_table_had_none():
    new = read_new_rows(b"width,mass\n2.50,007\n", NAMELESS)
    assert new.features.to_dict("list") == {"Column 2": [2.5], "Column 3": [7]}
    assert new.given.to_dict("list") == {"width": ["2.50"], "mass": ["007"]}
    assert new.match.sources == {"Column 2": "width", "Column 3": "mass"}


def test_a_file_without_a_header_takes_the_training_table_s_names():
    assert list(read_new_rows(b"2.5,7\n", NAMELESS).given) == ["Column 2", "Column 3"]
    assert list(read_new_rows(b"7,grey,low\n", WALKS).given) == ["id", "sky", "wind"]


def test_a_new_row_needs_no_count():
    assert rows(TALLY, "grey\nclear\n") == [["grey"], ["clear"]]


def test_only_the_features_in_use_are_needed():
    assert rows(WALKS, "low\n", used=["wind"]) == [["low"]]
    assert rows(WALKS, "grey,low\n", used=["wind"]) == [["low"]]
    with pytest.raises(DataError, match="none of the model's features: “wind”"):
        rows(WALKS, "sky\ngrey\n", used=["wind"])


def test_the_settings_overrule_the_guesses():
    assert rows(WALKS, "foggy,calm\nsnowy,gale\n", header=False)[0] == ["foggy", "calm"]
    assert rows(MESSAGES, "body\nfree cash\n", header=True) == [["free cash"]]
    assert rows(MESSAGES, "ham, eggs\n", delimiter="") == [["ham, eggs"]]


def test_the_wrong_number_of_columns():
    with pytest.raises(DataError, match="5 columns, where the training table has 2"):
        rows(NAMELESS, "1,2.5,3,4,5\n")


def test_new_rows_in_a_file_that_declares_its_columns():
    arff = b"@relation r\n@attribute wind {low}\n@attribute sky {grey}\n@data\n?,grey\n"
    assert rows(WALKS, arff) == [["grey", None]]
    assert read_new_rows(arff, WALKS).given.to_dict("list") == {"wind": ["?"], "sky": ["grey"]}


BARE_MESSAGES = trained((FILES / "messages_train.tsv").read_text("utf-8"))
NUMBERED_MESSAGES = trained(
    "id,label,text\n1,junk,win free cash\n2,fine,see you soon\n3,fine,a b c\n"
)


@pytest.mark.parametrize("like", [BARE_MESSAGES, NUMBERED_MESSAGES], ids=["no header", "with IDs"])
@pytest.mark.parametrize(
    "lines",
    [
        ["You have won a cash prize, call me"],
        ["fine, thanks"],
        ["1,000 prizes"],
        ["2, please", "4, then"],
        ["Ok,see you"],
        ["win; now", "go | stop"],
        ["645", "12", "3", "7", "soon"],
        ["5 apples"],
        [";-) see you"],
        ["hi, you", "no, me", "well, then", "so, yes"],
    ],
)
def test_no_part_of_a_message_is_taken_for_a_class_or_an_id(like, lines):
    assert rows(like, "\n".join(lines)) == [[line] for line in lines]


def test_messages_that_a_quote_joins_are_asked_about():
    with pytest.raises(Doubt, match="quote on line 1 takes in the lines below"):
        rows(BARE_MESSAGES, '"Well then\nsee you\nshe said 12"\n')


def stones(classes):
    rng = random.Random(0)
    measured = ([rng.randint(10, 90) / 10, rng.randint(10, 90) / 10] for _ in range(30))
    return trained(delimited([*row, classes[i % 2]] for i, row in enumerate(measured)))


STONES = [[7.1, 2.9], [2.1, 8.2], [6.8, 3.1]]


@pytest.mark.parametrize("classes", [["flint", "chalk"], [0, 1]])
@pytest.mark.parametrize("header", [[], [["Id", "Width", "Length"]]])
@pytest.mark.parametrize("ids", [[1, 2, 3], [70], [104, 17], ["s-9", "s-4", "s-12"]])
def test_a_leading_id_shifts_no_feature(classes, header, ids):
    numbered = [[number, *row] for number, row in zip(ids, STONES, strict=False)]
    assert rows(stones(classes), delimited(header + numbered)) == STONES[: len(ids)]


@pytest.mark.parametrize(
    ("like", "text"),
    [
        (stones(["flint", "chalk"]), "7.1,2.9,5.5\n2.1,8.2,4.5\n"),  # No class is 5.5.
        (stones(["flint", "chalk"]), "7.1,2.9,north\n"),
        (stones(["flint", "chalk"]), "Id,Width\n1,7.1\n2,2.1\n"),
        (stones(["flint", "chalk"]), "7,2,5\n3,8,4\n"),
        (stones([0, 1]), "2,7.1,1\n"),  # Is 2 an ID, or 1 a class?
        (WALKS, "7,low,grey\n8,high,clear\n9,low,grey\n10,low,grey\n"),
        (trained("id,x,y,kind\n1,1.5,2.5,a\n2,2.5,1.5,b\n3,2,2,a\n"), "1.5,2.5,2.1\n"),
    ],
)
def test_columns_that_do_not_plainly_fit_are_asked_about(like, text):
    with pytest.raises(Doubt, match="not clear which column"):
        rows(like, text)


IRISES = trained("5.1,3.5,1.4,0.2,a\n4.4,2.9,1.3,0.3,a\n7.0,3.2,4.7,1.4,b\n6.4,2.3,6.5,2.5,b\n")


def test_an_unnamed_index_is_not_the_first_column_of_a_table_with_no_names():
    cases = [[5.1, 3.5, 1.4, 0.2], [4.9, 3.0, 1.4, 0.2], [4.7, 3.2, 1.3, 0.2]]
    text = delimited([["", *"abcd"], *([i, *case] for i, case in enumerate(cases))])
    assert rows(IRISES, text) == cases


def test_one_case_below_a_header_with_an_unnamed_index():
    like = trained("x,y,z,kind\n1.5,2.5,7,a\n2.5,1.5,9,b\n2,2,8.5,a\n")
    assert rows(like, ",x,y,z\n804,1.5,2.5,8.5\n") == [[1.5, 2.5, 8.5]]


def test_columns_that_would_fit_better_in_another_order_are_asked_about():
    with pytest.raises(Doubt, match="not clear which column"):
        rows(IRISES, "4.5,1.5,6.0,2.9\n")


def test_a_feature_that_may_be_there_under_another_name_is_asked_about():
    like = trained("bill_mm,mass_g,kind\n39.1,3750,a\n46.5,4500,b\n38.2,3300,a\n")
    with pytest.raises(Doubt, match="no “bill_mm”, but it has “bill_cm”"):
        rows(like, "bill_cm,mass_g\n3.8,4000\n")
    assert rows(like, "bill_cm,mass_g\n3.8,4000\n", chosen={"bill_mm": None}) == [[None, 4000]]
    assert rows(like, "id,site,mass_g\n1,north,4000\n") == [[None, 4000]]


@pytest.mark.parametrize(
    "text",
    [
        ",message\n0,win cash\n1,see you\n",
        "Message text\nwin cash\nsee you\n",
        "sender,message\nBo,win cash\nAl,see you\n",
        "1\twin cash\n2\tsee you\n",
    ],
)
def test_messages_in_a_table_of_their_own(text):
    assert rows(BARE_MESSAGES, text) == [["win cash"], ["see you"]]


def test_the_owner_may_choose_the_columns_or_confirm_them():
    like, text = stones(["flint", "chalk"]), "7.1,2.9,5.5\n"
    assert rows(like, text, chosen={"Column 1": "Column 3", "Column 2": None}) == [[5.5, None]]
    with pytest.raises(Doubt) as asked:
        rows(like, text)
    assert rows(like, text, confirmed=str(asked.value)) == [[7.1, 2.9]]
    with pytest.raises(Doubt, match="another scale"):
        rows(like, "7100.5,2.9,5.5\n", confirmed=str(asked.value))


def measured(name, cells, new, header=None):
    """The new cells, as a model of one measurement gets them."""
    table = read(delimited([[name, "class"], *zip(cells, "ababab", strict=False)], "\t"))
    like, _ = apply_roles(table.frame, "class", {name: "numeric"})
    content = delimited([[header or name, "class"], *([cell, "a"] for cell in new)], "\t").encode()
    found = read_new_rows(content, like, units=table.units, chosen={name: header or name})
    return values(found.features[name]), codes(found.match.notes)


GRAMS = [2700, 3750, 4200, 6300]


@pytest.mark.parametrize(
    ("name", "cells", "new", "cause"),
    [
        ("mass", [f"{g} g" for g in GRAMS], ["3.75 kg"], "“kg” here, and “g”"),
        ("mass", [f"{g} g" for g in GRAMS], ["3.75 kg", "lost", "gone"], "“kg” here, and “g”"),
        ("mass_kg", [50, 70, 90, 120], ["150 lb"], "“lb” here, and “kg”"),
        ("mass", GRAMS, ["3.75 kg"], "3.75 kg here, and 2,700 to 6,300"),
        ("mass", GRAMS, [3700, 4100, 3.75, 5000, 3900], "another scale"),
        ("mass", [110, 150, 180, 220], [55, 62, 70, 81, 95], "another scale"),
        ("share", [0.4, 0.55, 0.7, 0.95], ["86%"], "another scale"),
        ("share", ["0%", "55%", "70%", "95%"], [0.86], "another scale"),
        ("flipper", [172, 195, 231], [215, 21.5, 213], "another scale"),
        ("flipper", [172, 195, 231], [181, 999, 181], "another scale"),
        ("flipper", [172, 195, 231], [181, 0], "another scale"),
        ("score", [3, 11, 20], ["8/10"], "“out of 10” here, and none"),
        ("score", ["6/20", "11/20", "17/20"], ["15/40"], "“out of 40” here"),
        ("price", ["$6", "$11", "$37"], ["€15"], "“€” here"),
    ],
)
def test_another_unit_or_scale_is_asked_about(name, cells, new, cause):
    with pytest.raises(Doubt, match=cause):
        measured(name, cells, new)


def test_a_unit_in_the_name_of_a_chosen_column_counts():
    with pytest.raises(Doubt, match="“in” here, and “cm”"):
        measured("Width (cm)", [2, 5, 9], [3], header="Width (in)")


@pytest.mark.parametrize(
    ("cells", "new", "expected", "note"),
    [
        ([32.1, 45, 59.6], [80], [80], None),  # One odd case may be real.
        ([0.012, 0.08, 0.09, 0.6], [0.012], [0.012], None),
        ([0, 7.25, 512], [0], [0], None),
        ([-2.5, 0.4, 3], [0.001], [0.001], None),
        (["110 lb", "150 lb", "220 lb"], ["160 lbs"], [160], None),
        (["32K", "60K", "125K"], [60], [60], None),
        (["32K", "60K", "125K"], [60_000], [60], "converted-units"),
        (["320K", "600K", "950K"], ["1.2M"], [1200], "converted-units"),
        ([32_000, 60_000, 125_000], ["60K"], [60_000], "converted-units"),
        (["6 mins 29 secs", "25 mins 7 secs"], ["20 mins"], [1200], "converted-units"),
        (GRAMS, [-999, 4000], [None, 4000], "missing-codes"),
        (GRAMS, [-99], [None], "missing-codes"),
    ],
)
def test_the_same_scale_however_it_is_written(cells, new, expected, note):
    found, notes = measured("x", cells, new)
    assert found == expected
    assert note in notes if note else "converted-units" not in notes


def test_rows_like_the_training_rows_are_seldom_doubted():
    """Bell curves of any size, and long tails."""
    doubts = 0
    for seed in some(range(60)):
        rng = random.Random(seed)
        size, spread = 10 ** rng.uniform(-3, 6), rng.uniform(0.05, 1)
        draw = rng.choice([rng.lognormvariate, rng.gauss])
        centre = rng.choice([0, 5])
        drawn = [[f"{size * draw(centre, spread):.6e}", "ab"[i % 2]] for i in range(230)]
        like = trained(delimited([["x", "class"], *drawn[:200]]))
        try:
            rows(like, delimited([["x", "class"], *drawn[200 : 200 + rng.choice([1, 5, 30])]]))
        except Doubt:
            doubts += 1
    assert doubts <= 1
