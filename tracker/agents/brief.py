"""What an agent is told when a conversation starts: names, counts and ids, and never anything that was captured."""

import time
from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from correctionloop import home
from correctionloop.unattended.log import failed_at, log_path
from correctionloop.unattended.pinned import read_pinned
from tracker.agents.labels import REPEAT, label
from tracker.agents.live import approved, health, sharing
from tracker.agents.live import waiting as live_waiting
from tracker.guards import due_for_probe
from tracker.models import Issue, Proposal, Repeat, SkillCopy
from tracker.repeats import cards
from tracker.surface import STALE_AFTER, capture_warning, last_capture, surface

PER_GROUP = 5
_OF_A_REPEAT = ("pk", "kind", "conversations")
HEADING = "Correction Loop: these wait for the person. Act on them only when asked (the correction-apply skill)."


@dataclass(frozen=True)
class Group:
    name: str
    count: int
    # The first few.
    items: list[str]

    def __str__(self) -> str:
        more = f"; and {self.count - len(self.items):,} more" if self.count > len(self.items) else ""
        return f"- {self.name}: {'; '.join(self.items)}{more}"


def groups() -> list[Group]:
    """Only those with something in them."""
    elsewhere = _skills_held_elsewhere()
    theirs, troubles = set(elsewhere), unattended_troubles()
    candidates = [each for each in surface().candidates if each.skill not in theirs]
    waiting = {name: issues.exclude(skill__in=elsewhere) for name, issues in waiting_issues().items()}
    approved = Proposal.objects.filter(state=Proposal.State.APPROVED, machine=home.machine_id()).order_by("pk")
    to_save = [f"proposal {pk} for `{label(skill)}`" for pk, skill in approved.values_list("pk", "skill")[:PER_GROUP]]
    ready = [f"`{label(each.skill)}` ({each.open_issues} open)" for each in candidates[:PER_GROUP]]
    repeats = cards.top()
    said_again = [
        f"{REPEAT}{number} ({kind}, {count} conversations)"
        for number, kind, count in repeats.filter(kind__in=Repeat.Kind.values).values_list(*_OF_A_REPEAT)[:PER_GROUP]
    ]
    found = [
        Group("Top repeats", repeats.count(), said_again),
        Group("Ready for a rewrite", len(candidates), ready),
        Group("Approved, to save on this machine", approved.count(), to_save),
        *(Group(name, issues.count(), _first(issues)) for name, issues in waiting.items()),
        *live_groups(),
        Group("Capture not running", len(troubles), troubles),
    ]
    if failed := failed_at("surface"):
        when = f"{timezone.localtime(failed):%Y-%m-%d %H:%M}"
        found.append(Group("Briefing not delivered", 1, [f"the run of {when} failed; see {log_path()}"]))
    return [group for group in found if group.count]


def live_groups() -> list[Group]:
    """They say what waits or is broken, and never how a watch is switched."""
    now = approved.read()
    waits = [f"#{each.issue} ({each.why})" for each in live_waiting.everything(now)]
    shared, unreadable = sharing.waiting_in_repositories()
    by_project = Counter(entry.project.name for entry in shared)
    waits += [f"{count} in the repository of `{label(name)}`" for name, count in by_project.items()]
    broken = [trouble.problem.removesuffix(".") for trouble in health.troubles(now) if trouble.is_urgent]
    broken += [f"the file of watches in `{label(project.name)}` cannot be read" for project, _ in unreadable]
    return [
        Group("Live watches that wait for approval", len(waits), waits[:PER_GROUP]),
        Group("Live watches not running (`doctor` has the mend)", len(broken), broken[:PER_GROUP]),
    ]


def as_text(found: list[Group]) -> str:
    return "\n".join([HEADING, *map(str, found)]) if found else ""


def waiting_issues() -> dict[str, QuerySet[Issue]]:
    awake = Issue.objects.filter(status=Issue.Status.OPEN).exclude(snoozed_until__gt=timezone.now())
    return {
        "Reopened": awake.filter(reopened_at__isnull=False, saved_at=None).order_by("-reopened_at", "pk"),
        "Awaiting proof": awake.filter(saved_at__isnull=False).order_by("saved_at", "pk"),
        "Due for a probe": due_for_probe(),
    }


def unattended_troubles() -> list[str]:
    """A failure stands until some capture has finished after it."""
    last, failed = last_capture(), failed_at("capture")
    finished = last.finished_at if last else None
    if failed and not (finished and finished > failed):
        return [f"the capture of {timezone.localtime(failed):%Y-%m-%d %H:%M} failed; see {log_path()}"]
    if last is None and _just_installed():
        return []
    return [warning] if (warning := capture_warning()) else []


def _skills_held_elsewhere() -> QuerySet[SkillCopy, str]:
    """In a shared database, those whose file only teammates have."""
    here = SkillCopy.objects.filter(machine=home.machine_id())
    return SkillCopy.objects.exclude(skill__in=here.values("skill")).values_list("skill", flat=True)


def _just_installed() -> bool:
    """The first conversation after `install` comes before the first capture."""
    since = min(read_pinned().installed.values(), default=0)
    return time.time() - since < STALE_AFTER.total_seconds()


def _first(issues: QuerySet[Issue]) -> list[str]:
    return [f"#{number} in `{label(skill)}`" for number, skill in issues.values_list("pk", "skill")[:PER_GROUP]]
