"""The data folder as an agent's sandbox shows it."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.conftest import MANAGE


@pytest.fixture
def read_only(home):
    """Root ignores permissions, so it gets a read-only mount instead."""
    data = home / "data"
    sandbox = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", str(data), str(data)] if os.geteuid() == 0 else []

    def run(*arguments):
        if sandbox and (not shutil.which("bwrap") or subprocess.run([*sandbox, "true"]).returncode):
            pytest.skip("root needs a working bubblewrap")
        data.chmod(0o500)
        try:
            return subprocess.run([*sandbox, sys.executable, MANAGE, *arguments], capture_output=True, text=True)
        finally:
            data.chmod(0o700)

    return run


@pytest.mark.usefixtures("data_file")
def test_reading_works_and_writing_says_why_it_cannot(home, manage, read_only):
    assert manage("tracker", "add-skill", "deps").code == 0
    for command in (["surface"], ["suggest", "--error", "npm ERR! code E404"]):
        done = read_only(*command)
        assert done.returncode in (0, 1) and not done.stderr
    refused = read_only("record", "Always use pnpm")
    assert refused.returncode == 2 and "is read-only here" in refused.stderr

    path = home / "data" / "correctionloop.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("UPDATE skills SET what_it_does = 'only in the log'")
        assert "only in the log" in read_only("tracker", "skills", "--json").stdout
        path.with_name(f"{path.name}-shm").unlink()
        assert "only in the log" in read_only("tracker", "skills", "--json").stdout
