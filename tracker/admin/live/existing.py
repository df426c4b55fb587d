"""The hooks that the person already has, on the issues that they bear on and on their project."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from tracker import watches
from tracker.admin import extensions
from tracker.models import Issue, Project
from tracker.projects import project_roots
from tracker.rules.hooks import broken_despite, existing_hooks, hooks_for, times_fired


def hooks_of(project: Project) -> list[dict[str, Any]]:
    """Those that fired most come first."""
    hooks = existing_hooks(next(iter(project_roots(project)), None))
    fired = times_fired(hooks, project.conversations.all()) if hooks else {}
    return [{"hook": hook, "fired": fired[hook]} for hook in sorted(hooks, key=lambda hook: -fired[hook])]


def project_hooks(project: Project) -> str:
    return render_to_string("live/parts/hooks.html", {"hooks": hooks_of(project)})


def _on_issue(request: HttpRequest, issue: Issue) -> dict[str, Any] | None:
    if not (bearings := hooks_for(issue)):
        return None
    project = issue.skill.project or issue.project
    # All of them, or a refusal by another hook would be put down to one of these.
    hooks = existing_hooks(next(iter(project_roots(project)), None) if project else None)
    fired = times_fired(hooks, watches.scope_of(issue))
    covering = next((bearing.hook for bearing in bearings if bearing.covers), None)
    return {
        "bearings": [{"bearing": bearing, "fired": fired[bearing.hook]} for bearing in bearings],
        "covering": covering,
        "still_broken": covering and broken_despite(covering, issue),
    }


extensions.add_panel("issue", "live/existing.html", _on_issue, slot="main", permission="tracker.view_issue")
