"""A published site on disk, and a student who reads it."""

from nbviz.publish import command, site
from tests.browser.student import Student

SHOWN = """() => document.querySelector(".nb-step-words, .nb-contents")
  && !document.querySelector(".nb-loading")
  && [...document.querySelectorAll(".nb-backdrop")].every((plot) => plot.querySelector(".xtick"))"""


def written(made, folder):
    command.write(folder, site.files(made), set())
    return folder


class Reader(Student):
    """Any request for something that is not under `url` is a fault."""

    def _on_request(self, url):
        if not url.startswith(("data:", "blob:", self.url)):
            self.faults.append(f"Request: {url}")

    def settle(self):
        self.page.wait_for_function(SHOWN)
        return self

    def answer(self, typed):
        self.page.get_by_label("Your answer").fill(typed)
        return self.press("Check")
