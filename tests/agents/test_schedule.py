import plistlib
import subprocess
import sys

import pytest

from correctionloop.unattended.launch import hook_command
from tests.agents.helpers import write_program

THEIRS = "MAILTO=me\n# backups\n0 3 * * * backup --all\n"


@pytest.fixture(autouse=True)
def programs(home, monkeypatch):
    """The only programs on PATH. The user manager is down until a test says otherwise."""
    folder = home / "bin"
    listing = f"cat {home}/crontab 2>/dev/null || {{ echo no crontab for me >&2; exit 1; }}"
    write_program(folder, "crontab", f'if [ "$1" = -l ]; then {listing}; else cat > {home}/crontab; fi')
    write_program(folder, "systemctl", "exit 1")
    write_program(folder, "launchctl", f'echo "$@" >> {home}/calls')
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(sys, "platform", "linux")
    return folder


@pytest.fixture
def systemd(programs, home):
    write_program(programs, "systemctl", f'echo "$@" >> {home}/calls')
    return home / ".config/systemd/user"


def test_cron_gains_two_lines_once_and_loses_only_those(cli, home):
    (home / "crontab").write_text(THEIRS)
    assert "+0 2 * * *" in cli("install", "schedule", "--dry-run").out
    assert (home / "crontab").read_text() == THEIRS

    cli("install", "schedule")
    cli("install", "schedule", "--surface-at", "7:30")
    night, morning = (home / "crontab").read_text().removeprefix(THEIRS).splitlines()
    assert night.startswith(f"0 2 * * * {' '.join(hook_command('capture'))} #")
    assert morning.startswith(f"30 7 * * * {' '.join(hook_command('surface'))} #")

    cli("install", "schedule", "--remove")
    assert (home / "crontab").read_text() == THEIRS


def test_the_cron_line_reaches_the_same_database_from_an_empty_environment(cli, home, monkeypatch):
    data = home / "it's 100% $mine"
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(data))
    monkeypatch.setenv("DATABASE_URL", "sqlite:///chosen.db")
    cli("install", "schedule")
    line = (home / "crontab").read_text().splitlines()[1]
    assert "%" not in line.replace("\\%", "")

    command = line.split(" ", 5)[5].replace("\\%", "%")
    done = subprocess.run(["/bin/sh", "-c", command], env={}, cwd="/", capture_output=True)

    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert "Nothing to work" in (data / "briefing.md").read_text()
    assert "never" not in (data / "briefing.md").read_text()
    assert (home / "chosen.db").exists()
    assert not (data / "correctionloop.sqlite3").exists()


def test_a_crontab_that_cannot_be_read_is_not_written_over(cli, home, programs):
    write_program(programs, "crontab", f'[ "$1" = -l ] && echo Permission denied >&2 && exit 1; touch {home}/written')
    result = cli("install", "schedule")
    assert (result.code, "Permission denied" in result.err) == (1, True)
    assert not (home / "written").exists()


def test_with_no_scheduler_the_lines_are_given_and_the_exit_is_1(cli, programs):
    (programs / "crontab").unlink()
    result = cli("install", "schedule")
    assert result.code == 1
    assert "0 2 * * * " in result.err


def test_systemd_timers_catch_up_and_are_removed_whole(cli, home, systemd, monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "100% $mine"))
    cli("install", "schedule")
    assert "OnCalendar=*-*-* 02:00:00\nPersistent=true" in (systemd / "correctionloop-capture.timer").read_text()
    assert f'"{home}/100%% $$mine" surface\n' in (systemd / "correctionloop-surface.service").read_text()
    assert "enable --now correctionloop-capture.timer correctionloop-surface.timer" in (home / "calls").read_text()

    cli("install", "schedule", "--remove")
    assert "disable --now" in (home / "calls").read_text()
    assert not list(systemd.iterdir())


def test_a_failing_scheduler_is_said(cli, programs):
    write_program(programs, "systemctl", 'echo "Failed to connect to bus" >&2; exit 1')
    result = cli("install", "schedule", "--scheduler", "systemd")
    assert (result.code, "Failed to connect to bus" in result.err) == (1, True)


def test_changing_the_scheduler_leaves_no_second_copy(cli, home, systemd):
    cli("install", "schedule", "--scheduler", "cron")
    cli("install", "schedule")
    assert (home / "crontab").read_text() == ""


def test_launchd_agents_are_loaded_and_unloaded(cli, home):
    cli("install", "schedule", "--scheduler", "launchd")
    path = home / "Library/LaunchAgents/correctionloop.capture.plist"
    agent = plistlib.loads(path.read_bytes())
    assert agent["ProgramArguments"] == hook_command("capture")
    assert agent["StartCalendarInterval"] == {"Hour": 2, "Minute": 0}

    cli("install", "schedule", "--scheduler", "launchd", "--remove")
    verbs = [line.split()[0] for line in (home / "calls").read_text().splitlines()]
    assert verbs == ["bootstrap", "bootstrap", "bootout", "bootout"]
    assert not path.exists()


def test_windows_gets_commands_to_paste(cli):
    said = cli("install", "schedule", "--scheduler", "windows").out
    assert said.count("Register-ScheduledTask") == said.count("-StartWhenAvailable") == 2
    assert cli("install", "schedule", "--scheduler", "windows", "--remove").out.count("Unregister-ScheduledTask") == 2


def test_installing_again_keeps_the_chosen_times(cli, home):
    cli("install", "schedule", "--capture-at", "00:00", "--surface-at", "9:15")
    cli("install", "schedule", "--surface-at", "7:30")
    assert "Nothing to change" in cli("install", "schedule").out
    assert [line.split(" *")[0] for line in (home / "crontab").read_text().splitlines()] == ["0 0", "30 7"]
