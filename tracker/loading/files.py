"""The memory and rules files that a client sends, for an agent started in one folder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from tracker.lib.checkouts import locate
from tracker.loading.clients import Client, codex_budget, codex_names, gemini_names, user_memory_file
from tracker.loading.links import imported_files
from tracker.loading.notes import INDEX, INDEX_LINES, memory_folder
from tracker.skillfiles.parse import parse_skill, text_if_readable
from tracker.skillfiles.walk import files_below, is_file

_IMPORT_HOPS = {Client.CLAUDE: 4, Client.GEMINI: 5, Client.COPILOT: 5}
_CLAUDE_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_COPILOT_NAMES = (".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md")


class When(StrEnum):
    START = "start"
    # After the agent has touched a file that matches.
    PATH = "path"


@dataclass(frozen=True, slots=True)
class Loaded:
    path: Path
    when: When = When.START
    # Relative to the top of the checkout.
    globs: tuple[str, ...] = ()
    # The file that imports it.
    via: Path | None = None
    # The bytes that are sent, if not all of them.
    cut: int | None = None

    def applies_to(self, paths: Iterable[str]) -> bool:
        """Whether an agent that works on these files has it."""
        from pathspec import GitIgnoreSpec

        return self.when == When.START or any(GitIgnoreSpec.from_lines(self.globs).match_files(paths))


@dataclass(frozen=True, slots=True)
class _Start:
    folder: Path
    top: Path
    profile: Path
    looks_below: bool

    @property
    def chain(self) -> list[Path]:
        """From the top of the checkout down to the folder."""
        return [folder for folder in (*reversed(self.folder.parents), self.folder) if folder.is_relative_to(self.top)]

    def nested(self, *names: str) -> Iterator[Loaded]:
        for path in map(Path, files_below(self.folder, names) if self.looks_below else ()):
            yield Loaded(path, When.PATH, (f"{path.parent.relative_to(self.top).as_posix()}/**",))


def loaded_by(client: Client, folder: Path, *, profile: Path | None = None, nested: bool = True) -> list[Loaded]:
    """The user's own files first. Skills, commands and subagents are not listed: they load when they are used.

    Without `nested`, the subfolders are not searched.
    """
    top = Path(locate(str(folder)).root)
    start = _Start(folder, top if folder.is_relative_to(top) else folder, profile or client.profile, nested)
    found: dict[Path, Loaded] = {}

    def add(file: Loaded, hops: int, within: Path) -> None:
        earlier = found.get(file.path)
        if not earlier or (earlier.when, file.when) == (When.PATH, When.START):
            found[file.path] = file
            for path in imported_files(file.path) if hops else ():
                if path.is_relative_to(within):
                    add(replace(file, path=path, via=file.path, cut=None), hops - 1, within)

    for file in _READERS[client](start):
        if is_file(file.path):
            add(file, _import_hops(client, file.path), _import_bounds(client, file.path, start))
    return list(found.values())


def _import_hops(client: Client, path: Path) -> int:
    is_plain = client == Client.COPILOT and path.name.endswith(("GEMINI.md", ".instructions.md"))
    return 0 if is_plain else _IMPORT_HOPS.get(client, 0)


def _import_bounds(client: Client, path: Path, start: _Start) -> Path:
    """Claude Code reads a project's imports from outside its folder only once the person has approved them."""
    if path.is_relative_to(start.profile):
        return Path(path.anchor) if client == Client.CLAUDE else start.profile
    return start.folder if client == Client.CLAUDE else start.top


