"""The settings that `correctionloop config` and `correctionloop model` change, on one page."""

import os
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from tracker import language_model, policy
from tracker.admin import extensions, first_run
from tracker.admin.base import SUPERUSER, action_view, actor, may, page_view, render_page, sent_text
from tracker.lib.errors import BadInput
from tracker.storage import preferences

FIELDS = {
    "user": ("Your name", "Whose corrections these are. The sign-in link signs in as this account."),
    "skill_folders": ("More folders of skills", "One a line, besides the agents' own."),
    "site_url": ("This site's address", "For links in the briefing."),
    "briefing_email": ("E-mail the briefing to", "Addresses, with commas between."),
    "briefing_webhook": ("Post the briefing to", "A webhook's address. It is never shown again."),
}


@page_view("settings/", "settings", "tracker.view_issue")
def settings(request: HttpRequest) -> HttpResponse:
    values = policy.current()
    return render_page(
        request,
        "tracker/settings.html",
        "Settings",
        model=first_run.model_choice(request),
        machine=_machine() if may(request, "settings_machine") else None,
        thresholds=[(name, threshold, values[name]) for name, threshold in policy.THRESHOLDS.items()],
        panels=extensions.render_panels(request, "settings"),
    )


def _machine() -> dict[str, Any]:
    saved = preferences.overview()
    saved["skill_folders"] = "\n".join(saved["skill_folders"])
    fields = [(name, label, hint, saved[name]) for name, (label, hint) in FIELDS.items()]
    return saved | {"fields": fields, "budget": language_model.current_budget()}


@action_view("settings/machine/", "settings_machine", SUPERUSER)
def change_machine(request: HttpRequest) -> str:
    before = _machine()
    sent = {name: sent_text(request, name).replace("\r\n", "\n") for name in FIELDS}
    changed = {name: os.pathsep.join(text.splitlines()) for name, text in sent.items() if text != before[name]}
    changed["include_headless"] = str("include_headless" in request.POST)
    budget = language_model.parse_budget(sent_text(request, "budget") or 0)
    # All are checked before any is saved, so that a refusal changes nothing.
    for name, text in changed.items():
        try:
            text and preferences.PARSERS[name](text)
        except ValidationError as error:
            raise BadInput(f"{FIELDS[name][0]}: {error.messages[0]}") from error
    for name, text in changed.items():
        preferences.change(name, text or None, actor=actor(request))
    language_model.choose_budget(budget)
    return "Saved."


@action_view("settings/thresholds/", "settings_thresholds", "tracker.add_policychange")
@transaction.atomic
def change_thresholds(request: HttpRequest) -> str:
    for name, value in policy.current().items():
        if name in request.POST and (text := sent_text(request, name)) != str(value):
            preferences.change(name, text, actor=actor(request))
    return "Saved, for everyone who uses this database."
