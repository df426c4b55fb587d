"""A person's decisions on corrections. Each is remembered, and the local judge learns from them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from tracker import issues, policy
from tracker.corrections import dedupe, evidence
from tracker.corrections.sightings import Sighting
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import one_line, storable
from tracker.models import Correction, Issue, Skill

State = Correction.State
GROUPED_LIMIT = 500
IF_CLOSED = {"": "Ask me", "reopen": "Reopen it", "leave": "Leave it closed as won't fix"}


def waiting() -> QuerySet[Correction]:
    """Everything that waits for review, best first."""
    return Correction.objects.filter(state=State.REVIEW).order_by("-rank", "-pk")


def inbox() -> QuerySet[Correction]:
    """The best of what waits: few enough for five minutes."""
    related = waiting().select_related("skill", "project", "conversation", "likely_issue", "conflicts_with")
    return related[: policy.current()["inbox_size"]]


def needs_skill_groups() -> list[list[Correction]]:
    """The newest corrections with no skill, similar ones together, the most often heard first."""
    rows = Correction.objects.filter(state=State.NEEDS_SKILL).only("group", "suggested_name", "key", "occasion")
    groups = defaultdict(list)
    for correction in rows.order_by("-said_at", "-pk")[:GROUPED_LIMIT]:
        groups[correction.group or correction.suggested_name or correction.key].append(correction)
    return sorted(groups.values(), key=lambda group: -len({correction.occasion for correction in group}))


def accept(correction: Correction, *, actor: str, title: str | None = None, skill: Skill | None = None) -> Correction:
    """File it on `skill`, else where it was routed. With neither, it needs a new skill."""
    with _deciding(correction, actor):
        _reword(correction, title)
        if target := skill or correction.skill:
            evidence.gather_twins(correction, _file(correction, target, actor), actor=actor)
        else:
            correction.state, correction.reason = State.NEEDS_SKILL, ""
    return correction


def send_to_needs_skill(correction: Correction, *, actor: str, title: str | None = None) -> Correction:
    """Accept it, but not on the skill that it was routed to."""
    with transaction.atomic():
        Correction.objects.filter(pk=correction.pk).update(skill=None)
        return accept(correction, actor=actor, title=title)


def same_as(correction: Correction, issue: Issue, *, actor: str) -> Correction:
    with _deciding(correction, actor):
        evidence.add_to(correction, issues.surviving(issue), actor=actor)
    return correction


def all_same_as(corrections: Sequence[Correction], issue: Issue, *, actor: str) -> None:
    """One line in the history for all of them. Where there is a fix, each may show that it failed, and is weighed."""
    corrections = sorted(corrections, key=lambda correction: correction.said_at)
    unfixed = issue.is_open and issue.saved_at is None
    for correction in corrections[:-1] if unfixed else ():
        with _deciding(correction, actor):
            correction.state, correction.reason, correction.issue = State.FILED, "", issue
    for correction in corrections[-1:] if unfixed else corrections:
        same_as(correction, issue, actor=actor)


def ready_to_take(issue: Issue, if_closed: str, *, actor: str) -> None:
    """Evidence put on an issue that was closed with no fix would be in no queue, so the person chooses."""
    wont_fix = issue.why_closed == Issue.ClosedReason.WONT_FIX
    if issue.is_open or (wont_fix and if_closed == "leave"):
        return
    if if_closed == "reopen":
        issues.reopen_by_hand(issue, actor=actor, why="It was heard again.")
    elif wont_fix:
        raise Refusal(f"Issue {issue.pk} is closed as won't fix. Choose whether to reopen it or leave it closed.")
    elif issue.why_closed == Issue.ClosedReason.WITHDRAWN:
        raise Refusal(f"Issue {issue.pk} is closed: it was withdrawn. Choose to reopen it, or name another.")


def is_enforced(issue: Issue) -> bool:
    return issue.is_enforced


def reject(correction: Correction, *, actor: str) -> Correction:
    """Not a rule. The same words are set aside from now on, those already waiting included."""
    with _deciding(correction, actor):
        correction.state, correction.reason = State.SET_ASIDE, "rejected"
        _twins(correction, State.REVIEW).update(state=State.SET_ASIDE, reason="rejected")
    return correction


@transaction.atomic
def restore(correction: Correction, *, actor: str) -> Correction:
    """Take a decision back: the correction waits for review again."""
    correction.refresh_from_db()
    evidence.take_off(correction, actor=actor, why="The correction went back to the inbox.")
    if correction.reason == "rejected":
        _twins(correction, State.SET_ASIDE).filter(reason="rejected").update(state=State.REVIEW, reason="")
    elif correction.state == State.SET_ASIDE:
        move_up(correction)
    correction.state, correction.reason, correction.decided_by, correction.decided_at = State.REVIEW, "", "", None
    correction.save()
    return correction


def move_up(correction: Correction) -> None:
    correction.rank = (waiting().aggregate(top=Max("rank"))["top"] or 0) + 1
    correction.save(update_fields=["rank"])


@transaction.atomic
def file_on(
    corrections: Iterable[Correction], skill: Skill, *, actor: str, title: str = "", by_group: bool = True
) -> list[Issue]:
    """File corrections that a person chose together. Those of one group become one issue; `title` rewords the first.

    A group is only a likeness: `by_group=False` is for a person who was not shown it, and merges equal words alone.
    """
    filed: dict[str, Issue] = {}
    for correction in sorted(corrections, key=lambda each: (-each.score, each.pk)):
        correction.refresh_from_db()
        if correction.state == State.FILED:
            continue
        group = (by_group and correction.group) or correction.key
        if group in filed:
            same_as(correction, filed[group], actor=actor)
        elif issue := accept(correction, actor=actor, title="" if filed else title, skill=skill).issue:
            filed[group] = issue
    if not filed:
        raise Refusal("These corrections are filed already.")
    return list(dict.fromkeys(filed.values()))


@transaction.atomic
def file_as_one(
    corrections: Sequence[Correction],
    skill: Skill,
    *,
    actor: str,
    title: str,
    without: Sequence[Correction] = (),
    into: Issue | None = None,
) -> Issue:
    """One issue on `skill`, worded as `title`, with these corrections and none of `without`.

    Open issues that hold some of them already, and `into`, move there and are merged.
    """
    unfiled = [each for each in corrections if each.issue_id is None]
    holders = [
        issue for issue in dict.fromkeys([into, *(each.issue for each in corrections)]) if issue and issue.is_open
    ]
    if not holders and not unfiled:
        raise Refusal("These corrections are filed already.")
    if holders:
        kept, *others = holders
        issues.reroute(kept, skill, actor=actor)
        for other in others:
            issues.merge(kept, other, actor=actor)
    else:
        with _deciding(first := unfiled.pop(0), actor):
            _reword(first, title)
            kept = _file(first, skill, actor)
    all_same_as(unfiled, kept, actor=actor)
    for correction in without:
        correction.refresh_from_db()
        if correction.issue_id == kept.pk:
            restore(correction, actor=actor)
    if title and kept.is_open and not kept.saved_at:
        issues.edit(kept, actor=actor, title=one_line(title))
    kept.refresh_from_db()
    return kept


def _reword(correction: Correction, title: str | None) -> None:
    if title and (title := redact(storable(one_line(title)))) != correction.title:
        # The expected behaviour becomes the row in the skill. Only a model's is more than the title again.
        if correction.judge in ("local", "stated", "") or correction.expected == correction.title:
            correction.expected = title
        correction.title = title


@contextmanager
def _deciding(correction: Correction, actor: str) -> Iterator[None]:
    with transaction.atomic():
        correction.refresh_from_db(from_queryset=Correction.objects.select_for_update())
        if correction.state == State.FILED:
            raise Refusal(f"This correction is already filed on issue {correction.issue_id}.")
        correction.decided_by, correction.decided_at = actor[:200], timezone.now()
        yield
        correction.save()


def _file(correction: Correction, skill: Skill, actor: str) -> Issue:
    if correction.reason == "general" and skill.kind == Skill.Kind.SKILL:
        raise Refusal("This is about how the agent works in general, so it belongs in a memory file, not in a skill.")
    issues.lock_skills(skill.pk)
    routed, correction.skill = correction.skill, skill
    issue = dedupe.known_issue(Sighting(correction, pinned=True))
    # Keeping where routing sent it lets the same words follow the person's choice next time.
    correction.skill = routed
    # A person who files a rule wants it fixed, whatever was said of the same words before.
    if issue is None or issue.closed_with_no_fix:
        return evidence.open_for(correction, skill, actor=actor)
    evidence.add_to(correction, issue, actor=actor)
    return issue


def _twins(correction: Correction, state: str) -> QuerySet[Correction]:
    same_words = Correction.objects.filter(rule_key=correction.rule_key, state=state, decided_at=None)
    return same_words.exclude(pk=correction.pk).exclude(rule_key="")