def _claude(start: _Start) -> Iterator[Loaded]:
    yield Loaded(start.profile / "CLAUDE.md")
    yield from _scoped(start.profile / "rules", "*.md", _claude_scope)
    # Unlike the others, it does not stop at the top of the checkout.
    folders = [*reversed(start.folder.parents), start.folder]
    own = [folder / name for folder in folders for name in _CLAUDE_NAMES]
    own = [path for path in own if is_file(path) and path != start.profile / "CLAUDE.md"]
    yield from map(Loaded, own or [folder / "AGENTS.md" for folder in folders])
    for folder in folders:
        yield from _scoped(folder / ".claude/rules", "*.md", _claude_scope)
    for file in start.nested("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"):
        if file.path.name != "AGENTS.md" or not (own or any(is_file(file.path.parent / n) for n in _CLAUDE_NAMES)):
            yield file
    index = memory_folder(start.folder, start.profile) / INDEX
    lines = text_if_readable(index).splitlines(keepends=True)
    yield Loaded(index, cut=len("".join(lines[:INDEX_LINES]).encode()) if len(lines) > INDEX_LINES else None)


def _codex(start: _Start) -> Iterator[Loaded]:
    names, left = codex_names(start.profile), codex_budget(start.profile)
    yield Loaded(user_memory_file(Client.CODEX, start.profile))
    for folder in start.chain:
        if path := next((folder / name for name in names if is_file(folder / name)), None):
            size = path.stat().st_size
            yield Loaded(path, cut=left if size > left else None)
            left = max(left - size, 0)


def _gemini(start: _Start) -> Iterator[Loaded]:
    names = gemini_names(start.profile, start.folder)
    yield from (Loaded(folder / name) for folder in (start.profile, *start.chain) for name in names)
    yield from start.nested(*names)


def _cursor(start: _Start) -> Iterator[Loaded]:
    for folder in start.chain:
        yield from (Loaded(folder / name) for name in ("AGENTS.md", "CLAUDE.md", ".cursorrules"))
        yield from _scoped(folder / ".cursor/rules", "*.mdc", _cursor_scope)
    yield from start.nested("AGENTS.md")


def _copilot(start: _Start) -> Iterator[Loaded]:
    yield Loaded(start.profile / "copilot-instructions.md")
    yield from (Loaded(folder / name) for folder in start.chain for name in _COPILOT_NAMES)
    for folder in (start.profile, start.top / ".github", start.folder / ".github"):
        yield from _scoped(folder / "instructions", "*.instructions.md", _copilot_scope)
    yield from start.nested("AGENTS.md", "CLAUDE.md", "GEMINI.md")


_READERS = {
    Client.CLAUDE: _claude,
    Client.CODEX: _codex,
    Client.GEMINI: _gemini,
    Client.CURSOR: _cursor,
    Client.COPILOT: _copilot,
}
_EVERYTHING = ("**",)


def _scoped(folder: Path, pattern: str, scope: Callable[[dict[str, Any]], tuple[str, ...]]) -> Iterator[Loaded]:
    """Rules files, by the globs in their frontmatter. One with none loads only when somebody asks for it."""
    for path in sorted(folder.rglob(pattern)):
        globs = scope(parse_skill(text_if_readable(path), fallback_name="").frontmatter)
        if globs:
            yield Loaded(path) if "**" in globs else Loaded(path, When.PATH, globs)


def _claude_scope(fields: dict[str, Any]) -> tuple[str, ...]:
    return _globs(fields.get("paths")) or _EVERYTHING


def _cursor_scope(fields: dict[str, Any]) -> tuple[str, ...]:
    return _EVERYTHING if fields.get("alwaysApply") == "true" else _globs(fields.get("globs"))


def _copilot_scope(fields: dict[str, Any]) -> tuple[str, ...]:
    return _globs(fields.get("applyTo"))


def _globs(value: Any) -> tuple[str, ...]:
    """A list or a comma-separated string, with `{a,b}` spelled out."""
    texts = [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]
    return tuple(
        glob for text in texts for each in _unbraced(text) for part in each.split(",") if (glob := part.strip())
    )


def _unbraced(text: str, depth: int = 3) -> list[str]:
    before, _, rest = text.partition("{")
    choices, closed, after = rest.partition("}")
    if not closed or not depth:
        return [text]
    return [each for choice in choices.split(",") for each in _unbraced(before + choice + after, depth - 1)]
