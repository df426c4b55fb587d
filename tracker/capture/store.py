"""Step one, second half: store new messages together with how far each file was read."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.db import IntegrityError, OperationalError, transaction

from correctionloop import home
from tracker.actions.packing import Packed
from tracker.capture.copies import Copies
from tracker.capture.extracts import Delegated, Extract
from tracker.capture.recapture import leave_out_forgotten
from tracker.capture.report import CaptureReport
from tracker.capture.rows import Rows
from tracker.capture.sources import EXCLUDED
from tracker.lib.batches import matching
from tracker.lib.text import counted
from tracker.models import Conversation, Message, Project, SkillUse, SourceFile
from tracker.models.inserting import insert_all
from tracker.projects import excluded_by, excluded_projects, project_for
from tracker.transcripts.types import Reading
from tracker.watches.log.forgetting import drop_forgotten_texts
from tracker.watches.log.writing import write_logs

# A transaction a file would spend most of a first capture on round trips; a larger one would cost memory.
BATCH_FILES, BATCH_MESSAGES = 200, 1_000
ATTEMPTS = 5
NewLog = tuple[Conversation, Packed]
Keyed = TypeVar("Keyed", SourceFile, Conversation)


class Store:
    def __init__(self, report: CaptureReport, *, since: datetime | None = None, dry_run: bool = False) -> None:
        self.report, self.since, self.dry_run = report, since, dry_run
        # The conversations that this run added to.
        self.grown: set[int] = set()
        self._projects: dict[tuple[str | None, str | None, tuple[str, ...]], Project | None] = {}
        self._merged: dict[int, int] = {}
        self._owner = home.person()
        self._excluded = excluded_projects()
        # What subagents did, with their files' positions, until their conversations are stored.
        self._delegated: list[tuple[SourceFile, dict[str, Any], Delegated]] = []

    def store(self, readings: Iterable[tuple[SourceFile, Reading, list[Extract | Delegated]]]) -> None:
        sources: list[SourceFile] = []
        batch: list[Rows] = []
        for source, reading, extracts in readings:
            sources.append(source)
            batch += self._prepare(source, reading, [each for each in extracts if isinstance(each, Extract)])
            self._delegated += [(source, source.cursor, each) for each in extracts if isinstance(each, Delegated)]
            if len(sources) >= BATCH_FILES or sum(len(rows.messages) for rows in batch) > BATCH_MESSAGES:
                self._commit(sources, batch)
                sources, batch = [], []
        if sources:
            self._commit(sources, batch)
        if not self.dry_run:
            drop_forgotten_texts()

    def _prepare(self, source: SourceFile, reading: Reading, extracts: list[Extract]) -> list[Rows]:
        batch, excluded = [], []
        for extract in extracts:
            place = (extract.cwd, extract.remote, extract.printed_remotes)
            if place not in self._projects:
                project = project_for(*place)
                self._follow_merges()
                self._projects[place] = project
            if barred := excluded_by(self._projects[place], extract.cwd, self._excluded):
                excluded.append(barred.pk)
            else:
                batch.append(Rows.of(extract, source, self._projects[place], self._owner))
        if excluded and not batch:
            reading = Reading(reading.format, skip_reason=EXCLUDED, cursor={EXCLUDED: excluded})
        earlier_cursor = {} if source.skip_reason else source.cursor
        self._note(source, reading)
        if self._drop_older(batch):
            # The file stays unread from where it was, so that a run without --since finds the older messages.
            source.size, source.cursor = -1, earlier_cursor
        return batch

    def _follow_merges(self) -> None:
        """A new folder can show that two projects are one."""
        merged = dict(Project.objects.exclude(merged_into=None).values_list("pk", "merged_into"))
        if merged != self._merged:
            self._merged, self._projects, self._excluded = merged, {}, excluded_projects()

    def _note(self, source: SourceFile, reading: Reading) -> None:
        source.format, source.cursor, source.skip_reason = reading.format, reading.cursor, reading.skip_reason or ""
        source.bad_lines = reading.bad_lines + (
            source.bad_lines if source.actions_read and not reading.rewritten else 0
        )
        source.actions_read, source.awaits = True, ""
        if reading.skip_reason:
            self.report.skip(source.path, reading.skip_reason)
            return
        self.report.read += 1
        self.report.bad_lines += reading.bad_lines
        notes = list(reading.warnings)
        notes += [f"left out {counted(count, 'conversation')} ({why})" for why, count in reading.skipped.items()]
        if reading.bad_lines:
            notes.append(f"skipped {counted(reading.bad_lines, 'damaged line')}")
        if reading.rewritten:
            notes.append("it was rewritten, so it was read again from the top")
        self.report.warnings += [note if source.path in note else f"{source.path}: {note}" for note in notes]

    def _drop_older(self, batch: list[Rows]) -> bool:
        dropped = False
        for rows in batch if self.since else []:
            recent = [message for message in rows.messages if self.since and message.said_at >= self.since]
            dropped |= len(recent) < len(rows.messages)
            rows.messages = recent
        return dropped

    def _commit(self, sources: list[SourceFile], batch: list[Rows]) -> None:
        for conversation in (rows.conversation for rows in batch if rows.conversation.project_id in self._merged):
            conversation.project_id = self._merged[conversation.project_id or 0]
        unsaved = [row for row in (*sources, *(rows.conversation for rows in batch)) if row.pk is None]
        for attempts_left in reversed(range(ATTEMPTS)):
            try:
                with transaction.atomic():
                    messages, own_logs = _write(sources, batch)
                    delegated_logs, waiting = self._find_parents()
                    logs = write_logs([*own_logs, *delegated_logs], keep_texts=not self.dry_run)
                break
            except (IntegrityError, OperationalError) as error:
                # Another machine stored some of the same rows first; the next try sees them as copies.
                if not attempts_left or not (isinstance(error, IntegrityError) or "deadlock" in str(error)):
                    raise
                for row in unsaved:
                    row.pk = None
        self._delegated = waiting
        self.grown |= {each.conversation_id for each in messages} | {each.conversation_id for each in logs}
        self.report.conversations = len(self.grown)
        self.report.messages += sum(message.kind != Message.RECOVERY for message in messages)

    def _find_parents(self) -> tuple[list[NewLog], list[tuple[SourceFile, dict[str, Any], Delegated]]]:
        """A subagent's file counts as unread for as long as its conversation is not stored."""
        keys = {each.parent for _, _, each in self._delegated}
        parents = {each.key: each for each in matching(Conversation.objects.all(), "key", keys)}
        found, waiting = [], []
        for source, cursor, each in self._delegated:
            parent = parents.get(each.parent)
            if parent:
                found.append((parent, each.packed))
            elif source.skip_reason:
                waiting.append((source, cursor, each))
            awaits = "" if parent or not source.skip_reason else each.parent
            if awaits != source.awaits:
                source.awaits = awaits
                SourceFile.objects.filter(pk=source.pk).update(awaits=awaits, cursor={} if awaits else cursor)
        return found, waiting


