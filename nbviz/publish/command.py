"""`nbviz publish`: writes a site into a folder."""

import argparse
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from nbviz.classroom import file, table
from nbviz.core import progress
from nbviz.core.notes import listed
from nbviz.datasets.names import named
from nbviz.model import DataError
from nbviz.publish import site
from nbviz.tables.limits import MEGABYTE, Limits


def main(arguments: Sequence[str], routes: Collection[str]) -> None:
    titles = "\n".join(f"  {name:6} {title}" for name, (title, _) in site.chapters().items())
    parser = argparse.ArgumentParser(
        prog="nbviz publish",
        description="Write a site that needs no server. Zipped, it is a SCORM 1.2 package.",
        epilog=f"chapters:\n{titles}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path, help="new, empty, or one that was published before")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--class", dest="saved", type=Path, metavar="FILE", help="a class file")
    what.add_argument("--chapters", nargs="+", metavar="NAME", help="only these of ours")
    given = parser.parse_args(arguments)
    progress.listener.set(_show)
    try:
        old = _earlier_files(given.folder)
        made = (
            _class(given.saved, routes)
            if given.saved
            else site.ours(given.chapters or site.chapters())
        )
        print(*made.holds, site.FOR_PREPARATION, sep="\n")
        write(given.folder, site.files(made), old)
    except DataError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename} cannot be used: {error.strerror}.")
    print(f"Published {len(made.pages)} steps. Open {given.folder / 'index.html'}")


def _show(label: str, share: float) -> None:
    if label == "Publishing":
        print(f"\r{label}… {share:.0%}", end="\n" * (share == 1), file=sys.stderr, flush=True)


def _class(path: Path, routes: Collection[str]) -> site.Site:
    with path.open("rb") as opened:
        saved = file.read(opened.read(file.MEGABYTES * MEGABYTE + 1), routes, Limits())
    data = (
        named(table.unpack(saved.table, Limits()), dict(saved.room.names)) if saved.table else None
    )
    return site.of_a_class(saved.room, data)


def _earlier_files(folder: Path) -> set[Path]:
    """Those of a site that was published here. A hidden one, such as .git, is left alone."""
    inside = [path for path in folder.iterdir() if path.name[0] != "."] if folder.exists() else []
    there = {
        x for path in inside for x in (path, *path.rglob("*")) if x.is_symlink() or not x.is_dir()
    }
    listed_there = {folder / name for name in _listed_in(folder / site.MANIFEST)}
    others = (path for path in there if path not in listed_there or path.is_symlink())
    if names := sorted(str(path.relative_to(folder)) for path in others if path.name[0] != "."):
        raise DataError(
            f"{folder} holds other things: {listed(names)}. Nothing was written. Name a new or an "
            "empty folder."
        )
    return there & listed_there


def _listed_in(manifest: Path) -> list[str]:
    """Nothing, unless it is one of ours."""
    try:
        root = ElementTree.parse(manifest).getroot()
    except (OSError, ElementTree.ParseError):
        return []
    names = [site.MANIFEST, *(entry.get("href", "") for entry in root.iterfind(".//{*}file"))]
    return names if root.get("identifier", "").startswith("nbviz-") else []


def write(folder: Path, files: Mapping[str, str], old: set[Path]) -> None:
    for path in old - {folder / name for name in files}:
        path.unlink()
    # The manifest goes first, so that after an interruption the folder is still known as ours.
    for name in sorted(files, key=lambda name: name != site.MANIFEST):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(files[name], encoding="utf-8")
