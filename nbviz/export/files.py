"""What a homework or a site is made with: templates that escape their values, and a ZIP."""

import io
import zipfile
from collections.abc import Iterable

import jinja2


def templates(folder: str) -> jinja2.Environment:
    """Those in one of nbviz's packages."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader("nbviz", folder),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )


TEMPLATES = templates("export")


def zipped(files: Iterable[tuple[str, str]]) -> bytes:
    """Each name and its text."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files:
            entry = zipfile.ZipInfo(name)  # undated, so that a seed gives the same file
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
