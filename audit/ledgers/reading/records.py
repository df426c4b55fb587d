"""JSON: ledger.jsonl and its inbox, a corpus, a history of scores, and any other log with one object a line."""

import re
from typing import Any

from audit.ledgers.entries import (
    Entry,
    Reading,
    Run,
    Tracked,
    Unreadable,
    as_count,
    as_text,
    as_texts,
    as_whole,
    safe_json,
)
from audit.ledgers.ids import LEDGER_ID, OWN_KEY, ledger_id
from audit.ledgers.reading.dates import Dates, day_of, moment
from audit.ledgers.reading.labels import first_sentence
from audit.models import DIMENSIONS
from tracker.lib.json_rows import NotJson, json_rows

Row = dict[str, Any]

# The field of a ledger row that holds each issue column.
LEDGER_FIELDS = {
    "what_to_change": "details",
    "expected": "action",
    "pattern_key": "pattern_key",
    "area": "area",
    "priority": "priority",
    "watch": "watch",
    "entry_type": "kind",
}
_TITLE_KEYS = (
    *("title", "lesson", "learning", "insight", "rule", "takeaways", "key_lessons", "key_learnings", "summary"),
    *("pattern", "text", "message", "content", "description", "detail", "details", "error", "task", "name", "fix"),
)
_DATE_KEYS = ("date", "ts", "timestamp", "created", "created_at", "logged", "first_seen", "time", "at")
_TAKEAWAY = re.compile(r"\b(?:takeaway|lesson|learning)s?\b[^:.\n]{0,20}:\s*(?:\(?\d[.)]\s*)?(?=\S)", re.IGNORECASE)


def read_json(reading: Reading, text: str) -> None:
    names = (reading.path.name.lower(), reading.path.parent.name)
    is_ledger = names[0] in ("ledger.jsonl", "archive.jsonl") or names[1] == "inbox"
    dates = Dates.of(text)
    for line, row in json_rows(text):
        if isinstance(row, NotJson) and row.is_whole:
            raise Unreadable(f"line {line}: {row}")
        try:
            if not isinstance(row, dict):
                raise Unreadable(row if isinstance(row, NotJson) else "it is not a JSON object")
            _read_row(reading, _with_clear_dates(row, dates), line, is_ledger)
        except Unreadable as error:
            reading.skip(line, error)
    reading.warn_of_dates(dates.ambiguous)


def _with_clear_dates(row: Row, dates: Dates) -> Row:
    """03/04/2026 is settled by the file's other dates."""
    row = row | {
        name: dates.settled(row[name]) for name in (*_DATE_KEYS, "last_seen") if isinstance(row.get(name), str)
    }
    if isinstance(runs := row.get("runs"), list):
        row["runs"] = [
            run | {"date": dates.settled(as_text(run.get("date")))} if isinstance(run, dict) else run for run in runs
        ]
    return row


def _read_row(reading: Reading, row: Row, line: int, is_ledger: bool) -> None:
    if "runs" in row and ("skill" in row or reading.path.name == "history.json"):
        reading.format = "scores"
        _read_history(reading, safe_json(row))
    elif {"repo", "title", "body"} <= row.keys():
        reading.format = "corpus"
        reading.entries.append(_corpus_entry(row, line))
    elif is_ledger or ("summary" in row and ("pattern_key" in row or LEDGER_ID.fullmatch(as_text(row.get("id"))))):
        reading.format = "ledger"
        reading.entries.append(_ledger_entry(safe_json(row), line, archived=reading.path.name == "archive.jsonl"))
    else:
        reading.format = reading.format or "records"
        reading.entries.append(_other_entry(safe_json(row), line))


def _corpus_entry(row: Row, line: int) -> Entry:
    text = {name: as_text(row.get(name)) for name in ("title", "body", "section", "date", "id", "repo", "source")}
    if not text["title"] or not text["repo"]:
        raise Unreadable("it has no title or no repo")
    day = day_of(text["date"])
    return Entry(
        text["title"], text["body"], line, text["section"], day, text["id"], None, text["repo"], text["source"]
    )


