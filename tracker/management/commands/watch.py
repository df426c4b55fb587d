from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils import timezone

from tracker import predicates, watches
from tracker.issues import find_issue
from tracker.language_model import current_model
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import clip, counted
from tracker.management import base
from tracker.models import Conversation, Issue, Mark
from tracker.projects import find_project
from tracker.watches import odds, reporting, scope, trying
from tracker.watches.choosing import read_unread

MARKS_SHOWN = 12


class Command(base.Command):
    help = "Show, draft or set the predicate that measures an issue's rule, or try one on the captured conversations."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("issue", nargs="?", metavar="ISSUE")
        one = parser.add_mutually_exclusive_group()
        one.add_argument("--try", type=Path, metavar="FILE", help="run this predicate (YAML or JSON); store nothing")
        one.add_argument("--set", type=Path, metavar="FILE", help="accept this predicate for the issue")
        one.add_argument("--draft", action="store_true", help="draft one, with your model if you have chosen one")
        one.add_argument("--accept", action="store_true", help="accept the draft: it may then close and reopen")
        one.add_argument("--remove", action="store_true", help="stop measuring the rule")
        one.add_argument("--fine", metavar="CONVERSATION", help="excuse the hits in the conversation with this id")
        one.add_argument("--not-fine", metavar="CONVERSATION", help="take that back")
        parser.add_argument("--why", default="", metavar="TEXT", help="with --fine: a reason, for the next draft")
        parser.add_argument(
            "--live", choices=("remind", "ask", "block", "off"), help="act in the agent, on this machine"
        )
        parser.add_argument("--project", metavar="P", help="with --try: only this project's conversations")
        parser.add_argument(
            "--read",
            type=int,
            nargs="?",
            const=odds.BASELINE,
            metavar="N",
            help=f"for a `judge` predicate: have the model read the latest N unread conversations ({odds.BASELINE})",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def run(self, **options: Any) -> None:
        if options["read"] is not None and options["read"] < 0:
            raise BadInput("--read takes a number of conversations, 0 or more.")
        if options["project"] and (options["issue"] or not options["try"]):
            raise BadInput("--project goes with --try and no ISSUE: an issue's rule has its own conversations.")
        if options["try"]:
            self._try(options)
        elif options["issue"] is None:
            raise BadInput("Name an ISSUE, or give --try FILE.")
        else:
            issue = find_issue(options["issue"])
            self._change(issue, options)
            self._show(find_issue(issue.pk), as_json=options["json"], drafted=options["draft"])

    def _try(self, options: dict[str, Any]) -> None:
        if options["live"]:
            raise BadInput("--try stores nothing, so it cannot go with --live. Use --set FILE.")
        predicate = _loaded(options["try"])
        issue = find_issue(options["issue"]) if options["issue"] else None
        with transaction.atomic():
            # A folder that capture has never met would be remembered as a project.
            within = scope.for_project(find_project(options["project"]) if options["project"] else None)
            transaction.set_rollback(True)
        most = odds.BASELINE if options["read"] is None else options["read"]
        model = current_model(record=False) if predicate.judge and most else None
        tally, failure = trying.try_out(predicate, issue or within, model, most)
        if failure:
            self.warn(f"warning: the model stopped: {failure}")
        if unread := sum(bool(mark.unread) for mark in tally.marks):
            how = "--read N reads more" if model else "choose one with `correctionloop model`"
            self.warn(f"warning: only a model can decide {counted(unread, 'conversation')} here; {how}.")
        if options["json"]:
            self.emit_json(tally.as_json())
        else:
            found = f"{counted(tally.chances, 'conversation')} had a chance" + (f": {tally}." if tally.marks else ".")
            self.say("\n".join([predicates.sentence(predicate), found, *_mark_lines(tally.hits)]))
        if failure:
            self.exit(1)

    def _change(self, issue: Issue, options: dict[str, Any]) -> None:
        lines: list[str] = []
        if options["set"]:
            watches.accept(issue, _loaded(options["set"]).data, actor=self.actor)
        elif options["draft"]:
            if watches.draft(issue, actor=self.actor, model=current_model()) is None:
                lines.append(f"No predicate could be drafted. {reporting.way_to_a_predicate(issue)}")
        elif options["accept"]:
            if (draft := watches.waiting_draft(issue)) is None:
                raise Refusal(f"Issue {issue.pk} has no draft to accept.")
            watches.accept(issue, draft.predicate, actor=self.actor, origin=draft.origin, note=draft.note)
        elif options["remove"]:
            watches.remove(issue, actor=self.actor)
        elif options["fine"]:
            lines.append(watches.excuse(issue, _found(issue, options["fine"]), actor=self.actor, why=options["why"]))
        elif options["not_fine"]:
            lines.append(watches.unexcuse(issue, _found(issue, options["not_fine"]), actor=self.actor))
        lines += self._read(issue, options)
        if options["live"]:
            from tracker.agents import live

            lines += live.set_strength(issue, options["live"], actor=self.actor)
        for line in filter(None, lines):
            (self.warn if options["json"] else self.say)(line)

    def _read(self, issue: Issue, options: dict[str, Any]) -> list[str]:
        """A predicate that needs a reader has no record before the fix until one has read it."""
        unasked = odds.BASELINE if options["set"] or options["accept"] else 0
        most = unasked if options["read"] is None else options["read"]
        if most and (model := current_model()):
            return read_unread(issue, model, most)
        if options["read"]:
            raise Refusal("Reading needs a language model. Choose one with `correctionloop model`.")
        return []

    def _show(self, issue: Issue, *, as_json: bool, drafted: bool) -> None:
        record, draft = watches.record_of(issue), watches.waiting_draft(issue)
        if drafted and record and draft and draft.predicate != record.watch.predicate:
            record = watches.record_for(issue, draft.predicate)
        if as_json:
            self.emit_json(reporting.issue_json(issue, record, draft))
        else:
            self.say("\n".join(_issue_lines(issue, record, draft)))


def _loaded(path: Path) -> predicates.Predicate:
    try:
        return predicates.load(path)
    except predicates.BadPredicate as fault:
        raise BadInput(str(fault)) from fault


def _found(issue: Issue, name: str) -> Conversation:
    """By the client's id, or the start of it."""
    known = watches.scope_of(issue)
    found = list(known.filter(native_id=name)[:2] or known.filter(native_id__startswith=name)[:2])
    if len(found) != 1:
        raise BadInput(f"{'More than one' if found else 'No'} conversation of issue {issue.pk} has the id {name}.")
    return found[0]


def _issue_lines(issue: Issue, record: watches.Record | None, draft: watches.Suggestion | None) -> Iterator[str]:
    from tracker.agents import live

    yield f"{issue}  ({issue.skill_id})"
    if record is None:
        yield f"{reporting.UNMEASURED}." + ("" if draft else f" {reporting.way_to_a_predicate(issue)}")
    else:
        yield from filter(None, (record.watch.sentence, record.watch.note, reporting.want_of_a_reader(record)))
        yield f"\n{record.headline}\n{record.outlook.sentence}"
        if record.fixed_at:
            yield f"  Before the fix: {record.before}\n  After it:       {record.after}"
        yield from _mark_lines(record.whole.marks[::-1])
    if draft:
        is_shown = record is not None and record.watch.predicate == draft.predicate
        yield "\nThis is a draft." if is_shown else f"\nA draft: {draft.sentence}"
        yield f"It closes and reopens nothing until you accept it: correctionloop watch {issue.pk} --accept"
    yield from live.status_lines(issue)


def _mark_lines(marks: list[Mark]) -> Iterator[str]:
    for mark in marks[:MARKS_SHOWN]:
        name, day = mark.conversation.native_id[:8], timezone.localdate(mark.started_at)
        yield f"  {day}  {name:<8}  {mark.outcome:<8}  {clip(mark.call, 80)}{' (partial)' if mark.partial else ''}"
    if len(marks) > MARKS_SHOWN:
        yield f"  and {len(marks) - MARKS_SHOWN:,} earlier; --json lists all"
