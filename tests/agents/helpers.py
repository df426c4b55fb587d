"""Running the hook as an agent does, and programs that stand in for a scheduler."""

import json
import os
import subprocess
import time

from correctionloop.unattended import queue
from correctionloop.unattended.launch import hook_command
from correctionloop.unattended.log import failed_at, log_path


def run_hook(action, payload, **environment):
    given = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return subprocess.run(
        hook_command(action), input=given, capture_output=True, env=os.environ | environment, timeout=120
    )


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def worker_is_idle():
    with queue.worker_lock() as free:
        return free


def wait_for_capture():
    wait_until(lambda: failed_at("capture") or (not queue.waiting() and worker_is_idle()))
    assert not failed_at("capture"), log_path().read_text()


def write_program(folder, name, script):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
    (folder / name).chmod(0o755)


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
