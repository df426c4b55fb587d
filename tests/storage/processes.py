"""Runs commands as real processes, with a fault at a chosen step.

One process loads Django and forks for each command, which costs a fraction of starting manage.py.
A step is a statement, a commit, or a change to a file.
"""

import importlib
import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
import traceback
from pathlib import Path

PRELOADED = (
    *("correctionloop.urls", "tracker.capture.run", "tracker.judges.model", "tracker.apply.approval", "jsonschema"),
    *("tests.storage.commands", "tests.storage.databases"),
)
FILE_EVENTS = ("os.rename", "os.remove", "os.mkdir", "os.chmod")
SERVER_DISK_FULL = "DO $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$"


class Processes:
    def __init__(self):
        root = Path(__file__).resolve().parents[2]
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "correctionloop.settings", "OPENBLAS_NUM_THREADS": "1"}
        environment["TOKENIZERS_PARALLELISM"] = "false"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.parent = subprocess.Popen([sys.executable, "-m", __spec__.name], cwd=root, env=environment, **pipes)

    def together(self, *jobs):
        """Each job has `arguments`, `environment`, and perhaps `fault` and `step`. Gives `code`, `err` and `steps`."""
        print(json.dumps(jobs), file=self.parent.stdin, flush=True)
        return json.loads(self.parent.stdout.readline())

    def close(self):
        self.parent.communicate()


class Saboteur:
    def __init__(self, connection, fault, step):
        self.connection, self.fault, self.fatal_step, self.steps = connection, fault, step, 0
        self.server_is_full = False
        connection.execute_wrappers.append(self.on_statement)
        commit = connection._commit
        connection._commit = lambda: (self.step(), commit(), self.step())
        sys.addaudithook(self.on_event)

    def on_statement(self, execute, sql, params, many, context):
        self.step()
        if self.server_is_full and sql.startswith(("INSERT", "UPDATE")):
            return execute(SERVER_DISK_FULL, None, False, context)
        return execute(sql, params, many, context)

    def on_event(self, event, arguments):
        if event in FILE_EVENTS or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            self.step()

    def step(self):
        self.steps += 1
        if self.steps == self.fatal_step:
            getattr(self, self.fault)()

    def kill(self):
        os.kill(os.getpid(), signal.SIGKILL)

    def full_disk(self):
        """From now on the system refuses every write to a file, SQLite's included."""
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        self.server_is_full = self.connection.vendor == "postgresql"

    def outage(self):
        """Postgres cuts the connection, or SQLite fails every statement. No new connection can be made."""
        from tests.storage.databases import on_server

        if (raw := self.connection.connection) and self.connection.vendor == "postgresql":
            on_server(f"SELECT pg_terminate_backend({raw.info.backend_pid}, 5000)")
        elif raw:
            raw.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
        self.connection.settings_dict["NAME"] += "/gone"


def _run(job):
    from django.db import connections

    from correctionloop.database import database_settings
    from tests.storage.commands import run_command

    os.environ.update(job["environment"])
    os.chdir(os.environ["HOME"])
    connections.settings.update(
        connections.configure_settings({"default": database_settings(os.environ["DATABASE_URL"])})
    )
    connections["default"] = connections.create_connection("default")
    saboteur = Saboteur(connections["default"], job.get("fault"), job.get("step"))
    result = run_command(*job["arguments"])
    return {"code": result.code, "err": result.err, "steps": saboteur.steps}


def _start(job):
    reading, writing = os.pipe()
    if child := os.fork():
        os.close(writing)
        return child, reading
    try:
        outcome = _run(job)
    except BaseException:
        outcome = {"code": "traceback", "err": traceback.format_exc()[-4000:]}
    os.write(writing, json.dumps(outcome).encode())
    os._exit(0)


def _finish(child, reading):
    with os.fdopen(reading) as pipe:
        told = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return json.loads(told) if told else {"code": code, "err": ""}


def main():
    import django

    django.setup()
    for name in PRELOADED:
        importlib.import_module(name)
    from tracker.wording.grouping import group_similar

    group_similar(["Load the embeddings", "once for all"])
    for line in sys.stdin:
        started = [_start(job) for job in json.loads(line)]
        print(json.dumps([_finish(*each) for each in started]), flush=True)


if __name__ == "__main__":
    main()
