"""A comment's row, through its edits and its deletion."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from correctionloop import home
from tracker.capture import keys
from tracker.github.comments import Comment
from tracker.judges.types import REVIEW_COMMENT
from tracker.lib.redact import safe
from tracker.lib.text import clip_start, fingerprint
from tracker.models import Conversation, Correction, Forgotten, Message, Project, SourceFile
from tracker.repeats import cards

# A hunk ends at the line that the comment is on.
HUNK_CHARACTERS = 1_200


def stored_pulls(project: Project) -> list[int]:
    names = Conversation.objects.filter(project=project, agent=Conversation.PULL_REQUEST).values_list(
        "native_id", flat=True
    )
    return sorted({int(name.rpartition("#")[2]) for name in names})


@transaction.atomic
def store(comment: Comment, pull: dict[str, Any] | None, project: Project, source: SourceFile) -> bool:
    """Whether that made a new message. `pull` is None for a comment that does not count, or no longer does."""
    key, text = fingerprint("review", source.path, comment.id), safe(comment.text)
    if stored := Message.objects.filter(key=key).first():
        if stored.text == text or _is_evidence(stored):
            return False
        _retract(stored)
    name = f"{project.address}#{comment.pull}"
    conversation_key = keys.conversation_key(Conversation.PULL_REQUEST, name)
    if pull is None or Forgotten.objects.filter(key__in=[key, conversation_key]).exists():
        return False
    details = {
        "agent": Conversation.PULL_REQUEST,
        "native_id": name[-200:],
        "occasion": keys.occasion_key(name),
        "project": project,
        "owner": home.person(),
        "title": safe(f"Pull request #{comment.pull}: {pull.get('title', '')}", 200),
        "branch": safe((pull.get("head") or {}).get("ref", ""), 200),
    }
    conversation, _ = Conversation.objects.get_or_create(key=conversation_key, defaults=details)
    times = [comment.created_at, *filter(None, (conversation.started_at, conversation.last_at))]
    conversation.started_at, conversation.last_at = min(times), max(times)
    conversation.save(update_fields=["started_at", "last_at"])
    Message.objects.create(
        key=key,
        conversation=conversation,
        source=source,
        kind=REVIEW_COMMENT,
        line=1 + max(conversation.messages.values_list("line", flat=True), default=0),
        said_at=comment.created_at,
        text=text,
        context=_context(comment),
    )
    return True


def _context(comment: Comment) -> dict[str, Any]:
    # The address becomes a link, so it may only be a web page's.
    url = safe(comment.url, 500) if comment.url.startswith(("https://", "http://")) else ""
    return {
        "prev_assistant": clip_start(safe(comment.hunk[-20_000:]), HUNK_CHARACTERS),
        "review": {"id": comment.id, "url": url, "author": safe(comment.person, 150), "path": safe(comment.path, 300)},
    }


@transaction.atomic
def keep_only(comment_ids: set[int], project: Project, pull: int) -> None:
    said = Message.objects.filter(
        kind=REVIEW_COMMENT, conversation__project=project, conversation__native_id__endswith=f"#{pull}"
    )
    for message in said:
        if message.context["review"]["id"] not in comment_ids and not _is_evidence(message):
            _retract(message)


def _is_evidence(message: Message) -> bool:
    """Words that a person has filed stay as they were filed, whatever becomes of the comment."""
    return message.corrections.filter(issue__isnull=False).exists()


@contextmanager
def retracting() -> Iterator[None]:
    """Around any number of `store` and `keep_only`. If they removed a quote, the cards are refreshed, once."""
    quotes = Correction.objects.filter(message__kind=REVIEW_COMMENT).values_list("pk", flat=True)
    before = set(quotes.all())
    try:
        yield
    finally:
        if before - set(quotes.all()):
            cards.after_forgetting()


def _retract(message: Message) -> None:
    message.corrections.all().delete()
    message.delete()