def _ledger_entry(row: Row, line: int, *, archived: bool) -> Entry:
    own = _part(row, OWN_KEY)
    summary = as_text(row.get("summary"))
    if not summary:
        raise Unreadable("it has no summary")
    columns = {column: as_text(row.get(name)) for column, name in LEDGER_FIELDS.items()}
    first, last = as_text(row.get("first_seen") or row.get("logged")), as_text(row.get("last_seen"))
    from_person = row.get("category", "correction") == "correction" and row.get("kind") != "error"
    columns |= {"title": summary, "kind": "user" if from_person else "reality", "filed_at": first}
    columns |= {"saved_at": as_text(_part(row, "rule").get("written_at")), "archived_at": last if archived else ""}
    columns |= {name: as_text(value) for name, value in own.items()} | {"last_heard_at": last}
    kept = {
        name: value for name, value in row.items() if name not in (OWN_KEY, "summary", "details", "action", "files")
    }
    proof = _part(row, "verified") or _part(row, "probe_result")
    level = as_text(row.get("verify_level")) or "stated"
    tracked = Tracked(
        "withdrawn" if own.get("withdrawn") and row.get("status") == "wont_fix" else as_text(row.get("status")),
        columns,
        count=as_count(row.get("recurrence")),
        tasks=as_texts(row.get("tasks") or row.get("task")),
        skill=as_text(own.get("skill")),
        home_file=as_text(_part(row, "rule").get("file") or row.get("promoted_to")).partition("#")[0],
        guard=as_text(_part(row, "guard").get("cmd")),
        proof=(level, as_text(proof.get("note"))) if proof.get("result") == "held" else None,
        is_untouched=bool(own) and own.get("status") == row.get("status"),
        has_no_id=as_text(row.get("id")) in ("", ledger_id(as_text(row.get("kind")), "", summary)),
        merged_into=as_text(row.get("merged_into")),
        details=_part(own, "details") | {"ledger": kept, "files": as_texts(row.get("files"))},
    )
    entry_id = as_text(row.get("id")) or ledger_id(as_text(row.get("kind")), columns["pattern_key"], summary)
    body = "\n\n".join(filter(None, (as_text(row.get("details")), as_text(row.get("action")))))
    category, repo = as_text(row.get("category")), as_text(own.get("project"))
    return Entry(summary, body, line, category, day_of(first), entry_id, tracked, repo)


def _other_entry(row: Row, line: int) -> Entry:
    texts = {name: text for name, value in row.items() if (text := as_text(value))}
    body = "\n".join(f"{name}: {text}" for name, text in texts.items())
    key = next((name for name in _TITLE_KEYS if name in texts), None)
    said = as_texts(row[key])[0] if key and as_texts(row[key]) else max(texts.values(), key=len, default="")
    if not key and len(said.split()) < 4:
        raise Unreadable("it has no text to learn from")
    if key in ("detail", "details", "summary") and (takeaway := _TAKEAWAY.search(said)):
        said = said[takeaway.end() :]
    day = next(filter(None, (day_of(texts.get(name, "")) for name in _DATE_KEYS)), None)
    return Entry(first_sentence(said), body, line, date=day, id=texts.get("id", ""))


def _read_history(reading: Reading, history: Row) -> None:
    skill, runs = as_text(history.get("skill")), history["runs"]
    if not skill or not isinstance(runs, list):
        raise Unreadable("a history needs the name of a skill and a list of runs")
    for position, run in enumerate(runs, start=1):
        try:
            reading.runs.append(_run(skill, position, run))
        except Unreadable as error:
            reading.skip(1, f"run {position}: {error}")


def _run(skill: str, position: int, run: Any) -> Run:
    scores = run.get("scores") if isinstance(run, dict) else None
    if isinstance(scores, dict):
        scores = [scores.get(name) for name in DIMENSIONS]
    if not isinstance(scores, list):
        raise Unreadable("it has no scores")
    if (ran_at := moment(as_text(run.get("date")))) is None:
        raise Unreadable("it has no date")
    fix, delta = _part(run, "fix"), as_whole(_part(run, "fix_verdict").get("delta"))
    details = {
        "transcript": as_text(run.get("transcript")),
        "fix_applied": bool(fix.get("applied")),
        "fix_target": as_text(fix.get("target")),
        "fix_lesson": as_text(fix.get("lesson")),
        "verdict_delta": delta if delta is not None and abs(delta) <= 45 else None,
    }
    return Run(skill, position, [as_whole(score) or score for score in scores], ran_at, details)


def _part(row: Row, name: str) -> Row:
    return row[name] if isinstance(row.get(name), dict) else {}
