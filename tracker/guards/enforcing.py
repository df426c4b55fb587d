"""Entering, approving, running and retiring guards."""

import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from django.utils import timezone

from correctionloop.environment import DATABASE_VARIABLES
from tracker import issues
from tracker.guards import approval
from tracker.guards.queries import is_placeholder
from tracker.guards.running import BROKEN, CLEAN, FAILING, TIMEOUT_SECONDS, GuardRun, run_command
from tracker.guards.violations import end_violations, report_violation, restore_save
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.models import Guard, Issue, Proof, Proposal, Violation
from tracker.projects import project_roots

NEVER_FAILED = "never seen to fail"


@dataclass(frozen=True, slots=True)
class GuardResult:
    guard: Guard
    folder: Path
    run: GuardRun
    proof: Proof | None = None
    reopened: bool = False
    # The working guard that this command was too broken to replace.
    kept: Guard | None = None
    # The failed proof that reopened the issue.
    failure: Proof | None = None


def project_folders(issue: Issue) -> list[Path]:
    """This machine's checkouts of the skill's project. For a skill of none, those where the issue was heard.

    An issue can be recorded from any folder, and a guard run in the wrong one passes without seeing anything.
    """
    if issue.skill.project:
        return project_roots(issue.skill.project)
    return [root for root in project_roots(issue.project) if (root / ".git").exists()] if issue.project else []


def approved_folder(guard: Guard) -> Path | None:
    """Where a person allowed this exact command to run on this machine, if anywhere."""
    if guard.folder and approval.is_approved(guard.command, Path(guard.folder)):
        return Path(guard.folder)
    return next((root for root in project_folders(guard.issue) if approval.is_approved(guard.command, root)), None)


def enforce(issue: Issue, command: str, folder: Path, *, actor: str, timeout: float = TIMEOUT_SECONDS) -> GuardResult:
    """A person's own command becomes the issue's one guard, is approved for `folder`, and runs once.

    One that cannot run does not replace one that works.
    """
    _require_usable(command, folder)
    _require_wanted(issue)
    folder = folder.resolve()
    run = _execute(command, folder, timeout)
    with issues.locked(issue):
        _require_wanted(issue)
        current = list(issue.guards.filter(retired_at=None))
        # Compared here, because a database may ignore case.
        guard = next((old for old in current if old.command == command), None) or Guard(issue=issue, command=command)
        working = next((old for old in current if old.outcome in (CLEAN, FAILING)), None)
        if run.outcome == BROKEN and guard.pk is None and working:
            return GuardResult(guard, folder, run, kept=working)
        guard.seen_failing |= command in issue.guards.filter(seen_failing=True).values_list("command", flat=True)
        for old in current:
            if old is not guard:
                retire(old, actor=actor)
        if guard.pk is None or not approval.is_approved(command, folder):
            issues.log(issue, "guarded", actor=actor, note=command)
        guard.folder = str(folder)
        guard.save()
    approval.approve(command, folder)
    return _record_for_a_person(guard, folder, run, actor)


def _record_for_a_person(guard: Guard, folder: Path, run: GuardRun, actor: str) -> GuardResult:
    result = _record(guard, folder, run, actor)
    if result.run.outcome != CLEAN or result.proof:
        return result
    # A check leaves a relapse open for a person to see. Enforcing the guard again is that person's answer.
    restore_save(guard.issue, Violation.Kind.GUARD, actor=actor, note="Its guard is clean again.")
    return replace(result, proof=_prove(guard, result.run, actor))


def run_to_close(guard: Guard, *, actor: str, timeout: float = TIMEOUT_SECONDS) -> GuardResult:
    """After a mend: run the approved guard again, and close its issue if it is clean."""
    folder = _require_approved(guard)
    return _record_for_a_person(guard, folder, _execute(guard.command, folder, timeout), actor)


def self_test(guard: Guard, *, actor: str, timeout: float = TIMEOUT_SECONDS) -> GuardRun:
    """Run it while a person has broken the rule on purpose. A failure shows that it can fail, and is no relapse."""
    run = _execute(guard.command, _require_approved(guard), timeout)
    if run.outcome == FAILING:
        guard.seen_failing = True
        guard.save(update_fields=["seen_failing"])
        issues.log(guard.issue, "guard_tested", actor=actor, note="It failed when the rule was broken on purpose.")
    return run


def describe_self_test(run: GuardRun) -> str:
    return {
        FAILING: "The guard failed, as it should. That counts as no relapse. Now put back what you broke.",
        CLEAN: "The guard stayed clean. If the rule is broken now, the guard does not see it.",
    }.get(run.outcome, "The guard could not run, so nothing was tested.")


def _require_approved(guard: Guard) -> Path:
    if guard.retired_at or (folder := approved_folder(guard)) is None:
        raise Refusal(f"The guard of issue {guard.issue_id} is not approved on this machine.")
    return folder


