"""The course's numbers, where the live component writes them."""

from playwright.sync_api import expect

from tests.browser.gestures import readout, rows


def column(table, j):
    return [row[j] for row in rows(table)]


def says(student):
    return student.page.locator(".nb-says").all_text_contents()


def bars(student):
    return student.page.locator(".nb-posterior .nb-number").all_text_contents()


def test_home(regular):
    verdicts = ["Adelie: 44.15%", "Adelie: 65.28%", "Gentoo: 60.01%", "Chinstrap: 99.49%"]
    assert says(regular.go("/")) == verdicts


def test_four_pictures_of_one_problem(regular):
    picture = regular.go("/bayes_rule").picture
    icons = picture.locator(".nb-is-icons [data-count]")
    assert [icon.get_attribute("data-count") for icon in icons.all()] == ["98", "28", "45", "81"]
    expect(picture.locator(".nb-tree b")).to_have_text(
        ["252", "126", "98", "28", "126", "45", "81"]
    )
    expect(picture.locator(".nb-is-areas b")).to_have_text(["0.3889", "0.1786"])
    expect(picture.locator(".nb-formula")).to_contain_text("98 + 45=0.6853")

    assert bars(regular.go("/bayes_rule?problem=test")) == ["9.17%", "90.83%"]
    expect(regular.page.locator(".nb-odds").first).to_have_text("odds 1 to 9.9")
    assert bars(regular.go("/bayes_rule?problem=test&then=same")) == ["50.25%", "49.75%"]
    regular.go("/bayes_rule?problem=test&flip=1")
    expect(picture.locator(".nb-formula")).to_contain_text("90 + 10=0.9000")


def test_data(regular):
    assert rows(regular.go("/data").picture) == [["152", "151"], ["68", "68"], ["124", "123"]]
    measurements = ["Bill length", "Flipper length", "Body mass", "Bill depth"]
    assert readout(regular) == {"Sex": "11"} | dict.fromkeys(measurements, "2")


def test_prior(regular):
    table = regular.go("/prior").table
    assert column(table, 0) == ["151/342 =0.441520", "68/342 =0.198830", "123/342 =0.359649"]
    regular.page.get_by_role("button", name="Uniform").click()
    assert column(table, -1) == ["0.0001", "0.5464", "0.4535"]
    assert regular.settle().params == {"prior": "uniform"}


def test_joint_table(regular):
    heat, table = regular.go("/joint_table").picture, regular.table
    counts = [["126", "25", "151"], ["61", "7", "68"], ["6", "117", "123"], ["193", "149", "342"]]
    assert rows(heat) == counts
    assert column(table, 1) == ["126/151 =0.834437", "61/68 =0.897059", "6/123 =0.0487805"]
    assert column(table, -1) == ["0.6528", "0.3161", "0.0311"]
    assert rows(regular.go("/joint_table?cut=4200").picture) == counts
    for shares, chinstraps in {"joint": "17.8%", "row": "89.7%", "column": "31.6%"}.items():
        assert rows(regular.go(f"/joint_table?shares={shares}").picture)[1][0] == chinstraps


def test_densities(regular):
    table = regular.go("/densities").table
    assert column(table, 1) == ["0.0000213650", "0.112403", "0.0932743"]  # R's dnorm
    assert column(table, 2) == ["9.4331 × 10⁻⁶", "0.022349", "0.033546"]
    expect(table.locator("tfoot")).to_contain_text("0.055904")  # the sum of those three
    assert column(table, -1) == ["0.0002", "0.3998", "0.6001"]
    regular.go("/densities?family=kde")
    assert column(table, -1) == ["<0.0001", "0.3967", "0.6033"]
    for query, height in {"view=window": "0.1124", "view=window&larger=1": "1.124"}.items():
        assert list(readout(regular.go(f"/densities?{query}")).values()) == [height, "0.1120"]
        assert column(table, -1) == ["0.0002", "0.3998", "0.6001"]


def test_contours(regular):
    assert bars(regular.go("/contours")) == ["0.03%", "99.49%", "0.47%"]
    assert column(regular.table, -1) == ["0.0003", "0.9949", "0.0047"]


def test_independence(regular):
    assert says(regular.go("/independence")) == ["Chinstrap: 99.49%", "Chinstrap: 99.96%"]
    expect(regular.picture.locator("figcaption")).to_contain_text(["12 param", "15 param"])

    regular.go("/independence?view=correlation")
    matrices = regular.page.locator("[data-layout=tiles] table").all()
    assert [rows(matrix)[0][1] for matrix in matrices] == ["0.656", "0.326", "0.472", "0.661"]
    assert [rows(matrix)[0][3] for matrix in matrices] == ["−0.235", "0.391", "0.654", "0.643"]

    for copies, confidence in {1: 76, 10: 94}.items():
        figures = readout(regular.go(f"/independence?view=copies&copies={copies}"))
        assert round(float(figures["Mean confidence"][:-1])) == confidence
        assert 76 <= round(float(figures["Accuracy"][:-1])) <= 78
        assert (figures["Verdicts that the copies change"] == "0") == (copies == 1)


