"""Stopping a program together with everything that it started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill_group(process: "subprocess.Popen[bytes]") -> None:
    """For a process started with `start_new_session=True`. It may have ended and left children behind."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.wait()
