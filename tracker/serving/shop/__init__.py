"""A made-up web shop: its skills, and a few weeks of conversations about it."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
# Older than every conversation, so that their uses count towards the first version.
SKILLS_AGE = timedelta(days=90)


def write_demo(home: Path) -> None:
    """Lay the files out as Claude Code would have, so that the real pipeline finds them."""
    import yaml

    project, draft = home / "shop", home.with_name("home.new")
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(HERE / "skills", draft / "shop" / ".claude" / "skills", copy_function=shutil.copyfile)
    shutil.copyfile(HERE / "memory.md", draft / "shop" / "CLAUDE.md")
    for skill in draft.rglob("*.md"):
        os.utime(skill, ((datetime.now(UTC) - SKILLS_AGE).timestamp(),) * 2)
    folder = draft / ".claude" / "projects" / "shop"
    folder.mkdir(parents=True)
    for conversation in yaml.safe_load((HERE / "conversations.yaml").read_text(encoding="utf-8")):
        session, branch = str(uuid.uuid4()), conversation.get("branch", "main")
        started = datetime.now(UTC) - timedelta(days=conversation["days_ago"], hours=3)
        records = (
            record
            | {"uuid": str(uuid.uuid4()), "sessionId": session, "cwd": str(project), "entrypoint": "cli"}
            | {"timestamp": (started + timedelta(seconds=20 * index)).isoformat(), "gitBranch": branch}
            for index, record in enumerate(_records(conversation["turns"], project))
        )
        (folder / f"{session}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    draft.rename(home)


def _records(turns: list[dict[str, str]], project: Path) -> Iterator[dict[str, Any]]:
    for turn in turns:
        if "user" in turn:
            yield _record("user", turn["user"]) | {"origin": {"kind": "human"}}
        elif "agent" in turn:
            yield _record("assistant", [{"type": "text", "text": turn["agent"]}])
        elif "write" in turn:
            yield from _tool("Write", {"file_path": str(project / turn["write"]), "content": "export {};\n"})
        elif "run" in turn:
            yield from _tool("Bash", {"command": turn["run"]}, turn.get("fails"))
        else:
            yield from _tool("Skill", {"skill": turn["skill"]})
            folder = project / ".claude" / "skills" / turn["skill"]
            yield _record("user", f"Base directory for this skill: {folder}") | {"isMeta": True}


def _tool(name: str, arguments: dict[str, str], error: str | None = None) -> Iterator[dict[str, Any]]:
    call = f"toolu_{uuid.uuid4().hex}"
    yield _record("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}])
    result = {"type": "tool_result", "tool_use_id": call, "content": error or "ok", "is_error": bool(error)}
    yield _record("user", [result])


def _record(role: str, content: Any) -> dict[str, Any]:
    return {"type": role, "message": {"role": role, "content": content}}
