"""The `nbviz` command: `streamlit run serve.py`, from any folder."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from nbviz import __version__

_EPILOG = """\
`nbviz classes` lists the classes on this server, gives one a new key, or deletes it.
`nbviz publish` writes the course, or a class, as a site that needs no server.

Any other flag is passed on to Streamlit, which lists them under `streamlit run --help`:

  nbviz --server.port 8600                    use another port
  nbviz --server.address localhost            keep other computers out
  nbviz --browser.serverAddress 192.168.1.23  open it at the address that students will use
"""


def script(flags: Sequence[str]) -> Path:
    """A wheel carries the scripts and .streamlit/ inside the package, and a clone beside it."""
    package = Path(__file__).parent
    folder = package / "_app" if (package / "_app").exists() else package.parent
    # Streamlit serves only a plain script on a Unix socket.
    settings = [*flags, os.environ.get("STREAMLIT_SERVER_ADDRESS", "")]
    return folder / ("app.py" if any("unix://" in text for text in settings) else "serve.py")


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] == "classes":
        from nbviz.classroom import command

        command.main(arguments[1:])
        return
    if arguments and arguments[0] == "publish":
        from nbviz.app.routes import ROUTES
        from nbviz.publish.command import main as publish

        publish(arguments[1:], ROUTES)
        return
    parser = argparse.ArgumentParser(
        prog="nbviz",
        usage="%(prog)s [-h] [--version] [Streamlit's flags]\n       %(prog)s classes [-h]"
        "\n       %(prog)s publish [-h] FOLDER [--class FILE]",
        description="Start the dashboard for teaching Bayes' rule and naive Bayes.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"nbviz {__version__}")
    _, flags = parser.parse_known_args(arguments)
    if flags and not flags[0].startswith("-"):  # Streamlit would ignore it in silence
        parser.error(f"“{flags[0]}” is not a flag. To use a table, upload it on Your data.")

    from nbviz.app.host import runtime  # here, so that --help and --version answer at once

    runtime.run_command(["run", str(script(flags)), *flags])
