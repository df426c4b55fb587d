"""Frontmatter that breaks the Agent Skills specification (agentskills.io)."""

import re
from collections.abc import Iterator

from audit.garden.findings import Document, Flaw, Kind

LIMITS = {"name": 64, "description": 1024, "compatibility": 500}


def broken_frontmatter(document: Document, *, folder_is_checkout: bool) -> Iterator[Flaw]:
    for field, detail, advice in _faults(document, folder_is_checkout):
        head = document.lines[: document.parsed.body_start]
        line = next((number for number, text in enumerate(head, 1) if text.startswith(f"{field}:")), 1)
        yield Flaw(
            document.relative,
            line,
            Kind.FRONTMATTER,
            field,
            detail,
            advice=advice,
            needs_contract=field == "description",
        )


def _faults(document: Document, folder_is_checkout: bool) -> Iterator[tuple[str, str, bool]]:
    """Each field at fault, what is wrong, and whether the agents are known not to mind."""
    fields = document.parsed.frontmatter
    if document.path.name != "SKILL.md":
        yield document.path.name, "the file must be named SKILL.md", False
    if document.has_byte_order_mark:
        yield "encoding", "the file starts with a byte-order mark, so Codex skips it", False
    if document.parsed.problems:
        yield "yaml", "; ".join(document.parsed.problems), False
    if not fields:
        yield "frontmatter", "a skill needs frontmatter with a name and a description", False
        return
    for field in LIMITS:
        if detail := _text_fault(field, fields.get(field)):
            yield field, detail, False
    if fields.get("name") and (detail := _name_fault(document, folder_is_checkout)):
        yield "name", detail, False
    metadata = fields.get("metadata") or {}
    if not isinstance(metadata, dict) or not all(isinstance(value, str) for value in metadata.values()):
        yield "metadata", "must map strings to strings", False
    if not isinstance(fields.get("allowed-tools", ""), str):
        yield "allowed-tools", "the specification asks for one space-separated string", True


def _text_fault(field: str, value: object) -> str:
    if value is not None and not isinstance(value, str):
        return "must be text"
    length = len((value or "").strip())
    if not length and field != "compatibility":
        return "is required"
    return f"has {length:,} characters; the limit is {LIMITS[field]:,}" if length > LIMITS[field] else ""


def _name_fault(document: Document, folder_is_checkout: bool) -> str:
    name = document.parsed.name
    if name != name.lower() or not re.fullmatch(r"[^\W_]+(?:-[^\W_]+)*", name):
        return f"“{name}” must be lowercase letters and digits, joined by single hyphens"
    # A checkout's folder is named by whoever clones it.
    if name != document.name and not folder_is_checkout:
        return f"“{name}” differs from the folder's name, “{document.name}”"
    return ""
