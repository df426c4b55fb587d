import sys
import time

import pytest

from tracker.guards.running import OUTPUT_CHARACTERS, run_command


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        ("true", "clean"),
        ("echo 'lockfile not found, good'", "clean"),
        ("false", "failing"),
        ("exit 2", "failing"),
        ("echo 'licence header not found' >&2; exit 1", "failing"),
        ("cat required-file", "failing"),
        ("no-such-program", "broken"),
        ("! no-such-program", "broken"),
        ("no-such-program | cat", "broken"),
        ("! grep -q npm no-such-file", "broken"),
        ("test 'unclosed", "broken"),
        ("sh no-such-script.sh", "broken"),
        (f"{sys.executable} no_such_script.py", "broken"),
        ("kill -9 $$", "broken"),
    ],
)
def test_a_broken_guard_is_told_from_a_broken_rule(home, command, outcome):
    assert run_command(command, home).outcome == outcome


def test_a_missing_folder_is_a_broken_guard(home):
    assert run_command("true", home / "gone").outcome == "broken"


def test_a_guard_is_stopped_at_the_timeout_with_its_children(home):
    run = run_command("(sleep 0.4; touch late) & sleep 30", home, timeout=0.1)
    time.sleep(0.5)
    assert (run.outcome, run.exit_code, run.output) == ("broken", None, "It was stopped after 0.1 seconds.")
    assert not (home / "late").exists()


def test_output_is_capped_and_keeps_its_end(home):
    run = run_command("yes | head -c 3000000; echo the-cause; exit 1", home)
    assert len(run.output) <= OUTPUT_CHARACTERS
    assert run.output.endswith("the-cause")


def test_output_is_redacted_and_storable(home):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    run = run_command(rf"printf 'the token is {token} \000\377'", home)
    assert token not in run.output
    assert "\0" not in run.output
    assert run.output.startswith("the token is")


def test_a_guard_cannot_wait_for_input(home):
    assert run_command("cat", home, timeout=5).outcome == "clean"


def test_a_guard_does_not_inherit_our_own_settings(home, monkeypatch):
    (home / "secrets.env").write_text("OUR_KEY=ours\n")
    monkeypatch.setenv("CORRECTIONLOOP_ENV_FILES", str(home / "secrets.env"))
    for name, value in {"OUR_KEY": "ours", "HIDDEN": "x", "THEIRS": "kept", "DJANGO_SETTINGS_MODULE": "x"}.items():
        monkeypatch.setenv(name, value)
    assert run_command("echo $OUR_KEY$HIDDEN$DJANGO_SETTINGS_MODULE$THEIRS", home, hidden=["HIDDEN"]).output == "kept"
