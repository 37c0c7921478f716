import pytest

from nbviz.model import DataError
from nbviz.tables import apply_roles, read_new_rows
from tests.tables.samples import codes, message, read, values

TRAINING = """party,id,Body Mass,deck,vote,said
left,1,3.5,1,y,see you
right,2,4.5,2,?,win cash
left,3,2.5,3,Né,hello
"""
KINDS = {"Body Mass": "numeric", "deck": "categorical", "vote": "categorical", "said": "text"}
LIKE, _ = apply_roles(read(TRAINING, keep=["?"]).frame, "party", KINDS)


def conformed(text, **options):
    new = read_new_rows(text.encode(), LIKE, **options)
    assert list(new.features) == list(KINDS)
    return [values(row) for row in new.features.to_numpy()], new.match.notes


def test_a_matching_file_needs_no_notes():
    new = read_new_rows(b"said,vote,deck,Body Mass\nhi,y,2,3\n", LIKE)
    frame = new.features
    assert (frame.iloc[0].tolist(), new.match.notes) == ([3, "2", "y", "hi"], ())
    assert frame.dtypes.to_dict() == LIKE.dtypes.drop("party").to_dict()


def test_names_and_labels_take_the_training_spelling():
    rows, notes = conformed("body_mass,DECK,Vote,said\n3,2.0,NE\u0301,hi\n4,,Y,12\n")
    assert rows == [[3, "2", "Né", "hi"], [4, None, "y", "12"]]
    assert codes(notes) == ["matched-columns", "matched-labels"]


def test_absent_extra_unusable_and_unseen():
    rows, notes = conformed("Body Mass,deck,colour\nheavy,7,red\nlight,1,red\n")
    assert rows == [[None, "7", None, None], [None, "1", None, None]]
    assert "“vote” and “said”" in message(notes, "absent-columns")
    assert "“colour”" in message(notes, "extra-columns")
    assert "“Body Mass”" in message(notes, "unusable-columns")
    assert "“7” in “deck”" in message(notes, "unseen-labels")


@pytest.mark.parametrize("start", ["", "9,", "left,9,"])
def test_a_file_without_a_header_is_matched_by_position(start):
    assert conformed(f"{start}3.5,2,y,hi\n")[0] == [[3.5, "2", "y", "hi"]]


def test_numbered_columns_shift_when_the_class_came_first():
    training = read("a,1.5,10\nb,2.5,20\na,3.5,35\n").frame
    like, _ = apply_roles(training, "Column 1", {"Column 2": "numeric", "Column 3": "numeric"})
    frame = read_new_rows(b"4.5,40\n", like).features
    assert frame.to_dict("list") == {"Column 2": [4.5], "Column 3": [40]}


def test_a_first_row_that_was_taken_for_a_header_comes_back():
    training = read("go,sky,wind\nno,sunny,weak\nyes,rainy,strong\nno,sunny,weak\n").frame
    like, _ = apply_roles(training, "go", {"sky": "categorical", "wind": "categorical"})
    frame = read_new_rows(b"sunny,strong\nrainy,weak\n", like).features
    assert frame.to_numpy().tolist() == [["sunny", "strong"], ["rainy", "weak"]]


@pytest.mark.parametrize("keep", [[], ["?"]])
def test_a_marker_that_training_kept(keep):
    rows, _ = conformed("Body Mass,vote\n3,?\n?,y\n4,y\n", keep=keep)
    assert [(row[0], row[2]) for row in rows] == [(3, "?"), (None, "y"), (4, "y")]


def test_a_blank_is_never_taken_for_the_kept_marker():
    assert [row[2] for row in conformed("Body Mass,vote\n3,?\n4,\n")[0]] == ["?", None]
    assert [row[2] for row in conformed("Body Mass,vote\n3,?\n4,\n", keep=["?"])[0]] == ["?", None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,party\n1,left\n", "none of the model's features"), ("1,2\n", "2 columns")],
)
def test_a_file_with_no_feature(text, cause):
    with pytest.raises(DataError, match=cause):
        conformed(text)
