"""What a GO covers: one predicate and one wording, in certain projects."""

import json
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from correctionloop import home
from tracker import predicates, watches
from tracker.actions.places import repository_of, tidy
from tracker.lib.errors import BadInput
from tracker.lib.redact import redact
from tracker.lib.text import clip, fingerprint, one_line, printable, storable
from tracker.models import Issue, Project
from tracker.projects import project_roots, surviving
from tracker.watches import scope as scopes
from tracker.wording.tokens import stems

LONGEST_WORDING = 1000


@dataclass(frozen=True)
class Terms:
    issue: Issue
    predicate: dict[str, Any]
    wording: str
    # Empty: in every project.
    projects: tuple[Project, ...]
    # Whether calls in another repository than the conversation's count too.
    anywhere: bool = False
    # Where the predicate came from, and why it has its exceptions.
    origin: str = "person"
    note: str = ""

    @property
    def seal(self) -> str:
        """Changes with anything that the person must see again."""
        return fingerprint(
            json.dumps(self.predicate, sort_keys=True), self.wording, *(each.key for each in self.projects)
        )

    @property
    def parsed(self) -> predicates.Predicate:
        return predicates.parse(self.predicate, checked=True)

    @property
    def sentence(self) -> str:
        return predicates.sentence(self.parsed)

    @property
    def where(self) -> str:
        return f"in {' and '.join(project.name for project in self.projects)}" if self.projects else "in every project"

    @property
    def is_known_here(self) -> bool:
        """Whether an agent on this machine has worked where it applies."""
        return not self.projects or any(
            each.folders.filter(machine=home.machine_id()).exists() for each in self.projects
        )

    def scope(self) -> dict[str, Any] | None:
        """How the hook knows these projects, in a worktree or a clone that capture has not met too."""
        if not self.projects:
            return None
        roots = [tidy(str(root)) for project in self.projects for root in project_roots(project)]
        repositories = {repository_of(root) for root in roots if Path(root, ".git").exists()}
        remotes = [project.address for project in self.projects if not Path(project.address).is_absolute()]
        repositories |= {"/".join(address.split("/")[-2:]) for address in remotes}
        return {"folders": roots, "repositories": sorted(repositories), "name": self.where}


def terms_of(issue: Issue) -> Terms | None:
    """As the issue stands now. None if no predicate can be had without a model."""
    if (suggestion := watches.suggest(issue)) is None:
        return None
    return terms_with(issue, suggestion.predicate, origin=suggestion.origin, note=suggestion.note)


def terms_with(issue: Issue, predicate: dict[str, Any], *, origin: str = "person", note: str = "") -> Terms:
    scope = scopes.for_issue(issue)
    projects = list(Project.objects.filter(pk__in=scope.projects).order_by("pk"))
    if not projects and not scope.anywhere and issue.project:
        projects = [issue.project]
    within = tuple(dict.fromkeys(map(surviving, projects)))
    return Terms(issue, predicate, wording_of(issue), within, scope.anywhere, origin, note)


def wording_of(issue: Issue) -> str:
    """The rule, and the right way if that says more."""
    rule, way = one_line(issue.title), one_line(issue.expected)
    said, more = set(stems(rule)), set(stems(way))
    parts = [way] if said < more else [rule] if more <= said else [rule, way]
    return checked_wording(
        clip(" ".join(part if part[-1:] in ".!?。" else f"{part}." for part in parts), LONGEST_WORDING)
    )


def checked_wording(text: str) -> str:
    # A model reads characters that the person approving cannot see. Some scripts need the two joiners.
    visible = "".join(each for each in text if unicodedata.category(each) != "Cf" or each in "\u200c\u200d")
    wording = redact(printable(storable(visible))).strip()
    if not wording:
        raise BadInput("A live watch needs a wording: the rule, and the right way.")
    if len(wording) > LONGEST_WORDING:
        raise BadInput(f"The wording has {len(wording):,} characters, and may have {LONGEST_WORDING:,}.")
    return wording
