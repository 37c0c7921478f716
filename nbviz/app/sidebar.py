"""The pages, in sections that fold. The section of the page that is showing starts open.

A list of pages is one element, where Streamlit's own links would be a sixth of a page's cost.
`links.js` follows them, and gives them the model, the test case and the prior.
"""

from nbviz.app import address, sources, tour
from nbviz.app.routes import ROUTES, SECTIONS, Route
from nbviz.classroom.steps import TOUR


def draw(here: Route) -> None:
    def links(*routes: Route) -> str:
        return "".join(_link(route, route.title, route == here) for route in routes)

    sections = "".join(
        f"<details{' open' * (section == here.section)}>"
        f"<summary>{section}</summary>{links(*routes)}</details>"
        for section, routes in SECTIONS.items()
    )
    sources.chooser()
    address.links("sidebar").html(f'<nav aria-label="Pages">{links(ROUTES[""])}{sections}</nav>')
    tour.start("Guided tour", TOUR, size="small", width="stretch")


def questions() -> None:
    """The same pages in full view, each by the question that it answers."""
    sections = "".join(
        f"<div><h3>{section}</h3>{''.join(_link(r, r.question) for r in routes)}</div>"
        for section, routes in SECTIONS.items()
    )
    address.links("lessons").html(f'<nav aria-label="Lessons">{sections}</nav>')


def _link(to: Route, label: str, current: bool = False) -> str:
    return (
        f'<a href="{to.name or "./"}" aria-current="{"page" if current else "false"}">{label}</a>'
    )
