"""Django settings. Nothing needs configuring on a laptop; docs/configuration.md lists the variables."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import environ
from django.utils.functional import lazy

from correctionloop import home
from correctionloop.admin_theme import UNFOLD  # noqa: F401
from correctionloop.database import database_settings, database_url, sqlite_settings
from correctionloop.deployment import public_settings
from correctionloop.environment import email_settings, load_env_files, time_zone

load_env_files()
env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

DEBUG = False
# Made on first use, so that a command which only reads leaves nothing behind.
SECRET_KEY = (
    env.str("CORRECTIONLOOP_SECRET_KEY", "") or lazy(cache(lambda: home.generated("secret.key", length=40)), str)()
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("CORRECTIONLOOP_ALLOWED_HOSTS", default=[])]
DEMO = env.bool("CORRECTIONLOOP_DEMO", False)
if PUBLIC_URL := env.str("CORRECTIONLOOP_PUBLIC_URL", "").rstrip("/"):
    globals().update(public_settings(PUBLIC_URL))

# Kept rather than raised: some commands need no database, and `config` must be able to mend it.
DATABASE_PROBLEM = ""
try:
    DATABASES = {"default": database_settings(database_url())}
except home.SettingsError as problem:
    DATABASE_PROBLEM = str(problem)
    DATABASES = {"default": sqlite_settings(":memory:")}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "tracker",
    "audit",
    "unfold",
    "unfold.contrib.filters",
    # urls.py loads the admin's pages, so that commands start without them.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    *([] if find_spec("django.tasks") else ["django_tasks"]),
    "django_tasks_db",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "correctionloop.middleware.runnable_commands",
]
ROOT_URLCONF = "correctionloop.urls"
WSGI_APPLICATION = "correctionloop.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them at the top.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {"loop": "tracker.admin.template_filters"},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
# Cookies ignore the port, so the default names would clash with every other Django app on localhost.
_cookie_suffix = env.str("CORRECTIONLOOP_COOKIE_SUFFIX", "")
SESSION_COOKIE_NAME = f"correctionloop_session{_cookie_suffix}"
CSRF_COOKIE_NAME = f"correctionloop_csrf{_cookie_suffix}"

USE_TZ = True
USE_I18N = False
TIME_ZONE = time_zone()

EMAIL_URL = env.str("EMAIL_URL", "") or "smtp://localhost:25"
globals().update(email_settings(EMAIL_URL))
DEFAULT_FROM_EMAIL = env.str("CORRECTIONLOOP_FROM_EMAIL", "correctionloop@localhost")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"django.request": {"handlers": ["stderr"], "level": "ERROR", "propagate": False}},
}
