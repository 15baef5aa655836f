"""Settings, read from the environment."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
DATA = Path(os.environ.get("SCOREPAD_DATA") or platformdirs.user_data_dir("scorepad", False))
SECRET_KEY = os.environ["SCOREPAD_SECRET_KEY"]
DEBUG = False
INVITE = os.environ.get("SCOREPAD_INVITE", "")
PUBLIC_URL = os.environ.get("SCOREPAD_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1"]

INSTALLED_APPS = ["games", "django_htmx", "template_partials", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.views.middleware.PagesMiddleware",
]
ROOT_URLCONF = "scorepad.urls"
CSRF_FAILURE_VIEW = "games.views.errors.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE.parent / "templates"],
        "OPTIONS": {
            "context_processors": ["games.views.access.template_context"],
            "builtins": ["games.templatetags.scorepad", "django.templatetags.static"],
        },
    }
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "scorepad.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
USE_I18N = False
TIME_ZONE = "UTC"