def _write(sources: list[SourceFile], batch: list[Rows]) -> tuple[list[Message], list[NewLog]]:
    copies = Copies(batch)
    for rows in batch:
        leave_out_forgotten(rows, copies.forgotten)
    for source in sources:
        if source.pk is not None:
            source.save()
    _create(SourceFile, [source for source in sources if source.pk is None])
    batch = [rows for rows in batch if rows.conversation.key not in copies.forgotten]
    keys = {key for rows in batch for key in (rows.conversation.key, rows.forked_from) if key}
    known = {each.key: each for each in matching(Conversation.objects.all(), "key", keys)}
    plans = []
    for rows in batch:
        _continue_conversation(rows, known)
        plans.append((rows, copies.take_new(rows)))
    _create(Conversation, [each for each in known.values() if each.pk is None])
    for rows, new in plans:
        for message in new:
            message.conversation, message.source = rows.conversation, rows.source
    messages = [message for _, new in plans for message in new]
    insert_all(messages)
    _write_uses(batch)
    return messages, [(rows.conversation, rows.packed) for rows in batch]


def _continue_conversation(rows: Rows, known: dict[str, Conversation]) -> None:
    """Point `rows` at the stored conversation, if there is one."""
    read = rows.conversation
    stored = rows.conversation = known.setdefault(read.key, read)
    if stored is read:
        if parent := known.get(rows.forked_from or ""):
            read.occasion = parent.occasion
        return
    stored.title, stored.project_id = read.title or stored.title, stored.project_id or read.project_id
    stored.last_at = max(filter(None, (stored.last_at, read.last_at)))
    if stored.pk is not None:
        stored.save(update_fields=["title", "project", "last_at"])


def _create(model: type[Keyed], rows: list[Keyed]) -> None:
    """bulk_create, with the ids fetched afterwards because SQL Server does not return them."""
    model.objects.bulk_create(rows, batch_size=500)
    unnumbered = {row.key: row for row in rows if row.pk is None}
    for key, number in matching(model.objects.values_list("key", "pk"), "key", unnumbered):
        unnumbered[key].pk = number


def _write_uses(batch: list[Rows]) -> None:
    uses: dict[str, SkillUse] = {}
    for rows in batch:
        for use in rows.uses:
            use.conversation = rows.conversation
            uses.setdefault(use.key, use)
    stored = set(matching(SkillUse.objects.values_list("key", flat=True), "key", uses))
    insert_all([use for key, use in uses.items() if key not in stored])
