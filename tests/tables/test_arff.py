import pytest

from nbviz.model import DataError
from tests.tables.samples import codes, read, values

ARFF = r"""% Made up.
@RELATION 'a picnic'

@ATTRIBUTE 'the sky' {sunny, 'partly, cloudy',
                      NA}
@attribute heat REAL % degrees
@attribute	said string
@attribute day date "yyyy-MM-dd"
@attribute go{1,0}
@DATA
sunny,21.5,'it\'s 100% fine',2024-05-01,1
% A comment.
'partly, cloudy' , ? , "no", 2024-05-02, 0 % Another.
NA	1.234	?	?	1
?,3,x,?,?
"""


def test_declared_types_and_orders():
    table = read(ARFF)
    assert {name: values(column) for name, column in table.frame.items()} == {
        "the sky": ["sunny", "partly, cloudy", "NA", None],
        "heat": [21.5, None, 1.234, 3],
        "said": ["it's 100% fine", "no", None, "x"],
        "day": ["2024-05-01", "2024-05-02", None, None],
        "go": ["1", "0", "1", None],
    }
    assert list(table.frame["go"].cat.categories) == ["1", "0"]
    assert (table.reading.format, table.reading.markers) == ("arff", {"?": 6})
    assert codes(table.notes) == ["missing-markers"]


def test_the_question_mark_can_be_kept():
    assert list(read(ARFF, keep=["?"]).frame["go"].cat.categories) == ["1", "0", "?"]


def test_sparse_rows():
    text = "@relation r\n@attribute n numeric\n@attribute c {a,'b c'}\n@data\n{0 2}\n{1 'b c'}\n{}"
    assert read(text).frame.to_numpy().tolist() == [[2, "a"], [0, "b c"], [0, "a"]]


def test_a_numeric_attribute_with_no_values_is_still_numeric():
    table = read("@relation r\n@attribute n numeric\n@attribute c {a,b}\n@data\n?,a\n?,b\n")
    assert table.frame["n"].dtype == "float64"
    assert codes(table.notes) == ["missing-markers"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("@attribute c {a,b}\n", "then @data"),
        ("@attribute c {a,b}\n@data\n", "no rows"),
        ("@attribute c {a,b}\n@data\na\nz\n", "“z”, which its @attribute line does not declare"),
        ("@attribute c {a,b}\n@data\na\na,b\n", "Line 5"),
        ("@attribute c {a,b}\n@data\n{7 a}\n", "Line 4"),
        ("@attribute bag relational\n@data\n", "Line 2"),
    ],
)
def test_faults_are_named(body, cause):
    with pytest.raises(DataError, match=cause):
        read("@relation r\n" + body)
