from datetime import UTC, datetime

import pytest
from django.utils import timezone

from tests.factories import make_correction, make_issue
from tracker import language_model
from tracker.admin import extensions
from tracker.admin.charts import Chart
from tracker.admin.dashboard import weekly_chart
from tracker.models import CaptureRun

pytestmark = pytest.mark.django_db


@pytest.fixture
def claude_on_path(monkeypatch):
    monkeypatch.setattr(language_model, "offers", lambda: [language_model.Offer("claude-cli", "Claude Code")])


def captured(**summary):
    CaptureRun.objects.create(machine="m", finished_at=timezone.now(), summary=summary)


def test_with_no_transcripts_it_says_where_it_looked_and_offers_the_demo(admin_client, monkeypatch):
    captured(looked_in=["/somewhere/.claude/projects"])
    text = admin_client.get("/admin/").text
    assert "/somewhere/.claude/projects" in text
    assert "Try the demo" in text
    monkeypatch.setattr("tracker.serving.demo.launch_demo", lambda: "http://127.0.0.1:1/link")
    assert admin_client.post("/admin/demo/start/").url == "http://127.0.0.1:1/link"


def test_it_names_the_skills_to_rewrite_and_what_capture_left_out(admin_client):
    for _ in range(3):
        make_issue()
    captured(skipped={"subagent": 46}, bad_lines=2, unreadable_messages=3, failures=["a.jsonl: denied"])
    text = admin_client.get("/admin/").text
    for expected in ("3 open issues", "46 files", "subagent", "2 lines", "3 messages in a language", "a.jsonl: denied"):
        assert expected in text


def test_it_says_that_capture_never_ran(admin_client):
    make_issue()
    assert "Capture has never run" in admin_client.get("/admin/").text


def test_capture_now_shows_progress_until_the_run_ends(admin_client, post, monkeypatch):
    monkeypatch.setattr("tracker.serving.background.start_capture", lambda: None)
    post("/admin/capture/start/")
    assert "Capturing…" in admin_client.get("/admin/").text
    captured()
    assert "Capturing…" not in admin_client.get("/admin/").text


def test_the_chart_counts_by_week_and_leaves_out_what_was_set_aside():
    for day, state in ((2, "review"), (8, "review"), (9, "review"), (9, "set_aside")):
        make_correction(said_at=datetime(2025, 6, day, 12, tzinfo=UTC), state=state)
    assert weekly_chart().points[-3:] == [("May 26", 0), ("Jun 2", 2), ("Jun 9", 1)]


def test_the_chart_owns_up_to_what_came_before_its_weeks():
    for year, state in ((2023, "review"), (2024, "review"), (2024, "set_aside"), (2025, "review")):
        make_correction(said_at=datetime(year, 6, 2, tzinfo=UTC), state=state)
    assert weekly_chart().note == "2 more came before."


def test_a_line_chart_skips_gaps():
    assert Chart("Score", [("a", 5), ("b", None), ("c", 10), ("d", 0)], "line").line == "12.5,50.0 62.5,0.0 87.5,100.0"


def test_an_offered_agent_can_be_chosen(admin_client, post, claude_on_path):
    make_issue()
    assert "Use Claude Code" in admin_client.get("/admin/").text
    post("/admin/model/choose/", spec="claude-cli")
    assert language_model.current_spec() == "claude-cli"


@pytest.mark.parametrize("spec", ["command:true", "codex-cli", "claude-cli:other", ""])
def test_nothing_else_can_be_chosen_from_the_web(post, claude_on_path, spec):
    assert "Only the agents found on PATH" in post("/admin/model/choose/", spec=spec)
    assert not language_model.has_chosen()


def test_a_panel_shows_only_to_those_with_its_permission(admin_client, staff, monkeypatch):
    monkeypatch.setitem(extensions._panels, "dashboard", [])
    chart = {"chart": Chart("Extra panel", [("a", 1)])}
    extensions.add_panel("dashboard", "tracker/parts/chart.html", lambda *_: chart, permission="tracker.view_skill")
    make_issue()
    assert "Extra panel" in admin_client.get("/admin/").text
    assert "Extra panel" not in staff("view_issue").get("/admin/").text
