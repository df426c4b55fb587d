"""The model's pass: claims that a newer contract or rule contradicts. What it finds is advice."""

from collections.abc import Iterator
from typing import Any

from audit.garden.contracts import contracts_for
from audit.garden.findings import Document, Flaw, Kind, Report
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line
from tracker.llm.prompts import load_prompt, quote_untrusted
from tracker.llm.types import Model, ModelError, Request
from tracker.models import Issue

CONTRACTS = 5
APPLIED_RULES = 20
RULE_FILE_CHARACTERS = 24_000
PART_CHARACTERS = 30_000

_FIELDS = ("claim", "source", "evidence", "edit")
_CLAIM = {
    "type": "object",
    "properties": {name: {"type": "string"} for name in _FIELDS},
    "required": list(_FIELDS),
    "additionalProperties": False,
}
_SCHEMA = {
    "type": "object",
    "properties": {"claims": {"type": "array", "items": _CLAIM}},
    "required": ["claims"],
    "additionalProperties": False,
}


def add_stale_claims(report: Report, model: Model) -> bool:
    """False if some document went unchecked; the report's warnings then say why."""
    decided = _decisions(report)
    questions = [
        (document, sources, _request(document, part, sources))
        for document in report.documents
        if (sources := decided | _rule_files(report, besides=document))
        for part in _parts(redact(document.text))
    ]
    replies = model.ask_all([request for _, _, request in questions])
    unchecked: dict[str, list[str]] = {}
    found: dict[str, Flaw] = {}
    for (document, sources, _), reply in zip(questions, replies, strict=True):
        if isinstance(reply, ModelError):
            unchecked.setdefault(str(reply), []).append(document.relative)
        else:
            found |= {finding.id: finding for finding in _verified(reply["claims"], document, sources)}
    report.findings += found.values()
    for cause, files in unchecked.items():
        report.warnings.append(f"The model did not check {clip(', '.join(dict.fromkeys(files)), 200)}: {cause}")
    return not unchecked


def _decisions(report: Report) -> dict[str, str]:
    sources = {f"contract {number}": text for number, text in enumerate(contracts_for(report.root, CONTRACTS), 1)}
    applied = Issue.objects.filter(closed_reason=Issue.ClosedReason.PROVEN).order_by("-closed_at", "-pk")
    for number, issue in enumerate(applied[:APPLIED_RULES], 1):
        sources[f"applied rule {number} (in {issue.skill_id})"] = f"{issue.title}. {issue.expected}"
    return {name: redact(text) for name, text in sources.items()}


def _rule_files(report: Report, *, besides: Document) -> dict[str, str]:
    """Rules files outrank memory files, and both outrank the rest, so a contradiction is reported on one side only."""
    above = {"rule": (), "memory": ("rule",)}.get(besides.kind, ("rule", "memory"))
    files = [document for document in report.documents if document.kind in above]
    return {file.relative: redact(clip(file.parsed.body, RULE_FILE_CHARACTERS // len(files) + 1)) for file in files}


def _parts(text: str) -> Iterator[str]:
    while text.strip():
        end = len(text) if len(text) <= PART_CHARACTERS else text.rfind("\n", 0, PART_CHARACTERS) + 1 or PART_CHARACTERS
        yield text[:end]
        text = text[end:]


def _request(document: Document, part: str, sources: dict[str, str]) -> Request:
    prompt = f"SOURCES\n{quote_untrusted(sources)}\n\nDOCUMENT\n{quote_untrusted({document.relative: part})}"
    return Request("garden", load_prompt(__file__, "stale_claims"), prompt, _SCHEMA, batch="claims")


def _verified(claims: list[dict[str, Any]], document: Document, sources: dict[str, str]) -> Iterator[Flaw]:
    """Only those whose two quotations are really there."""
    for claim in claims:
        words, evidence = claim["claim"].strip(), one_line(claim["evidence"])
        if not words or not evidence or words not in document.text:
            continue
        if evidence in one_line(sources.get(claim["source"], "")):
            yield Flaw(
                document.relative,
                line=document.text.count("\n", 0, document.text.index(words)) + 1,
                kind=Kind.STALE_CLAIM,
                token=words,
                detail=f"{claim['source']} says “{clip(evidence, 300)}”",
                replacement=redact(one_line(claim["edit"])),
                advice=True,
                needs_contract=one_line(words) in document.parsed.description,
            )
