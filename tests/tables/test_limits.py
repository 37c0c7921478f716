import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nbviz.model import DataError
from nbviz.tables import Limits, read_table
from tests.tables.samples import (
    HEADER,
    ROWS,
    delimited,
    ods,
    ods_cell,
    ods_row,
    read,
    unzipped,
    xls,
    xlsx,
    zipped,
)

SHEET = "xl/worksheets/sheet1.xml"


def test_a_host_can_only_lower_the_limits():
    settings = {"NBVIZ_MAX_MB": "5", "NBVIZ_MAX_ROWS": "9000000", "NBVIZ_MAX_CLASSES": 10}
    assert Limits.from_env(settings) == Limits(5, 500_000, 5000, 10)
    assert Limits.from_env({"NBVIZ_MAX_COLUMNS": " 20 ", "NBVIZ_MAX_MB": ""}) == Limits(columns=20)


@pytest.mark.parametrize(
    ("memory", "megabytes", "rows"),
    [(256, 1, 10_000), (690, 5, 50_000), (1024, 16, 160_000), (16_000, 50, 500_000)],
)
def test_the_limits_follow_the_memory(memory, megabytes, rows):
    assert Limits().fitted_to(memory * 2**20) == Limits(megabytes, rows)


def test_the_lower_of_a_setting_and_the_memory_holds():
    limits = Limits.from_env({"NBVIZ_MAX_MB": "40", "NBVIZ_MAX_ROWS": "100"})
    assert limits.fitted_to(690 * 2**20) == Limits(5, 100)


@pytest.mark.parametrize(("megabytes", "most"), [(5, 1), (50, 2)])
def test_a_small_host_opens_one_workbook_at_a_time(monkeypatch, megabytes, most):
    running, counts = [], []

    def run(*args, run=subprocess.run, **settings):
        running.append(1)
        counts.append(len(running))
        try:
            return run(*args, **settings)
        finally:
            running.pop()

    monkeypatch.setattr(subprocess, "run", run)
    workbooks, limits = [xlsx({"S": [HEADER, *ROWS]})] * 4, Limits(megabytes)
    with ThreadPoolExecutor(4) as visitors:
        list(visitors.map(lambda file: read_table(file, limits=limits), workbooks))
    assert max(counts) == most


@pytest.mark.parametrize("setting", ["0", "-1", "ten", "1.5"])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(DataError, match="NBVIZ_MAX_ROWS"):
        Limits.from_env({"NBVIZ_MAX_ROWS": setting})


@pytest.mark.parametrize("save", [lambda rows: delimited(rows).encode(), lambda r: xlsx({"S": r})])
def test_the_limits_are_exact_and_count_only_the_table(save):
    data = save([["Harvest"], HEADER, *ROWS, ["Total", 41, 6535, ""]])
    assert read_table(data, limits=Limits(rows=6, columns=4)).frame.shape == (6, 4)
    with pytest.raises(DataError, match="more rows than the limit of 5"):
        read_table(data, limits=Limits(rows=5))
    with pytest.raises(DataError, match="4 columns, and the limit is 3"):
        read_table(data, limits=Limits(columns=3))


def test_row_names_do_not_count_as_a_column():
    assert read(",a,b\n1,5,x\n2,7,y\n", limits=Limits(columns=2)).frame.shape == (2, 2)


def test_a_large_file_is_not_read_to_its_end(tmp_path):
    path = tmp_path / "large.csv"
    path.write_bytes(b"a,1\n" * 2**20)
    with path.open("rb") as file:
        with pytest.raises(DataError, match="limit of 1 MB"):
            read_table(file, limits=Limits(megabytes=1))
        assert file.tell() == 2**20 + 1


def edited_sheet(addition):
    parts = unzipped(xlsx({"S": [HEADER, *ROWS]}))
    parts[SHEET] = parts[SHEET].replace(b"</sheetData>", addition + b"</sheetData>")
    return zipped(parts)


def zip_bomb():
    return edited_sheet(b" " * 60 * 2**20)


