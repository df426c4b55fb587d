"""The product's settings, on a database file of the tests' own, or on the server in TEST_DATABASE_URL."""

import os

from correctionloop.database import database_settings
from correctionloop.home import private_folder
from correctionloop.settings import *  # noqa: F403

DATABASES = {"default": database_settings(os.environ.get("TEST_DATABASE_URL", ""))}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A real file, so that threads and subprocesses meet the locking that users have.
    DATABASES["default"]["TEST"] = {"NAME": str(private_folder() / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TIME_ZONE = "UTC"
