"""What a person can do to issues. Status is never a field: it changes only through these, or a proof."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.utils import timezone

from tracker import issues
from tracker.admin.base import action_view, actor, form_view, page_url
from tracker.admin.bulk import bulk_action, each, form_page
from tracker.admin.pickers import IssuePicker, SkillPicker
from tracker.lib.errors import Refusal
from tracker.models import Issue, Skill


class RerouteForm(forms.Form):
    skill = SkillPicker(label="Move to skill")


class MergeForm(forms.Form):
    keep = IssuePicker(
        label="Issue to keep", required=False, help_text="Its number or title. Empty keeps the oldest of those above."
    )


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
        fields = issues.EDITABLE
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


@bulk_action(Issue, "Reroute", RerouteForm)
def reroute(request: HttpRequest, rows: list[Issue], skill: Skill) -> None:
    """Move to the skill that should have prevented the mistake. The evidence goes along."""
    each(request, rows, lambda issue: issues.reroute(issue, skill, actor=actor(request)), f"Moved {{}} to {skill}.")


@bulk_action(Issue, "Merge", MergeForm)
def merge(request: HttpRequest, rows: list[Issue], keep: Issue | None) -> HttpResponse:
    """One issue takes over the evidence, and the others close as merged. A merge can always be undone."""
    kept = keep or rows[0]
    others = [issue for issue in rows if issue != kept]
    if not others:
        raise Refusal("Name another issue to merge this one into.")
    each(
        request, others, lambda issue: issues.merge(kept, issue, actor=actor(request)), f"Merged {{}} into #{kept.pk}."
    )
    return HttpResponseRedirect(page_url(kept))


@bulk_action(Issue, "Unmerge")
def unmerge(request: HttpRequest, rows: list[Issue]) -> None:
    """A merged issue opens again and gets its own evidence back."""
    each(request, rows, lambda issue: issues.unmerge(issue, actor=actor(request)), "Unmerged {}.")


@bulk_action(Issue, "Snooze", SnoozeForm)
def snooze(request: HttpRequest, rows: list[Issue], until: date) -> None:
    """A snoozed issue stays open and counts repeats, but does not ask for a rewrite until the day you choose."""
    moment = datetime.combine(until, time(), timezone.get_current_timezone())
    each(
        request, rows, lambda issue: issues.snooze(issue, moment, actor=actor(request)), f"Snoozed {{}} until {until}."
    )


@bulk_action(Issue, "Won't fix", WhyForm)
def wont_fix(request: HttpRequest, rows: list[Issue], why: str) -> None:
    """Close with no change to the skill. The evidence is kept, and you can reopen at any time."""
    each(request, rows, lambda issue: issues.wont_fix(issue, actor=actor(request), why=why), "Closed {} as won't fix.")


@bulk_action(Issue, "Reopen", WhyForm)
def reopen(request: HttpRequest, rows: list[Issue], why: str) -> None:
    """The fix did not hold, or you want the issue back. The skill's file is left as it is."""

    def change(issue: Issue) -> None:
        if not issues.reopen(issue, actor=actor(request), why=why):
            raise Refusal(f"Issue {issue.pk} is already open.")

    each(request, rows, change, "Reopened {}.")


@action_view("issues/<int:pk>/wake/", "issue_wake", "tracker.change_issue")
def wake(request: HttpRequest, pk: int) -> str:
    issues.snooze(issues.find_issue(pk), None, actor=actor(request))
    return f"Issue {pk} is no longer snoozed."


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


ACTIONS = [reroute, merge, unmerge, snooze, wont_fix, reopen]
