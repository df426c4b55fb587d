"""The variables that were in use at `install`, kept in a file that only the user can read."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

from correctionloop.home import SettingsError, data_folder, private_folder
from tracker.lib.files import write_private

# An agent runs in some project's shell, where these name that project's database and Python.
PROJECT_VARIABLES = ("DATABASE_URL", "SUPABASE_DB_URL", "PYTHONPATH", "PYTHONHOME")


@dataclass
class Pinned:
    # Each installed client, or "schedule", and when it was first installed, in seconds since the epoch.
    installed: dict[str, float] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)


def pinned_path() -> Path:
    return data_folder() / "unattended.json"


def read_pinned() -> Pinned:
    path = pinned_path()
    try:
        kept = json.loads(path.read_bytes())
        return Pinned(dict(kept["installed"]), dict(kept["variables"]))
    except FileNotFoundError:
        return Pinned()
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise SettingsError(f"{path} cannot be read ({error}). Delete it and run `install` again.") from error


def write_pinned(pinned: Pinned) -> None:
    """Once nothing is installed, the secrets go too."""
    if not pinned.installed:
        pinned_path().unlink(missing_ok=True)
        return
    private_folder()
    write_private(pinned_path(), (json.dumps(asdict(pinned), indent=2, sort_keys=True) + "\n").encode())


def environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in PROJECT_VARIABLES}
    variables = inherited | read_pinned().variables
    variables["PATH"] = os.pathsep.join(filter(None, (variables.get("PATH"), inherited.get("PATH"))))
    return variables
