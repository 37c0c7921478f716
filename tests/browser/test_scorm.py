"""A published site in a course site's frame, reporting to scorm-again, a SCORM runtime.

That is lenient about lengths and identifiers even with `strict_errors`, so `leave` adds the limits
that SCORM 1.2 sets.
"""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.harness.files import hosted
from nbviz.classroom.classes import MOST_STEPS, Class, OwnStep
from nbviz.publish import site
from tests.browser.published import Reader, written
from tests.needs import missing
from tests.pages.visit import ROOT

RUNTIME = ROOT / "node_modules/scorm-again/dist/scorm12.js"
COURSE_SITE = """<!doctype html><meta charset=utf-8><link rel=icon href="data:,">
<script src="scorm12.js"></script>
<script>
  const API = (window.API = new Scorm12API({ strict_errors: true }));
  API.loadFromJSON(JSON.parse(new URLSearchParams(location.search).get("kept")));
  window.calls = [];
  for (const name of ["Initialize", "GetValue", "SetValue", "Commit", "Finish"]) {
    const call = API[`LMS${name}`];
    API[`LMS${name}`] = (...given) => {
      const result = call.apply(API, given);
      calls.push({ name, given, error: API.LMSGetLastError() });
      return result;
    };
  }
</script>
<iframe src="package/index.html" width=1200 height=700></iframe>"""


@pytest.fixture
def launch(browser, tmp_path):
    if not RUNTIME.exists():
        missing("scorm-again is not installed. Run npm install.")
    shutil.copy(RUNTIME, tmp_path)
    (tmp_path / "index.html").write_text(COURSE_SITE)
    with hosted(tmp_path) as url:
        tab = Reader(browser.new_context(), url)

        def launched(made, **cmi):
            written(made, tmp_path / "package")
            tab.page.goto(f"{url}?kept={json.dumps({'cmi': cmi})}")
            return tab.page.frame_locator("iframe")

        launched.page = tab.page
        yield launched
    assert tab.faults == []


def leave(page):
    """What the course site then has, once every call has been checked."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("calls.at(-1).name === 'Finish'")
    calls = page.evaluate("calls")
    assert [call for call in calls if call["error"] != "0"] == []
    assert [call["name"] for call in calls if call["name"] in ("Initialize", "Finish")] == [
        "Initialize",
        "Finish",
    ]
    for name, value in (call["given"] for call in calls if call["name"] == "SetValue"):
        assert len(value) <= (4096 if name == "cmi.suspend_data" else 255)
        assert not name.endswith(".id") or re.fullmatch(r"[\w-]+", value, re.ASCII)
    assert page.evaluate("localStorage.length") == 0  # the next student may use this browser
    return page.evaluate("API.renderCMIToJSONObject().cmi")


def press(frame, name, role="button"):
    frame.get_by_role(role, name=name, exact=True).click()


def test_it_reports_each_answer_and_the_score_and_resumes(launch):
    frame = launch(made := site.ours(["2"]))
    expect(frame.locator("main")).to_contain_text("are reported to the course site")
    frame.locator("[type=range]").press("End")
    press(frame, "Next", "link")
    press(frame, "Yes")
    cmi = leave(launch.page)
    core = cmi["core"]
    assert (core["lesson_status"], core["score"]["raw"], core["exit"]) == (
        "incomplete",
        "25",
        "suspend",
    )
    assert [
        (x["id"], x["student_response"], x["result"]) for x in cmi["interactions"].values()
    ] == [
        ("meet-the-penguins", "Done", "correct"),
        ("rows-and-columns", "Yes", "wrong"),
    ]
    assert cmi["suspend_data"] == "1 rows-and-columns meet-the-penguins=r rows-and-columns=a"

    kept = {"suspend_data": cmi["suspend_data"], "interactions": cmi["interactions"]}
    frame = launch(made, core={"entry": "resume", "lesson_status": "incomplete"}, **kept)
    expect(frame.locator("h1")).to_have_text("Along a row, or down a column?")
    for title in ["The rule as a table", "A question on tables"]:
        press(frame, f"Next: {title}", "link")
    for typed in ["25/42", "25/31"]:  # of the column, and then of the row
        frame.get_by_label("Your answer").fill(typed)
        press(frame, "Check")
    cmi = leave(launch.page)
    assert (cmi["core"]["lesson_status"], cmi["core"]["score"]["raw"]) == ("completed", "50")
    *earlier, wrong, right = cmi["interactions"].values()
    assert len(earlier) == 2
    assert (wrong["id"], wrong["student_response"]) == (
        "check-table-1",
        "25/42 (Condition reversed)",
    )
    assert (wrong["result"], right["result"]) == ("wrong", "correct")


def test_the_longest_class_fits_in_what_a_course_site_keeps(launch):
    steps = [OwnStep("Words", "/", "Read this.", shows=())] * MOST_STEPS
    frame = launch(site.of_a_class(Class("Long", "penguins", added=10**8).adding(steps), None))
    for place in range(1, MOST_STEPS + 1):
        expect(frame.locator("main:has(.nb-step-words)")).to_contain_text(f", {place} of ")
        press(frame, "Next", "link")
    core = leave(launch.page)["core"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("completed", "")


def test_a_review_changes_nothing(launch):
    frame = launch(site.ours(["2"]), core={"lesson_mode": "review"}, suspend_data="1 check-table")
    frame.get_by_label("Your answer").fill("25/31")
    press(frame, "Check")
    expect(frame.locator("main")).to_contain_text("nothing more is reported")
    assert leave(launch.page)["suspend_data"] == "1 check-table"


def test_a_course_site_that_fails_to_save_is_not_passed_over(launch):
    frame = launch(site.ours(["2"]))
    expect(frame.locator("main")).to_contain_text("are reported")
    launch.page.evaluate("API.LMSCommit = () => 'false'; 0")
    press(frame, "Next", "link")
    expect(frame.locator("main")).to_contain_text("could not be saved")
