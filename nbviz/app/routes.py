"""The pages, in teaching order."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Route:
    name: str
    section: str
    title: str
    question: str
    """The page's heading. It may use {noun} and {target}."""

    @property
    def script(self) -> str:
        return f"pages/{self.name}.py" if self.name else "app.py"


_PAGES = {
    "": [("", "Home", "What is this {noun}’s {target}?")],
    "Bayes’ rule": [
        ("bayes_rule", "Word problems", "How should evidence change your mind?"),
        ("data", "The data", "What was measured, and what is missing?"),
        ("joint_table", "Joint table", "What does one category tell us?"),
        ("densities", "Densities", "What does one measurement tell us?"),
        ("prior", "The prior", "How much does the starting belief matter?"),
    ],
    "Naive Bayes": [
        ("contours", "Contours", "What do two measurements say together?"),
        ("independence", "Independence", "What is naive about naive Bayes?"),
        ("classify", "Classify", "What does each feature add?"),
    ],
    "Learning": [
        ("sandbox", "Sandbox", "What does it learn from points that you draw?"),
        ("estimates", "Estimates", "Where do the numbers come from?"),
    ],
    "In use": [
        ("smoothing", "Smoothing", "Is never seen the same as impossible?"),
        ("spam", "Spam filter", "Which words give a message away?"),
        ("digits", "Digits", "Can it read your handwriting?"),
        ("confusion_matrix", "Confusion matrix", "How often is the model right?"),
    ],
    "Your turn": [
        ("your_data", "Your data", "What does it make of your own table?"),
        ("given", "Given numbers", "What follows from a question’s own numbers?"),
        ("practice", "Practice", "Can you work it by hand?"),
        ("classroom", "Classroom", "What does the room think?"),
        ("teach", "Teach", "How will you teach it?"),
    ],
}

ROUTES = {
    name: Route(name, section, title, question)
    for section, pages in _PAGES.items()
    for name, title, question in pages
}
CORE = [
    ROUTES[name] for name in ("prior", "joint_table", "densities", "contours", "confusion_matrix")
]
"""The five views of a test case. The sidebar keeps them in sight, and folds the other pages."""
SECTIONS = {
    section: [route for name, *_ in pages if (route := ROUTES[name]) not in CORE]
    for section, pages in _PAGES.items()
    if section
}


def after(route: Route) -> Route:
    names = list(ROUTES)
    return ROUTES[names[(names.index(route.name) + 1) % len(names)]]
