"""The loop's figures. Archived issues count too: tidying up must not reset the history."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from tracker import guards, policy
from tracker.models import Correction, Event, Issue, Mark, Proof, Proposal
from tracker.models.issues import IssueQuerySet
from tracker.watches import trends

LISTED = 10
ENOUGH_HOLDS = 3
RECENT_CLOSES = 1000
Reason = Issue.ClosedReason
_NOT_FILED = (Reason.MERGED, Reason.WITHDRAWN)


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    of: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.count / self.of) if self.of else None

    def is_under(self, percent: int) -> bool:
        return 100 * self.count < percent * self.of

    def __str__(self) -> str:
        return f"{self.count:,} of {self.of:,} ({self.percent}%)" if self.of else "none yet"

    def as_json(self) -> dict[str, int | None]:
        return {"count": self.count, "of": self.of, "percent": self.percent}


@dataclass(frozen=True, slots=True)
class Listing:
    """The first few issues of a list, and its whole length."""

    count: int
    issues: list[Issue]

    @classmethod
    def of(cls, rows: QuerySet[Issue], limit: int) -> "Listing":
        return cls(rows.count(), list(rows[:limit]))

    def as_json(self) -> dict[str, Any]:
        return {"count": self.count, "issues": [issue_json(issue) for issue in self.issues]}


def issue_json(issue: Issue) -> dict[str, Any]:
    fields = {"id": issue.pk, "skill": issue.skill_id, "title": issue.title}
    return fields | {"status": issue.status, "count": issue.count, "watch": issue.watch}


@dataclass(frozen=True, slots=True)
class Stats:
    funnel: dict[str, int]
    recurrence_after_fix: Share
    # Of the fixes that were put to the test, those that never came back.
    hold_rate: Share
    guarded: Share
    # Rules that were ever fixed, by what real use shows.
    fixed_rules: dict[str, int]
    # Closed issues, by the level of their strongest proof.
    proofs: dict[str, int]
    watch_list: Listing
    due_for_probe: Listing
    prevention_debt: Listing
    keeps_holding: Listing
    top_recurring: list[Issue]
    areas_over_budget: dict[str, int]
    median_days_to_close: float | None
    rejected_issues: Share
    rejected_corrections: Share
    rejected_proposals: Share
    archived: int
    policy: dict[str, int]

    def as_json(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in self.__dataclass_fields__}
        plain = {name: value.as_json() for name, value in values.items() if isinstance(value, Share | Listing)}
        return values | plain | {"top_recurring": [issue_json(issue) for issue in self.top_recurring]}


def measure(listed: int = LISTED, within: Callable[[Any], Any] = QuerySet.all) -> Stats:
    """`within` narrows the rows of any table to those that count, such as one project's."""
    issues, limits = within(Issue.objects.all()), policy.current()
    counts, corrections = _count_issues(issues, within(_held())), _count_corrections(within(Correction.objects.all()))
    recurring = issues.live().filter(count__gt=1).order_by("-count", "-pk")
    decided = within(Proposal.objects.exclude(state__in=(Proposal.State.DRAFT, Proposal.State.SUPERSEDED)))
    proposals = decided.aggregate(count=Count("pk", filter=Q(state=Proposal.State.REJECTED)), of=Count("pk"))
    return Stats(
        funnel={
            "captured": corrections["captured"] + counts["filed_directly"],
            **{stage: counts[stage] for stage in ("filed", "applied", "proven", "held")},
        },
        recurrence_after_fix=Share(counts["came_back"], counts["applied"]),
        hold_rate=Share(counts["held_first_time"], counts["held_first_time"] + counts["came_back"]),
        guarded=Share(issues.fixed().filter(guards.has_guard()).count(), counts["in_force"]),
        fixed_rules={name: issues.filter(rows).count() for name, (_, rows) in trends.trends().items()},
        proofs=_proofs_by_strength(issues),
        watch_list=Listing.of(within(guards.watched_issues()).order_by("saved_at", "pk"), listed),
        due_for_probe=Listing.of(within(guards.due_for_probe()), listed),
        prevention_debt=Listing.of(within(guards.prevention_debt()).order_by("-count", "pk"), listed),
        keeps_holding=Listing.of(within(keeps_holding()).order_by("pk"), listed),
        top_recurring=list(recurring[:listed]),
        areas_over_budget=_areas_over(issues, limits["area_budget"]),
        median_days_to_close=_median_days_to_close(issues),
        rejected_issues=Share(counts["rejected"], counts["filed"] + counts["withdrawn"]),
        rejected_corrections=Share(corrections["rejected"], corrections["decided"]),
        rejected_proposals=Share(**proposals),
        archived=counts["archived"],
        policy=limits,
    )


