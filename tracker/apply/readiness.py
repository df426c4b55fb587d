"""An issue is ready for GO once its skill has surfaced. An earlier GO is allowed, and is recorded as an override."""

from collections.abc import Iterable

from tracker import surface
from tracker.models import Issue, Skill
from tracker.models.issues import Kind


def not_ready(skill: Skill, issues: Iterable[Issue]) -> list[Issue]:
    early = [issue for issue in issues if not _is_verified_and_mechanical(issue)]
    return [] if surface.has_surfaced(skill.pk) else early


def _is_verified_and_mechanical(issue: Issue) -> bool:
    verified = issue.kind == Kind.REALITY or bool(issue.verification.strip())
    return verified and issue.rule_class == Issue.RuleClass.MECHANICAL
