"""What a guard's first run means, in words, for the command and the admin alike."""

from tracker.guards import NEVER_FAILED, GuardResult
from tracker.guards.running import BROKEN, FAILING
from tracker.issues import missing_heal_notes
from tracker.models import Issue


def explain(result: GuardResult, issue: Issue) -> str:
    if result.kept:
        return f"BROKEN: the command could not run in {result.folder}, so issue {issue.pk} keeps the guard that it has."
    if result.run.outcome == BROKEN:
        return f"BROKEN: the guard could not run in {result.folder}. Mend the command; this says nothing of the rule."
    if result.run.outcome == FAILING:
        consequence = f"Issue {issue.pk} is reopened." if result.reopened else "Mend the project, then check again."
        return f"FAILING: the guard exits {result.run.exit_code} in {result.folder}. {consequence}"
    label = "" if result.guard.seen_failing else f" ({NEVER_FAILED}: break the rule, and a self-test shows that it can)"
    return f"clean in {result.folder}{label}. {_consequence(result, issue)}"


def _consequence(result: GuardResult, issue: Issue) -> str:
    if result.proof:
        return f"Issue {issue.pk} is closed on an artifact proof."
    if issue.saved_at is None:
        return f"No change is saved for issue {issue.pk}, so this proves nothing yet."
    if missing := missing_heal_notes(issue):
        return f"As a runtime fix, issue {issue.pk} needs its {' and '.join(missing)} notes before this counts."
    return f"Issue {issue.pk} has its artifact proof already."
