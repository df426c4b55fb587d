"""Which file a change goes to, and what that file holds now. Nothing here writes."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from correctionloop import home
from tracker.lib import git
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, decode
from tracker.lib.typed import typed_path
from tracker.loading import owner_of, size_cut
from tracker.models import Issue, Project, Proposal, Skill, SkillCopy
from tracker.projects import project_roots
from tracker.skillfiles import layout
from tracker.skillfiles.editing.anchors import DESCRIPTION_LIMIT
from tracker.skillfiles.editing.document import Document, digest
from tracker.skillfiles.editing.files import resolve_inside
from tracker.skillfiles.editing.quoting import inline
from tracker.skillfiles.parse import parse_skill, read_bytes
from tracker.skillfiles.pointers import delegated_files
from tracker.skills import find_skill, writable_copy
from tracker.skills.copies import preference
from tracker.skills.homes import lasting_file
from tracker.skills.sync import track_file

_POINTS = re.compile(r"\.md\b|\b(?:instructions?|workflow|follow|that file)\b", re.IGNORECASE)


class NeedsPlace(Refusal):
    """The skill has no file anywhere, so a person must say where it goes."""


def skill_and_section(reference: str) -> tuple[Skill, str]:
    """A skill by its name or its file's path, and the section of `FILE#Section`."""
    name, _, section = reference.partition("#")
    for candidate, heading in ((reference, ""), (name, section)):
        path = _absolute(Path(candidate))
        copy = SkillCopy.objects.filter(machine=home.machine_id(), path=str(path)).select_related("skill").first()
        if skill := find_skill(candidate) or (copy.skill if copy else None):
            return skill, heading.strip()
    namesakes = Skill.objects.filter(pk__istartswith=f"{name}@", merged_into=None).order_by("pk")
    starting = list(namesakes.filter(open_issues__gt=0)[:5]) or list(namesakes[:5])
    if len(starting) == 1:
        return starting[0], section.strip()
    choices = f" Did you mean {' or '.join(skill.pk for skill in starting)}?" if starting else ""
    raise Refusal(f"There is no skill named {name}.{choices}")


def blank_proposal(skill: Skill, place: Path | None = None, issues: Sequence[Issue] = ()) -> Proposal:
    """An unsaved proposal that knows its file and that file's text, and changes nothing yet.

    With `issues`, the file is the one that the clients which they came from read.
    """
    if copy := writable_copy(skill):
        if place is not None and not is_same_file(skill_file_at(skill, place), copy.path):
            raise BadInput(f"{skill} already has a file, {copy.path}. A place is only for a skill that has none.")
        return _from_disk(skill, lasting_file(copy, issues))
    if place is not None:
        path = skill_file_at(skill, place)
        if path.exists() or path.is_symlink():
            raise Refusal(f"{path} exists already. Choose a free place, or have `capture --skills` read its folder.")
        return _from_disk(skill, path)
    if copy := _copy_elsewhere(skill):
        return _from_record(skill, copy)
    if skill.kind == Skill.Kind.MEMORY and skill.scope_kind == Skill.ScopeKind.USER:
        if skill.scope != home.person():
            raise Refusal(f"{skill} is {skill.scope}'s own file. Draft it on their machine.")
        return _from_disk(skill, suggested_places(skill)[0])
    gone = skill.copies.filter(machine=home.machine_id()).first()
    state = f"The file of {skill} is gone from {gone.path}" if gone else f"{skill} has no file yet"
    raise NeedsPlace(f"{state}. Choose where to create it, such as: --to {suggested_places(skill)[0]}")


def skill_at(path: Path, project: Project | None) -> Skill:
    """The skill of any instruction file. One that no agent calls by name is tracked as a memory file."""
    return track_file(path, Skill.Kind.MEMORY, project)


def warnings_for(path: Path, new_text: str) -> list[str]:
    """Who would overwrite the file, and what part of it would go unread."""
    return [found.warning for found in (owner_of(path), size_cut(path, new_text)) if found]


def as_json(blank: Proposal) -> dict[str, str]:
    """What `blank_proposal` found, for a worker to start from."""
    names = ("machine", "path", "delegate", "checkout", "branch", "before", "before_digest", "encoding")
    return {name: getattr(blank, name) for name in names}


def is_same_file(one: Path | str, other: Path | str) -> bool:
    return Path(one).resolve() == Path(other).resolve()


def read_if_there(path: Path) -> bytes | None:
    return read_bytes(path) if path.exists() else None


def edited_file(proposal: Proposal) -> Path:
    return resolve_inside(Path(proposal.path), proposal.delegate)


def is_here(proposal: Proposal) -> bool:
    return proposal.machine == home.machine_id()


def text_of(raw: bytes) -> str:
    return redact(decode(raw))


def has_own_folder(proposal: Proposal) -> bool:
    return PurePath(proposal.path).name.lower() == "skill.md"


