"""A program written against a release keeps working."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from correctionloop import __version__
from tests.released import offer
from tracker import _moved

RELEASES = {path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))}
every_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


def takes_the_same_calls(old, new):
    by_position = [name.rstrip("=") for name in old if name[0] != "*"]
    if [name.rstrip("=") for name in new if name[0] != "*"][: len(by_position)] != by_position:
        return False
    was_required, is_required = ({name.strip("*") for name in names if name[-1] != "="} for names in (old, new))
    return {name.strip("*=") for name in old} <= {name.strip("*=") for name in new} and is_required <= was_required


def test_this_version_is_pinned():
    assert __version__ in RELEASES, "run python -m tests.released.offer"


@every_release
def test_public_names_keep_their_signatures_and_members(release):
    for name, shape in release["names"].items():
        value = resolve_name(name)
        assert takes_the_same_calls(shape.get("parameters", []), offer.parameters(value)), name
        assert [member for member in shape.get("members", []) if not hasattr(value, member)] == [], name


@every_release
def test_commands_and_flags_stay(release):
    assert set(release["flags"]) - set(offer.flags()) == set()


@every_release
def test_routes_stay(release):
    assert set(release["routes"]) - set(offer.routes()) == set()


@pytest.mark.parametrize(("old", "new"), _moved.MODULES.items())
def test_an_old_path_gives_the_same_module(old, new):
    assert import_module(old) is import_module(new)


def test_names_that_moved_are_found_at_their_old_place():
    for module, names in _moved.NAMES.items():
        for name, new in names.items():
            assert resolve_name(f"{module}:{name}") is resolve_name(new)


def test_old_paths_work_as_a_programs_first_import():
    program = (
        "from tracker import redact; import tracker.capture.wording.keys as old; from tracker.wording import keys;"
        "print(old is keys, redact.__name__)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout.split() == ["True", "tracker.lib.redact"], done.stderr
