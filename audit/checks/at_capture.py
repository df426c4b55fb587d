"""The part of `audit check` that every capture runs: it reads files, and runs no guard."""

from tracker.models import Issue, Violation


def notice_lost_rules() -> list[str]:
    """Reopen the issues whose saved rule is gone from its file, and say so."""
    in_doubt = Violation.objects.filter(kind=Violation.Kind.RULE, ended_at=None)
    if not (Issue.objects.filter(saved_at__isnull=False).exists() or in_doubt.exists()):
        return []
    # Every command loads this module, and few need the rest.
    from audit.checks.database import check_rules
    from audit.checks.report import Report

    report = Report()
    check_rules(report, "capture", just_synced=True)
    lost = (rule for rule in report.rules if rule.issue in report.reopened)
    return [f"The rule of issue {rule.issue} is gone from {rule.file}, so the issue is open again." for rule in lost]
