"""What a page gives away before the student has guessed."""

import re

from playwright.sync_api import expect

from tests.pages.views import having

ANSWERS = ".nb-answer, .nb-winner, .nb-verdict, .nb-pulls, .nb-regions, .nb-takeaway, .katex"

# What is read out or shown on hover counts too. An axis's ticks say nothing.
WORDS = """(main) => {
  const copy = main.cloneNode(true);
  copy.querySelectorAll("style, .xtick, .ytick, .y2tick").forEach((node) => node.remove());
  return [...copy.querySelectorAll("*")].flatMap((node) => [
    ...[...node.childNodes].map((child) => child.nodeValue),
    ...["title", "aria-label", "alt"].map((name) => node.getAttribute(name)),
  ]).filter(Boolean).join("\\n");
}"""


def holds(text, figure):
    return re.search(rf"(?<![\d.,/]){re.escape(figure)}(?![.,]?\d|%)", text)


def concealed(tab, link):
    """All that the page says before the guess."""
    tab.go(having(link, "ask=1"))
    expect(tab.page.get_by_role("button", name="Commit")).to_be_visible()
    assert tab.main.locator(ANSWERS).count() == 0
    # The Bayes table may state the prior and each likelihood, and multiply none.
    assert not re.search(r"Joint|Product|times|The words", "".join(tab.table.all_text_contents()))
    return tab.main.evaluate(WORDS)