def test_classify(regular):
    assert column(regular.go("/classify").table, -1) == ["0.0003", "0.9994", "0.0003"]
    chances = ["0.99491", "0.99443", "0.99487", "0.99519"]
    for link in ("/classify?view=software", "/classify?view=software&prior=uniform"):
        assert says(regular.go(link)) == [f"Chinstrap: {p}" for p in chances]
        assert column(regular.table, -1) == ["0.0003", "0.9949", "0.0047"]


def test_the_small_tables(regular):
    assert bars(regular.go("/joint_table?data=football")) == ["33.33%", "66.67%"]
    assert rows(regular.picture)[:2] == [["1", "2", "2", "5"], ["2", "3", "4", "9"]]
    regular.go("/classify?data=people&use=height_ft&use=weight_lb&use=foot_in")
    assert rows(regular.table)[1][1:4] == ["2.04136", "0.0263541", "0.402716"]
    assert round(regular.posterior["male"], 5) == 0.99969


def test_smoothing(regular):
    assert bars(regular.go("/smoothing")) == ["2.06%", "0%", "97.94%"]
    regular.type("alpha", "1")
    assert [round(p, 3) for p in regular.posterior.values()] == [0.005, 0.746, 0.249]
    raw, smoothed = regular.picture.locator("table").all()
    assert (rows(raw)[1], rows(smoothed)[1]) == (["0", "68", "0", "68"], ["1", "69", "1", "71"])


def test_spam(regular):
    assert rows(regular.go("/spam").picture) == [["5", "30", "0", "30"], ["20", "8", "10", "20"]]
    assert bars(regular) == ["20.00%", "80.00%"]
    expect(regular.page.locator(".nb-odds")).to_have_text(["odds 1 to 4", "odds 4 to 1"])
    product, logs = readout(regular.go("/spam?view=logs&repeats=30")).values()
    assert product == "0"
    assert logs.startswith("−1,2")


def test_confusion_matrix(regular):
    def counts(matrix):
        return [list(map(int, row[:3])) for row in rows(matrix)[:3]]

    bill, both = regular.go("/confusion_matrix?view=compare").picture.locator("table").all()
    assert counts(bill) == [[144, 0, 7], [4, 6, 58], [7, 6, 110]]
    assert counts(both) == [[145, 4, 2], [5, 59, 4], [0, 1, 122]]

    regular.go("/confusion_matrix?use=bill_length_mm")
    assert list(readout(regular).values()) == ["76.02%", "44.15%"]
    against_the_rest, rates = regular.page.locator("[data-layout=tiles] table").all()
    assert rows(against_the_rest)[1] == ["6", "6", "62", "268"]
    assert rows(rates)[1] == ["0.500", "0.088", "0.150"]


def test_only_what_was_observed_is_credited(regular):
    def credits():
        named = regular.main.locator(".nb-answer .nb-heading, .nb-verdict > .nb-clip")
        return named.all_text_contents()

    regular.go("/?x.bill_length_mm=&x.body_mass_g=")
    unobserved = [
        "Before any clue: the prior",
        "Body mass: not observed",
        "Bill length: not observed",
    ]
    assert credits() == [*unobserved, "Flipper length alone", "Probability, from flipper length"]
    regular.type("flipper_length_mm", "")
    neither = "Bill length and flipper length: not observed"
    assert credits() == [*unobserved, neither, "Probability, from the prior alone"]
    regular.go("/")
    both = ["Bill length and flipper length", "Probability, from bill length and flipper length"]
    assert credits()[2:] == ["Bill length alone", *both]
    regular.go("/classify?data=messages&x.text=hello")
    assert credits() == ["The prior", "and The words: none is known", "Posterior"]


def test_rows_with_no_verdict_have_a_column(regular):
    # Only Adelies live on Torgersen, and this prior rules them out. Gentoo takes Biscoe's 44 + 123,
    # and Chinstrap takes Dream's 56 + 68.
    picture = regular.go("/confusion_matrix?use=island&prior=0,1,1").picture
    assert rows(picture) == [
        ["0", "56", "44", "51", "151"],
        ["0", "68", "0", "0", "68"],
        ["0", "0", "123", "0", "123"],
        ["0", "124", "167", "51", "342"],
    ]
    picture.get_by_role("button", name="51").click()
    expect(regular.settle().main).to_contain_text("Truly Adelie, and given no verdict: 51 penguins")
