"""People's whole histories, laid out in a scratch home, with the rules that they stated.

DATA holds histories/ (with lay_out.py), messages.jsonl and repeats.jsonl.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path


def arguments(doc):
    parser = argparse.ArgumentParser(description=doc.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, help="keep the captured histories here, for the next run")
    return parser


@contextmanager
def installation(home=None):
    """Django, set up on a home of its own."""
    import django

    with tempfile.TemporaryDirectory() as scratch:
        home = (home or Path(scratch)).resolve()
        home.mkdir(parents=True, exist_ok=True)
        os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
        for name in ("DATABASE_URL", "SUPABASE_DB_URL", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
            os.environ.pop(name, None)
        os.environ.update(HOME=str(home), CORRECTIONLOOP_HOME=str(home / "data"), CORRECTIONLOOP_ENV_FILES="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
        django.setup()
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        yield home


def names(data):
    return sorted(path.parent.name for path in (data / "histories").glob("*/source.json"))


def lay_out(data, name, home, until=None):
    command = [sys.executable, data / "histories/lay_out.py", data / "histories" / name, home, *filter(None, [until])]
    subprocess.run(command, check=True, capture_output=True)


def capture():
    from tracker.capture import run

    return run.capture(run.CaptureOptions(judge=False))


def capture_all(data, home):
    """Each history is one project, whatever its folders were called."""
    from tracker.models import Project
    from tracker.projects import merge_projects

    for name in [] if Project.objects.exists() else names(data):
        known = list(Project.objects.values_list("pk", flat=True))
        lay_out(data, name, home)
        capture()
        for project in Project.objects.filter(merged_into=None).exclude(pk__in=[*known, project_of(name).pk]):
            merge_projects(project_of(name), project)


@contextmanager
def rolled_back():
    from django.db import transaction

    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def stated_rules(data, singles=()):
    """(history, rule, times said) for each repeated rule that shows in an action or a text, and for these messages."""
    messages = {each["id"]: each for each in _lines(data / "messages.jsonl")}
    repeated = [each for each in _lines(data / "repeats.jsonl") if each["seen_in"] != "judgement"]
    rules = [*repeated, *(messages[name] | {"messages": [name]} for name in singles)]
    return [
        (
            history,
            rule["rule"].rstrip("."),
            [datetime.fromisoformat(messages[m]["timestamp"]) for m in rule["messages"]],
        )
        for rule in rules
        if (history := rule["repo"].replace("/", "+")) in names(data)
    ]


def project_of(history):
    from tracker.models import Project

    return Project.objects.get(address__iendswith=history.replace("+", "/"), merged_into=None)


def file_issue(history, title, times=()):
    """On the project's memory file, with the captured messages of those times as its corrections."""
    from tracker import issues
    from tracker.lib.text import fingerprint
    from tracker.models import Correction, Message
    from tracker.skills import memory_skill

    project = project_of(history)
    fields = {"title": title, "expected": title, "project": project}
    issue = issues.open_issue(memory_skill(project), what_to_change=title, actor="bench", base_count=0, **fields)
    for message in Message.objects.human().filter(said_at__in=times).order_by("said_at", "line"):
        said = {"quote": message.text, "context": message.context, "said_at": message.said_at, "message": message}
        place = {"conversation": message.conversation, "occasion": message.conversation.occasion}
        Correction.objects.create(
            key=fingerprint(title, message.key), state="filed", issue=issue, **said, **place, **fields
        )
    issues.count_evidence(issue)
    return issue
