import json
import os
import socket

import pytest
from django.core.management import get_commands

from correctionloop import home as data
from correctionloop.database import database_settings, describe
from correctionloop.environment import email_settings, load_env_files, read_env_file, time_zone

URL = "postgres://loop:p%40ss#1@db.example.com:6543/loop"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["DATABASE_URL={}", "export DATABASE_URL = '{}'  # team", ' DATABASE_URL="{}" '])
def test_an_env_file_reads_the_same_however_it_was_saved(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(f"{line.format(URL)}\r\n\r\n# note\r\n".encode(encoding))
    assert read_env_file(tmp_path / ".env") == {"DATABASE_URL": URL}


@pytest.mark.parametrize(
    "line",
    [
        "set DATABASE_URL={}",
        'SET "DATABASE_URL={}"',
        '$env:DATABASE_URL = "{}";',
        "database_url={}",
        "DATABASE_URL=“{}”",
    ],
)
def test_an_env_file_reads_the_same_in_any_shells_spelling(tmp_path, line):
    (tmp_path / ".env").write_text(line.format(URL), encoding="utf-8")
    assert read_env_file(tmp_path / ".env") == {"DATABASE_URL": URL}


@pytest.mark.parametrize("password", ["4821/Fjord991", "4821?Fjord991", "48@21/Fjord991", "/Fjord991", "4821#Fjord991"])
def test_a_password_that_breaks_the_url_is_never_shown(password):
    try:
        shown = describe(database_settings(f"postgres://loop:{password}@db.example.com/loop"))
    except data.SettingsError as error:
        shown = str(error)
    assert "Fjord991" not in shown and "4821" not in shown


def test_the_machines_zone_is_used(monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Asia/Tokyo")
    assert time_zone() == "Asia/Tokyo"


def test_a_saved_no_in_quotes_is_not_taken_for_a_yes():
    data.save("include_headless", "false")
    with pytest.raises(data.SettingsError, match="include_headless must be true or false"):
        data.saved("include_headless")


@pytest.mark.parametrize("line", ["DATABASE_URL: {}", "setx DATABASE_URL {}", "set -x database_url {}", "{}"])
def test_a_malformed_database_line_is_named_without_its_password(tmp_path, line):
    (tmp_path / ".env").write_text(f"\n{line.format(URL)}\n")
    with pytest.raises(data.SettingsError, match=r"line 2: write it as NAME=value\.$"):
        read_env_file(tmp_path / ".env")


def test_the_environments_database_wins_over_a_files(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(f"DATABASE_URL={URL}\n")
    monkeypatch.setenv("CORRECTIONLOOP_ENV_FILES", str(tmp_path / ".env"))
    monkeypatch.setenv("SUPABASE_DB_URL", "postgres://other/loop")
    load_env_files()
    assert "DATABASE_URL" not in os.environ


def test_a_bad_zone_or_mail_server_is_named(monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_TIME_ZONE", "Mars/Olympus")
    with pytest.raises(data.SettingsError, match="CORRECTIONLOOP_TIME_ZONE"):
        time_zone()
    with pytest.raises(data.SettingsError, match="EMAIL_URL"):
        email_settings("mail.example.com")


def test_after_a_server_sqlite_is_used_only_on_request(cli):
    data.save("server_database", "postgresql://db.example.com/loop")
    with pytest.raises(data.SettingsError, match="last used postgresql://db.example.com/loop"):
        database_settings("")
    cli("config", "use-sqlite")
    assert database_settings("")["ENGINE"].endswith("sqlite3")


def test_a_dead_database_is_exit_2_with_the_cause_and_no_password(manage):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = manage("surface", DATABASE_URL=f"postgres://loop:hunter2@127.0.0.1:{unused.getsockname()[1]}/loop")
    assert (result.code, result.out.split()[0]) == (2, "SKILL-TRACKER:")
    assert "Connection refused" in result.err
    assert "hunter2" not in result.out + result.err


def test_a_dry_run_can_be_the_first_command_ever(manage, home):
    assert json.loads(manage("capture", "--dry-run", "--json").out)["findings"] == []
    assert not list(home.rglob("*.sqlite3"))


def test_a_public_url_passes_the_deployment_checks(manage):
    result = manage(
        "check", "--deploy", "--fail-level", "WARNING", CORRECTIONLOOP_PUBLIC_URL="https://loop.example.com"
    )
    assert result.code == 0, result.err


def test_config_saves_settings_and_thresholds(cli):
    assert [cli("config", "set", *pair).code for pair in (("include_headless", "yes"), ("backlog", "5"))] == [0, 0]
    shown = cli("config", "--json").json
    assert (shown["include_headless"], shown["backlog"]) == (True, 5)


@pytest.mark.parametrize("pair", [("colour", "red"), ("site_url", "nonsense"), ("backlog", "0"), ("backlog", "x")])
def test_config_refuses_a_bad_setting_by_name(cli, pair):
    result = cli("config", "set", *pair)
    assert (result.code, pair[0] in result.err) == (2, True)


@pytest.mark.parametrize(
    "pair", [("site_url", "http://loopserver:8765"), ("briefing_email", "a@example.com; b@example.com")]
)
def test_config_takes_addresses_as_offices_write_them(cli, pair):
    assert (cli("config", "set", *pair).code, data.saved(pair[0])) == (0, pair[1])


def test_config_still_shows_this_machines_settings_when_the_database_is_down(manage, home):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgres://loop:hunter2@127.0.0.1:{unused.getsockname()[1]}/loop"
        shown = manage("config", "--json", DATABASE_URL=url).json
    assert (shown["data_folder"], "Connection refused" in shown["database"]) == (str(home / "data"), True)


def test_help_lists_every_command_of_ours_and_few_of_djangos(manage):
    listed = {line.split()[0] for line in manage("--help").out.splitlines() if line.startswith("  ")}
    ours = {name for name, app in get_commands().items() if app in ("tracker", "audit")}
    assert listed == ours | {"createsuperuser", "changepassword"}
