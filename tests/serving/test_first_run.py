"""`correctionloop` with nothing stored yet."""

import subprocess
import sys

import pytest

from tests.admin.cards import make_card
from tests.factories import ClaudeChat, make_issue
from tracker import issues, language_model
from tracker.management.commands import start
from tracker.serving.server import Server, way_out_of_demo
from tracker.serving.signin import new_link

pytestmark = pytest.mark.django_db


@pytest.fixture
def no_server(monkeypatch, home):
    """Gives a file that appears when the server opens."""
    opened = home / "opened"
    monkeypatch.setattr(Server, "__init__", lambda server, *_, **__: setattr(server, "is_open", False))
    monkeypatch.setattr(Server, "open", lambda _: opened.touch())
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
    monkeypatch.setattr(start, "_capture_beside", lambda *_, **__: cli("capture"))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    out = cli("start").out
    assert "3× rule    Add a changeset to each pull request" in out.partition("What keeps coming up")[2]
    assert ("Recommended: let Claude Code" in out, "tokens" in out) == (True, True)
    assert (language_model.has_chosen(), language_model.current_spec()) == (True, "none")
    assert "Recommended" not in cli("start").out


def test_a_long_capture_has_the_page_open_beside_it_at_the_first_cards(cli, home, no_server, monkeypatch):
    waits = "import pathlib, sys, time\nwhile not pathlib.Path(sys.argv[1]).exists(): time.sleep(0.02)"
    monkeypatch.setattr(start, "spawn", lambda *_: subprocess.Popen([sys.executable, "-c", waits, no_server]))
    monkeypatch.setattr(start, "SHORT_CAPTURE", 0)
    make_card("always use pnpm")
    assert (cli("start").code, no_server.exists()) == (0, True)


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
