"""The console entry point."""

import os
import sys

from correctionloop import __version__
from correctionloop.garbage import collect_seldom
from correctionloop.home import SettingsError, private_folder
from correctionloop.invocation import runnable
from correctionloop.terminal import Printable

DJANGO_DATA_COMMANDS = ("changepassword", "createsuperuser", "db_worker", "dbshell", "dumpdata", "loaddata", "shell")


def main() -> None:
    arguments = sys.argv[1:] or ["start"]
    if arguments == ["--version"]:
        print(__version__)
        return
    if arguments in (["help"], ["--help"], ["-h"]):
        from correctionloop.overview import overview

        print(runnable(overview()))
        return
    collect_seldom()
    os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
    for stream in (sys.stdout, sys.stderr):
        # Quotes come in every script, and a console's encoding may not hold them.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    # Django's own interactive commands drive the terminal themselves.
    if arguments[0] not in ("shell", "dbshell"):
        os.environ.update(DJANGO_COLORS="nocolor", PYTHON_COLORS="0")
        sys.stdout, sys.stderr = (stream and Printable(stream) for stream in (sys.stdout, sys.stderr))
    try:
        _run(arguments)
    except SettingsError as error:
        print(runnable(f"ERROR: {error}"), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line, get_commands
    from django.db import Error

    from correctionloop.children import end_with_parent

    end_with_parent()
    try:
        _prepare_for_django_command(arguments)
        execute_from_command_line([sys.argv[0], *arguments])
    except Error as error:
        from correctionloop.database import describe_failure

        raise SettingsError(describe_failure(error)) from error
    except SystemExit:
        # Django exits 1 for a command that it does not know; to scripts, 1 means a finding.
        if arguments[0] != "help" and arguments[0] not in get_commands():
            sys.exit(2)
        raise


def _prepare_for_django_command(arguments: list[str]) -> None:
    """Django's own commands expect the data folder and the tables to be there already."""
    if arguments[0] in ("check", "migrate", "makemigrations", "showmigrations", "sqlmigrate"):
        private_folder()
    elif arguments[0] in DJANGO_DATA_COMMANDS and "--help" not in arguments:
        import django

        django.setup()
        from tracker.storage.schema import ensure_ready

        ensure_ready()
