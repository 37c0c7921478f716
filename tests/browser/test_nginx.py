"""deploy/nginx.conf, run for real in front of two replicas."""

import gzip
import re
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import nginx
from benchmarks.harness.uploads import table
from tests.browser.gestures import tally
from tests.needs import missing


@pytest.fixture(scope="module")
def site(browser):
    if not nginx.PROGRAM:
        missing("nginx was not found. Install it to test deploy/nginx.conf.")
    with nginx.behind_nginx() as running:
        yield running


def get(site, path, **headers):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def requests(site):
    get(site, "/nbviz/_stcore/health")  # by now every earlier request is in the log
    lines = (site.folder / "access").read_text().splitlines()
    names = ("seat", "replica", "cache", "request")
    return [SimpleNamespace(**dict(zip(names, line.split("|", 3), strict=True))) for line in lines]


def test_visitors_from_one_address_are_spread_and_each_stays_put(site):
    cookies = [get(site, "/nbviz/").headers["Set-Cookie"].split(";")[0] for _ in range(30)]
    for cookie in cookies * 3:
        get(site, "/nbviz/_stcore/health", Cookie=cookie)
    log = requests(site)
    used = [{r.replica for r in log if f"nbviz_seat={r.seat}" == cookie} for cookie in cookies]
    assert [len(replicas) for replicas in used] == [1] * 30
    assert len(set.union(*used)) == 2


def test_scripts_are_compressed_and_cached(site):
    path = "/nbviz/" + re.search(r"static/js/index[^\"]+", get(site, "/nbviz/").body.decode())[0]
    plain, packed = get(site, path), get(site, path, Accept_Encoding="gzip")
    assert gzip.decompress(packed.body) == plain.body
    assert "max-age=31536000" in packed.headers["Cache-Control"]
    assert "Set-Cookie" not in packed.headers
    assert [r.cache for r in requests(site) if path in r.request][-1] == "HIT"


def test_the_bare_sub_path_leads_in(site):
    assert get(site, "/nbviz").headers["Location"] == "/nbviz/"


def test_a_deep_link_is_live_and_its_links_stay_under_the_sub_path(site, enrol, projector):
    student = enrol(projector, site.url).open("/contours")
    assert student.posterior["Chinstrap"] == pytest.approx(0.9949, abs=1e-4)
    student.slider("bill_length_mm").press("ArrowRight")
    student.settle().click("Home", "link")
    assert student.page.url == f"{site.url}/?x.bill_length_mm=50.1"


def test_two_replicas_share_a_class_and_its_link_has_the_sub_path(site, enrol, browser):
    def seated(seat):
        context = browser.new_context()
        context.add_cookies([{"name": "nbviz_seat", "value": seat, "url": f"{site.url}/"}])
        return enrol(context, site.url)

    for n in range(30):
        get(site, "/nbviz/", Cookie=f"nbviz_seat={n:032x}")
    one, other = {r.replica: r.seat for r in requests(site) if r.seat.startswith("0000")}.values()
    lecturer = seated(one).open("/").reveal("Classroom").click("Classroom", "link")
    lecturer.click("Start a class")
    link = lecturer.page.get_by_test_id("join-link").inner_text()
    assert link == f"{site.url}/?class={lecturer.params['class']}"
    student = seated(other).open(link.removeprefix(site.url))
    lecturer.press("Copy a tour’s steps").click("1. Bayes’ rule, and one feature")
    lecturer.click("One measurement", "link")
    expect(student.main).to_contain_text("Step 8 of 10")
    student.press("Gentoo")
    expect(lecturer.main).to_contain_text("1 has answered")
    lecturer.click("Reveal")
    assert tally(student) == {"Adelie": 0, "Chinstrap": 0, "Gentoo": 1}


def test_an_upload_goes_straight_to_the_visitors_replica(site, enrol, projector):
    student = enrol(projector, site.url).open("/your_data")
    # nginx's own limit is 1 MB.
    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": table(1.5)}
    student.page.locator("input[type=file]").first.set_input_files(file)
    student.page.wait_for_url(re.compile("data=yours"))
    student.settle().reveal("Contours").click("Contours", "link")
    assert list(student.posterior) == ["a", "b", "c"]
    assert "request body is buffered" not in (site.folder / "errors").read_text()


def test_a_frame_with_no_seat_finds_its_download_on_either_replica(site, enrol, projector):
    student = enrol(projector, site.url).open("/prior").unfold("Download this view")
    found = []

    def fetch_with_no_cookie(route):
        path = urlsplit(route.request.url).path
        found.extend(get(site, path).status for _ in range(20))
        route.continue_()

    student.page.route("**/media/**", fetch_with_no_cookie)
    student.download("Working as LaTeX")
    assert found == [200] * 20
