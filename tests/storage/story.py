"""A few days of use, played through the real commands."""

import os
import shlex
import sys
from pathlib import Path
from unittest import mock

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tests.admin.population import pages, populate
from tests.factories import ClaudeChat, write_skill
from tests.storage.commands import run_command, succeed
from tracker import issues
from tracker.apply import jobs
from tracker.corrections import triage
from tracker.models import Correction, Issue, Skill
from tracker.skills.merging import merge_skills

MODEL = "command:" + shlex.join([sys.executable, "-IS", str(Path(__file__).with_name("model.py"))])
PNPM = "no, always use pnpm here"
WHY = f"{PNPM}, because the Zanzibar contract forbids npm"
PINS = "no, pin the Okapi client to an exact version"
LOCKS = "no, commit the lockfile with every upgrade"


def with_model():
    return mock.patch.dict(os.environ, CORRECTIONLOOP_MODEL=MODEL)


def chat(home, name, *said, project="shop", start=None):
    (home / project).mkdir(exist_ok=True)
    path = home / ".claude" / "projects" / project / f"{name}.jsonl"
    written = ClaudeChat(path, cwd=home / project, session=f"session-{name}", start=start)
    written.user(f"add a package for the {name} page").skill("deps")
    for text in said:
        written.bash(f"npm install {name}-widgets").agent(f"Installed {name}-widgets.").user(text)
        written.bash(f"echo '{text}' >> notes.txt").agent(f"You said: {text}")
    return written


def write_files(home):
    """Two conversations share a rule; each of two projects has one of its own."""
    write_skill(home / ".claude" / "skills")
    return {
        "checkout": chat(home, "checkout", WHY, PINS, "thanks ☺"),
        "basket": chat(home, "basket", PNPM),
        "blog": chat(home, "blog", LOCKS, project="journal"),
    }


def play(home):
    """Leaves the first two issues saved and proven, and the third with a draft."""
    chats = write_files(home)
    with with_model():
        succeed("capture")
        titles = {each["title"]: each["id"] for each in succeed("tracker", "issues", "deps").json}
        pnpm, pins, locks = (titles[rule.removeprefix("no, ").capitalize()] for rule in (PNPM, PINS, LOCKS))
        proposal = succeed("apply", "deps", "--rows", "--issue", pnpm, "--issue", pins, "--json").json["proposal"]
        assert sorted(succeed("apply", "--go", proposal, "--json").json["closed"]) == sorted([pnpm, pins])
        succeed("apply", "deps", "--rows", "--issue", locks)
    succeed("audit", "record", "--skill", "deps", "--scores", "7,8,6,9,7", "--transcript", chats["checkout"].path)
    return chats


def play_everything(home):
    """On from `play`, through the rest of the product."""
    play(home)
    (commands := home / ".claude" / "commands").mkdir()
    (commands / "add.md").write_text("Use the deps skill.\n")
    chat(home, "search", "please keep the changelog sorted from now on, always")
    succeed("capture")
    succeed("forget", "--quote", "thanks ☺")
    _triage()
    _watch_and_guard(home)
    succeed("config", "set", "backlog", "2")
    succeed("audit", "lesson", "Read the lockfile first", "--skill", "deps", "--file", home / "LESSONS.md")
    for project in ("shop", "journal"):
        lessons = home / project / "LEARNING.md"
        lessons.write_text("# Learnings\n\n## 2025-03-01\n\n- The release failed because the lockfile was stale.\n")
        succeed("ingest", lessons)
    for report in (["surface"], ["brief"], ["audit", "stats"], ["doctor"], ["suggest", "--error", "npm failed"]):
        assert run_command(*report).code in (0, 1), report


def _triage():
    said = ("always write dates as ISO 8601 in reports", "never page the on-call team for a warning")
    first, second = (Correction.objects.get(pk=_record(text)["correction"]) for text in said)
    skill = Skill.objects.get(pk="deps")
    triage.reject(first, actor="ada")
    triage.restore(first, actor="ada")
    (kept,) = triage.file_on([second], skill, actor="ada")
    merged = Issue.objects.get(pk=_record("wake nobody for mere warnings", "--skill", "deps", "--task", "42")["issue"])
    issues.merge(kept, merged, actor="ada")
    merge_skills(skill, Skill.objects.create(skill_name="packages"), actor="ada")


def _record(*arguments):
    return succeed("record", *arguments, "--json").json["findings"][0]


def _watch_and_guard(home):
    issue = Issue.objects.get(title="Always use pnpm here")
    issues.edit(issue, actor="ada", watch_match="yarn add")
    chat(home, "later", start=timezone.now()).bash("pnpm add left-pad")
    succeed("capture")
    (home / "shop" / "clean").touch()
    run_command("audit", "enforce", issue.pk, "--cmd", "test -e clean", "--dir", home / "shop")
    (home / "shop" / "clean").unlink()
    run_command("audit", "check")
    with with_model():
        succeed("capture")
        jobs.start_replay(issue, actor="ada")
        succeed("db_worker", "--batch", "--no-startup-delay", "--no-reload", "--verbosity", "0")


def visit_every_page():
    populate(12, 2)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("visitor"))
    for url in pages().values():
        assert client.get(url).status_code < 500, url
