"""The scripts that a page offers print what that page shows."""

import re

import pytest

from nbviz.datasets.bundled import bundled
from nbviz.export.code import scripts
from nbviz.lessons import classify, contours, joint_table
from nbviz.lessons.shared.lesson import Working
from nbviz.stage.view import View
from tests.export.code.test_scripts import has_e1071, run_file, run_python
from tests.needs import missing


def offered(lesson, query=""):
    *_, worked = [
        b for b in lesson(bundled("penguins"), View(query)).conclusion if isinstance(b, Working)
    ]
    return scripts(worked.recipe())


def chinstrap(output):
    return round(float(re.search(r"Chinstrap: (\S+)", output)[1]), 5)


@pytest.mark.parametrize("prior", ["empirical", "uniform"])
@pytest.mark.slow
def test_each_library_s_script_prints_its_own_row(prior, tmp_path):
    ours, sklearn, r, _ = offered(classify.lesson, f"view=software&prior={prior}")
    assert chinstrap(run_python(ours.write())) == 0.99491
    assert chinstrap(run_python(sklearn.write())) == 0.99519
    if not has_e1071():
        missing("R with e1071 is not installed.")
    assert chinstrap(run_file("Rscript", r, tmp_path)) == 0.99487


@pytest.mark.parametrize(("page", "chance"), [(contours, 0.99491), (joint_table, 0.31606)])
def test_a_bundled_table_is_loaded_and_not_written_out(page, chance):
    text = offered(page.lesson)[0].write()
    assert len(text.splitlines()) < 30
    assert chinstrap(run_python(text)) == chance
