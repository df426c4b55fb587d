"""Rows and files for tests."""

import json
import uuid
from datetime import timedelta

from django.utils import timezone

from tracker import issues
from tracker.lib.text import fingerprint
from tracker.models import Conversation, Correction, Project, Skill


def unique_key():
    return fingerprint(uuid.uuid4())


def make_project(name="shop", **fields):
    address = f"example.com/acme/{name}"
    return Project.objects.get_or_create(key=fingerprint(address), name=name, address=address, defaults=fields)[0]


def make_skill(name="deps", **fields):
    """A row with no file."""
    defaults = {"what_it_does": "Add and upgrade dependencies.", "stage": "live", **fields}
    return Skill.objects.get_or_create(skill_name=name, defaults=defaults)[0]


def make_issue(skill=None, title="Use pnpm, not npm", **fields):
    fields = {"what_to_change": f"{title}.", "scenario": "Adding a dependency", "expected": title, **fields}
    fields.setdefault("base_count", 0)
    return issues.open_issue(skill or make_skill(), title=title, actor="tester", **fields)


def make_conversation(**fields):
    key = unique_key()
    return Conversation.objects.create(
        **{"key": key, "agent": "claude-code", "native_id": key, "occasion": key, **fields}
    )


def make_correction(issue=None, quote="no, we always use pnpm here", **fields):
    """Filed on `issue`, or waiting for review."""
    conversation = fields.pop("conversation", None) or make_conversation()
    context = {"prev_user": "add lodash", "prev_assistant": "I ran npm install.", "prev_tools": ["Bash: npm install"]}
    defaults = {
        "key": unique_key(),
        "state": "filed" if issue else "review",
        "title": issue.title if issue else "Use pnpm",
        "occasion": conversation.occasion,
        "context": context,
    }
    correction = Correction.objects.create(issue=issue, quote=quote, conversation=conversation, **defaults | fields)
    if issue:
        issues.count_evidence(issue)
    return correction


def write_skill(folder, name="deps", description="Add, remove and upgrade npm packages and dependencies.", body=None):
    """Write folder/name/SKILL.md and return its path."""
    path = folder / name / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    body = body or f"# {name}\n\n{description}\n"
    path.write_text(f"---\nname: {name}\ndescription: {description}\n---\n\n{body}", encoding="utf-8")
    return path


class ClaudeChat:
    """Writes a Claude Code transcript: ClaudeChat(path).user("add x").skill("deps").agent("Done.").user("no, ...")."""

    def __init__(self, path, *, cwd="/srv/shop", start=None, session=None):
        self.path, self.cwd, self.session = path, str(cwd), session or str(uuid.uuid4())
        self.clock = start or timezone.now() - timedelta(hours=1)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    def add(self, kind, content, **extra):
        self.clock += timedelta(seconds=1)
        record = {"type": kind, "uuid": str(uuid.uuid4()), "sessionId": self.session, "cwd": self.cwd}
        record |= {"timestamp": self.clock.isoformat(), "entrypoint": "cli", "isSidechain": False}
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record | {"message": {"role": kind, "content": content}} | extra) + "\n")
        return self

    def user(self, text, **extra):
        return self.add("user", text, **{"origin": {"kind": "human"}, "promptSource": "typed", **extra})

    def agent(self, text):
        return self.add("assistant", [{"type": "text", "text": text}])

    def tool(self, name, arguments, result="ok", *, error=False, **extra):
        call = f"toolu_{uuid.uuid4().hex}"
        self.add("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}])
        block = {"type": "tool_result", "tool_use_id": call, "content": result, "is_error": error}
        return self.add("user", [block], **extra)

    def bash(self, command, result="ok", *, error=False):
        return self.tool("Bash", {"command": command}, result, error=error)

    def skill(self, name):
        self.tool("Skill", {"skill": name}, f"Launching skill: {name}", toolUseResult={"commandName": name})
        body = f"Base directory for this skill: {self.cwd}/.claude/skills/{name}\n\n# {name}"
        return self.add("user", [{"type": "text", "text": body}], isMeta=True)
