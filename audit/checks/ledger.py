"""The same check from a ledger.jsonl, for a project's CI. It uses no database and writes nothing."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from audit.checks.report import UNAPPROVED, UNREACHABLE, GuardFinding, Report, RuleFinding
from audit.checks.wording import DELETED, HomeText, markers_in, rule_lines
from tracker.guards import approval
from tracker.guards.running import run_command
from tracker.lib.checkouts import locate
from tracker.lib.errors import BadInput
from tracker.lib.json_rows import NotJson, json_rows
from tracker.lib.redact import redact
from tracker.lib.text import decode, fingerprint

EVERY_GUARD = "all"


@dataclass(frozen=True, slots=True)
class _Entry:
    id: str
    command: str
    file: str
    text: str
    rule_id: str


def approval_code(command: str) -> str:
    """Names one exact command, so that a CI file can approve it and no later version of it."""
    return fingerprint(command)[:24]


def default_root(ledger: Path) -> Path:
    """The folder that holds `.learnings`, else the checkout that the command runs in."""
    folder = ledger.absolute().parent
    return folder.parent if folder.name == ".learnings" else Path(locate(str(Path.cwd())).root)


def check_ledger(ledger: Path, root: Path, *, approved: Collection[str], timeout: float) -> Report:
    if not root.is_dir():
        raise BadInput(f"{root} is not a folder.")
    report, root = Report(), root.resolve()
    entries = list(_entries(ledger, report))
    others = {line for entry in entries for line in rule_lines(entry.text)}
    for entry in entries:
        if entry.command:
            report.guards.append(_check_guard(entry, root, approved, timeout))
        if entry.file:
            report.rules.append(RuleFinding(entry.id, entry.file, _rule_state(entry, root, others), redact(entry.text)))
    return report


def _entries(ledger: Path, report: Report) -> Iterator[_Entry]:
    try:
        text = decode(ledger.read_bytes())
    except OSError as error:
        raise BadInput(f"{ledger} cannot be read: {error.strerror}.") from error
    for number, row in json_rows(text):
        try:
            if not isinstance(row, dict) or not row.keys() & {"id", "summary", "guard", "rule"}:
                raise row if isinstance(row, NotJson) else ValueError("it is not a ledger entry")
            if row.get("status") != "wont_fix":
                yield _entry(row, f"line {number}")
        except ValueError as error:
            report.bad_lines.append(f"{ledger}, line {number}: {error}")


def _entry(row: dict[str, Any], fallback_id: str) -> _Entry:
    def text_of(part: str, name: str) -> str:
        if row.get(part) is None:
            return ""
        value = row[part].get(name) if isinstance(row[part], dict) else None
        if not isinstance(value, str) or not value.strip():
            raise ValueError(f"its {part} has no {name}")
        return value

    command, file, text = text_of("guard", "cmd"), text_of("rule", "file"), text_of("rule", "text")
    return _Entry(str(row.get("id") or fallback_id), command, file, text, str(row["rule"].get("id")) if file else "")


def _check_guard(entry: _Entry, root: Path, approved: Collection[str], timeout: float) -> GuardFinding:
    code, shown = approval_code(entry.command), redact(entry.command)
    if not (EVERY_GUARD in approved or code in approved or approval.is_approved(entry.command, root)):
        return GuardFinding(entry.id, shown, UNAPPROVED, approval=f"--approve {code}")
    run = run_command(entry.command, root, timeout=timeout)
    return GuardFinding(entry.id, shown, run.outcome, run.exit_code, run.output)


def _rule_state(entry: _Entry, root: Path, others: set[str]) -> str:
    try:
        path = (root / entry.file.replace("\\", "/")).resolve()
        if not path.is_relative_to(root) or entry.file.startswith("~"):
            return UNREACHABLE
        home = HomeText(decode(path.read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return DELETED
    except (OSError, ValueError, RuntimeError):
        return UNREACHABLE
    lines = rule_lines(entry.text)
    markers = [entry.id, entry.rule_id, *markers_in(entry.text)]
    return home.state_of(lines, markers=markers, others=others.difference(lines))
