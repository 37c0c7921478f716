"""Where the store of classes is. Finding that out needs no database library."""

import os
from pathlib import Path

import platformdirs

# Heroku and Community Cloud have no lasting disk. On Cloud Run and Hugging Face one can be mounted.
_NO_DISK, _NO_DISK_UNLESS_MOUNTED = ("DYNO",), ("K_SERVICE", "SPACE_ID")
_COMMUNITY_CLOUD = Path("/mount/src")


def database_url() -> str:
    """Empty for the default file."""
    return os.environ.get("NBVIZ_DATABASE_URL", "").strip()


def default_file() -> Path:
    return platformdirs.user_data_path("nbviz", appauthor=False) / "classes.sqlite"


def may_hold_classes() -> bool:
    """False for a file that is not there, which opening the store would make."""
    url = database_url() or f"sqlite:///{default_file()}"
    return not url.startswith("sqlite:///") or Path(url.removeprefix("sqlite:///")).exists()


def is_a_cloud_service() -> bool:
    return _has_no_disk() or any(name in os.environ for name in _NO_DISK_UNLESS_MOUNTED)


def will_be_wiped() -> bool:
    """Whether the store is known to be on a disk that a restart empties."""
    url = database_url()
    return not url.startswith("postgres") and (_has_no_disk() if url else is_a_cloud_service())


def _has_no_disk() -> bool:
    return _COMMUNITY_CLOUD.is_dir() or any(name in os.environ for name in _NO_DISK)
