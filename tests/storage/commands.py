import io

from django.core.management import CommandError, call_command
from django.db import Error

from correctionloop.home import SettingsError
from tests.conftest import Result


def run_command(*arguments):
    """With the exit code that the console entry point would give."""
    out, err = io.StringIO(), io.StringIO()
    try:
        call_command(*map(str, arguments), stdout=out, stderr=err)
    except (CommandError, SettingsError, Error) as error:
        return Result(getattr(error, "returncode", 2), out.getvalue(), err.getvalue() + str(error))
    return Result(0, out.getvalue(), err.getvalue())


def succeed(*arguments):
    result = run_command(*arguments)
    assert result.code == 0, f"{arguments}: {result.err}{result.out}"
    return result
