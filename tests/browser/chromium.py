"""Finds a browser and starts it so that it can reach this machine and nothing else."""

import shutil
from contextlib import suppress

from playwright.sync_api import Error

from tests.server import PLAIN_NAME

HOW_TO_GET_ONE = (
    "The browser tests need Chrome or Chromium. Install one, "
    "or run `.venv/bin/playwright install chromium`."
)
_NAMES = (
    "chromium-headless-shell",  # the quickest, since it draws no window round each phone
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
_HOSTS = f"MAP {PLAIN_NAME} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_FLAGS = [f"--host-resolver-rules={_HOSTS}", "--no-proxy-server", "--disable-gpu", "--disable-quic"]


def launch(playwright):
    """One on the PATH, else Chrome in its usual place, else Playwright's own, else None."""
    on_path = [{"executable_path": path} for path in map(shutil.which, _NAMES) if path]
    for choice in (*on_path, {"channel": "chrome"}, {}):
        with suppress(Error):
            return playwright.chromium.launch(args=_FLAGS, **choice)
    return None