def patch_name(proposal: Proposal, relative: str = "") -> str:
    """A file's name in the diff: from the top of the checkout, else from the skill's folder."""
    main = Path(proposal.path)
    if proposal.checkout and is_here(proposal):
        real = resolve_inside(main, relative)
        if real.is_relative_to(proposal.checkout):
            return real.relative_to(proposal.checkout).as_posix()
    if proposal.checkout and main.is_relative_to(proposal.checkout):
        return (main.parent / (relative or main.name)).relative_to(proposal.checkout).as_posix()
    return relative or main.name


def suggested_places(skill: Skill) -> list[Path]:
    """Where agents would find this skill: in its project, then for all of the user's work."""
    issue = skill.issues.filter(project__isnull=False).select_related("project").first()
    project = skill.project or (issue.project if issue else None)
    # A command that was run from our own checkout says nothing of where the person works.
    roots = [root for root in (project_roots(project) if project else []) if root != home.CHECKOUT][:1]
    if skill.kind == Skill.Kind.MEMORY:
        relative = skill.relative_path or "CLAUDE.md"
        if skill.scope_kind == Skill.ScopeKind.USER:
            return [layout.user_path(relative)]
        return [roots[0] / relative if roots else Path("PROJECT", relative)]
    folders = [*(root / ".claude/skills" for root in roots), layout.user_path(".claude/skills")]
    return [folder / folder_name(skill) / "SKILL.md" for folder in (*folders, layout.user_path(".agents/skills"))]


def folder_name(skill: Skill) -> str:
    plain = skill.pk.partition("@")[0].rpartition(":")[2]
    return re.sub(r"[\W_]+", "-", plain.lower()).strip("-")[:64] or "skill"


def skill_file_at(skill: Skill, place: Path) -> Path:
    """`place` is the file, the skill's folder, or the folder that holds skills."""
    place = _absolute(place)
    if place.suffix.lower() == ".md":
        return place
    if place.is_file():
        raise BadInput(f"{place} is neither a folder nor a Markdown file.")
    if skill.kind == Skill.Kind.MEMORY:
        return place / PurePath(skill.relative_path or "CLAUDE.md").name
    return (place if place.name == folder_name(skill) else place / folder_name(skill)) / "SKILL.md"


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(typed_path(path).absolute()))


def _from_disk(skill: Skill, path: Path) -> Proposal:
    proposal = Proposal(skill=skill, machine=home.machine_id(), path=str(path))
    proposal.checkout, proposal.branch = git.checkout_of(path)
    raw = read_if_there(path)
    if raw is None:
        proposal.before = _skeleton(skill)
        return proposal
    if has_own_folder(proposal) and (delegate := _delegate(decode(raw), path)):
        proposal.delegate, raw = delegate, read_bytes(resolve_inside(path, delegate))
    proposal.before, proposal.before_digest = text_of(raw), digest(raw)
    proposal.encoding = Document.from_bytes(raw).encoding
    return proposal


def _copy_elsewhere(skill: Skill) -> SkillCopy | None:
    copies = skill.copies.exclude(machine=home.machine_id()).select_related("version")
    usable = [c for c in copies if (c.version and not c.missing_since) or skill.kind == Skill.Kind.MEMORY]
    return min(usable, key=lambda copy: (*preference(copy), -copy.mtime_ns), default=None)


def _from_record(skill: Skill, copy: SkillCopy) -> Proposal:
    """For a file that another machine holds: the text as that machine last reported it."""
    proposal = Proposal(skill=skill, machine=copy.machine, path=copy.path)
    proposal.checkout = copy.root if copy.project_id else ""
    if copy.version and not copy.missing_since:
        proposal.before, proposal.before_digest = copy.version.text, copy.version.digest
    if has_own_folder(proposal) and _only_points(proposal.before):
        raise Refusal(f"{skill} only points at another file, which is not on this machine. Draft it where it is.")
    return proposal


def _only_points(text: str) -> bool:
    """Whether all that the body does is send its reader to a file."""
    body = re.sub(r"^#.*", "", parse_skill(text, fallback_name="").body, flags=re.MULTILINE)
    sentences = [part for part in re.split(r"(?<=[.!?])\s+|\n\s*\n", body) if part.strip()]
    return ".md" in body and len(body.split()) < 50 and all(map(_POINTS.search, sentences))


def _delegate(text: str, path: Path) -> str:
    if not _only_points(text):
        return ""
    folder = path.parent.resolve()
    files = delegated_files(parse_skill(text, fallback_name="").body, path, folder)
    return files[0].relative_to(folder).as_posix() if len(files) == 1 and files[0].is_relative_to(folder) else ""


def _skeleton(skill: Skill) -> str:
    if skill.kind == Skill.Kind.MEMORY:
        return ""
    name = folder_name(skill)
    purpose = inline(skill.what_it_does or "") or f"Use when working on {name.replace('-', ' ')}."
    purpose = re.sub(r"^When\b", "Use when", purpose)
    description = json.dumps(clip(purpose.replace("---", "—"), DESCRIPTION_LIMIT), ensure_ascii=False)
    return f"---\nname: {name}\ndescription: {description}\n---\n\n# {name.replace('-', ' ').capitalize()}\n"
