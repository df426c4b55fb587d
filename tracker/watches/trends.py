"""The promise in figures: how often people repeat themselves, and how the fixed rules are doing."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from tracker.models import Correction, Event, Guard, Issue, Mark, Message, Proof, Quote, Repeat

WEEKS = 12


def broken_since_fix() -> Exists:
    """For a filter on issues. A run that proved the fix in real use settles the breaches before it."""
    proof = "issue__closing_proof"
    settled = Q(**{f"{proof}__level": Proof.Level.OBSERVED, "started_at__lt": F(f"{proof}__created_at")})
    marks = Mark.objects.since_fix().missed().filter(issue=OuterRef("pk"))
    return Exists(marks.exclude(pk__in=Mark.objects.filter(settled).values("pk")))


def put_to_the_test() -> Q:
    """For a filter on issues: since the fix, the agent kept the rule at a chance, or a guard or a person checked it."""
    issue = OuterRef("pk")
    return Q(
        Exists(Mark.objects.since_fix().kept().filter(issue=issue))
        | Exists(Guard.objects.filter(issue=issue, retired_at=None, outcome=Guard.Outcome.CLEAN))
        | Exists(Event.objects.filter(issue=issue, action="held", at__gte=OuterRef("saved_at")))
    )


def trends() -> dict[str, tuple[str, Q]]:
    """A label and a condition on issues. Each rule that was ever fixed meets exactly one."""
    fixed = Q(pk__in=Issue.objects.fixed().values("pk"))
    unbroken, measured = fixed & Q(~broken_since_fix()), Q(measure__accepted_at__isnull=False)
    return {
        "holding": ("Holding", unbroken & put_to_the_test()),
        "slipped": ("Broken since the fix", fixed & Q(broken_since_fix())),
        "came_back": ("Came back", Q(status=Issue.Status.OPEN, saved_at=None, reopened_at__isnull=False)),
        "no_chance": ("No chance yet", unbroken & ~put_to_the_test() & measured),
        "unmeasured": ("Nothing measures", unbroken & ~put_to_the_test() & ~measured),
    }


@dataclass(frozen=True, slots=True)
class Week:
    monday: date

    @property
    def span(self) -> tuple[datetime, datetime]:
        start = datetime.combine(self.monday, time(), timezone.get_current_timezone())
        return start, start + timedelta(days=7, microseconds=-1)


def weeks_of(messages: QuerySet[Message]) -> list[Week]:
    """The latest weeks that these messages reach, oldest first."""
    if (last := messages.aggregate(last=Max("said_at"))["last"]) is None:
        return []
    day = timezone.localdate(last)
    weeks = [Week(day - timedelta(days=day.weekday(), weeks=back)) for back in reversed(range(WEEKS))]
    first = messages.filter(said_at__gte=weeks[0].span[0]).order_by("said_at").values_list("said_at", flat=True)[0]
    return [week for week in weeks if week.span[1] >= first]


def repeated(messages: QuerySet[Message]) -> QuerySet[Message]:
    """Those that say a rule which the person had said in an earlier conversation, whether it is filed or not."""
    filed = Correction.objects.filter(message=OuterRef("pk"), kind="user", issue__in=Issue.objects.live())
    waiting = Quote.objects.filter(
        message=OuterRef("pk"), repeat__kind=Repeat.Kind.RULE, repeat__state=Repeat.State.WAITING
    )
    before, elsewhere = Q(said_at__lt=OuterRef("said_at")), ~Q(occasion=OuterRef("occasion"))
    return messages.filter(
        Exists(filed.filter(Exists(Correction.objects.filter(before, elsewhere, issue=OuterRef("issue")))))
        | Exists(waiting.filter(Exists(Quote.objects.filter(before, elsewhere, repeat=OuterRef("repeat")))))
    )


def fixed_in(issues: QuerySet[Issue], week: Week) -> QuerySet[Issue]:
    """Those with a fix from that week, even if it has failed since. One that was undone is no fix."""
    saves = Event.objects.filter(action="saved", at__range=week.span)
    failed = Q(reopened_at__gte=week.span[0], pk__in=saves.values("issue"))
    return issues.filter(Q(saved_at__range=week.span) | failed)
