"""Text fields that suggest skills, issues or projects as one types, in place of select boxes that hold them all."""

import re
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse_lazy

from tracker import issues, skills
from tracker.admin import project_filter
from tracker.admin.base import action_view, page_view, return_url, sent_text
from tracker.lib.errors import Refusal
from tracker.lib.text import clip, one_line
from tracker.models import Issue, Project, Skill

SUGGESTIONS = 12
_LEADING_NUMBER = re.compile(r"#([0-9]{1,18})\b|([0-9]{1,18})$")


def named_skill(name: str, project: Project | None = None) -> Skill:
    if skill := skills.skill_named(name.strip(), project):
        return skill
    if name.strip() == skills.memory_name(None):
        return skills.memory_skill(None)
    raise Refusal(f"There is no skill named {name}.")


def named_issue(text: str) -> Issue:
    """From "12", "#12", a suggestion ("#12 Use pnpm"), or words that only one issue's title holds."""
    text = text.strip()
    if number := _LEADING_NUMBER.match(text):
        return issues.find_issue(number[1] or number[2])
    found = list(Issue.objects.filter(title__icontains=text, merged_into=None)[:2]) if text else []
    if len(found) != 1:
        raise Refusal(f"{'Several issues match' if found else 'No issue matches'} “{text}”. Give its number.")
    return found[0]


class Picker(forms.CharField):
    lookup = ""

    def find(self, text: str) -> Any:
        raise NotImplementedError

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-lookup": reverse_lazy(self.lookup), "autocomplete": "off"}

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.find(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class SkillPicker(Picker):
    lookup = "admin:lookup_skills"

    def find(self, text: str) -> Skill:
        return named_skill(text)


class IssuePicker(Picker):
    lookup = "admin:lookup_issues"

    def find(self, text: str) -> Issue:
        return named_issue(text)


class ProjectPicker(Picker):
    lookup = "admin:lookup_projects"

    def find(self, text: str) -> Project:
        found = list(Project.objects.filter(Q(address=text) | Q(name=text), merged_into=None)[:2])
        if len(found) != 1:
            raise Refusal(f"{'Several projects are' if found else 'No project is'} named {text}. Give its address.")
        return found[0]


@page_view("lookup/skills/", "lookup_skills", "tracker.view_skill")
def lookup_skills(request: HttpRequest) -> JsonResponse:
    rows = Skill.objects.filter(skill_name__icontains=_typed(request), merged_into=None).order_by("pk")
    options = {skill.pk: skill.what_it_does or "" for skill in rows[:SUGGESTIONS]}
    # It can take rules before it exists.
    if _typed(request).casefold() in (own := skills.memory_name(None)).casefold():
        options.setdefault(own, "Your own memory file")
    return _suggest(list(options.items()))


@page_view("lookup/issues/", "lookup_issues", "tracker.view_issue")
def lookup_issues(request: HttpRequest) -> JsonResponse:
    text = _typed(request)
    number = _LEADING_NUMBER.match(text)
    match = Q(pk=number[1] or number[2]) if number else Q(title__icontains=text)
    rows = Issue.objects.filter(match).exclude(closed_reason=Issue.ClosedReason.MERGED).order_by("-pk")
    return _suggest([(clip(str(issue), 100), f"{issue.skill_id}, {issue.status}") for issue in rows[:SUGGESTIONS]])


@page_view("lookup/projects/", "lookup_projects", "tracker.view_project")
def lookup_projects(request: HttpRequest) -> JsonResponse:
    rows = Project.objects.filter(address__icontains=_typed(request), merged_into=None).order_by("name")
    return _suggest([(project.address, project.name) for project in rows[:SUGGESTIONS]])


@action_view("project/", "project_choose", "tracker.view_project")
def choose_project(request: HttpRequest) -> HttpResponse:
    number = sent_text(request, "project")
    request.session[project_filter.SESSION_KEY] = int(number) if re.fullmatch(r"[0-9]{1,18}", number) else None
    # The page that was in view may lie beyond the end of the narrower list.
    return HttpResponseRedirect(return_url(request, p=None, page=None))


def _typed(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:200]


def _suggest(options: list[tuple[str, str]]) -> JsonResponse:
    return JsonResponse({"options": [{"value": value, "hint": clip(one_line(hint), 80)} for value, hint in options]})
