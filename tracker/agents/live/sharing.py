"""A project's watches as a file in its repository. The file is untrusted: each person approves each entry once."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml
from django.db import transaction
from django.utils.text import slugify

from correctionloop import home
from tracker import issues, predicates
from tracker.agents.live import approved, switching
from tracker.agents.live.terms import Terms, checked_wording, terms_with
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip, decode, fingerprint, one_line
from tracker.models import Issue, LiveWatch, Project
from tracker.predicates.files import data_in
from tracker.projects import project_roots
from tracker.skillfiles.editing.files import write_atomically
from tracker.skills import home_for

FILE = ".correctionloop/watches.yaml"
HEADING = "# Live watches. None acts until a person approves it on their machine: `correctionloop live`.\n"
LARGEST_FILE = 200_000
_KEYS = ("name", "strength", "wording", "predicate")


@dataclass(frozen=True)
class Shared:
    project: Project
    name: str
    strength: str
    wording: str
    predicate: dict[str, Any]

    @property
    def seal(self) -> str:
        return fingerprint(self.project.key, self.name, self.strength, self.wording, self.predicate)

    @property
    def sentence(self) -> str:
        return predicates.sentence(predicates.parse(self.predicate, checked=True))

    @property
    def is_decided(self) -> bool:
        same = LiveWatch.objects.here().filter(shared_as=self.name, strength=self.strength)
        return any((row.wording, row.predicate) == (self.wording, self.predicate) for row in same)


def shared_in(project: Project, root: Path | None = None) -> list[Shared]:
    """Raises BadInput, naming the entry and its key."""
    path = next((each / FILE for each in ([root] if root else project_roots(project)) if (each / FILE).is_file()), None)
    return _read(project, path) if path else []


def waiting_in_repositories() -> tuple[list[Shared], list[tuple[Project, str]]]:
    """The entries that this person has not decided on, and the files that cannot be read."""
    waiting, unreadable = [], []
    for project in Project.objects.filter(folders__machine=home.machine_id(), excluded=False).distinct().order_by("pk"):
        try:
            waiting += [entry for entry in shared_in(project) if not entry.is_decided]
        except BadInput as problem:
            unreadable.append((project, str(problem)))
    return waiting, unreadable


@transaction.atomic
def approve(entry: Shared, *, actor: str) -> list[str]:
    return switching.approve(_terms(entry, actor), entry.strength, actor=actor, shared_as=entry.name)


@transaction.atomic
def decline(entry: Shared, *, actor: str) -> None:
    is_new = _issue_for(entry) is None
    terms = _terms(entry, actor)
    switching.decline(terms, entry.strength, actor=actor, shared_as=entry.name)
    if is_new:
        issues.withdraw(terms.issue, actor=actor, why="its watch was turned down")


def share(issue: Issue, *, actor: str) -> Path:
    """Writes the watch as it is approved here into the project's file, for the person to commit."""
    if (watch := approved.read().for_issue(issue.pk)) is None:
        raise Refusal(f"Issue {issue.pk} has no live watch on this machine to share.")
    projects = terms_with(issue, watch["predicate"]).projects
    if len(projects) != 1 or not (roots := project_roots(projects[0])):
        raise Refusal("Only a watch for one project, checked out on this machine, can go into a repository.")
    path, rows = roots[0] / FILE, LiveWatch.objects.filter(key=watch["key"])
    if not path.resolve().is_relative_to(roots[0].resolve()):
        raise Refusal(f"{path} is a link that leads out of the repository, so it is not written.")
    entries = {entry.name: entry for entry in shared_in(projects[0], roots[0])}
    name = rows.values_list("shared_as", flat=True).first() or _free_name(issue, entries)
    entries[name] = Shared(projects[0], name, watch["strength"], watch["wording"], watch["predicate"])
    listed = [{key: getattr(entry, key) for key in _KEYS} for entry in entries.values()]
    text = yaml.safe_dump({"watches": listed}, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
    write_atomically(path, (HEADING + text).encode())
    rows.update(shared_as=name)
    issues.log(issue, "live_shared", actor=actor, note=f"as {name} in {FILE}")
    return path


def _free_name(issue: Issue, taken: dict[str, Shared]) -> str:
    name = "-".join(slugify(issue.title, allow_unicode=True).split("-")[:6])[:80] or "watch"
    return f"{name}-{issue.pk}" if name in taken else name


def _issue_for(entry: Shared) -> Issue | None:
    rows = LiveWatch.objects.filter(shared_as=entry.name).select_related("issue__skill").order_by("-pk")
    live = (row for row in rows if not row.issue.closed_with_no_fix)
    return next((row.issue for row in live if entry.project in terms_with(row.issue, row.predicate).projects), None)


def _terms(entry: Shared, actor: str) -> Terms:
    issue = _issue_for(entry) or issues.open_issue(
        home_for(entry.project).skill(),
        title=clip(one_line(entry.wording), 200),
        what_to_change=f"From {FILE}, where it is named {entry.name}.",
        expected=entry.wording,
        project=entry.project,
        actor=actor,
    )
    return replace(terms_with(issue, entry.predicate), wording=entry.wording, projects=(entry.project,), anywhere=False)


def _read(project: Project, path: Path) -> list[Shared]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadInput(f"{path} is larger than {LARGEST_FILE:,} bytes.")
        document = data_in(decode(path.read_bytes()), "It") or {}
    except OSError as error:
        raise BadInput(f"{path} cannot be read ({error.strerror}).") from error
    except predicates.BadPredicate as problem:
        raise BadInput(f"{path}: {problem}") from problem
    listed = (document.get("watches") or []) if isinstance(document, dict) and set(document) <= {"watches"} else None
    if not isinstance(listed, list):
        raise BadInput(f"{path} must hold only `watches`, a list.")
    entries: dict[str, Shared] = {}
    for number, given in enumerate(listed, start=1):
        try:
            entry = _entry(project, given)
            if entries.setdefault(entry.name, entry) is not entry:
                raise BadInput(f"the name {entry.name} is used twice")
        except (BadInput, predicates.BadPredicate) as problem:
            raise BadInput(f"{path}, watch {number}: {problem}") from problem
    return list(entries.values())


def _entry(project: Project, given: Any) -> Shared:
    if not isinstance(given, dict) or set(given) != set(_KEYS):
        raise BadInput(f"it must have exactly these keys: {', '.join(_KEYS)}")
    name, strength = (one_line(given[key]) if isinstance(given[key], str) else "" for key in ("name", "strength"))
    if not (name.isprintable() and 0 < len(name) <= 100):
        raise BadInput("`name` must be text of at most 100 characters")
    if strength.lower() not in LiveWatch.Strength.values:
        raise BadInput(f"`strength` must be one of: {', '.join(LiveWatch.Strength.values)}")
    if not isinstance(given["wording"], str):
        raise BadInput("`wording` must be text")
    predicate = predicates.parse(given["predicate"]).data
    return Shared(project, name, strength.lower(), checked_wording(given["wording"]), predicate)
