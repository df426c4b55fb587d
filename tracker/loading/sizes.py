"""How much of a file is read, and what it costs."""

from dataclasses import dataclass
from pathlib import Path

from tracker.loading.clients import Client, codex_budget, codex_names
from tracker.loading.files import loaded_by

SKILL_CHARACTERS = 20_000


@dataclass(frozen=True, slots=True)
class Cut:
    # The first line that is not wholly read.
    line: int
    warning: str


def tokens(text: str) -> int:
    """An estimate: four bytes to the token."""
    return -(-len(text.encode("utf-8", "replace")) // 4)


def size_cut(path: Path, text: str) -> Cut | None:
    """Where a client would stop reading, if the file at `path` held `text`."""
    if path.name.lower() == "skill.md" and len(text) > SKILL_CHARACTERS:
        line = text.count("\n", 0, SKILL_CHARACTERS) + 1
        kept = f"the first {SKILL_CHARACTERS:,} characters of a skill"
        return Cut(line, f"After a compaction Claude Code keeps only {kept}, so it loses this one from line {line}.")
    profile = Client.CODEX.profile
    if path.name not in codex_names(profile) or path.parent == profile:
        return None
    above = [
        file.path for file in loaded_by(Client.CODEX, path.parent) if file.path.parent not in (profile, path.parent)
    ]
    budget = codex_budget(profile)
    left = max(budget - sum(file.stat().st_size for file in above), 0)
    raw = _as_saved(path, text)
    if len(raw) <= left:
        return None
    line = raw.count(b"\n", 0, left) + 1
    sent = f"only the first {budget:,} bytes of a project's instructions"
    return Cut(line, f"Codex reads {sent}, so it never sees {path.name} from line {line}.")


def _as_saved(path: Path, text: str) -> bytes:
    """The limit is in bytes, and CRLF takes two."""
    raw = text.encode("utf-8", "replace")
    try:
        with path.open("rb") as file:
            has_crlf = file.readline(100_000).endswith(b"\r\n")
    except OSError:
        return raw
    return raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n") if has_crlf else raw
