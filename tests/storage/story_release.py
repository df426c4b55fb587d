"""On from `story.play_everything`, to the tables that only a release's fixture needs filled."""

import subprocess

from django.utils import timezone

from tests.agents.live_helpers import NO_STASH, Chat, go_live
from tests.factories import ClaudeChat, write_skill
from tests.storage import story
from tests.storage.commands import succeed
from tracker.lib.text import fingerprint
from tracker.models import Conversation, Issue, Repeat, ToolLog, WatchedUse
from tracker.repeats import decisions


def play(home):
    _reject_a_card()
    _watch_live(home)
    _send_to_a_branch(home)
    _draft_predicates(home)
    _import_an_export(home)
    _write_as_0_1_0_did()


def _reject_a_card():
    succeed("record", "always sign the release tags")
    card = Repeat.objects.get(quotes__text="always sign the release tags")
    decisions.reject(decisions.Choice(card=card, ticked=list(card.quotes.all()), unticked=[], actor="ada"))


def _watch_live(home):
    shop = home / "shop"
    issue = go_live(shop, NO_STASH, title="Never stash")
    assert Chat(shop, session_id="session-stopped").run("git stash") == "deny"
    story.chat(home, "stopped", start=timezone.now())
    story.chat(home, "excused", start=timezone.now()).bash("git stash")
    succeed("capture")
    succeed("watch", issue.pk, "--fine", "session-excused", "--why", "I asked for it")


def _send_to_a_branch(home):
    root = home / "site"
    write_skill(root / ".claude" / "skills", "pages", "Write the pages of the site.")
    for step in ("init -b main", "config user.name Ada", "config user.email ada@example.com", "add .", "commit -m Go"):
        subprocess.run(["git", "-C", root, *step.split()], check=True, capture_output=True)
    path = home / ".claude" / "projects" / "site" / "about.jsonl"
    ClaudeChat(path, cwd=root).user("write the about page").skill("pages").agent("Written.")
    succeed("capture")
    succeed("record", "always give images an alt text", "--skill", "pages")
    proposal = succeed("apply", "pages", "--rows", "--json").json["proposal"]
    succeed("apply", "--go", proposal, "--branch", "rules/alt-text")


def _draft_predicates(home):
    path = write_skill(home / ".claude" / "skills", "notes", "Write release notes.", "- Always keep the tone calm.\n")
    succeed("capture")
    with story.with_model():
        succeed("rules", path)


def _import_an_export(home):
    (path := home / "journal" / ".learnings" / "LEARNINGS.md").parent.mkdir()
    path.write_text(
        "# Learnings\n\n## [LRN-20250301-001] correction\n\n**Logged**: 2025-03-01T10:00:00Z\n**Priority**: high\n"
        "**Status**: pending\n\n### Summary\nRun the migrations before the deploy\n"
    )
    succeed("ingest", path)


def _write_as_0_1_0_did():
    """Nothing writes these two tables any more, but a database that was upgraded still holds their rows."""
    issue, now = Issue.objects.get(title="Always use pnpm here"), timezone.now()
    conversation = Conversation.objects.get(native_id="session-later")
    call = {"id": "toolu_1", "line": 5, "at": now.isoformat(), "tool": "Bash", "input": "pnpm add left-pad"}
    ToolLog.objects.create(conversation=conversation, calls=[call | {"error": False}])
    WatchedUse.objects.create(key=fingerprint("a watched use"), issue=issue, conversation=conversation, used_at=now)
