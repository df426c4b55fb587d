"""The buttons of an issue's record. What decides when an issue closes needs the permission to give a GO."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tracker import watches
from tracker.admin.base import GO, action_view, actor, sent_text
from tracker.admin.watches.panels import seal_of
from tracker.apply import jobs
from tracker.apply.job_kinds import draft_predicate
from tracker.issues import find_issue
from tracker.language_model import NONE, current_spec
from tracker.lib.errors import Refusal
from tracker.models import Conversation
from tracker.watches import reporting


@action_view("issues/<int:pk>/watch/accept/", "watch_accept", GO)
def accept(request: HttpRequest, pk: int) -> str:
    issue = find_issue(pk)
    draft = watches.waiting_draft(issue)
    if draft is None or seal_of(draft.predicate) != request.POST.get("seal"):
        raise Refusal("The predicate has changed since you looked. Read it again.")
    watches.accept(issue, draft.predicate, actor=actor(request), origin=draft.origin, note=draft.note)
    return "Accepted. Conversations from now on count towards closing or reopening this issue."


@action_view("issues/<int:pk>/watch/draft/", "watch_draft", "tracker.add_proposal")
def draft(request: HttpRequest, pk: int) -> str | None:
    issue = find_issue(pk)
    if current_spec() == NONE:
        note = draft_predicate(issue, None, actor=actor(request))
        return note or "Drafted. Check what it catches before you accept it."
    jobs.start_predicate(issue, actor=actor(request))
    return None


@action_view("issues/<int:pk>/watch/read/", "watch_read", "tracker.add_proposal")
def read(request: HttpRequest, pk: int) -> None:
    if current_spec() == NONE:
        raise Refusal(f"{reporting.UNMEASURED} until a language model is chosen.")
    jobs.start_reading(find_issue(pk), actor=actor(request))


@action_view("issues/<int:pk>/watch/remove/", "watch_remove", GO)
def remove(request: HttpRequest, pk: int) -> str:
    watches.remove(find_issue(pk), actor=actor(request))
    return "The predicate is removed."


@action_view("issues/<int:pk>/watch/fine/<int:conversation>/", "watch_excuse", GO)
def excuse(request: HttpRequest, pk: int, conversation: int) -> str:
    row = get_object_or_404(Conversation, pk=conversation)
    result = watches.excuse(find_issue(pk), row, actor=actor(request), why=sent_text(request, "why"))
    return f"Excused. {result or 'A draft of the predicate now leaves such cases out.'}"


@action_view("issues/<int:pk>/watch/not-fine/<int:conversation>/", "watch_unexcuse", GO)
def unexcuse(request: HttpRequest, pk: int, conversation: int) -> str:
    row = get_object_or_404(Conversation, pk=conversation)
    return f"The excuse is taken back. {watches.unexcuse(find_issue(pk), row, actor=actor(request))}".strip()
