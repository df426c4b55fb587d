"""The buttons of an issue's record. What decides when an issue closes needs the permission to give a GO."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from tracker import watches
from tracker.admin.base import GO, action_view, actor, sent_text
from tracker.admin.watches.panels import seal_of
from tracker.issues import find_issue
from tracker.language_model import current_model
from tracker.lib.errors import Refusal
from tracker.models import Conversation
from tracker.watches import reporting
from tracker.watches.choosing import read_unread


@action_view("issues/<int:pk>/watch/accept/", "watch_accept", GO)
def accept(request: HttpRequest, pk: int) -> str:
    issue = find_issue(pk)
    draft = watches.waiting_draft(issue)
    if draft is None or seal_of(draft.predicate) != request.POST.get("seal"):
        raise Refusal("The predicate has changed since you looked. Read it again.")
    watches.accept(issue, draft.predicate, actor=actor(request), origin=draft.origin, note=draft.note)
    return "Accepted. Conversations from now on count towards closing or reopening this issue."


@action_view("issues/<int:pk>/watch/draft/", "watch_draft", "tracker.add_proposal")
def draft(request: HttpRequest, pk: int) -> str:
    issue = find_issue(pk)
    if watches.draft(issue, actor=actor(request), model=current_model()) is None:
        raise Refusal("No predicate could be drafted: nothing that a log shows would tell whether this rule is kept.")
    if watches.waiting_draft(issue) is None:
        return "The new draft is the same as the predicate that you have."
    return "Drafted. Check what it catches before you accept it."


@action_view("issues/<int:pk>/watch/read/", "watch_read", "tracker.add_proposal")
def read(request: HttpRequest, pk: int) -> str:
    if (model := current_model()) is None:
        raise Refusal(f"{reporting.UNMEASURED} until a language model is chosen.")
    return " ".join(read_unread(find_issue(pk), model)) or "The model has read them."


@action_view("issues/<int:pk>/watch/remove/", "watch_remove", GO)
def remove(request: HttpRequest, pk: int) -> str:
    watches.remove(find_issue(pk), actor=actor(request))
    return "The predicate is removed."


@action_view("issues/<int:pk>/watch/fine/<int:conversation>/", "watch_excuse", GO)
def excuse(request: HttpRequest, pk: int, conversation: int) -> str:
    row = get_object_or_404(Conversation, pk=conversation)
    result = watches.excuse(find_issue(pk), row, actor=actor(request), why=sent_text(request, "why"))
    return f"Excused. {result or 'The next draft of the predicate will leave such cases out.'}"


@action_view("issues/<int:pk>/watch/not-fine/<int:conversation>/", "watch_unexcuse", GO)
def unexcuse(request: HttpRequest, pk: int, conversation: int) -> str:
    row = get_object_or_404(Conversation, pk=conversation)
    return f"It counts again. {watches.unexcuse(find_issue(pk), row, actor=actor(request))}".strip()
