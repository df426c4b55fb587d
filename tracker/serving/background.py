"""Work that goes on beside the web server."""

import subprocess
import sys
import threading
import time

from correctionloop import home
from correctionloop.children import spawn
from correctionloop.home import own_command

LONGEST_PAUSE = 60


def start_capture() -> None:
    """Capture in a process of its own. The dashboard shows the result; the output goes to the data folder."""
    with (home.private_folder("logs") / "capture-now.log").open("wb") as log:
        child = subprocess.Popen(
            own_command("capture"), stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
        )
    threading.Thread(target=child.wait, daemon=True).start()


def keep_worker_running() -> None:
    threading.Thread(target=_supervise, daemon=True).start()


def _supervise() -> None:
    pause = 1
    while True:
        started = time.monotonic()
        # In a session of its own, so that Ctrl-C reaches only the server, whose end then stops the worker.
        with spawn("worker", stdout=subprocess.DEVNULL, start_new_session=True) as worker:
            code = worker.wait()
        pause = 1 if time.monotonic() - started > LONGEST_PAUSE else min(pause * 2, LONGEST_PAUSE)
        print(f"The worker stopped (exit {code}). Starting another in {pause} s.", file=sys.stderr)
        time.sleep(pause)
