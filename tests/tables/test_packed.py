"""Compressed files, and R's. `r_files.R` writes the latter."""

import bz2
import gzip
import lzma
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from nbviz.model import DataError
from nbviz.tables import Limits, read_table
from tests.sweeps import some
from tests.tables.samples import CLEAN, HEADER, ROWS, delimited, message, values, xlsx, zipped

R = Path(__file__).with_name("files") / "r"
PACKERS = pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a/fruit.csv": data})]
)
PLANTS = {
    "height": [1.234, None, 30, 4.5],
    "leaves": [3, 5, None, 1_000_000],
    "size": ["small", "large", None, "small"],
    "potted": ["TRUE", None, "FALSE", "TRUE"],
    "sown": ["2024-01-31", None, "1969-12-31", "2024-02-29"],
    "seen": ["2024-01-31 09:30:07", None, None, "2024-03-01 23:59:59"],
    "note": ["Zoë's", None, "café", 'a, "b"'],
    "pot": [1, 2, 3, 4],
}


def columns(table):
    return {name: values(column) for name, column in table.frame.items()}


@PACKERS
def test_a_packed_table(pack):
    assert_frame_equal(read_table(pack(delimited().encode())).frame, CLEAN)


@PACKERS
def test_the_limit_applies_to_what_is_unpacked(pack):
    with pytest.raises(DataError, match="unpacks to more than the limit of 1 MB"):
        read_table(pack(b"a,1\n" * 2**18 + b"a"), limits=Limits(megabytes=1))


@PACKERS
def test_half_a_packed_file(pack):
    data = pack(delimited().encode())
    with pytest.raises(DataError, match="damaged or incomplete"):
        read_table(data[: len(data) // 2])


def test_a_zip_may_hold_papers_beside_its_table():
    parts = {"fruit.xlsx": xlsx({"S": [HEADER, *ROWS]}), "README.txt": "", "__MACOSX/._fruit": ""}
    table = read_table(zipped(parts))
    assert_frame_equal(table.frame, CLEAN)
    assert "not “README.txt”" in message(table.notes, "archive")


@pytest.mark.parametrize(
    "name",
    some(
        [
            "plants.rds",
            "plants_xz.rds",
            "plants_text.rds",
            "plants_bzip2.rda",
            "plants_version2.rda",
        ]
    ),
)
def test_a_data_frame_of_every_type(name):
    table = read_table(R / name)
    assert columns(table) == PLANTS
    assert table.frame["size"].cat.categories.tolist() == ["small", "medium", "large"]
    assert "“fern”" in message(table.notes, "row-names")


@pytest.mark.slow
def test_a_workspace_gives_its_largest_table_or_the_one_chosen():
    table = read_table(zipped({"all.RData": (R / "workspace.RData").read_bytes()}))
    assert (columns(table), table.reading.sheets) == (PLANTS, ("pots", "plants", "split$train"))
    assert "“pots” and “split$train”" in message(table.notes, "sheet")
    pots = read_table(R / "workspace.RData", sheet="pots")
    assert columns(pots) == {"width": [10, 12], "clay": ["yes", "no"]}
    assert "“tags”" in message(pots.notes, "nested-columns")


@pytest.mark.slow
def test_large_whole_numbers_and_labels_from_spss():
    table = read_table(R / "survey.rds")
    assert columns(table) == {
        "debt": [101_000, -7, None, 0],
        "agree": ["no", "yes", None, "no"],
        "age": [31, None, 47, None],
        "mood": [1, 3, 5, 2],
        "sex": ["female", "male", None, "female"],
    }
    assert table.frame["agree"].cat.categories.tolist() == ["yes", "no"]
    assert "“agree” and “age”" in message(table.notes, "declared-missing")
    towns = columns(read_table(R / "big_integers.rds"))
    assert (towns["people"][0], towns["coastal"][:3]) == (11_000, ["yes", "no", None])


@pytest.mark.slow
def test_a_factor_s_level_is_never_a_missing_value():
    assert columns(read_table(R / "odd_levels.rds"))["topic"] == ["NA", "?"]


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("no_table.rda", {}, "holds no data frame"),
        ("workspace.RData", {"sheet": "twice"}, "Choose from “pots”"),
        ("billion.rds", {}, "too much memory"),
        ("plants.rds", {"limits": Limits(rows=3)}, "more rows than the limit of 3"),
        ("plants.rds", {"limits": Limits(columns=3)}, "8 columns, and the limit is 3"),
    ],
)
@pytest.mark.slow
def test_an_r_file_that_is_refused(name, options, cause):
    with pytest.raises(DataError, match=cause):
        read_table(R / name, **options)


@pytest.mark.slow
def test_half_an_r_file():
    with pytest.raises(DataError, match="R file is damaged"):
        read_table(gzip.decompress((R / "plants.rds").read_bytes())[:300])


def test_a_zip_inside_a_zip():
    with pytest.raises(DataError, match="archive inside another"):
        read_table(zipped({"inner.zip": zipped({"fruit.csv": delimited()})}))
