"""Our changes to Streamlit's own page. They come with the page, and do not wait for our scripts."""

from pathlib import Path


def _style(*names: str) -> str:
    folder = Path(__file__).parent
    return f"<style>{''.join((folder / name).read_text('utf-8') for name in names)}</style>"


PAGE = _style("page.css", "formulas.css", "print.css")
PRESENTER = _style("presenter.css")
QUESTION = _style("question.css")
ARROWS = _style("arrows.css")
