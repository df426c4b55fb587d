"""What the `tracker` command does for scripts written against tracker.py."""

import uuid
from datetime import date, datetime, time
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from tracker import issues, watches
from tracker.apply.changes import changes_since_filing
from tracker.corrections import evidence
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact, safe
from tracker.lib.text import fingerprint, one_line
from tracker.models import Correction, Issue, Proof, Skill
from tracker.wording import rule_key


def skills_by_backlog(at_least: int = 0) -> list[dict[str, Any]]:
    """Counted from the issues themselves, since outside SQL does not keep the cached count."""
    open_issues = Issue.objects.filter(status=Issue.Status.OPEN).order_by()
    counts = dict(open_issues.values_list("skill").annotate(Count("pk")))
    rows = Skill.objects.filter(merged_into=None).values_list("skill_name", "stage", "what_it_does")
    return [
        {"skill_name": name, "open_issues": counts.get(name, 0), "stage": stage, "what_it_does": purpose or ""}
        for name, stage, purpose in sorted(rows, key=lambda row: (-counts.get(row[0], 0), row[0]))
        if counts.get(name, 0) >= at_least
    ]


def issues_of(skill: Skill, status: str) -> list[dict[str, Any]]:
    rows = skill.issues.all() if status == "all" else skill.issues.filter(status=status)
    listed = rows.order_by("date_filed", "pk").values("id", "title", "what_to_change", "status", "date_filed", "count")
    # Outside SQL stores its rows unredacted.
    return [row | {name: redact(row[name] or "") for name in ("title", "what_to_change")} for row in listed]


@transaction.atomic
def file_issue(skill: Skill, *, title: str, what: str, on: date | None, actor: str) -> tuple[Issue, str]:
    """The issue, and "filed", or what `evidence.add_to` made of a title that this skill has already."""
    title = safe(one_line(title))
    if not title:
        raise BadInput("An issue needs a title.")
    issues.lock_skills(skill.pk)
    correction = _evidence(skill, title, what, on, actor)
    if known := _same_issue(skill, correction.rule_key):
        return known, evidence.add_to(correction, known, actor=actor)
    filed = {"date_filed": on or timezone.localdate(), "base_count": 0}
    correction.issue = issues.open_issue(skill, title=title, what_to_change=what, actor=actor, **filed)
    correction.save()
    issues.count_evidence(correction.issue)
    return correction.issue, "filed"


def _evidence(skill: Skill, title: str, what: str, on: date | None, actor: str) -> Correction:
    """A script names no conversation, so every call is an occasion of its own."""
    occasion = fingerprint("tracker", uuid.uuid4())
    earlier = on is not None and date(1970, 1, 2) < on < timezone.localdate()
    return Correction(
        key=occasion,
        occasion=occasion,
        state=Correction.State.FILED,
        skill=skill,
        title=title,
        quote=safe(what) or title,
        rule_key=rule_key(title),
        said_at=timezone.make_aware(datetime.combine(on, time(12))) if on and earlier else timezone.now(),
        owner=actor,
        judge="stated",
    )


def _same_issue(skill: Skill, key: str) -> Issue | None:
    """Closed ones too, or a relapse would look new. Titles are compared because outside SQL stores no evidence."""
    live = skill.issues.exclude(closed_reason="withdrawn").order_by("-status", "pk")
    by_title = (number for number, title in live.values_list("pk", "title") if rule_key(title) == key)
    found = live.filter(corrections__rule_key=key).first() or live.filter(pk=next(by_title, 0)).first()
    return issues.surviving(found) if found else None


def close_issue(issue: Issue, *, proof: str, actor: str) -> bool:
    """Close it on the proof given, else on the skill's changes that bear on it. False if it closed with neither."""
    if not issue.is_open and not (proof.strip() and issue.why_closed == Issue.ClosedReason.UNPROVEN):
        return True
    changes = None if proof.strip() else changes_since_filing(issue)
    if changes == "":
        raise Refusal(
            f"Nothing that bears on issue {issue.pk} has changed in {issue.skill_id} since it was filed. "
            'Edit the skill first, or say what proves the fix with --proof "TEXT".'
        )
    if changes is None and not proof.strip():
        issues.close_unproven(issue, actor=actor)
        return False
    watches.ensure_drafted(issue, actor=actor)
    stated: dict[str, Any] = {"level": Proof.Level.STATED, "verdict": Proof.Verdict.PASSED, "actor": actor}
    if changes:
        summary = f"The skill has changed since filing:\n{changes}"
        issues.record_proof(issue, summary=summary, evidence={"changes": safe(changes)}, **stated)
    else:
        issues.record_proof(issue, summary=proof.strip(), **stated)
    return True
