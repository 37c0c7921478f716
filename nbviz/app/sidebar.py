"""The five core views, and below them the other pages, in sections that fold.

A list of pages is one element, where Streamlit's own links would be a sixth of a page's cost.
`links.js` follows them, and gives them the model, the test case and the prior.
"""

from nbviz.app import address, sources, tour
from nbviz.app.routes import CORE, ROUTES, SECTIONS, Route
from nbviz.classroom.steps import TOUR


def draw(here: Route) -> None:
    def links(*routes: Route) -> str:
        return "".join(_link(route, route == here) for route in routes)

    sections = "".join(
        f"<details{' open' * (here in routes)}>"
        f"<summary>{section}</summary>{links(*routes)}</details>"
        for section, routes in SECTIONS.items()
    )
    in_sight = links(ROUTES[""], *CORE)
    sources.chooser()
    address.links("sidebar").html(f'<nav aria-label="Pages">{in_sight}<hr>{sections}</nav>')
    tour.start("Guided tour", TOUR, size="small", width="stretch")


def _link(to: Route, current: bool) -> str:
    state = "page" if current else "false"
    return f'<a href="{to.name or "./"}" aria-current="{state}">{to.title}</a>'
