"""Drafts with a model: it is told why each rule failed, and its replies become a proposal's items."""

from dataclasses import asdict, replace

from tracker.apply import history, mending
from tracker.apply.edited_files import OWN
from tracker.apply.model.drafting import draft_fixes
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line
from tracker.llm import Model, ModelError
from tracker.loading import sends_descriptions
from tracker.models import Issue, Proposal, ProposalItem, Skill
from tracker.rules.diagnosis import Why, diagnose_all
from tracker.skills.readers import readers_behind

_MOST_READ = 50


def model_items(
    model: Model, proposal: Proposal, issues: list[Issue], section: str, guards: dict[Issue, str]
) -> list[ProposalItem]:
    """`guards` gains the commands that the model suggests for reopened issues."""
    proposal.origin = model.name
    diagnoses, cases = list(diagnose_all(issues)), []
    for issue, diagnosis in zip(issues, diagnoses, strict=True):
        case = mending.told(proposal, issue, history.case_of(issue, proposal.before), diagnosis)
        cases.append(replace(case, failed_to_fire=case.failed_to_fire and _description_is_read(issue)))
    # The model edits the skill's own file as it will be once its wrong facts are mended.
    mender = mending.Mender(proposal)
    own_mends = [mender.take(e for e in mending.mends(proposal, each) if e.file == OWN) for each in diagnoses]
    markers = [history.marker_of(issue) for issue in issues] if proposal.skill.kind == Skill.Kind.MEMORY else None
    try:
        fixes = draft_fixes(model, proposal.skill_id, mender.document(OWN).text, cases, markers)
    except ModelError as error:
        raise Refusal(f"The model drafted nothing: {error}. Try again. To draft with no model, add --rows.") from error
    items = []
    for issue, diagnosis, mends, fix in zip(issues, diagnoses, own_mends, fixes, strict=True):
        edits = [replace(edit, new=redact(edit.new), section=section or redact(edit.section)) for edit in fix.edits]
        item = ProposalItem(
            issue=issue, edits=[asdict(edit) for edit in edits], evidence=mending.evidence_of(diagnosis)
        )
        item.watch, item.watch_match = _tidy(fix.watch, 500), _tidy(fix.forbidden_call, 200)
        item.note = "" if edits else _tidy(fix.note, 500) or "The model proposed no change."
        mending.extend(item, mends + mender.take(replace(edit, new=redact(edit.new)) for edit in fix.mends))
        if diagnosis.has(Why.IGNORED) and not issue.came_back:
            item.note = f"{item.note} {mending.LIVE_WATCH}".strip()
        items.append(item)
        if issue.reopened_at and fix.guard_command:
            guards[issue] = redact(fix.guard_command)
    return items


def _description_is_read(issue: Issue) -> bool:
    """Where the corrected client sends no descriptions, a better one would change nothing."""
    readers = readers_behind(list(issue.corrections.select_related("conversation")[:_MOST_READ]))
    return not readers or any(sends_descriptions(reader.client) for reader in readers)


def _tidy(text: str, limit: int) -> str:
    return clip(one_line(redact(text)), limit)
