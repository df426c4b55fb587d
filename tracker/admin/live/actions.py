"""Every button that changes what acts in an agent."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tracker.admin.base import GO, action_view, actor, sent_text
from tracker.admin.live.panel import narrower_terms, only_offers
from tracker.agents.live import approved, sharing, switching
from tracker.agents.live.terms import Terms, terms_of
from tracker.lib.errors import Refusal
from tracker.models import Issue, Project

CHANGED = "The watch has changed since this page was loaded. Look at it again."


def _as_shown(request: HttpRequest, terms: Terms | None) -> Terms:
    if terms is None or terms.seal != sent_text(request, "seal"):
        raise Refusal(CHANGED)
    return terms


def _told(request: HttpRequest, lines: list[str]) -> None:
    """The indented lines repeat what the page shows."""
    messages.success(request, lines[0])
    for line in lines[1:]:
        if not line.startswith(" "):
            messages.info(request, line)


@action_view("issues/<int:pk>/live/", "live_go", GO)
def go(request: HttpRequest, pk: int) -> None:
    shown = _as_shown(request, terms_of(get_object_or_404(Issue, pk=pk)))
    terms, strength = replace(shown, wording=sent_text(request, "wording")), sent_text(request, "strength")
    if only_offers(terms):
        switching.offer(terms, strength, actor=actor(request))
        messages.success(request, "Offered. Each person's brief now says that it waits for their approval.")
    else:
        _told(request, switching.approve(terms, strength, actor=actor(request)))


@action_view("issues/<int:pk>/live/narrow/", "live_narrow", GO)
def narrow(request: HttpRequest, pk: int) -> None:
    terms, watch = terms_of(get_object_or_404(Issue, pk=pk)), approved.read().for_issue(pk)
    if not (terms and watch and (found := narrower_terms(terms, watch))):
        raise Refusal(CHANGED)
    _told(request, switching.approve(_as_shown(request, found[0]), watch["strength"], actor=actor(request)))


@action_view("issues/<int:pk>/live/pause/", "live_pause", GO)
def pause(request: HttpRequest, pk: int) -> None:
    _told(request, switching.pause(pk, actor=actor(request)))


@action_view("issues/<int:pk>/live/resume/", "live_resume", GO)
def resume(request: HttpRequest, pk: int) -> None:
    issue = get_object_or_404(Issue, pk=pk)
    row = switching.paused(issue)
    if row and row.seal != sent_text(request, "seal"):
        raise Refusal(CHANGED)
    _told(request, switching.resume(issue, actor=actor(request)))


@action_view("issues/<int:pk>/live/remove/", "live_remove", GO)
def remove(request: HttpRequest, pk: int) -> None:
    _told(request, switching.remove(get_object_or_404(Issue, pk=pk), actor=actor(request)))


@action_view("issues/<int:pk>/live/withdraw/", "live_withdraw", GO)
def withdraw(request: HttpRequest, pk: int) -> str:
    switching.withdraw_offer(get_object_or_404(Issue, pk=pk), actor=actor(request))
    return "The offer is withdrawn. Those who approved it keep their watch."


@action_view("issues/<int:pk>/live/share/", "live_share", GO)
def share(request: HttpRequest, pk: int) -> str:
    path = sharing.share(get_object_or_404(Issue, pk=pk), actor=actor(request))
    return f"Wrote {path}. Commit it, and each teammate is asked to approve it once."


@action_view("projects/<int:pk>/live/", "live_shared", GO)
def decide_shared(request: HttpRequest, pk: int) -> None:
    entries = sharing.shared_in(get_object_or_404(Project, pk=pk))
    if (entry := next((each for each in entries if each.seal == sent_text(request, "seal")), None)) is None:
        raise Refusal(CHANGED)
    if sent_text(request, "decision") == "approve":
        _told(request, sharing.approve(entry, actor=actor(request)))
    else:
        sharing.decline(entry, actor=actor(request))
        messages.success(request, f"{entry.name} is turned down.")
