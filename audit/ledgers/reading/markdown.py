"""Retrospectives, LRN-/ERR- logs, and the form with one file for each entry or recurrence."""

import re
from typing import Any

from audit.ledgers.entries import (
    Entry,
    Reading,
    Recurrence,
    Tracked,
    Unreadable,
    as_count,
    as_text,
    as_texts,
    safe_json,
)
from audit.ledgers.reading import labels, vocabulary
from audit.ledgers.reading.dates import day_of
from audit.ledgers.reading.splitting import Splitter
from tracker.lib.markdown import split_frontmatter
from tracker.skillfiles.frontmatter import load_frontmatter

_KEY_FIRST = re.compile(r"\w[\w-]*:")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_TYPES = {"ERR": "error", "FEAT": "feature", "HEAL": "heal"}
# Each issue column, and the parts of an entry that can fill it.
_COLUMNS = {
    "scenario": ("context failure", "context", "trigger"),
    "cause": ("diagnosis insight", "root cause", "cause"),
    "expected": ("fix recommendation", "suggested action", "suggested fix", "action", "fix"),
    "verification": ("verification",),
    "rollback": ("rollback note", "rollback"),
    "pattern_key": ("pattern key",),
    "area": ("area",),
    "priority": ("priority",),
    "rule_class": ("class",),
    "prevention": ("prevention",),
    "filed_at": ("logged", "created"),
    "last_heard_at": ("last seen", "logged", "created"),
}


def read_markdown(reading: Reading, text: str, *, may_be_one: bool) -> None:
    text = _COLOURS.sub("", text).replace("\xa0", " ")
    block, body_offset, _ = split_frontmatter(text)
    # A ledger may open with a ruler and a labelled entry, which is not frontmatter.
    if not _KEY_FIRST.match(block):
        block, body_offset = "", 0
    head = safe_json(load_frontmatter(block)[0]) if block else {}
    body = "\n" * text.count("\n", 0, body_offset) + text[body_offset:]
    if as_text(head.get("id")).startswith("REC-") or reading.path.parent.name == "recurrences":
        _read_recurrence(reading, head)
    elif head.get("pattern_key") or (head.get("id") and head.get("status") and may_be_one):
        _read_single(reading, head, body)
    else:
        _read_many(reading, body, may_be_one, as_text(head.get("date")))


def _read_recurrence(reading: Reading, head: dict[str, Any]) -> None:
    reading.format = "recurrence"
    key, task = as_text(head.get("pattern_key")), as_text(head.get("task_ref"))
    if not key or not task:
        raise Unreadable("a recurrence needs frontmatter with a pattern_key and a task_ref")
    reading.recurrences.append(Recurrence(key, task, as_text(head.get("created"))))


def _read_single(reading: Reading, head: dict[str, Any], body: str) -> None:
    reading.format = "entry"
    splitter = Splitter(body)
    root = splitter.outline.root
    written = {name: text for name, text in splitter.parts(root).items() if not vocabulary.is_placeholder(text)}
    parts = written | {name.replace("_", " "): as_text(value) for name, value in head.items()}
    said = (written.get(name, "") for name in ("summary", *_COLUMNS["expected"], *_COLUMNS["cause"], "context failure"))
    title = parts.get("title") or root.title or labels.first_sentence(next(filter(None, said), "")).removeprefix("- ")
    entry_id = parts.get("id") or reading.path.stem
    entry = Entry(title or parts.get("pattern key", entry_id), body, date=day_of(parts.get("created", "")), id=entry_id)
    entry.tracked = _tracked(entry, parts)
    provenance = head.get("provenance")
    entry.tracked.tasks = as_texts(provenance.get("task_ref")) if isinstance(provenance, dict) else []
    entry.tracked.details["files"] = as_texts(head.get("related_files"))
    entry.tracked.details["ledger"] |= {name: value for name, value in head.items() if name != "related_files"}
    reading.entries.append(entry)


def _read_many(reading: Reading, text: str, may_be_one: bool, stated_date: str) -> None:
    splitter = Splitter(text)
    sections = {section.start + 1: section for section in splitter.outline.root.walk()}
    for entry in splitter.entries(may_be_one=may_be_one):
        entry.date = entry.date or day_of(stated_date) or (day_of(reading.path.name) if may_be_one else None)
        parts = splitter.parts(sections[entry.line]) if entry.id and entry.line in sections else {}
        try:
            if parts.get("status") or parts.get("recurrence count"):
                entry.tracked = _tracked(entry, safe_json(parts))
            reading.entries.append(entry)
        except Unreadable as error:
            reading.skip(entry.line, f"{entry.id}: {error}")
    reading.format = "log" if any(entry.tracked for entry in reading.entries) else "retrospective"
    reading.left_out = splitter.left_out
    reading.warn_of_dates(splitter.dates.ambiguous)


def _tracked(entry: Entry, parts: dict[str, str]) -> Tracked:
    columns = {column: next(filter(None, map(parts.get, names)), "") for column, names in _COLUMNS.items()}
    entry_type = parts.get("type") or _TYPES.get(entry.id.split("-")[0], "learning")
    from_person = entry.section == "correction" or parts.get("source") == "user_feedback" or entry_type == "feature"
    columns |= {"what_to_change": entry.body, "entry_type": entry_type, "kind": "user" if from_person else "reality"}
    status = parts.get("status", "")[:100]
    return Tracked(
        status,
        columns,
        count=as_count(next(iter(parts.get("recurrence count", "").split()), "")),
        home_file=next(iter(re.findall(r"[\w./-]+\.md", parts.get("promoted", "")[:500])), ""),
        details={"ledger": {"status": status}},
    )
