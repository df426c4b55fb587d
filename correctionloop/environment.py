"""Settings given as environment variables, or in a .env or secrets.env file."""

import io
import os
import re
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured

from correctionloop.cli import CHECKOUT
from correctionloop.home import SettingsError, data_folder
from tracker.text import decode

DATABASE_VARIABLES = ("DATABASE_URL", "SUPABASE_DB_URL")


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
    try:
        return environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured) as error:
        raise SettingsError("EMAIL_URL must look like smtp+tls://user:password@host:587.") from error
