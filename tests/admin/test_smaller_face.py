"""The sidebar, the settings page, and the commands that a page starts."""

import sys
import time

import pytest

from correctionloop import home as data
from tracker import policy
from tracker.serving.background import Chore

pytestmark = pytest.mark.django_db
MACHINE = "/admin/settings/machine/"


def test_the_sidebar_leads_with_six_entries_and_folds_the_rest(admin_client):
    daily, more = admin_client.get("/admin/").context["sidebar_navigation"]
    assert [item["title"] for item in daily["items"]] == [
        "Dashboard",
        "Inbox",
        "Issues",
        "Skills",
        "Health",
        "Settings",
    ]
    assert more["collapsible"]
    assert {"Corrections", "Patterns", "Doctor", "Jobs"} < {item["title"] for item in more["items"]}


def test_settings_are_saved_and_a_webhook_is_never_shown(admin_client, post, home):
    post(MACHINE, user="ada", briefing_webhook="https://hooks.test/s3cret", skill_folders=f"{home}\r\n", budget="9,000")
    assert "s3cret" not in admin_client.get("/admin/settings/").text
    post(MACHINE, user="ada", briefing_webhook="(set)", skill_folders=str(home), include_headless="on")
    assert data.saved_settings() == {
        "user": "ada",
        "briefing_webhook": "https://hooks.test/s3cret",
        "skill_folders": [str(home)],
        "include_headless": True,
    }


@pytest.mark.parametrize("wrong", [{"site_url": "loop"}, {"skill_folders": "~nobody9/x"}, {"budget": "many"}])
def test_one_wrong_setting_saves_none(post, wrong):
    assert "Saved" not in post(MACHINE, user="ada", **wrong)
    assert data.saved_settings() == {}


def test_thresholds_change_together_or_not_at_all(post):
    assert "from 5 to 100" in post("/admin/settings/thresholds/", backlog=5, inbox_size=1)
    assert policy.current()["backlog"] == 3
    post("/admin/settings/thresholds/", backlog=5, inbox_size=20)
    assert (policy.current()["backlog"], policy.current()["inbox_size"]) == (5, 20)


def wait_for(name):
    deadline = time.monotonic() + 120
    while Chore(name).last_run().running and time.monotonic() < deadline:
        time.sleep(0.05)


@pytest.mark.usefixtures("data_file")
def test_ingest_runs_in_the_background_and_its_page_says_how_it_went(admin_client, post, home):
    (home / "LEARNINGS.md").write_text(
        "# Learnings\n\n## 2026-03-01 Pin the charts\n\nAn unpinned chart broke the deploy.\n"
    )
    post("/admin/jobs/ingest/", path=f'"{home}"')
    wait_for("ingest")
    text = admin_client.get("/admin/jobs/").text
    assert ("Read 1 entry" in text, ">Done<" in text) == (True, True)


def test_a_job_runs_once_at_a_time(admin_client, post, home, monkeypatch):
    waits = f"import os, time\nwhile not os.path.exists({str(home / 'end')!r}): time.sleep(0.02)\nraise SystemExit(2)"
    monkeypatch.setattr("tracker.serving.background.own_command", lambda *_: [sys.executable, "-c", waits])
    try:
        post("/admin/jobs/export/")
        assert "running already" in post("/admin/jobs/export/")
        assert "Running…" in admin_client.get("/admin/jobs/").text
    finally:
        (home / "end").touch()
    wait_for("export")
    assert ">Failed<" in admin_client.get("/admin/jobs/").text


@pytest.mark.parametrize("path", ["~nobody9/x", "notes", "--dry-run", "~/nothing"])
def test_a_wrong_path_starts_nothing(post, path):
    assert post("/admin/jobs/ingest/", path=path)
    assert Chore("ingest").last_run() is None
