"""Filters for the admin's templates, loaded as `loop`.

Not in a templatetags package: unfold imports every one of those while it is itself being imported.
"""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.apps import apps
from django.contrib.admin.views.main import ChangeList
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe
from django.utils.timesince import timesince

from tracker.admin import badges, base, counts, issue_actions, paging, project_filter, replies, submissions
from tracker.lib import text
from tracker.models import Issue, Proposal, Skill, SourceFile
from tracker.serving.server import way_out_of_demo
from tracker.watches.choosing import what_to_watch_for

register = template.Library()
register.filter("page_url", base.page_url)
register.filter("issue_badges", badges.for_issue)
register.filter("correction_badge", badges.for_correction)
register.filter("count_label", paging.count_label)
register.filter("reason_badge", badges.for_reason)
register.filter("may", base.may)
register.filter("may_give_up", issue_actions.may_give_up)
register.filter("reply", replies.readable)
register.filter("cause", submissions.cause_of)
register.simple_tag(project_filter.picker, name="project_picker")
register.simple_tag(way_out_of_demo)
register.filter("one_line", text.one_line)
register.filter("clip_start", text.clip_start)


@register.filter
def counted(number: int | None, noun: str) -> str:
    return text.counted(number or 0, noun)


@register.filter
def words(name: str) -> str:
    return str(name).replace("_", " ")


@register.filter
def ago(moment: datetime | None) -> str:
    """How long ago, with the exact time on hover."""
    if moment is None:
        return ""
    recent = timezone.now() - moment < timedelta(minutes=1)
    label = "just now" if recent else f"{timesince(moment, depth=1)} ago"
    exact = f"{timezone.localtime(moment):%Y-%m-%d %H:%M}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, label)


@register.filter
def outcome_label(outcome: str) -> str:
    labels = {"repeat": "heard again", "review": "sent to review", "needs_skill": "in need of a skill"}
    return labels.get(outcome, words(outcome))


@register.filter
def is_web_address(url: str) -> bool:
    return str(url).startswith("https://")


@register.filter
def skill_url(name: str) -> str:
    return base.page_url(Skill(pk=name))


@register.filter
def undo_label(proposal: Proposal) -> str:
    count = sum(bool(edits) for edits in proposal.items.exclude(issue=None).values_list("edits", flat=True))
    return f"Undo the save of all {count} issues" if count > 1 else "Undo the save"


@register.filter
def watch_hint(issue: Issue) -> str:
    """What to watch for, unless that only repeats the rule."""
    return "" if issue.watch == what_to_watch_for(issue.scenario, issue.expected or issue.title) else issue.watch


@register.filter
def ticks(message: str) -> str:
    """A message written for a terminal, with its `commands` set as code."""
    parts = conditional_escape(message).split("`")
    return mark_safe("".join(f"<code>{part}</code>" if n % 2 else part for n, part in enumerate(parts)))


@register.filter
def turn_page(changelist: ChangeList, step: int) -> str:
    return changelist.get_query_string({"p": changelist.page_num + step})


@register.filter
def barred_actions(changelist: Any, request: HttpRequest) -> dict[str, list[str]]:
    return changelist.model_admin.barred_actions(request, changelist.result_list)


@register.simple_tag(takes_context=True)
def count_of(context: template.RequestContext, model: str, **query: str | int) -> counts.Count:
    return counts.count_of(context["request"], apps.get_model(model), **query)


@register.simple_tag(takes_context=True)
def source_files(context: template.RequestContext, number: int, noun: str, **query: str | int) -> str:
    """A figure of one capture. The list holds the files of every capture, so where they differ it has its own."""
    request, said = context["request"], text.counted(number, noun)
    listed = counts.count_of(request, SourceFile, **query) if request.user.has_perm("tracker.view_sourcefile") else None
    if not (listed and listed.number):
        return said
    if (listed.number, "file") == (number, noun):
        return format_html('<a href="{}">{}</a>', listed.url, said)
    return format_html(
        '{} (<a href="{}">{} {}</a> in all)', said, listed.url, listed, "files" if listed.number > 1 else "file"
    )
