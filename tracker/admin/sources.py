"""What capture read: conversations and its own runs. Nothing here can be changed."""

from collections import defaultdict
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from tracker.actions import Action
from tracker.admin import badges
from tracker.admin.base import ReadOnlyAdmin
from tracker.admin.filters import EVERYTHING, ProjectFilter, Tabs
from tracker.admin.paging import page_of
from tracker.lib.text import clip, clip_start, counted, one_line
from tracker.models import CaptureRun, Conversation, Correction, Message, SourceFile
from tracker.watches.log import Log, log_of

MOST_ACTIONS = 500


def _after_each_message(log: Log) -> dict[str, list[Action]]:
    """By the id of the message that they follow; the first come after none."""
    done: dict[str, list[Action]] = defaultdict(list)
    message = ""
    for action in (action for action in log.actions if not action.copied and action.kind != "end"):
        if action.kind == "said":
            message = action.id
        else:
            done[message].append(action)
    return done


@admin.register(Conversation)
class ConversationAdmin(ReadOnlyAdmin):
    intro = "What people said to their agents, and what the agents then did, with secrets redacted."
    page_template = "tracker/conversation.html"
    list_display = ["name", "project", "agent", "owner", "last_active"]
    list_select_related = ["project"]
    list_filter = [ProjectFilter]
    list_filter_submit = True
    search_fields = ["title", "native_id", "owner", "branch"]
    search_help_text = "Search titles, ids, people or branches"
    ordering = ["-last_at", "-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        said = Message.objects.filter(conversation=OuterRef("pk")).order_by("pk")
        return super().get_queryset(request).annotate(first_words=Subquery(said.values("text")[:1]))

    def page_context(self, request: HttpRequest, conversation: Conversation) -> dict[str, Any]:
        found = Prefetch("corrections", Correction.objects.order_by("pk"))
        said = conversation.messages.prefetch_related(found).order_by("said_at", "pk")
        used = conversation.skill_uses.values("name", "skill_id").distinct().order_by("name")
        page, log = page_of(request, said, 100), log_of(conversation, texts=False)
        done = _after_each_message(log)
        at_first = [(None, done[""])] if "" in done and page.number == 1 else []
        return {
            "said": page,
            "turns": [*at_first, *((message, done.get(str(message.pk), [])) for message in page)],
            "most_actions": MOST_ACTIONS,
            "log": log,
            "action_count": sum(map(len, done.values())),
            "used": used[:100],
        }

    @admin.display(description="Conversation")
    def name(self, conversation: Any) -> str:
        name = clip(one_line(conversation.title or conversation.first_words or str(conversation)), 90)
        return format_html('<span class="cl-headline cl-plain">{}</span>', name)

    @admin.display(description="Last active", ordering="last_at")
    def last_active(self, conversation: Conversation) -> Any:
        return conversation.last_at


@admin.register(CaptureRun)
class CaptureRunAdmin(ReadOnlyAdmin):
    intro = "Each time capture ran: what it read, what it found and what it had to leave out."
    page_template = "tracker/capture_run.html"
    list_display = ["started_at", "result", "files_read", "new_messages", "judge", "owner"]
    ordering = ["-pk"]

    @admin.display(description="Result")
    def result(self, run: CaptureRun) -> str:
        failures, warnings = (len(run.summary.get(name) or []) for name in ("failures", "warnings"))
        if run.finished_at is None:
            return badges.render([("Not finished", "warn")])
        if failures:
            return badges.render([(counted(failures, "failure"), "bad")])
        return badges.render([(counted(warnings, "warning"), "warn") if warnings else ("Clean", "good")])

    @admin.display(description="Files read")
    def files_read(self, run: CaptureRun) -> int:
        return run.summary.get("read", 0)

    @admin.display(description="Messages")
    def new_messages(self, run: CaptureRun) -> int:
        return run.summary.get("messages", 0)


class FileTabs(Tabs):
    def views(self) -> dict[str, tuple[str, Q]]:
        return {
            EVERYTHING: ("All", Q()),
            "skipped": ("Skipped", ~Q(skip_reason="")),
            "damaged": ("With damaged lines", Q(bad_lines__gt=0)),
        }


@admin.register(SourceFile)
class SourceFileAdmin(ReadOnlyAdmin):
    intro = "Every transcript file that capture has met, with the reason if it was skipped."
    list_display = ["file", "format", "skip_reason", "bad_lines"]
    list_filter = [FileTabs]
    fields = ["path", "machine", "format", "size", "skip_reason", "bad_lines"]
    search_fields = ["path", "skip_reason"]
    ordering = ["-pk"]

    @admin.display(description="File")
    def file(self, source: SourceFile) -> str:
        return clip_start(source.path, 90)
