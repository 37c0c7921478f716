"""Finding a browser. Run as a module, it fetches Playwright's own if there is no other."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

INSTALLED = [
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        str(Path(os.environ[folder], "Google/Chrome/Application/chrome.exe"))
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
        if folder in os.environ
    ),
]


def find(playwright):
    if named := os.environ.get("NBVIZ_BROWSER"):
        return shutil.which(named)
    return next(filter(None, map(shutil.which, INSTALLED)), None) or _fetched(playwright)


def _fetched(playwright):
    """On Linux it needs libraries that only root can install, and without them it cannot start."""
    path = shutil.which(playwright.chromium.executable_path)
    if path and sys.platform == "linux":
        return None if subprocess.run([path, "--version"], capture_output=True).returncode else path
    return path


def fetch():
    """A failure is quiet, since the tests say what they lack."""
    with sync_playwright() as playwright:
        if os.environ.get("NBVIZ_BROWSER") or find(playwright):
            return
    print("Trying to fetch Chromium for the browser tests…", flush=True)
    subprocess.run(
        [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"],
        env={"PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "5000", **os.environ},
        capture_output=True,
    )


if __name__ == "__main__":
    fetch()
