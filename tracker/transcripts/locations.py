"""Where agents keep their transcripts, and which files in a folder are worth opening."""

import os
from collections.abc import Iterator
from pathlib import Path

from tracker.transcripts.detection import looks_like_transcript

_SKIPPED_FOLDERS = frozenset(
    {".git", ".venv", "__pycache__", "node_modules", "site-packages", "tool-results", "model-calls", "tool-outputs"}
)
_SKIPPED_IN_PROJECTS = frozenset({"memory", "mcps", "terminals", "agent-tools"})
# Folders of other things, when they stand inside an agent's own.
_SKIPPED_INSIDE = {
    ".claude": {"plugins", "file-history", "todos", "tasks", "skills", "debug", "shell-snapshots", "telemetry"},
    ".codex": {"log", "skills", "plugins", ".tmp", "worktrees"},
    "opencode": {"snapshot", "log", "bin", "tool-output", "worktree"},
    "storage": {"message", "part", "session_diff", "project", "todo"},
}
_NOT_CONVERSATIONS = frozenset({"history.jsonl", "session_index.jsonl", "sessions-index.json", "logs.json"})
_LINE_FILES = (".jsonl", ".ndjson", ".jsonl.zst", ".jsonl.gz")
_EXPORT_PREFIXES = ("conversations.", "conversations-", "session-2", "ses_")
_NEVER = (".meta.json", ".lock.json", "-lock.json")
_AIDER_HISTORY = ".aider.chat.history.md"


def standard_folders() -> list[Path]:
    """Every agent's folder of transcripts, whether it exists or not."""
    home = Path.home()
    claude = _setting("CLAUDE_CONFIG_DIR")
    config = _setting("XDG_CONFIG_HOME") or home / ".config"
    codex = _setting("CODEX_HOME") or home / ".codex"
    return [
        *([claude / "projects"] if claude else [home / ".claude" / "projects", config / "claude" / "projects"]),
        codex / "sessions",
        codex / "archived_sessions",
        (_setting("GEMINI_CLI_HOME") or home) / ".gemini" / "tmp",
        home / ".cursor" / "projects",
        (_setting("COPILOT_HOME") or home / ".copilot") / "session-state",
        (_setting("XDG_DATA_HOME") or home / ".local" / "share") / "opencode",
    ]


def _setting(name: str) -> Path | None:
    value = os.environ.get(name, "").strip()
    return Path(value).expanduser() if value else None


def project_files(project_root: Path | str) -> list[Path]:
    """The histories that SpecStory and aider keep inside a project."""
    root = Path(project_root)
    try:
        found = [*sorted((root / ".specstory" / "history").glob("*.md")), root / _AIDER_HISTORY]
        return [path for path in found if path.is_file()]
    except (OSError, ValueError):
        return []


def signature(path: Path | str) -> tuple[int, int]:
    """Size and modification time, which change whenever there may be something new to read."""
    status = os.stat(path)  # noqa: PTH116 - called once per file on every run, where building a Path would show
    size, modified = status.st_size, status.st_mtime_ns
    if os.fspath(path).endswith((".db", ".sqlite")):
        try:
            log = Path(f"{path}-wal").stat()
        except OSError:
            return size, modified
        if log.st_size:
            return size + log.st_size, max(modified, log.st_mtime_ns)
    return size, modified


def candidate_files(root: Path | str) -> Iterator[Path]:
    """The files under `root` that may be transcripts, in name order.

    A `root` that is no folder is its own candidate, and so is a folder that cannot be listed: `read` says why.
    """
    root = Path(root)
    seen: set[tuple[int, int]] = set()
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            status = folder.stat()
            if (identity := (status.st_dev, status.st_ino)) in seen and status.st_ino:
                continue
            seen.add(identity)
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            yield folder
            continue
        inner = []
        for entry in entries:
            if _is_folder(entry):
                if not _is_skipped(entry.name, folder):
                    inner.append(folder / entry.name)
            elif _is_candidate(entry):
                yield folder / entry.name
        folders += reversed(inner)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _is_skipped(name: str, parent: Path) -> bool:
    if name in _SKIPPED_IN_PROJECTS:
        return parent.parent.name == "projects"
    return name in _SKIPPED_FOLDERS or name in _SKIPPED_INSIDE.get(parent.name, ())


def _is_candidate(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name in _NOT_CONVERSATIONS or name.startswith(("._", "checkpoint-")):
        return False
    if name.endswith(_LINE_FILES) or name == _AIDER_HISTORY:
        return True
    if name.endswith(".db"):
        return name.startswith("opencode")
    if name.endswith(".json") and name.startswith(_EXPORT_PREFIXES):
        return True
    if name.endswith((".json", ".md", ".txt", ".zip")) and not name.endswith(_NEVER):
        return looks_like_transcript(Path(entry.path))
    return False
