"""Check this machine's guards and saved rules, and act on what is found."""

import shlex
from collections import defaultdict
from pathlib import Path

from audit.checks.branches import is_on_other_branch
from audit.checks.report import OTHER_BRANCH, UNAPPROVED, UNREACHABLE, GuardFinding, Report, RuleFinding
from audit.checks.rules import rules_to_check
from audit.checks.wording import DELETED, EDITED, OK, HomeText, markers_in, plain, rule_lines
from audit.extraction import has_moved
from tracker import guards
from tracker.apply import history
from tracker.apply.changes import SavedRule
from tracker.capture.run import local_projects, skill_folders
from tracker.guards import violations
from tracker.guards.running import TIMEOUT_SECONDS
from tracker.lib.text import decode
from tracker.models import Guard, Proposal, ProposalItem, Violation
from tracker.skills import sync_skills, version_at, writable_copy
from tracker.skills.copies import is_there

RULE = Violation.Kind.RULE


def check_all(*, actor: str, timeout: float = TIMEOUT_SECONDS) -> Report:
    report = Report()
    # Rules first: a clean guard must not close an issue whose rule is gone.
    check_rules(report, actor)
    _check_guards(report, actor, timeout)
    return report


def approval_command(guard: Guard) -> str:
    return f"correctionloop audit enforce {guard.issue_id} --cmd {shlex.quote(guard.command)}"


def _check_guards(report: Report, actor: str, timeout: float) -> None:
    for guard in list(guards.live_guards().select_related("issue__project", "issue__skill__project").order_by("pk")):
        number, was_open = guard.issue_id, guard.issue.is_open
        result = guards.run_guard(guard, actor=actor, timeout=timeout)
        if result is None:
            report.guards.append(GuardFinding(number, guard.command, UNAPPROVED, approval=approval_command(guard)))
            continue
        run = result.run
        finding = GuardFinding(number, guard.command, run.outcome, run.exit_code, run.output, guard.seen_failing)
        report.guards.append(finding)
        if result.reopened:
            report.reopened.append(guard.issue.merged_into_id or number)
        if result.proof and was_open:
            report.closed.append(number)


def check_rules(report: Report, actor: str, *, just_synced: bool = False) -> None:
    by_file = _rules_by_file()
    if not just_synced and not all(is_there(str(path)) for path in by_file):
        # A skill that was renamed since the last capture has not lost its rules.
        sync_skills(folders=skill_folders(), projects=local_projects())
    for path, own in by_file.items():
        for rule, state in zip(own, _states(path, own), strict=True):
            report.rules.append(RuleFinding(rule.issue.pk, str(path), state, rule.text))
            note = f"The saved rule is gone from {path}."
            if state == DELETED and violations.report_violation(rule.issue, RULE, actor=actor, note=note):
                report.reopened.append(rule.issue.pk)
            elif state in (OK, EDITED) and rule.issue.saved_at is None:
                violations.restore_save(rule.issue, RULE, actor=actor, note=f"The rule is back in {path}.")
    unsettled = set(report.in_state(DELETED, OTHER_BRANCH, UNREACHABLE))
    violations.end_violations(RULE, violations.violated_issues(RULE) - unsettled)


def lost_rules() -> list[RuleFinding]:
    """The rules of saved or closed issues that are gone from this machine's files. Changes nothing."""
    return [
        RuleFinding(rule.issue.pk, str(path), state, rule.text)
        for path, own in _rules_by_file().items()
        for rule, state in zip(own, _states(path, own), strict=True)
        if state == DELETED and rule.issue.saved_at
    ]


def _rules_by_file() -> dict[Path, list[SavedRule]]:
    by_file = defaultdict(list)
    for rule in rules_to_check():
        by_file[rule.path].append(rule)
    return by_file


def _states(path: Path, rules: list[SavedRule]) -> list[str]:
    try:
        found = _read(path, rules[0])
    except OSError:
        return [UNREACHABLE] * len(rules)
    siblings = {line for rule in rules for line in rule_lines(rule.text)}
    return [
        OK if found and all(map(found.holds, rule_lines(rule.text))) else _explain(rule, found, siblings)
        for rule in rules
    ]


def _read(path: Path, rule: SavedRule) -> HomeText | None:
    """The file, or where its skill has moved to; None if there is neither."""
    if not path.exists() and (copy := writable_copy(rule.skill)) and not copy.is_worktree:
        moved = Path(copy.path).with_name(path.name)
        path = moved if moved.exists() else path
    return HomeText(decode(path.read_bytes())) if path.exists() else None


def _explain(rule: SavedRule, found: HomeText | None, siblings: set[str]) -> str:
    """Why the rule is not there word for word."""
    lines, item = rule_lines(rule.text), history.last_saved(rule.issue)
    saved = item.proposal if item else None
    if has_moved(rule.issue):
        return OK
    if found is None and saved and saved.checkout and not Path(saved.checkout).exists():
        # A removed worktree or an unmounted disk says nothing about the rule.
        return UNREACHABLE
    others = siblings.difference(lines).union(map(plain, (saved.before if saved else _text_before(rule)).split("\n")))
    markers = [rule.marker, *markers_in(rule.text)]
    state = found.state_of(lines, markers=markers, others=others) if found else DELETED
    if state != DELETED:
        return state
    if found and saved and _rewritten_by_later_go(lines, saved, found):
        return EDITED

    def stands_in(text: str) -> bool:
        return HomeText(text).state_of(lines, markers=markers, others=others) != DELETED

    return OTHER_BRANCH if is_on_other_branch(rule.path, rule.branch, stands_in) else DELETED


def _text_before(rule: SavedRule) -> str:
    version = version_at(rule.skill, rule.issue.filed_at) if rule.issue.filed_at else None
    return version.text if version else ""


def _rewritten_by_later_go(lines: list[str], saved: Proposal, found: HomeText) -> bool:
    later = ProposalItem.objects.filter(
        proposal__skill=saved.skill_id, proposal__state=Proposal.State.SAVED, proposal__saved_at__gt=saved.saved_at
    )
    return any(
        set(lines).intersection(map(plain, removed)) and any(map(found.holds, rule_lines("\n".join(added))))
        for removed, added in later.values_list("removed", "added")
    )