def run_guard(
    guard: Guard, *, actor: str, timeout: float = TIMEOUT_SECONDS, after: Proposal | None = None
) -> GuardResult | None:
    """Run it and act on the result. None, with nothing run, unless it is approved on this machine.

    `after` is the proposal that was just saved, which a failure is then put down to.
    """
    folder = approved_folder(guard)
    return _record(guard, folder, _execute(guard.command, folder, timeout), actor, after=after) if folder else None


def prove_by_guard(issue: Issue, *, actor: str) -> Proof | None:
    """After a save: the artifact proof from the issue's approved guard, if it is clean now."""
    for guard in issue.guards.filter(retired_at=None):
        if folder := approved_folder(guard):
            # The rule was written a moment ago, so a guard that still fails is no relapse.
            run = _execute(guard.command, folder, TIMEOUT_SECONDS)
            return _record(guard, folder, run, actor, may_reopen=False).proof
    return None


def retire(guard: Guard, *, actor: str) -> None:
    with issues.locked(guard.issue):
        if not Guard.objects.filter(pk=guard.pk, retired_at=None).update(retired_at=timezone.now()):
            return
        issues.log(guard.issue, "unguarded", actor=actor, note=guard.command)
        if guard.outcome == FAILING:
            end_violations(Violation.Kind.GUARD, [issues.surviving(guard.issue).pk])
    folder = approved_folder(guard)
    twins = Guard.objects.filter(command=guard.command, retired_at=None)
    if folder and not any(approved_folder(twin) == folder for twin in twins):
        approval.revoke(guard.command, folder)


def waive(issue: Issue, reason: str, *, actor: str) -> None:
    """State why a mechanical rule needs no guard, which takes it off the prevention debt."""
    if is_placeholder(reason):
        raise BadInput("Say why this rule needs no guard; a placeholder is no reason.")
    issues.edit(issue, actor=actor, prevention=reason.strip())


def _require_usable(command: str, folder: Path) -> None:
    if not command.strip():
        raise BadInput("A guard needs a command.")
    # What a person approves must be what they saw.
    if hidden := next((c for c in command if unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in "\t\n"), ""):
        raise BadInput(f"The command holds the invisible character U+{ord(hidden):04X}.")
    if redact(command) != command:
        raise BadInput("The command seems to hold a secret. Have it read an environment variable instead.")
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder.")


def _require_wanted(issue: Issue) -> None:
    if issue.closed_with_no_fix:
        raise Refusal(f"Issue {issue.pk} is closed as {issue.get_closed_reason_display().lower()}.")


def _execute(command: str, folder: Path, timeout: float) -> GuardRun:
    return run_command(command, folder, timeout=timeout, hidden=DATABASE_VARIABLES)


def _record(
    guard: Guard, folder: Path, run: GuardRun, actor: str, *, may_reopen: bool = True, after: Proposal | None = None
) -> GuardResult:
    guard.ran_at, guard.outcome, guard.output = timezone.now(), run.outcome, run.output
    guard.seen_failing |= run.outcome == FAILING
    guard.save(update_fields=["ran_at", "outcome", "output", "seen_failing"])
    issue = issues.surviving(guard.issue)
    if run.outcome == FAILING and may_reopen:
        how = "after this change" if after else f"with exit code {run.exit_code}"
        note = f"The guard `{guard.command}` fails {how}."
        evidence = {"command": guard.command, "output": run.output, "regression": True} if after else {}
        failure = report_violation(
            issue, Violation.Kind.GUARD, actor=actor, note=note, proposal=after, evidence=evidence
        )
        return GuardResult(guard, folder, run, reopened=failure is not None, failure=failure)
    if run.outcome != CLEAN:
        return GuardResult(guard, folder, run)
    if not _has_failing_guard(issue):
        end_violations(Violation.Kind.GUARD, [issue.pk])
    return GuardResult(guard, folder, run, proof=_prove(guard, run, actor))


def _has_failing_guard(issue: Issue) -> bool:
    """A merge can leave one issue with several guards."""
    failing = Guard.objects.filter(retired_at=None, outcome=FAILING).select_related("issue")
    return any(issues.surviving(guard.issue) == issue for guard in failing)


def _prove(guard: Guard, run: GuardRun, actor: str) -> Proof | None:
    """A clean guard proves a saved change, once."""
    issue = guard.issue
    with issues.locked(issue):
        proven = not issue.is_open and issue.closing_proof and issue.closing_proof.level == Proof.Level.ARTIFACT
        if proven or issue.saved_at is None or issues.why_not_closable(issue):
            return None
        return issues.record_proof(
            issue,
            level=Proof.Level.ARTIFACT,
            verdict=Proof.Verdict.PASSED,
            actor=actor,
            summary=f"The guard `{guard.command}` is clean" + ("." if guard.seen_failing else f" ({NEVER_FAILED})."),
            evidence={"command": guard.command, "output": run.output, "seen_failing": guard.seen_failing},
        )
