"""The morning's question: which skills are worth a rewrite? Reads only."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from correctionloop import home
from correctionloop.unattended.pinned import pinned_path
from tracker import policy
from tracker.lib.text import counted
from tracker.models import CaptureRun, Correction, Issue, Project, Repeat
from tracker.repeats import cards, listing
from tracker.surface.homeless import HomelessRule, homeless_rules

STALE_AFTER = timedelta(hours=48)
REPEATS_SHOWN = 15
_more_reasons: dict[str, Callable[[], Iterable[str]]] = {}


@dataclass(frozen=True)
class Candidate:
    skill: str
    open_issues: int
    reasons: list[str]


@dataclass(frozen=True)
class Surface:
    threshold: int
    last_capture: datetime | None
    review: int
    needs_skill: int
    awaiting_proof: int
    candidates: list[Candidate]
    homeless: list[HomelessRule]
    warnings: list[str]
    repeats: list[Repeat] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        shown = ("title", "count", "skills", "corrections", "issues")
        one_a_project = {rule.project: rule for rule in self.homeless}
        files = {project: rule.memory_file for project, rule in one_a_project.items()}
        return vars(self) | {
            "candidates": [asdict(candidate) for candidate in self.candidates],
            "homeless": [
                {name: getattr(rule, name) for name in shown} | {"memory_file": files[rule.project]}
                for rule in self.homeless
            ],
            "repeats": listing.as_json(self.repeats),
        }


def register_reason(name: str, skills: Callable[[], Iterable[str]]) -> None:
    """Let another app surface the skills that `skills()` names."""
    _more_reasons[name] = skills


def surface(threshold: int | None = None, project: Project | None = None) -> Surface:
    limits = policy.current()
    threshold = limits["backlog"] if threshold is None else threshold
    last = last_capture()
    cards.adopt()
    corrections, issues = Correction.objects.filter(_in(project)), Issue.objects.filter(_in(project))
    return Surface(
        threshold=threshold,
        last_capture=last.finished_at if last else None,
        review=corrections.filter(state=Correction.State.REVIEW).count(),
        needs_skill=corrections.filter(state=Correction.State.NEEDS_SKILL).count(),
        awaiting_proof=issues.filter(status=Issue.Status.OPEN, saved_at__isnull=False).count(),
        candidates=candidates(threshold, limits, project=project),
        homeless=homeless_rules(limits["min_recurrence"], project),
        warnings=[warning for warning in (_lateness(last), _failures(last), _unjudged(last)) if warning],
        repeats=list(cards.top(project)[:REPEATS_SHOWN]),
    )


def has_surfaced(skill_name: str) -> bool:
    limits = policy.current()
    return any(each.skill == skill_name for each in candidates(limits["backlog"], limits, only=skill_name))


def candidates(
    threshold: int, limits: dict[str, int], *, only: str | None = None, project: Project | None = None
) -> list[Candidate]:
    """Counted from the rows themselves, since outside SQL does not keep `open_issues`."""
    now = timezone.now()
    open_issues = Issue.objects.filter(
        _in(project), status=Issue.Status.OPEN, **({"skill": only} if only else {})
    ).order_by()
    resting = Q(snoozed_until__gt=now) | Q(pk__in=Issue.objects.in_review().values("pk"))
    counts, snoozed = _per_skill(open_issues), _per_skill(open_issues.filter(resting))
    to_work = open_issues.filter(saved_at=None).exclude(resting)
    often, by_person = limits["min_recurrence"], limits["min_recurrence_correction"]
    recurring = to_work.filter(
        Q(count__gte=often) | Q(kind="user", count__gte=by_person), count__gte=min(often, by_person)
    )
    named = {
        "backlog": [skill for skill, count in counts.items() if count - snoozed.get(skill, 0) >= max(threshold, 1)],
        "recurring": _skills_of(recurring),
        "reopened": _skills_of(to_work.filter(reopened_at__isnull=False)),
        **{reason: set(skills()) for reason, skills in _more_reasons.items()},
    }
    reasons = defaultdict(list)
    for reason, skills in named.items():
        for skill in skills:
            if project is None or skill in counts:
                reasons[skill].append(reason)
    found = [Candidate(skill, counts.get(skill, 0), why) for skill, why in reasons.items()]
    return sorted(found, key=lambda candidate: (-candidate.open_issues, candidate.skill))


def last_capture() -> CaptureRun | None:
    """This machine's once `install` has wired it, or a teammate's capture would hide that ours has stopped."""
    runs = CaptureRun.objects.filter(finished_at__isnull=False).order_by("-finished_at")
    return (runs.filter(machine=home.machine_id()) if pinned_path().exists() else runs).first()


def capture_warning() -> str | None:
    """Why a quiet report cannot be trusted, if it cannot."""
    last = last_capture()
    return _lateness(last) or _failures(last)


def _in(project: Project | None) -> Q:
    return Q(project=project) | Q(project__merged_into=project) if project else Q()


def _lateness(last: CaptureRun | None) -> str | None:
    if last is None or last.finished_at is None:
        return "Capture has never run. Run `correctionloop capture`."
    age = timezone.now() - last.finished_at
    if age < STALE_AFTER:
        return None
    return f"Capture has not run for {age.days} days. `correctionloop install schedule` runs it every night."


def _failures(last: CaptureRun | None) -> str | None:
    if last is None or not last.summary.get("failures"):
        return None
    failures = counted(len(last.summary["failures"]), "failure")
    return f"The last capture had {failures}. The dashboard has the details."


def _skills_of(issues: QuerySet[Issue]) -> set[str]:
    """Not grouped in SQL, which would walk every open issue in order of skill."""
    return set(issues.values_list("skill", flat=True))


def _unjudged(last: CaptureRun | None) -> str | None:
    pending = last.summary.get("pending") if last else 0
    return f"{counted(pending, 'message')} not judged yet. The next capture takes them up." if pending else None


def _per_skill(issues: QuerySet[Issue]) -> dict[str, int]:
    return dict(issues.values_list("skill").annotate(Count("pk")))
