"""Checks that need no database."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings

from audit.doctor.problem import Problem
from correctionloop import home
from correctionloop.database import database_url
from correctionloop.unattended.pinned import read_pinned
from tracker import language_model
from tracker.lib.errors import Refusal
from tracker.llm.providers.command import split_command

_PROGRAMS = {"claude-cli": "claude", "codex-cli": "codex"}
_KEYS = {
    "anthropic": ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL"),
    "openai": ("OPENAI_API_KEY", "OPENAI_BASE_URL"),
}


def saved_settings() -> Iterator[Problem]:
    try:
        read_pinned()
        folders = home.saved("skill_folders", [])
    except home.SettingsError as error:
        yield Problem("setting", str(error), "Mend that file, or delete it.")
        return
    if not isinstance(folders, list) or not all(isinstance(folder, str) for folder in folders):
        mend = f"Mend it in {home.data_folder() / 'settings.json'}."
        yield Problem("setting", "The saved skill_folders is not a list of paths.", mend)


def model() -> Iterator[Problem]:
    mend = f"Choose one with `correctionloop model`, or mend {language_model.MODEL_VARIABLE}."
    try:
        language_model.current_budget()
        language_model.current_model(record=False)
        kind, _, detail = (part.strip() for part in language_model.current_spec().partition(":"))
    except home.SettingsError:
        return
    except Refusal as error:
        yield Problem("setting", str(error), "Mend that variable, or choose again with `correctionloop model`.")
        return
    program = _PROGRAMS.get(kind) or (split_command(detail)[0] if kind == "command" else "")
    if program and not shutil.which(program):
        yield Problem("setting", f"The model's program, {program}, cannot be found or run.", mend)
    if kind in _KEYS and not any(map(os.environ.get, _KEYS[kind])):
        yield Problem("setting", f"The model needs {_KEYS[kind][0]}, which is not set.", "Set it in secrets.env.")


def time_zone() -> Iterator[Problem]:
    import zoneinfo

    try:
        zoneinfo.ZoneInfo(settings.TIME_ZONE)
    except (ValueError, OSError, zoneinfo.ZoneInfoNotFoundError):
        mend = "Set CORRECTIONLOOP_TIME_ZONE to a name such as Europe/Paris."
        yield Problem("setting", f"{settings.TIME_ZONE} is not a time zone.", mend)


def two_databases() -> Iterator[Problem]:
    other = os.environ.get("SUPABASE_DB_URL", "").strip()
    if other and other != database_url():
        problem = "DATABASE_URL and SUPABASE_DB_URL differ, and only DATABASE_URL is used."
        yield Problem("setting", problem, "Unset the one that you do not mean.")


def unwired() -> Iterator[Problem]:
    with suppress(home.SettingsError):
        if not read_pinned().installed:
            problem = "`install` has wired no agent or schedule. Without the plugin, the loop runs only by hand."
            yield Problem("unwired", problem, "Run `correctionloop install claude`, `codex`, `gemini` or `schedule`.")


def open_data_folder() -> Iterator[Problem]:
    folder = home.data_folder()
    if sys.platform != "win32" and folder.is_dir() and folder.stat().st_mode & 0o022:
        problem = f"Other users can write to {folder}, where the approvals of guards are kept."
        yield Problem("setting", problem, f"Run `chmod 700 {folder}`.")
