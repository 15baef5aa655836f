"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("SCOREPAD_")]:
    del os.environ[name]
os.environ["SCOREPAD_DATA"] = tempfile.mkdtemp(prefix="scorepad-tests-")
os.environ["SCOREPAD_SECRET_KEY"] = "for tests only"
atexit.register(shutil.rmtree, os.environ["SCOREPAD_DATA"], ignore_errors=True)

from scorepad.settings import *  # noqa: E402, F403
from scorepad.settings import DATA, DATABASES  # noqa: E402

TIME_ZONE = "UTC"
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a real server can share it.
    DATABASES["default"]["NAME"] = DATA / "scorepad.sqlite3"
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
