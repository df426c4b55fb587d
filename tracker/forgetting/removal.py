"""Deletes what a selection covers, then erases its words from the rows that copied them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import connection, transaction
from django.db.models import QuerySet
from django_tasks_db.models import DBTaskResult

from tracker import issues
from tracker.capture.recapture import NO_CONTEXT
from tracker.forgetting import derived, forgetters, leftovers
from tracker.forgetting.selection import Selection
from tracker.forgetting.sweep import names_holding, sweep
from tracker.language_model import forget_replies
from tracker.lib.batches import batches, matching
from tracker.lib.eraser import Eraser
from tracker.lib.errors import Refusal
from tracker.models import (
    Conversation,
    Correction,
    Forgotten,
    Issue,
    Job,
    Message,
    Project,
    Proposal,
    SkillVersion,
    SourceFile,
)
from tracker.repeats import cards
from tracker.storage import sqlite
from tracker.storage.files import capture_lock
from tracker.storage.tables import all_models, each
from tracker.watches.log.forgetting import drop_forgotten_texts, erase_in_logs, erase_in_texts

# Shorter wording ("Use pnpm") may well stand elsewhere in its own right.
SHORTEST_WORDING = 12


@dataclass
class Removal:
    # Of conversations, messages, corrections and issues.
    deleted: dict[str, int]
    rows_erased: int = 0
    # Issues that have other evidence too.
    issues_kept: list[int] = field(default_factory=list)
    out_of_reach: list[str] = field(default_factory=list)


def forget(select: Callable[[], Selection], *, actor: str, dry_run: bool = False) -> Removal:
    with capture_lock():
        with transaction.atomic():
            selection = select()
            removal, eraser = _remove(selection, actor)
            if dry_run:
                transaction.set_rollback(True)
        if not dry_run:
            drop_forgotten_texts()
        if selection.quote and not dry_run:
            erase_in_texts(eraser)
        removal.out_of_reach += leftovers.in_files(eraser, erase=not dry_run)
        wipe = connection.vendor == "sqlite" and not dry_run and not connection.in_atomic_block
        if wipe and not sqlite.wipe_free_space():
            removal.out_of_reach.append("SQLite's write-ahead log, until every process that has it open has ended.")
    return removal


def _remove(selection: Selection, actor: str) -> tuple[Removal, Eraser]:
    by_issue = _by_issue(selection)
    touched = sorted(matching(Issue.objects.all(), "pk", by_issue), key=lambda issue: issue.pk)
    for names in batches(sorted({issue.skill_id for issue in touched})):
        issues.lock_skills(*names)
    for forget_own in forgetters:
        forget_own(selection)
    _clear_cursors(selection)
    _delete_rows(selection)
    forks = _detach_forks(selection)
    aftermath = derived.Aftermath()
    for issue in touched:
        derived.settle(issue, by_issue[issue.pk], aftermath, actor=actor)
    cards.after_forgetting()
    forget_replies()

    wording = _wording_gone(selection, aftermath)
    eraser = Eraser(wording)
    erased = sum(sweep(rows, eraser) for rows in _copying_rows(aftermath, forks))
    counts = {"conversations": len(selection.conversations), "messages": len(selection.messages)}
    counts |= {"corrections": len(selection.corrections), "issues": len(aftermath.deleted)}
    removal = Removal(counts, erased, aftermath.kept)
    if selection.quote:
        # Whole copies of what was deleted go too, not only the quoted words in them.
        whole = [*(each.text for each in selection.messages), *(each.quote for each in selection.corrections)]
        _erase_everywhere(Eraser([*whole, *selection.quote]), removal)
    if selection.projects_inside:
        removal.out_of_reach.append(f"Other projects in that folder: {', '.join(selection.projects_inside)}.")
    if forks:
        removal.out_of_reach.append(f"What was said later in forks: {', '.join(fork.native_id for fork in forks)}.")
    return removal, Eraser([*wording, *selection.quote])


def _by_issue(selection: Selection) -> dict[int, list[Correction]]:
    by_issue = defaultdict(list)
    for correction in selection.corrections:
        for issue_id in {correction.issue_id, correction.first_issue_id} - {None}:
            by_issue[issue_id].append(correction)
    if selection.project:
        # Imported from the project's ledgers, or filed for it by hand: they go unless others said the same.
        imported = selection.project.issues.all()
        by_issue.update({pk: by_issue[pk] for pk in imported.values_list("pk", flat=True)})
        imported.update(base_count=0, project=None)
    return by_issue  # type: ignore[return-value]


def _clear_cursors(selection: Selection) -> None:
    """A read position holds the last words of its conversation."""
    gone = {conversation.native_id for conversation in selection.conversations}
    files = {message.source_id for message in selection.messages}
    for source in each(SourceFile.objects.only("cursor")) if gone else []:
        context = source.cursor.get("context")
        if context and (source.pk in files or context.get("details", {}).get("native_id") in gone):
            SourceFile.objects.filter(pk=source.pk).update(cursor={})


def _delete_rows(selection: Selection) -> None:
    groups: dict[Any, list[Any]] = {
        Correction: selection.corrections,
        Message: selection.messages,
        Conversation: selection.conversations,
    }
    keys = {row.key for rows in groups.values() for row in rows}
    if selection.project:
        keys.add(selection.project.key)
        Project.objects.filter(pk=selection.project.pk).update(excluded=True)
    keys -= set(matching(Forgotten.objects.values_list("key", flat=True), "key", keys))
    Forgotten.objects.bulk_create([Forgotten(key) for key in keys], batch_size=500)
    for model, rows in groups.items():
        for ids in batches(row.pk for row in rows):
            model.objects.filter(pk__in=ids).delete()


def _detach_forks(selection: Selection) -> list[Conversation]:
    """A fork's first message has the parent's last turn as its context."""
    occasions = {conversation.occasion for conversation in selection.conversations}
    forks = list(matching(Conversation.objects.all(), "occasion", occasions))
    said = [message.text for message in selection.messages]
    for model in (Message, Correction):
        for row in list(matching(model.objects.all(), "conversation", [fork.pk for fork in forks])):
            before = row.context.get("prev_user", "")[:100].rstrip("…")
            if before and any(text.startswith(before) for text in said):
                model.objects.filter(pk=row.pk).update(context=row.context | NO_CONTEXT)
    return forks


def _wording_gone(selection: Selection, aftermath: derived.Aftermath) -> set[str]:
    """Without what a correction or an issue that stays says too."""
    wording = aftermath.wording | {conversation.title for conversation in selection.conversations}
    wording |= {getattr(each, name) for each in selection.corrections for name in ("quote", *derived.WORDING)}
    wording = {text for text in wording if len(text) >= SHORTEST_WORDING}
    staying = [Correction.objects.values_list("quote", *derived.WORDING), Issue.objects.values_list(*derived.WORDING)]
    still_said = "\n".join({text for rows in staying for row in rows for text in row}).casefold()
    return {text for text in wording if text.casefold() not in still_said}


def _copying_rows(aftermath: derived.Aftermath, forks: list[Conversation]) -> Iterator[QuerySet[Any]]:
    for ids in batches(aftermath.kept):
        yield Issue.objects.filter(pk__in=ids)
        for relation in Issue._meta.related_objects:
            if relation.related_model not in (Issue, Correction):
                yield relation.related_model._base_manager.filter(**{f"{relation.field.name}__in": ids})  # type: ignore[union-attr]
    for skill in aftermath.edited_skills:
        yield SkillVersion.objects.filter(skill=skill)
        yield Proposal.objects.filter(skill=skill)
        for relation in Proposal._meta.related_objects:
            yield relation.related_model._base_manager.filter(**{f"{relation.field.name}__skill": skill})  # type: ignore[union-attr]
    for fork in forks:
        yield Conversation.objects.filter(pk=fork.pk)
        yield SourceFile.objects.filter(pk__in=fork.messages.values("source"))
    yield from (model._base_manager.all() for model in (Job, DBTaskResult, LogEntry))


def _erase_everywhere(eraser: Eraser, removal: Removal) -> None:
    removal.rows_erased += sum(sweep(model._base_manager.all(), eraser) for model in all_models())
    removal.rows_erased += erase_in_logs(eraser)
    if names := [name for model in all_models() for name in names_holding(model, eraser)]:
        removal.out_of_reach.append(f"Names and paths that hold the words, in {', '.join(names)}.")
    if not (removal.rows_erased or names or any(removal.deleted.values())):
        raise Refusal("Nothing stored holds those words.")
