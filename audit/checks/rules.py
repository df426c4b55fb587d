"""The rules that should stand in this machine's files."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from correctionloop import home
from tracker.apply import changes, history, moves, targets
from tracker.apply.changes import SavedRule
from tracker.models import Event, Issue, Proof, Proposal, Skill
from tracker.skills import writable_copy


def rules_to_check() -> list[SavedRule]:
    """One for each issue. An edit by hand that was proven later takes the place of what GO saved."""
    later = moves.saved_moves()
    imported, by_hand = ([_followed(rule, later) for rule in source()] for source in (_imported, _proven_hand_edits))
    found = (*imported, *_saved_then_reopened(later), *changes.saved_rules(), *by_hand)
    rules = {rule.issue.pk: rule for rule in found if not rule.issue.closed_with_no_fix}
    return [rules[number] for number in sorted(rules)]


def _followed(rule: SavedRule, later: list[moves.Move]) -> SavedRule:
    path, lines = moves.follow(rule.path, rule.text.split("\n"), rule.issue.saved_at, later)
    return replace(rule, path=path, text="\n".join(lines))


def _reopened_by_check() -> QuerySet[Issue]:
    """Reopening takes the save back, but a rule that is gone must go on failing the check until it is replaced."""
    ours = Issue.objects.filter(violations__machine=home.machine_id(), violations__reopened_at=F("reopened_at"))
    return ours.filter(saved_at=None)


def _imported() -> Iterator[SavedRule]:
    """Rules that a ledger says it wrote. Its path is only compared with the skill's own, never opened."""
    in_force = Q(saved_at__isnull=False) | Q(pk__in=_reopened_by_check().values("pk"))
    file_of, is_shared = cache(_file_here), cache(_is_shared)
    for issue in Issue.objects.filter(in_force).exclude(external_id="").select_related("skill").iterator():
        match issue.details:
            case {"ledger": {"rule": {"file": str(file), "text": str(text)}}} if text.strip():
                is_its_home = PurePosixPath(file.replace("\\", "/")) == PurePosixPath(issue.skill.relative_path)
                if is_its_home and not is_shared(issue.skill) and (path := file_of(issue.skill)):
                    yield SavedRule(issue, issue.skill, path, "", issue.external_id, text)


def _saved_then_reopened(later: list[moves.Move]) -> Iterator[SavedRule]:
    for issue in _reopened_by_check().select_related("skill"):
        item = history.last_saved(issue)
        if item and targets.is_here(item.proposal) and (rule := changes.saved_rule(issue, item, later)):
            yield rule


def _proven_hand_edits() -> Iterator[SavedRule]:
    """No proposal holds these, so their lines come from the proof. Oldest first."""
    later = {"issue": OuterRef("issue"), "at__gt": OuterRef("created_at")}
    proofs = Proof.objects.filter(
        Q(issue__saved_at__isnull=False) | Q(issue__in=_reopened_by_check().values("pk")),
        ~Exists(Event.objects.filter(action__in=("rerouted", "undone"), **later)),
        ~Exists(Proposal.objects.filter(items__issue=OuterRef("issue"), saved_at__gt=OuterRef("created_at"))),
        verdict=Proof.Verdict.PASSED,
        proposal=None,
        evidence__has_key="added",
    )
    file_of, is_shared = cache(_file_here), cache(_is_shared)
    for proof in proofs.select_related("issue__skill").order_by("pk").iterator():
        skill, text = proof.issue.skill, "\n".join(proof.evidence["added"])
        # A teammate's edit may not have reached this checkout yet.
        is_ours = proof.actor == home.person() or not is_shared(skill)
        if text.strip() and is_ours and (path := file_of(skill)):
            yield SavedRule(proof.issue, skill, path, "", "", text)


def _file_here(skill: Skill) -> Path | None:
    copy = writable_copy(skill) or skill.copies.filter(machine=home.machine_id(), is_worktree=False).first()
    return Path(copy.path) if copy and (not copy.root or Path(copy.root).exists()) else None


def _is_shared(skill: Skill) -> bool:
    return skill.copies.exclude(machine=home.machine_id()).exists()