def _count_issues(issues: IssueQuerySet, held: QuerySet[Issue]) -> dict[str, int]:
    counts = issues.aggregate(
        filed=Count("pk", filter=~Q(closed_reason__in=_NOT_FILED)),
        rejected=Count("pk", filter=Q(closed_reason__in=(Reason.WONT_FIX, Reason.WITHDRAWN))),
        withdrawn=Count("pk", filter=Q(closed_reason=Reason.WITHDRAWN)),
        archived=Count("pk", filter=Q(archived_at__isnull=False)),
    )
    # SQL Server takes no subquery inside an aggregate, so these are counted apart.
    filed = issues.exclude(closed_reason__in=_NOT_FILED)
    passed = Exists(Proof.objects.filter(issue=OuterRef("pk"), verdict=Proof.Verdict.PASSED))
    # A stage that was ever reached stays reached, after Undo or a relapse too.
    proven = Q(closed_reason=Reason.PROVEN) | Q(passed, _ever("closed"))
    applied = Q(saved_at__isnull=False) | Q(_ever("saved")) | proven
    return counts | {
        "filed_directly": filed.filter(~Exists(Correction.objects.filter(issue=OuterRef("pk")))).count(),
        "in_force": issues.fixed().count(),
        "applied": filed.filter(applied).count(),
        "proven": filed.filter(proven).count(),
        "came_back": filed.filter(_ever("saved", "closed", at__lte=OuterRef("reopened_at")), applied).count(),
        **held.aggregate(held=Count("pk"), held_first_time=Count("pk", filter=Q(reopened_at=None))),
    }


def _ever(*actions: str, **when: Any) -> Exists:
    return Exists(Event.objects.filter(issue=OuterRef("pk"), action__in=actions, **when))


def _held() -> QuerySet[Issue]:
    """Proven, still closed, put to the test since the save, and not broken. Silence is no test."""
    proven = Issue.objects.filter(status=Issue.Status.CLOSED, closed_reason=Reason.PROVEN)
    return proven.filter(trends.put_to_the_test(), ~trends.broken_since_fix())


def keeps_holding() -> QuerySet[Issue]:
    """Proven rules that several checks or kept chances have confirmed, and that are no skill of their own yet."""
    checks = Event.objects.filter(action="held", at__gte=F("issue__saved_at"))
    often = Q()
    for rows in (checks, Mark.objects.since_fix().kept()):
        times = rows.order_by().values("issue").annotate(times=Count("pk"))
        often |= Q(pk__in=times.filter(times__gte=ENOUGH_HOLDS).values("issue"))
    return _held().filter(often, ~_ever("extracted"))


def _count_corrections(corrections: QuerySet[Correction]) -> dict[str, int]:
    """One decision on a card is one decision, however many quotes the card has."""
    decided = corrections.filter(decided_at__isnull=False)
    rejected = Q(reason="rejected")
    alone = decided.filter(group="").aggregate(decided=Count("pk"), rejected=Count("pk", filter=rejected))
    cards = decided.exclude(group="").aggregate(
        decided=Count("group", distinct=True), rejected=Count("group", distinct=True, filter=rejected)
    )
    return {"captured": corrections.count(), **{name: alone[name] + cards[name] for name in alone}}


def _proofs_by_strength(issues: IssueQuerySet) -> dict[str, int]:
    closed = issues.fixed().filter(status=Issue.Status.CLOSED).order_by()
    levels = dict(closed.values_list("closing_proof__level").annotate(Count("pk")))
    return {level: levels.get(level, 0) for level in reversed(Proof.Level.values)} | {"unproven": levels.get(None, 0)}


def _areas_over(issues: IssueQuerySet, budget: int) -> dict[str, int]:
    areas = issues.filter(status=Issue.Status.OPEN).exclude(area="").values_list("area")
    return dict(areas.annotate(open=Count("pk")).filter(open__gt=budget).order_by("-open", "area"))


def _median_days_to_close(issues: IssueQuerySet) -> float | None:
    proven = issues.filter(closed_reason=Reason.PROVEN, filed_at__isnull=False, closed_at__isnull=False)
    spans = proven.order_by("-closed_at").values_list("filed_at", "closed_at")[:RECENT_CLOSES]
    days = [max((closed - filed).total_seconds(), 0) / 86_400 for filed, closed in spans if filed and closed]
    return round(median(days), 1) if days else None
