"""What a person can do to issues. Status is never a field: it changes only through these, or a proof."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.urls import reverse_lazy
from django.utils import timezone

from tracker import issues
from tracker.admin.base import GO, action_view, actor, form_view, page_url
from tracker.admin.bulk import barred_by, bulk_action, each, form_page
from tracker.admin.pickers import IssuePicker, named_skill
from tracker.corrections import triage
from tracker.lib.errors import Refusal
from tracker.models import Issue


class RerouteForm(forms.Form):
    skill = forms.CharField(
        label="Move to skill",
        help_text="A skill's name. CLAUDE.md or AGENTS.md means that file of the issue's project.",
        widget=forms.TextInput({"data-lookup": reverse_lazy("admin:lookup_skills"), "autocomplete": "off"}),
    )


class MergeForm(forms.Form):
    keep = IssuePicker(
        label="Issue to keep", required=False, help_text="Its number or title. Empty keeps the oldest of those above."
    )
    if_closed = forms.ChoiceField(label="If that issue is closed", required=False, choices=triage.IF_CLOSED)


class SnoozeForm(forms.Form):
    until = forms.DateField(
        initial=lambda: timezone.localdate() + timedelta(weeks=2), widget=forms.DateInput({"type": "date"})
    )

    def clean_until(self) -> date:
        today = timezone.localdate()
        if not today < self.cleaned_data["until"] <= today + timedelta(days=3650):
            raise forms.ValidationError("Choose a day after today and within ten years.")
        return self.cleaned_data["until"]


class WhyForm(forms.Form):
    why = forms.CharField(required=False, help_text="Optional. It is kept in the history.")


class EditForm(forms.ModelForm):
    class Meta:
        model = Issue
        # The predicate has a form of its own.
        fields = [name for name in issues.EDITABLE if name != "watch_match"]
        widgets = {
            **dict.fromkeys(
                ("scenario", "expected", "cause", "watch", "prevention", "verification", "rollback"),
                forms.Textarea({"rows": 2}),
            ),
            "title": forms.TextInput(),
            "what_to_change": forms.Textarea({"rows": 5}),
        }
        help_texts = {
            "title": "An instruction, such as “Use pnpm, not npm”.",
            "scenario": "When the rule applies. With the expected behaviour, it makes the row that a draft adds.",
            "pattern_key": "Corrections with the same key count as repeats of this issue.",
        }


def may_give_up(request: HttpRequest, issue: Issue) -> bool:
    """Closing an issue with no fix would end its guard or live watch, so that takes whoever could approve one."""
    return request.user.has_perm(GO) or not issue.is_enforced


def require_may_give_up(request: HttpRequest, issue: Issue) -> None:
    if not may_give_up(request, issue):
        raise Refusal(f"Issue {issue.pk} has a guard or a live watch, so only an Approver can close it.")


def _if_closed(request: HttpRequest, issue: Issue) -> str:
    return "" if issue.is_open else "Closed already"


def _if_it_must_stay(request: HttpRequest, issue: Issue) -> str:
    return _if_closed(request, issue) or ("" if may_give_up(request, issue) else "Only an Approver can close it")


def _unless_reopenable(request: HttpRequest, issue: Issue) -> str:
    return "Open already" if issue.is_open else "Merged: unmerge it instead" if issue.merged_into_id else ""


@bulk_action(Issue, "Reroute", RerouteForm)
def reroute(request: HttpRequest, rows: list[Issue], skill: str) -> None:
    """Move to the skill that should have prevented the mistake. The evidence goes along."""

    def change(issue: Issue) -> None:
        issues.reroute(issue, named_skill(skill, issue.project or issue.skill.project), actor=actor(request))

    each(request, rows, change, f"Moved {{}} to {skill}.")


@bulk_action(Issue, "Merge", MergeForm, why_not=_if_it_must_stay)
@transaction.atomic
def merge(request: HttpRequest, rows: list[Issue], keep: Issue | None, if_closed: str) -> HttpResponse:
    """One issue takes over the evidence, and the others close as merged. A merge can always be undone."""
    kept = keep or rows[0]
    others = [issue for issue in rows if issue != kept]
    if not others:
        raise Refusal("Name another issue to merge this one into.")
    triage.ready_to_take(kept, if_closed, actor=actor(request))

    def change(issue: Issue) -> None:
        require_may_give_up(request, issue)
        issues.merge(kept, issue, actor=actor(request))

    each(request, others, change, f"Merged {{}} into #{kept.pk}{'' if kept.is_open else ', which stays closed'}.")
    return HttpResponseRedirect(page_url(kept))


@bulk_action(Issue, "Unmerge", why_not=lambda request, issue: "" if issue.merged_into_id else "Not merged")
def unmerge(request: HttpRequest, rows: list[Issue]) -> None:
    """A merged issue opens again and gets its own evidence back."""
    each(request, rows, lambda issue: issues.unmerge(issue, actor=actor(request)), "Unmerged {}.")


@bulk_action(Issue, "Snooze", SnoozeForm, why_not=_if_closed)
def snooze(request: HttpRequest, rows: list[Issue], until: date) -> None:
    """A snoozed issue stays open and counts repeats, but does not ask for a rewrite until the day you choose."""
    moment = datetime.combine(until, time(), timezone.get_current_timezone())
    each(
        request, rows, lambda issue: issues.snooze(issue, moment, actor=actor(request)), f"Snoozed {{}} until {until}."
    )


@bulk_action(Issue, "Won't fix", WhyForm, why_not=_if_it_must_stay)
def wont_fix(request: HttpRequest, rows: list[Issue], why: str) -> None:
    """Close with no change to the skill. The evidence is kept, and you can reopen at any time."""

    def change(issue: Issue) -> None:
        require_may_give_up(request, issue)
        issues.wont_fix(issue, actor=actor(request), why=why)

    each(request, rows, change, "Closed {} as won't fix.")


@bulk_action(Issue, "Reopen", WhyForm, why_not=_unless_reopenable)
def reopen(request: HttpRequest, rows: list[Issue], why: str) -> None:
    """Open it again. What was saved stands, and can be proven again or undone."""
    each(request, rows, lambda issue: issues.reopen_by_hand(issue, actor=actor(request), why=why), "Reopened {}.")


@barred_by(lambda request, issue: "" if issue.is_snoozed else "Not snoozed")
@admin.action(description="Wake", permissions=["triage"])
def wake_all(model_admin: admin.ModelAdmin, request: HttpRequest, rows: QuerySet[Issue]) -> None:
    each(request, rows, lambda issue: _wake(request, issue), "Woke {}.")


@action_view("issues/<int:pk>/wake/", "issue_wake", "tracker.change_issue")
def wake(request: HttpRequest, pk: int) -> str:
    _wake(request, issues.find_issue(pk))
    return f"Issue {pk} is no longer snoozed."


def _wake(request: HttpRequest, issue: Issue) -> None:
    if not issue.is_snoozed:
        raise Refusal(f"Issue {issue.pk} is not snoozed.")
    issues.snooze(issue, None, actor=actor(request))


@form_view("issues/<int:pk>/edit/", "issue_edit", "tracker.view_issue", "tracker.change_issue")
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    issue = get_object_or_404(Issue, pk=pk)
    before = {name: getattr(issue, name) or "" for name in issues.EDITABLE}

    def save(**fields: Any) -> HttpResponse:
        # Browsers send CRLF, which must not count as an edit.
        sent = {name: (value or "").replace("\r\n", "\n") for name, value in fields.items()}
        issues.edit(issue, actor=actor(request), **{name: text for name, text in sent.items() if text != before[name]})
        messages.success(request, "Saved.")
        return HttpResponseRedirect(page_url(issue))

    parent = (f"Issue #{pk}", page_url(issue))
    return form_page(request, EditForm, save, "Edit issue", {"instance": issue}, submit="Save", parent=parent)


ACTIONS = [reroute, merge, unmerge, snooze, wake_all, wont_fix, reopen]