def zip_bomb_that_lies_about_its_size():
    data = bytearray(edited_sheet(b'<row><c t="str"><v>' + b"x" * 2**27 + b"</v></c></row>"))
    entry = data.rindex(SHEET.encode()) - 46
    struct.pack_into("<I", data, entry + 24, 1000)
    return bytes(data)


def far_cell(place, row):
    return edited_sheet(f'<row r="{row}"><c r="{place}{row}"><v>1</v></c></row>'.encode())


def far_cell_in_xls():
    return xls({"S": [HEADER, *ROWS, *[[]] * 65_000, [None] * 255 + [1]]})


def sparse_arff():
    attributes = "".join(f"@attribute a{i} numeric\n" for i in range(1000))
    return f"@relation r\n{attributes}@data\n".encode() + b"{}\n" * 400_000


TOO_LARGE = {
    "rows": (lambda: b"a,b\n" + b"x,1\n" * 1_000_000, "more rows"),
    "columns": (lambda: b"1," * 400_000, "columns"),
    "one line": (lambda: b"," * 4_000_000, "line is longer"),
    "blank lines": (lambda: b"a,b\n" + b"\n" * 4_000_000, "empty rows"),
    "padding": (lambda: (b"1," * 999 + b"1\n") * 300 + b"1\n" * 400_000, "more cells"),
    "quotes": (lambda: b"a,b,c\n" + b"a,1,2\n" * 400 + b'x",1,"2\n' * 400_000, "do not pair"),
    "sparse ARFF": (sparse_arff, "more cells"),
    "zip bomb": (zip_bomb, "unpacks to 60 MB"),
    "lying zip bomb": (zip_bomb_that_lies_about_its_size, "damaged"),
    "XFD1048576": (lambda: far_cell("XFD", 1_048_576), "“S” unpacks far beyond"),
    "XFD9": (lambda: far_cell("XFD", 9), "16,384 columns"),
    "far xls": (far_cell_in_xls, "far beyond"),
    "ods rows": (lambda: ods({"S": ods_row(ods_cell(1, 2), 1_000_000)}), "more rows"),
    "ods cells": (lambda: ods({"S": ods_row(ods_cell("x", 1000), 10**9)}), "far beyond"),
    "ods text": (lambda: ods({"S": ods_row(ods_cell("x" * 30_000), 400_000)}), "far beyond"),
}

CAPPED = """
import resource, sys
from nbviz.model import DataError
from nbviz.tables import Limits, read_table

read_table(b"a,b\\n1,x\\n")
with open("/proc/self/statm") as status:
    cap = int(status.read().split()[0]) * resource.getpagesize() + 300 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
for path in sys.argv[1:]:
    try:
        print(read_table(path, limits=Limits(megabytes=5)).frame.shape, flush=True)
    except DataError as error:
        print(error, flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's caps on memory")
@pytest.mark.slow
def test_refusals_under_a_cap_on_memory_and_time(tmp_path):
    for name, (make, _) in TOO_LARGE.items():
        (tmp_path / name).write_bytes(make())
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in TOO_LARGE)]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    for (name, (_, cause)), said in zip(TOO_LARGE.items(), run.stdout.splitlines(), strict=True):
        assert cause in said, name


UNCAPPED = """
import resource, runpy, sys

resource.setrlimit = lambda kind, caps: None
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
MEASURED = f"""
import resource, subprocess, sys
from nbviz.model import DataError
from nbviz.tables import read_table

run = subprocess.run
subprocess.run = lambda c, **more: run([c[0], "-c", {UNCAPPED!r}, *c[1:]], **more)
try:
    read_table(sys.stdin.buffer.read())
except DataError as error:
    print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024, error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of peak memory")
@pytest.mark.slow
def test_a_far_cell_where_the_system_caps_no_memory():
    command, book = [sys.executable, "-c", MEASURED], far_cell("AZ", 1_048_576)
    run = subprocess.run(command, input=book, cwd=Path(__file__).parents[2], capture_output=True)
    assert b"A stray cell" in run.stdout, run.stderr
    assert int(run.stdout.split()[0]) < 400
