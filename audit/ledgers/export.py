"""Writes the corpus, a project's ledger with its digest, and the issues as CSV."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.models import Q
from django.utils.text import slugify

from audit.ledgers.entries import Unreadable, as_text
from audit.ledgers.ids import text_hash
from audit.ledgers.reading.files import LEDGER_FOLDER
from audit.ledgers.writing.corpus import corpus_rows, json_lines
from audit.ledgers.writing.digest import digest
from audit.ledgers.writing.issues import exported_issues
from audit.ledgers.writing.ledger import ledger_rows
from audit.ledgers.writing.spreadsheet import issues_csv
from audit.models import Learning
from correctionloop import home
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import decode
from tracker.models import Correction, Issue, Project, Skill, SkillCopy
from tracker.skillfiles import layout
from tracker.skillfiles.editing.files import write_atomically

FILE_NAMES = {"corpus": "corpus.jsonl", "csv": "issues.csv", "ledger": "ledger.jsonl"}
DIGEST = "DIGEST.md"


@dataclass(frozen=True)
class Output:
    kind: str
    path: Path
    text: str
    rows: int

    def is_fresh(self) -> bool:
        """Git may have changed the line ends."""
        return self.path.is_file() and decode(self.path.read_bytes()) == decode(self.text.encode())


def outputs(kind: str | None, project: Project | None, out: Path | None) -> list[Output]:
    """With no `kind`, everything, into one folder."""
    if kind:
        return _outputs(kind, project, _path(kind, project, out))
    if out and out.is_file():
        raise BadInput(f"{out} is a file. Give a folder, or name what to export: {', '.join(FILE_NAMES)}.")
    folder = out or home.private_folder("exports")
    found = [output for each in ("corpus", "csv") for output in _outputs(each, project, folder / FILE_NAMES[each])]
    for each in [project] if project else _projects_with_issues():
        found += _outputs("ledger", each, folder / _folder_name(each) / FILE_NAMES["ledger"])
    return found


def write(planned: list[Output], *, replace: bool = False) -> None:
    for output in planned:
        _require_no_source(output)
        if output.kind == "ledger" and not replace:
            _require_nothing_lost(output)
    for output in planned:
        # Excel takes a CSV for UTF-8 only if it has the mark.
        write_atomically(output.path, output.text.encode("utf-8-sig" if output.kind == "csv" else "utf-8"))


def digest_of_file(ledger: Path) -> Output:
    """The digest that belongs beside this ledger. It needs no database."""
    if ledger.is_dir():
        ledger = (ledger / LEDGER_FOLDER if (ledger / LEDGER_FOLDER).is_dir() else ledger) / FILE_NAMES["ledger"]
    if not ledger.is_file():
        raise BadInput(f"There is no ledger at {ledger}.")
    try:
        rows = _rows_in(ledger)
        return Output("digest", ledger.with_name(DIGEST), digest(rows), len(rows))
    except Unreadable as error:
        raise BadInput(f"{ledger}: {error}.") from error


def _outputs(kind: str, project: Project | None, path: Path) -> list[Output]:
    if kind == "csv":
        exported = exported_issues(project)
        return [Output(kind, path, issues_csv(exported), len(exported))]
    if kind == "corpus":
        rows = corpus_rows(project)
        return [Output(kind, path, json_lines(rows), len(rows))]
    assert project is not None
    rows = ledger_rows(project)
    return [
        Output(kind, path, json_lines(rows), len(rows)),
        Output("digest", path.with_name(DIGEST), digest(rows), len(rows)),
    ]


def _path(kind: str, project: Project | None, out: Path | None) -> Path:
    if out is None:
        return home.private_folder("exports") / (_folder_name(project) if project else "") / FILE_NAMES[kind]
    return out / FILE_NAMES[kind] if out.is_dir() or not out.suffix else out


def _folder_name(project: Project) -> str:
    return f"{slugify(project.name)[:60] or 'project'}-{project.key[:6]}"


def _projects_with_issues() -> list[Project]:
    own = Q(pk__in=Issue.objects.values("project")) | Q(
        pk__in=Skill.objects.filter(issues__isnull=False).values("project")
    )
    heard = Q(pk__in=Correction.objects.filter(issue__isnull=False).values("project"))
    return list(Project.objects.filter(own | heard).order_by("pk"))


def _require_no_source(output: Output) -> None:
    path = output.path.resolve()
    if path.name in ("SKILL.md", *layout.MEMORY_FILES) or SkillCopy.objects.filter(path=str(path)).exists():
        raise Refusal(f"{path} holds rules, which change only on a GO. Export to another file.")
    if output.kind != "ledger" and path.exists() and Learning.objects.filter(source=str(path)).exists():
        raise Refusal(f"{path} is the source of imported lessons. Export to another file.")


def _require_nothing_lost(output: Output) -> None:
    """Another tool, or a teammate, may have added to the file."""
    if not output.path.is_file():
        return
    advice = f"Run `correctionloop ingest {output.path}` first, or add --replace."
    ours = {name: row for row in map(json.loads, output.text.split("\n")[:-1]) for name in (row["id"], _identity(row))}
    try:
        theirs = _rows_in(output.path)
    except Unreadable as error:
        raise Refusal(f"Nothing was written: in {output.path}, {error}. Mend it, or add --replace.") from error
    for row in theirs:
        own, count = ours.get(as_text(row.get("id"))) or ours.get(_identity(row)), row.get("recurrence")
        if own is None or (isinstance(count, int) and count > own["recurrence"]):
            entry = as_text(row.get("id") or row.get("summary"))
            raise Refusal(f"Nothing was written: {output.path} knows more of {entry} than the database does. {advice}")


def _identity(row: dict[str, Any]) -> str:
    return text_hash(as_text(row.get("pattern_key") or row.get("summary")))


def _rows_in(ledger: Path) -> list[dict[str, Any]]:
    rows = []
    for number, line in enumerate(decode(ledger.read_bytes()).split("\n"), start=1):
        try:
            rows += [dict(json.loads(line))] if line.strip() else []
        except (ValueError, TypeError, RecursionError) as error:
            raise Unreadable(f"line {number} is not a JSON object") from error
    return rows
