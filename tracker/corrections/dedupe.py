"""Is this rule known already? The judge is asked first, unlocked; exact twins are looked for again under the lock."""

from collections import defaultdict

from django.db.models import OuterRef, Q, QuerySet, Subquery

from tracker import issues
from tracker.corrections.sightings import Sighting, rule_of
from tracker.judges.types import LOCAL, Judge, is_model
from tracker.models import Correction, Issue, Skill
from tracker.wording import conflicts

# The newest rules that a finding is compared with. Equal words or an equal key are found at any age.
COMPARED = 500
State = Correction.State


def compare(sightings: list[Sighting], judge: Judge) -> list[Sighting]:
    """Note on each sighting what it repeats or contradicts. Returns those that could not be compared now."""
    by_skill: dict[str | None, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        # With no skill there is no issue to match, and grouping finds what the local judge would.
        if sighting.set_aside != "one_off" and (sighting.correction.skill_id or is_model(judge)):
            by_skill[sighting.correction.skill_id].append(sighting)
    failed = []
    for skill, new in by_skill.items():
        known = _known_rules(skill)
        # The local judge's matches only point to issues, and here there can be none.
        if not known and (len(new) == 1 or not (is_model(judge) or any(each.certain for each in new))):
            continue
        matches = judge.match([sighting.rule for sighting in new], [rule_of(row) for row in known])
        if matches is None:
            failed += new
            continue
        rows = [*known, *(sighting.correction for sighting in new)]
        for sighting, match in zip(new, matches, strict=True):
            sighting.same, sighting.likely, sighting.conflicts = (
                None if index is None else rows[index] for index in (match.same, match.likely, match.conflicts)
            )
    return failed


def known_issue(sighting: Sighting) -> Issue | None:
    """The issue that this sighting repeats, wherever a person has moved or merged it since."""
    correction = sighting.correction
    skill = correction.skill_id
    twins = Correction.objects.filter(_same_rule(correction), issue__isnull=False).select_related("issue__skill")
    candidates: list[tuple[Issue | None, str]] = []
    if skill:
        here = Q(issue__skill=skill) if sighting.pinned else Q(issue__skill=skill) | Q(skill=skill)
        candidates += [(twin.issue, twin.quote) for twin in twins.filter(here).order_by("pk")[:20]]
        if correction.pattern_key:
            keyed = _live_issues(skill).filter(pattern_key=correction.pattern_key)
            candidates += [(issue, issue.title) for issue in keyed[:20]]
    if not sighting.pinned:
        # Wherever routing points this time, these very words have a home that this conversation can see.
        placed = twins.filter(Q(decided_at__isnull=False) | Q(issue__skill__kind="memory")) if skill else twins
        found = [(twin.issue, twin.quote) for twin in placed.order_by("-pk")[:50]]
        candidates += [(issue, quote) for issue, quote in found if issue and _may_take(issue, sighting)]
    opposite = issue_of(sighting.conflicts)
    for issue, quote in candidates:
        if issue and issue != opposite and not conflicts(quote, correction.quote):
            return issue
    return issue_of(sighting.same)


def was_rejected(sighting: Sighting) -> bool:
    rejected = Correction.objects.filter(state=State.SET_ASIDE, reason="rejected", issue=None)
    matched = Q(pk=sighting.same.pk) if isinstance(sighting.same, Correction) and sighting.same.pk else Q(pk__in=[])
    return rejected.filter(Q(rule_key=sighting.correction.rule_key) | matched).exists()


def awaits_a_skill(sighting: Sighting) -> bool:
    """A person has accepted these words before, and given them no home yet."""
    accepted = Correction.objects.filter(state=State.NEEDS_SKILL, decided_at__isnull=False)
    return accepted.filter(rule_key=sighting.correction.rule_key).exists()


def issue_of(row: Issue | Correction | None) -> Issue | None:
    """A matched row's issue as it stands now. A sighting from the same batch has one once it is filed."""
    number = row.issue_id if isinstance(row, Correction) else row and row.pk
    issue = issues.surviving(Issue.objects.get(pk=number)) if number else None
    return None if issue and issue.why_closed == Issue.ClosedReason.WITHDRAWN else issue


def _may_take(issue: Issue, sighting: Sighting) -> bool:
    skill = issue.skill
    # A skill that is only planned has no file for a conversation to see.
    planned_here = skill.stage == Skill.Stage.PLANNED and skill.project_id in (None, sighting.correction.project_id)
    return (skill.pk in sighting.visible or planned_here) and (not sighting.set_aside or skill.kind == "memory")


def _same_rule(correction: Correction) -> Q:
    same_words = Q(rule_key=correction.rule_key)
    return same_words | Q(pattern_key=correction.pattern_key) if correction.pattern_key else same_words


def _live_issues(skill: str) -> QuerySet[Issue]:
    return Issue.objects.filter(skill=skill).exclude(closed_reason__in=["merged", "withdrawn"])


def _known_rules(skill: str | None) -> list[Issue | Correction]:
    unfiled = Correction.objects.filter(issue=None, skill=skill).exclude(reason__in=["one_off", "rejudged"])
    # The local judge's undecided guesses are too many, and too rough, to compare with.
    unfiled = unfiled.exclude(state=State.REVIEW, judge=LOCAL).order_by("-pk")[:COMPARED]
    if skill is None:
        return [*list(unfiled)[::-1]]
    first_quote = Subquery(Correction.objects.filter(issue=OuterRef("pk")).order_by("pk").values("quote")[:1])
    filed = _live_issues(skill).annotate(first_quote=first_quote).order_by("-pk")[:COMPARED]
    return [*list(filed)[::-1], *list(unfiled)[::-1]]
