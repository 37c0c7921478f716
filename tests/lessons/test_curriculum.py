"""The course's numbers, where Python writes them. tests/browser/ has those that it does not."""

import re

import pytest

from tests.lessons.reading import Taught, posterior_lines

PEOPLE = "data=people&use=height_ft&use=weight_lb&use=foot_in"

TAKEAWAYS = {
    "/": ["mass, Adelie", "bill length alone, Gentoo", "and flipper length, Chinstrap"],
    "/bayes_rule": ["98/143"],
    "/bayes_rule?problem=test": ["10/109"],
    "/bayes_rule?problem=test&then=same": ["100/199"],
    "/bayes_rule?problem=coins": ["6/25"],  # 0.1 ÷ (0.1 + 1/6 + 0.15)
    "/data": ["342", "344"],
    "/prior": ["highest for Chinstrap", "Gentoo", "60.01%"],
    "/prior?prior=uniform": ["Chinstrap", "54.64%"],
    "/joint_table": ["4,201.75 g", "61/68 (90%)", "61/193 (32%)"],
    "/joint_table?data=football&of=yes": ["4/9", "4/6 (67%)"],
    "/densities?view=window": ["0.1124 per mm", "49.5 to 50.5 mm", "0.1120"],
    "/densities?view=window&larger=1": ["1.124 per cm", "4.95 to 5.05 cm", "0.1120"],
    "/contours": ["Chinstrap", "99.49%"],
    "/independence": ["99.49%", "99.96%"],
    "/independence?view=correlation": ["0.656", "0.326", "0.661"],
    "/independence?view=correlation&up=bill_depth_mm": ["−0.235", "0.391", "0.654"],
    "/independence?view=copies": ["76% sure", "76%"],
    "/independence?view=copies&copies=10": ["94% sure"],
    "/classify": ["Adelie", "Chinstrap", "99.94%"],
    "/classify?view=software": ["0.99443", "0.99519"],
    f"/classify?{PEOPLE}": ["male", "99.97%"],
    "/smoothing": ["Biscoe", "Chinstrap", "Gentoo", "97.94%"],
    "/smoothing?alpha=1": ["α = 1", "Chinstrap", "74.59%"],
    "/spam": ["1 to 4", "1/5"],
    "/spam?view=logs&repeats=30": ["is 0, which is wrong", "−1,2"],
    "/confusion_matrix": ["326/342", "44%", "59 of 68"],
    "/confusion_matrix?use=bill_length_mm": ["76%", "260/342", "Chinstrap", "6 of 68"],
    "/confusion_matrix?all=1": ["327/344"],
    "/confusion_matrix?all=1&use=bill_length_mm": ["261/344"],
}

POSTERIORS = {
    "/prior?prior=uniform": ["0.0001", "0.5464", "0.4535"],
    "/joint_table": ["0.6528", "0.3161", "0.0311"],
    "/densities": ["0.0002", "0.3998", "0.6001"],
    "/densities?view=window&larger=1": ["0.0002", "0.3998", "0.6001"],
    "/densities?family=kde": ["< 0.0001", "0.3967", "0.6033"],
    "/contours": ["0.0003", "0.9949", "0.0047"],
    "/classify": ["0.0003", "0.9994", "0.0003"],
    "/smoothing": ["0.0206", "= 0", "0.9794"],
}

WORKING = {
    "/prior": ["151/342", "0.4415", "68/342", "0.1988", "123/342", "0.3596"],
    "/joint_table": ["126/151", "61/68", "6/123", "193/342", "126/193", "61/193", "6/193"],
    "/joint_table?cut=4200": ["5 penguins", "126/151", "61/68", "6/123"],
    "/joint_table?data=football": ["2/5", "4/9", "2/3"],
    "/densities": ["0.00002136", "0.1124", "0.09327", "0.0559"],
    "/contours?x.bill_length_mm=80": ["Chinstrap", ">99.99%", "No penguin in the data"],
    "/classify?data=people&use=height_ft": ["2.041"],
    f"/classify?{PEOPLE}": ["0.02635", "0.4027"],
    "/smoothing": ["0/68", "0.001"],
    "/smoothing?alpha=1": ["0 + 1/68 + 1", "1/71", "0.005", "0.7459", "0.24"],
    "/spam?view=text": ["Made-up", "model-labelled"],
}


def assert_in_order(parts, text):
    assert re.search(".*".join(map(re.escape, parts)), text, re.DOTALL), text


@pytest.mark.parametrize("link", TAKEAWAYS)
def test_the_takeaway(link):
    assert_in_order(TAKEAWAYS[link], Taught(link).takeaway)


@pytest.mark.parametrize("link", POSTERIORS)
def test_the_last_step_of_the_working(link):
    for line, number in zip(posterior_lines(Taught(link).text), POSTERIORS[link], strict=True):
        assert line.endswith(number)


@pytest.mark.parametrize("link", WORKING)
def test_the_working(link):
    assert_in_order(WORKING[link], re.sub(r"\\frac\{(.*?)\}\{(.*?)\}", r"\1/\2", Taught(link).text))


@pytest.mark.parametrize(
    ("column", "means", "sds"),
    [
        ("bill_length_mm", [38.79, 48.83, 47.50], [2.663, 3.339, 3.082]),
        ("flipper_length_mm", [189.95, 195.82, 217.19], [6.539, 7.132, 6.485]),
    ],
)
def test_means_and_sds(column, means, sds):
    text = Taught(f"/densities?by={column}").unfolded("How the mean and variance are worked out")

    def results(start):
        return [float(x) for x in re.findall(rf"^{start} &.* ([\d.]+)(?: \\\\.*)?$", text, re.M)]

    assert results(r"\\bar\{x\}") == pytest.approx(means, abs=0.0055)
    assert results("s") == pytest.approx(sds, abs=0.00055)


def test_the_log_likelihoods():
    text = Taught("/contours").unfolded("The same in logs")
    assert_in_order(["−13.8483", "−5.0759", "−11.0133"], text)


def test_a_small_table_is_worked_in_full():
    text = Taught("/densities?data=people&by=weight_lb").unfolded(
        "How the mean and variance are worked out"
    )
    assert_in_order(["180 + 190 + 170 + 165", "176.25", "4 - 1", "122.9167"], text)


def test_the_summary_and_the_rows():
    summary, rows = Taught("/data").tables
    assert summary.set_index("Measurement").loc["Body mass (g)", "Mean"] == "4,201.75"
    assert len(rows) == 344
