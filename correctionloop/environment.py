"""Settings given as environment variables, or in a .env or secrets.env file."""

import os
import re
import warnings
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import django
import environ
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from correctionloop.home import CHECKOUT, SettingsError, data_folder
from tracker.lib.text import decode

DATABASE_VARIABLES = ("DATABASE_URL", "SUPABASE_DB_URL")
# As sh, cmd and PowerShell set a variable.
_ASSIGNMENT = re.compile(
    r"(?i:(?:export|set|declare -x)\s+|\$env:)?(?P<name>[A-Za-z_]\w*)\s*=\s*(?P<value>.*)", re.ASCII
)
_QUOTED_SET = re.compile(r'^set\s+"(.*)"$', re.IGNORECASE)
_COMMENT = re.compile(r"#|;|//|::|rem\b", re.IGNORECASE)
# A line that speaks of one of these is never passed over in silence.
_OURS = re.compile(
    r"\b(?:(?:database|supabase_db|email)[-_ ]url|correctionloop_\w+|(?:anthropic|openai)_\w+)\b|^\W?(?:postgres\w*|mssql)://",
    re.IGNORECASE,
)
# What word processors and web pages put in place of what was typed.
_AS_TYPED = str.maketrans("“”‘’\xa0", "\"\"'' ", "\ufeff\u200b")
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
    values = {}
    for number, line in enumerate(text.split("\n"), start=1):
        line = line.translate(_AS_TYPED).strip()
        if found := _ASSIGNMENT.fullmatch(_QUOTED_SET.sub(r"\1", line)):
            name = found["name"].upper() if _OURS.fullmatch(found["name"]) else found["name"]
            values[name] = _value(found["value"])
        elif _OURS.search(line) and not _COMMENT.match(line):
            # The line is not quoted here: it holds the password.
            raise SettingsError(f"{path}, line {number}: write it as NAME=value.")
    return values


def _value(written: str) -> str:
    if quoted := re.match(r"""(['"])(.*?)(?<!\\)\1""", written):
        return re.sub(r"\\(.)", r"\1", quoted[2]) if quoted[1] == '"' else quoted[2]
    return re.split(r"\s#", written)[0].strip()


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
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(chosen or tzlocal.get_localzone_name() or "UTC").key
    except (ValueError, OSError, LookupError) as error:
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
