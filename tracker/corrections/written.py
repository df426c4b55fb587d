"""Whether a rule that a skill states today was there when the person complained."""

from datetime import datetime
from pathlib import Path

from tracker.lib.git import ask_git, text_at
from tracker.lib.text import one_line
from tracker.models import Skill
from tracker.skills import writable_copy


def added_since(skill: Skill, line: str, said_at: datetime) -> bool:
    if not line:
        return False
    version = skill.versions.filter(written_at__lte=said_at).order_by("-written_at").first()
    text = version.text if version else _text_in_git(skill, said_at)
    if text is None:
        # Only the file's date is left to go by.
        return skill.versions.exists()
    return one_line(line) not in one_line(text)


def _text_in_git(skill: Skill, when: datetime) -> str | None:
    copy = writable_copy(skill)
    if copy is None:
        return None
    path = Path(copy.path).resolve()
    commit = ask_git(path.parent, "rev-list", "-1", f"--before={when.isoformat()}", "HEAD", "--", path.name).strip()
    return text_at(path, commit) if commit else None
