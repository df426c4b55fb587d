"""Which fixes have a guard, and which still depend on someone looking."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower, Trim
from django.utils import timezone

from tracker import policy
from tracker.guards.violations import OVERTAKEN_BY
from tracker.models import Event, Guard, Issue, Proof, Violation

_PLACEHOLDERS = ("", "-", "?", "...", "n/a", "n/a:", "na", "none", "later", "pending", "unknown", "xxx")
_PLACEHOLDER_OPENINGS = ("todo", "to do", "tbd", "fixme")


def live_guards() -> QuerySet[Guard]:
    """Those that `audit check` looks at, approved or not."""
    given_up = (Issue.ClosedReason.WONT_FIX, Issue.ClosedReason.WITHDRAWN)
    return Guard.objects.filter(retired_at=None).exclude(issue__closed_reason__in=given_up)


def mended_guards() -> QuerySet[Guard]:
    """Clean again, while the issue that they reopened still waits for a person to close it."""
    cause = Violation.objects.filter(kind=Violation.Kind.GUARD, issue=OuterRef("issue"), saved_at__isnull=False)
    since = Event.objects.filter(
        issue=OuterRef("issue"), action__in=OVERTAKEN_BY, at__gt=OuterRef("issue__reopened_at")
    )
    waiting = live_guards().filter(outcome=Guard.Outcome.CLEAN, issue__status=Issue.Status.OPEN, issue__saved_at=None)
    return waiting.filter(Exists(cause.filter(reopened_at=OuterRef("issue__reopened_at"))), ~Exists(since))


def has_guard() -> Exists:
    """For a filter on issues. A guard that never ran, or cannot run, protects nothing."""
    working = (Guard.Outcome.CLEAN, Guard.Outcome.FAILING)
    return Exists(Guard.objects.filter(issue=OuterRef("pk"), retired_at=None, outcome__in=working))


def fixed_issues() -> QuerySet[Issue]:
    """Those whose fix is in force: saved, or closed as done."""
    return Issue.objects.fixed()


def watched_issues() -> QuerySet[Issue]:
    """Saved rules with no guard, which people must watch themselves."""
    return fixed_issues().filter(~has_guard(), saved_at__isnull=False, archived_at=None)


def due_for_probe() -> QuerySet[Issue]:
    """Watched rules that were neither saved nor probed within the probe interval, oldest first."""
    cutoff = timezone.now() - timedelta(days=policy.current()["probe_interval_days"])
    probes = Proof.objects.filter(issue=OuterRef("pk"), level=Proof.Level.BEHAVIOR, created_at__gt=cutoff)
    # Neither a draft's trial nor a model's failure says anything about the rule that stands.
    probes = probes.exclude(evidence__has_any_keys=["trial", "erred"])
    return watched_issues().filter(~Exists(probes), saved_at__lte=cutoff).order_by("saved_at", "pk")


def prevention_debt() -> QuerySet[Issue]:
    """Closed mechanical issues with no guard, and no real reason given for having none."""
    unexplained = Q(reason__in=_PLACEHOLDERS)
    for opening in _PLACEHOLDER_OPENINGS:
        unexplained |= Q(reason__startswith=opening)
    closed = fixed_issues().filter(status=Issue.Status.CLOSED, rule_class=Issue.RuleClass.MECHANICAL)
    return closed.alias(reason=Lower(Trim("prevention"))).filter(unexplained, ~has_guard())


def is_placeholder(reason: str) -> bool:
    reason = reason.strip().lower()
    return reason in _PLACEHOLDERS or reason.startswith(_PLACEHOLDER_OPENINGS)
