"""A rule that keeps holding is a technique: propose a skill of its own for it."""

import re
from dataclasses import asdict
from pathlib import Path

from django.db import transaction

from audit.health.stats import ENOUGH_HOLDS
from tracker import issues
from tracker.apply import targets
from tracker.lib.errors import Refusal
from tracker.lib.text import counted
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.skillfiles.editing.edits import Edit, Kind, made_inert
from tracker.skillfiles.editing.quoting import inline
from tracker.skills import plan_skill
from tracker.watches import kept_since_fix

EXTRACTED = "extracted"


def extract(issue: Issue, *, actor: str, name: str = "", folder: Path | None = None) -> Proposal:
    """Plans the skill and drafts its file. Only a GO on the proposal writes it."""
    # Every capture loads this module for `has_moved`.
    from tracker.apply import drafts, rendering

    if issue.why_closed != Issue.ClosedReason.PROVEN:
        state = "open" if issue.is_open else f"closed as {issue.why_closed.replace('_', ' ')}"
        raise Refusal(f"Issue {issue.pk} is {state}. Only a proven rule that still holds can become a skill.")
    with transaction.atomic():
        skill = _skill_for(issue, name.strip(), actor)
        proposal = targets.blank_proposal(skill, folder or targets.suggested_places(skill)[0])
        if proposal.before_digest:
            raise Refusal(f"{proposal.path} exists already. Choose another name or place.")
        proposal.origin = "extract"
        items = [ProposalItem(edits=[asdict(made_inert(Edit(Kind.APPEND, _body(issue))))])]
        rendering.render(proposal, items)
        return drafts.store(drafts.Preview(proposal, items), actor=actor)


def extracted_skill(issue: Issue) -> Skill | None:
    name = issue.events.filter(action=EXTRACTED).values_list("note", flat=True).last()
    return Skill.objects.filter(pk=name).first() if name else None


def has_moved(issue: Issue) -> bool:
    """Whether its own skill has been written, so that the rule may leave its first home."""
    skill = extracted_skill(issue)
    return skill is not None and skill.proposals.filter(state=Proposal.State.SAVED).exists()


def times_held(issue: Issue) -> int:
    """Verifications, probes and chances kept since the save."""
    checks = issue.events.filter(action="held", at__gte=issue.saved_at).count() if issue.saved_at else 0
    return checks + kept_since_fix(issue)


def thin_evidence(issue: Issue) -> str | None:
    if (held := times_held(issue)) >= ENOUGH_HOLDS:
        return None
    return f"This rule has held {counted(held, 'time')} since it was saved, which is little to build a skill on."


def _skill_for(issue: Issue, name: str, actor: str) -> Skill:
    earlier = extracted_skill(issue)
    if earlier and has_moved(issue):
        raise Refusal(f"Issue {issue.pk} has been extracted already, as {earlier}.")
    if earlier and name in ("", earlier.pk):
        return earlier
    words = re.findall(r"[a-z0-9]+", (issue.pattern_key or issue.title).lower())
    name = name or "-".join(words[:8])[:64].strip("-") or f"rule-{issue.pk}"
    skill = plan_skill(name, _description(issue), project=issue.skill.project)
    issues.log(issue, EXTRACTED, actor=actor, note=skill.pk)
    return skill


def _description(issue: Issue) -> str:
    when = f" {issue.scenario.rstrip('.')}." if issue.scenario else ""
    return f"{issue.title.rstrip('.')}.{when}"


def _body(issue: Issue) -> str:
    level = issue.closing_proof.level if issue.closing_proof else "no"
    sections = {
        "Rule": issue.expected or issue.title,
        "When it applies": issue.scenario or "TODO: name the situations.",
        "Why": issue.cause or "TODO: say what goes wrong without it.",
        "Steps": "TODO: write the steps that keep to the rule.",
        "What the mistake looks like": issue.watch or "TODO: name something that shows in the work.",
        "Evidence": (
            f"From {issue.skill_id}, issue {issue.pk}: heard {counted(issue.count, 'time')}, "
            f"closed on {level} proof, and held {counted(times_held(issue), 'time')} since."
        ),
    }
    return "\n\n".join(f"## {title}\n\n{inline(text)}" for title, text in sections.items())
