"""Detail that is rarely needed goes to a file that agents load only then, and a pointer stays behind."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from tracker.apply import phrasing, targets
from tracker.apply.pruning.steps import NewFile, Prune, Span, Step
from tracker.lib.text import clip
from tracker.models import Skill
from tracker.skillfiles.editing.anchors import DESCRIPTION_LIMIT
from tracker.skillfiles.editing.document import EditRefused
from tracker.skillfiles.editing.quoting import inline

_RELATIVE_LINK = re.compile(r"\]\((?![a-z][a-z0-9+.-]*:|[#/<~])(?=\S)", re.IGNORECASE)
_GAP = re.compile(r"\s*(?:[-*_]\s*){3,}|\s*")


def move(prune: Prune, span: Span, *, title: str, when: str, globs: Sequence[str], why: str) -> Step:
    """`when` completes "Read it when". With `globs`, a client that can load the text by path does."""
    lines = prune.source(span).split("\n")
    while lines and _GAP.fullmatch(lines[-1]):
        lines.pop()
    if not lines:
        raise EditRefused("It names no text to move.")
    own, when = Path(prune.proposal.path), inline(when).rstrip(".")
    path, frontmatter = _destination(prune, phrasing.slug(title), when, globs)
    way_back = Path(os.path.relpath(own.parent, path.parent)).as_posix()
    body = _RELATIVE_LINK.sub(f"]({way_back}/", "\n".join(lines))
    shown = Path(os.path.relpath(path, own.parent)).as_posix()
    # Outside a project, the agent's own folder is not this file's.
    if prune.proposal.skill.scope_kind == Skill.ScopeKind.USER and path.is_relative_to(Path.home()):
        shown = f"~/{path.relative_to(Path.home()).as_posix()}"
    heading = f"{lines[0]}\n\n" if re.match(r"#+ ", lines[0]) else ""
    left = Span(span.first, span.first + len(lines) - 1, f"{heading}Read `{shown}` when {when}.")
    return Step(f"{why} Moved word for word to `{shown}`.", [left], moved_to=NewFile(path, frontmatter, body))


def _destination(prune: Prune, name: str, when: str, globs: Sequence[str]) -> tuple[Path, str]:
    own = Path(prune.proposal.path)
    if targets.has_own_folder(prune.proposal):
        return own.parent / "references" / f"{name}.md", ""
    if prune.proposal.skill.kind != Skill.Kind.MEMORY:
        raise EditRefused("Only a memory file or a skill has a place for its detail.")
    is_claudes = own.name.startswith("CLAUDE")
    if own.name.endswith(".local.md"):
        raise EditRefused("This file is kept out of git, and a new one would not be.")
    top = own.parent.parent if own.parent.name.startswith(".") else own.parent
    if globs and is_claudes:
        paths = "".join(f"  - {json.dumps(inline(glob))}\n" for glob in globs)
        return top / ".claude/rules" / f"{name}.md", f"---\npaths:\n{paths}---\n"
    description = json.dumps(clip(f"Use when {when}.".replace("---", "—"), DESCRIPTION_LIMIT), ensure_ascii=False)
    library = top / (".claude" if is_claudes else ".agents") / "skills"
    return library / name / "SKILL.md", f"---\nname: {name}\ndescription: {description}\n---\n"
