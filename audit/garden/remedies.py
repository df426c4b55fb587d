"""From findings to issues, and from those with a known mend to a diff that waits for GO. No file is written here."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from audit.garden.contracts import demand_contract
from audit.garden.findings import Document, Flaw, Kind, Report
from tracker import issues
from tracker.apply.drafts import propose_replacement
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip
from tracker.models import Issue, Proposal, Skill
from tracker.projects import project_for
from tracker.rules.facts import Repository, mended, stale_facts
from tracker.skills.sync import track_file

_TITLES = {
    Kind.DEAD_PATH: "Mend or remove the dead path {token}",
    Kind.DEAD_LINK: "Mend or remove the dead link to {token}",
    Kind.MISSING_SKILL: "Take the missing skill {token} out of the index",
    Kind.UNLISTED_SKILL: "List {token} in the index",
    Kind.FRONTMATTER: "Mend the frontmatter ({token})",
    Kind.STALE_FACT: "Mend the stale fact {token}",
    Kind.STALE_CLAIM: "Update the claim “{token}”",
}


@dataclass(slots=True)
class Remedies:
    # By the finding's id.
    issues: dict[str, Issue] = field(default_factory=dict)
    proposals: list[Proposal] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)


def choose(report: Report, ids: list[str]) -> list[Flaw]:
    """The findings with these ids; `all` stands for every one that is not advice."""
    by_id = {finding.id: finding for finding in report.findings}
    if unknown := sorted(set(ids) - by_id.keys() - {"all"}):
        raise BadInput(f"No finding has the id {', '.join(unknown)}. It may have been mended since.")
    return [finding for finding in report.findings if finding.id in ids or ("all" in ids and not finding.advice)]


def renames(report: Report) -> list[Flaw]:
    return [finding for finding in report.faults if finding.replacement]


def remedy(report: Report, findings: list[Flaw], *, actor: str) -> Remedies:
    """File each finding, once, and draft one proposal a file for those with a known mend."""
    remedies = Remedies()
    by_file: dict[str, list[Flaw]] = defaultdict(list)
    for finding in dict.fromkeys(findings):
        by_file[finding.file].append(finding)
    for file, own in by_file.items():
        try:
            _remedy_file(report, own, remedies, actor)
        except Refusal as refusal:
            remedies.refusals.append(f"{file}: {refusal}")
    return remedies


def _remedy_file(report: Report, findings: list[Flaw], remedies: Remedies, actor: str) -> None:
    document = report.document_of(findings[0])
    if document is None:
        raise Refusal("a file that cannot be read cannot hold an issue.")
    # A README or an index holds issues as a memory file does: no correction is ever routed to it.
    kind = document.kind if document.kind in Skill.Kind.values else Skill.Kind.MEMORY
    skill = track_file(document.path, kind, project_for(report.root))
    for finding in findings:
        remedies.issues[finding.id] = _issue_for(finding, skill, actor)
    renamed = [finding for finding in findings if finding.replacement and not finding.advice]
    if change := _respelled(document, renamed, report):
        filed = [remedies.issues[finding.id] for finding in renamed]
        remedies.proposals.append(propose_replacement(skill, old=change[0], new=change[1], issues=filed, actor=actor))


def _issue_for(finding: Flaw, skill: Skill, actor: str) -> Issue:
    key = f"garden-{finding.id}"
    if filed := skill.issues.filter(pattern_key=key, status=Issue.Status.OPEN).first():
        return filed
    title = _TITLES[finding.kind].format(token=clip(finding.token, 100))
    wanted = f"Write “{finding.replacement}” in place of “{finding.token}”." if finding.replacement else f"{title}."
    cause = f"{finding.file}, line {finding.line}: {finding.kind} {finding.token}" + (
        f" ({finding.detail})" if finding.detail else ""
    )
    issue = issues.open_issue(
        skill,
        title=title,
        what_to_change=f"{cause}. {wanted}",
        actor=actor,
        kind="reality",
        scenario=f"Following {finding.file}",
        expected=wanted,
        pattern_key=key,
        project=skill.project,
    )
    if finding.needs_contract:
        demand_contract(issue, actor=actor)
    return issue


def _respelled(document: Document, renamed: list[Flaw], report: Report) -> tuple[str, str] | None:
    """The lines from the first that changes to the last, as they are and as they should be."""
    wrong = {finding.token for finding in renamed if finding.kind == Kind.STALE_FACT}
    facts = stale_facts(document.text, Repository.around(report.root), document.path.parent) if wrong else []
    text = mended(document.text, [fact for fact in facts if fact.says in wrong])
    if new_for := {finding.token: finding.replacement for finding in renamed if finding.token not in wrong}:
        whole_path = re.compile(rf"(?<![\w./-])(?:{'|'.join(map(re.escape, new_for))})(?![\w/-]|\.\w)")
        text = whole_path.sub(lambda match: new_for[match[0]], text)
    start = document.parsed.body_start - 1
    before, after = document.lines[start:], text.split("\n")[start:]
    touched = [number for number, pair in enumerate(zip(before, after, strict=True)) if pair[0] != pair[1]]
    if not touched:
        return None
    return "\n".join(before[touched[0] : touched[-1] + 1]), "\n".join(after[touched[0] : touched[-1] + 1])
