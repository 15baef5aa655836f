"""The settings under `serve`: static files are collected, named by content, and compressed."""

from scorepad.settings import *  # noqa: F403
from scorepad.settings import DATA

STATIC_ROOT = DATA / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "scorepad.server.static.HashedFiles"},
}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = False
