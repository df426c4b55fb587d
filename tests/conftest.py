import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.capture.pipeline", "tests.github.fixtures", "tests.storage.fixtures", "tests.wording.fixtures"]

# Seeded, so that a run repeats. `--hypothesis-profile explore` draws new examples.
settings.register_profile("explore", deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", settings.get_profile("explore"), derandomize=True)
settings.load_profile("seeded")

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test's own HOME. Its data folder is home / "data"."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(folder / "data"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def cli(db):
    """Run a command in this process, on the test database: cli("surface", "--json").json."""

    def run(*arguments):
        out, err = io.StringIO(), io.StringIO()
        try:
            call_command(*map(str, arguments), stdout=out, stderr=err)
        except CommandError as error:
            return Result(error.returncode, out.getvalue(), err.getvalue() + str(error))
        return Result(0, out.getvalue(), err.getvalue())

    return run


@pytest.fixture
def manage():
    """Run manage.py as a process of its own, on the data folder's SQLite file unless DATABASE_URL is given."""

    def run(*arguments, stdin="", **environment):
        command = [sys.executable, str(MANAGE), *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, env=os.environ | environment, timeout=300
        )
        return Result(done.returncode, done.stdout, done.stderr)

    return run
