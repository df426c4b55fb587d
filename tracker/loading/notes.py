"""Claude Code's auto-memory: the notes that it writes for itself, one fact a file."""

import re
from dataclasses import dataclass
from pathlib import Path

from tracker.lib.checkouts import locate
from tracker.loading.clients import Client
from tracker.skillfiles.parse import parse_skill, text_if_readable

INDEX = "MEMORY.md"
INDEX_LINES = 200


@dataclass(frozen=True, slots=True)
class Note:
    path: Path
    name: str
    description: str
    # "user", "feedback", "project" or "reference". Feedback is a rule that the person gave.
    type: str
    text: str


def memory_folder(folder: Path, profile: Path | None = None) -> Path:
    """Every worktree and subfolder of a repository shares the main checkout's."""
    slug = re.sub(r"[^A-Za-z0-9]", "-", locate(str(folder)).main_root)
    return (profile or Client.CLAUDE.profile) / "projects" / slug / "memory"


def auto_memory(folder: Path, profile: Path | None = None) -> list[Note]:
    """The notes for an agent started in `folder`. Only their index is sent; a note is read if the model asks."""
    notes = []
    for path in sorted(memory_folder(folder, profile).glob("*.md")):
        parsed = parse_skill(text_if_readable(path), fallback_name=path.stem)
        metadata = parsed.frontmatter.get("metadata")
        kind = (metadata.get("type") if isinstance(metadata, dict) else None) or parsed.frontmatter.get("type") or ""
        if path.name != INDEX and parsed.body.strip():
            notes.append(Note(path, parsed.name, parsed.description, str(kind).lower(), parsed.body.strip()))
    return notes
