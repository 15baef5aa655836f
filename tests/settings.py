"""The real settings, with a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SCOREPAD_DATA"] = tempfile.mkdtemp(prefix="scorepad-tests-")
os.environ["SCOREPAD_SECRET_KEY"] = "for tests only"
atexit.register(shutil.rmtree, os.environ["SCOREPAD_DATA"], ignore_errors=True)

from scorepad.settings import *  # noqa: E402, F403
