"""`correctionloop` with nothing stored yet."""

import threading

import pytest

from tests.admin.cards import make_card
from tests.factories import ClaudeChat, make_issue
from tracker import issues, language_model
from tracker.capture.report import CaptureReport
from tracker.management.commands import start
from tracker.serving.server import Server, way_out_of_demo
from tracker.serving.signin import new_link

pytestmark = pytest.mark.django_db


@pytest.fixture
def no_server(monkeypatch):
    opened = threading.Event()
    monkeypatch.setattr(Server, "__init__", lambda *_, **__: None)
    monkeypatch.setattr(Server, "open", lambda _: opened.set())
    monkeypatch.setattr(Server, "run", lambda _: None)
    return opened


@pytest.fixture
def claude_on_path(monkeypatch):
    monkeypatch.setattr(language_model, "offers", lambda: [language_model.Offer("claude-cli", "Claude Code")])


def test_the_terminal_ends_on_the_repeats_and_offers_the_agent_once(cli, home, no_server, claude_on_path, monkeypatch):
    for n in range(3):
        chat = ClaudeChat(home / ".claude" / "projects" / "shop" / f"{n}.jsonl")
        chat.user(f"fix bug {n}").agent("Done.").user("remember: add a changeset to each pull request")
    answers = iter(["yes?", ""])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    out = cli("start").out
    assert "3  rule     Add a changeset to each pull request" in out.partition("What keeps coming up")[2]
    assert ("Recommended: let Claude Code" in out, "tokens" in out) == (True, True)
    assert (language_model.has_chosen(), language_model.current_spec()) == (True, "none")
    assert "Recommended" not in cli("start").out


def test_a_long_capture_has_the_page_open_beside_it(cli, no_server, monkeypatch):
    def capture(options, progress):
        assert no_server.wait(30)
        return CaptureReport(judge="local")

    monkeypatch.setattr(start, "capture", capture)
    monkeypatch.setattr(start, "LONGEST_WAIT", 0)
    assert cli("start").code == 0


def test_the_link_opens_the_inbox_until_something_is_done(client):
    make_card("always use pnpm")
    assert client.get(new_link("")).url == "/admin/inbox/"
    issues.mark_saved(make_issue(), actor="tester")
    assert client.get(new_link("")).url == "/admin/"


def test_the_inbox_offers_the_agent_until_it_is_answered(admin_client, claude_on_path):
    assert "Recommended" in admin_client.get("/admin/inbox/").text
    admin_client.post("/admin/model/choose/", {"spec": "none"})
    assert "Use Claude Code" not in admin_client.get("/admin/inbox/").text + admin_client.get("/admin/").text
    assert "Use Claude Code" in admin_client.get("/admin/settings/").text


def test_the_demo_links_to_the_server_that_started_it(admin_client, home, settings, monkeypatch):
    own = Server("127.0.0.1", 0, browser=False, say=print)
    settings.DEMO = True
    monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / "data" / "demo" / "data"))
    assert f'href="{own.site}/admin/">Leave the demo' in admin_client.get("/admin/").text
    own.listener.close()
    own.lock.release()
    assert way_out_of_demo() == ""
