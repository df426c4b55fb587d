"""Runs the demo as a second installation, with a home and a data folder of its own."""

import os
import shutil
import site
import subprocess
import threading
from pathlib import Path

from correctionloop import home
from correctionloop.children import spawn
from correctionloop.environment import DATABASE_VARIABLES
from tracker.lib.errors import Refusal
from tracker.serving.server import LINK_PREFIX
from tracker.serving.shop import write_demo

# Each of these would lead the demo to the user's real files, database or model.
DROPPED = (*DATABASE_VARIABLES, "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_", "CORRECTIONLOOP_")
_running: list["subprocess.Popen[str]"] = []


def demo_folder() -> Path:
    return home.data_folder() / "demo"


def reset_demo() -> None:
    shutil.rmtree(demo_folder(), ignore_errors=True)


def demo_environment() -> dict[str, str]:
    """The environment in which any command works on the demo. Writes its files the first time."""
    demo_home = home.private_folder("demo") / "home"
    if not demo_home.exists():
        write_demo(demo_home)
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(DROPPED)}
    return {"HF_HOME": str(cache / "huggingface"), "PYTHONUSERBASE": site.getuserbase(), **kept} | {
        "HOME": str(demo_home),
        "USERPROFILE": str(demo_home),
        "CORRECTIONLOOP_HOME": str(demo_folder() / "data"),
        "CORRECTIONLOOP_ENV_FILES": "",
        "CORRECTIONLOOP_COOKIE_SUFFIX": "_demo",
        "CORRECTIONLOOP_USER": "demo",
        "CORRECTIONLOOP_DEMO": "1",
    }


def launch_demo(port: int | None = None) -> str:
    """Capture and serve the demo for as long as this process lives. Returns its sign-in link."""
    environment = demo_environment()
    if not (staged := demo_folder() / "staged").exists():
        stage = subprocess.run(home.own_command("demo", "--stage"), env=environment, check=False)
        if stage.returncode:
            reset_demo()
            raise Refusal(f"The demo could not be set up (exit {stage.returncode}); the terminal shows why.")
        staged.touch()
    arguments = ["start", "--no-browser", "--no-questions", *([] if port is None else ["--port", str(port)])]
    child = spawn(*arguments, env=environment, stdout=subprocess.PIPE)
    _running.append(child)
    assert child.stdout
    for line in child.stdout:
        if line.startswith(LINK_PREFIX):
            threading.Thread(target=child.stdout.read, daemon=True).start()
            return line.removeprefix(LINK_PREFIX).strip()
    raise Refusal(f"The demo did not start (exit {child.wait()}); the terminal shows why.")


def wait_for_demo() -> None:
    for child in _running:
        child.wait()
