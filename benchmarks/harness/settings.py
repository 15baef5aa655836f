from scorepad.server.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.harness.baseline"
