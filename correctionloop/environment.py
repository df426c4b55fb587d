"""Settings given as environment variables, or in a .env or secrets.env file."""

import io
import os
import re
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import django
import environ
from django.core.exceptions import ImproperlyConfigured

from correctionloop.home import CHECKOUT, SettingsError, data_folder
from tracker.lib.text import decode

DATABASE_VARIABLES = ("DATABASE_URL", "SUPABASE_DB_URL")
SECONDS_TO_SEND = 20
_MAILER_OPTIONS = {
    "smtp": {
        "host": "EMAIL_HOST",
        "port": "EMAIL_PORT",
        "username": "EMAIL_HOST_USER",
        "password": "EMAIL_HOST_PASSWORD",
        "use_tls": "EMAIL_USE_TLS",
        "use_ssl": "EMAIL_USE_SSL",
        "timeout": "EMAIL_TIMEOUT",
    },
    "filebased": {"file_path": "EMAIL_FILE_PATH"},
}


def env_files() -> list[Path]:
    """Never the current folder's: a project's own .env names that project's database."""
    if (chosen := os.environ.get("CORRECTIONLOOP_ENV_FILES")) is not None:
        return [Path(name) for name in chosen.split(os.pathsep) if name]
    folders = [data_folder(), *([CHECKOUT] if (CHECKOUT / "manage.py").exists() else [])]
    return [folder / name for folder in folders for name in (".env", "secrets.env")]


def read_env_file(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from error
    lines = []
    for number, line in enumerate(text.split("\n"), start=1):
        name, equals, value = (part.strip() for part in line.strip().removeprefix("export ").partition("="))
        if equals and name.isidentifier():
            quoted = re.match(r"""(['"]).*?(?<!\\)\1""", value)
            lines.append(f"{name}={quoted[0] if quoted else value.split(' #')[0].strip()}")
        elif name.startswith(DATABASE_VARIABLES):
            # The line is not quoted here: it holds the password.
            raise SettingsError(f"{path}, line {number}: write it as NAME=value.")

    class FileEnv(environ.Env):
        ENVIRON: dict[str, str] = {}

    FileEnv.read_env(io.StringIO("\n".join(lines)), overwrite=True, parse_comments=False)
    return FileEnv.ENVIRON


def load_env_files() -> None:
    """The real environment wins, then the data folder, then the checkout."""
    for path in filter(Path.is_file, env_files()):
        has_database = any(os.environ.get(name) for name in DATABASE_VARIABLES)
        for name, value in read_env_file(path).items():
            if not os.environ.get(name) and not (has_database and name in DATABASE_VARIABLES):
                os.environ[name] = value


def time_zone() -> str:
    """The chosen zone, else the machine's, so that "today" is the user's today."""
    chosen = os.environ.get("CORRECTIONLOOP_TIME_ZONE")
    local = os.environ.get("TZ", "").lstrip(":") or os.path.realpath("/etc/localtime").partition("zoneinfo/")[2]
    try:
        return ZoneInfo(chosen or local).key
    except (ValueError, OSError, ZoneInfoNotFoundError) as error:
        if chosen:
            raise SettingsError(
                f"CORRECTIONLOOP_TIME_ZONE must be a zone such as Europe/Paris, not {chosen}."
            ) from error
        return "UTC"


def email_settings(url: str) -> dict[str, Any]:
    """Django 6.1 takes MAILERS, and warns about the EMAIL_* settings that earlier versions need."""
    try:
        given = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured) as error:
        raise SettingsError("EMAIL_URL must look like smtp+tls://user:password@host:587.") from error
    usual_port = 465 if given.get("EMAIL_USE_SSL") else 587 if given.get("EMAIL_USE_TLS") else 25
    given["EMAIL_HOST"] = given["EMAIL_HOST"] or "localhost"
    given["EMAIL_PORT"] = given["EMAIL_PORT"] or usual_port
    given["EMAIL_TIMEOUT"] = SECONDS_TO_SEND
    if django.VERSION < (6, 1):
        return given
    names = _MAILER_OPTIONS.get(given["EMAIL_BACKEND"].split(".")[-2], {})
    options = {option: given[name] for option, name in names.items() if given.get(name)}
    return {"MAILERS": {"default": {"BACKEND": given["EMAIL_BACKEND"], "OPTIONS": options}}}
