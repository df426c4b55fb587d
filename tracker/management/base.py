"""What every command shares: a ready database, --json output and the exit codes."""

import json
import sys
from datetime import UTC, date, datetime
from pathlib import Path, PurePath
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser, DjangoHelpFormatter
from django.db import Error as DatabaseFailure

from correctionloop import home
from correctionloop.database import describe_failure
from correctionloop.invocation import runnable
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import printable
from tracker.lib.typed import typed_path
from tracker.storage.schema import ensure_ready

DJANGO_FLAGS = {"version", "verbosity", "settings", "pythonpath", "no_color", "force_color", "skip_checks", "traceback"}


class Failure(CommandError):
    """Ends a command with `ERROR: message` and an exit code."""

    def __str__(self) -> str:
        return _shown(super().__str__())


class _OwnFlagsOnly(DjangoHelpFormatter):
    def add_usage(self, usage: Any, actions: Any, *args: Any, **kwargs: Any) -> None:
        super().add_usage(usage, [action for action in actions if action.dest not in DJANGO_FLAGS], *args, **kwargs)

    def add_arguments(self, actions: Any) -> None:
        super().add_arguments([action for action in actions if action.dest not in DJANGO_FLAGS])


class Command(BaseCommand):
    """Subclasses write `run`. Under call_command, a refusal is a CommandError whose `returncode` is the exit code."""

    needs_database = True
    _emitted = False
    requires_system_checks: list[str] = []

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def open_database(self) -> None:
        ensure_ready()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, formatter_class=_OwnFlagsOnly, **kwargs)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            options = {name: _expanded(value) for name, value in options.items()}
            if self.needs_database:
                self.open_database()
            self.run(**options)
        except (BadInput, home.SettingsError) as error:
            raise Failure(error, returncode=2) from error
        except Refusal as error:
            raise Failure(error, returncode=1) from error
        except DatabaseFailure as error:
            raise Failure(describe_failure(error), returncode=2) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            if home.refused_a_write(error):
                raise Failure(home.read_only_message(), returncode=2) from error
            raise Failure(error, returncode=1) from error

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Failure as failure:
            if not getattr(self, "_called_from_command_line", False) or options.get("traceback"):
                raise
            self.report_failure(failure)
            if options.get("json") and not self._emitted:
                self.emit_json({"error": str(failure)})
            sys.exit(failure.returncode)

    def report_failure(self, failure: Failure) -> None:
        if str(failure):
            self.stderr.write(f"ERROR: {failure}")

    def exit(self, code: int) -> NoReturn:
        """Stop with this code when everything has been said already."""
        raise Failure("", returncode=code)

    def say(self, text: str = "") -> None:
        self.stdout.write(_shown(text))

    def warn(self, text: str) -> None:
        self.stderr.write(_shown(text), style_func=str)

    def emit_json(self, value: Any) -> None:
        self._emitted = True
        self.stdout.write(json.dumps(value, indent=2, default=_as_json))

    @property
    def actor(self) -> str:
        return home.person()


def _shown(text: str) -> str:
    return runnable(printable(text.replace("\r\n", "\n")))


def _expanded(value: Any) -> Any:
    if isinstance(value, list):
        return [_expanded(item) for item in value]
    return typed_path(value) if isinstance(value, Path) else value


def _as_json(value: object) -> str:
    if isinstance(value, datetime):
        return value.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    if isinstance(value, date | PurePath):
        return str(value)
    raise TypeError(f"{type(value).__name__} is not JSON")
