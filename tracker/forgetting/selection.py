"""What a request to forget covers."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from correctionloop import home
from tracker.lib.batches import matching
from tracker.lib.eraser import Eraser
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.redact import redact
from tracker.lib.text import counted, storable
from tracker.models import Conversation, Correction, Message, Project, SourceFile
from tracker.projects import find_project, projects_below
from tracker.storage.tables import each

SHORTEST_QUOTE, SHORTEST_ID = 4, 8
# A quote that more people's messages hold is probably a slip.
MOST_MESSAGES = 25


@dataclass
class Selection:
    conversations: list[Conversation] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    project: Project | None = None
    # The addresses of other projects in its folder. They stay.
    projects_inside: list[str] = field(default_factory=list)
    # Its words, to be erased wherever else they stand.
    quote: list[str] = field(default_factory=list)


def of_conversation(reference: str) -> Selection:
    """By the agent's id for it or the start of that, by its number in the admin, or by its transcript's path."""
    reference = storable(reference.strip())
    if found := _in_file(reference) or list(Conversation.objects.filter(native_id=reference[:200])):
        return _whole(found)
    if reference.isdecimal() and len(reference) < SHORTEST_ID:
        found = list(Conversation.objects.filter(pk=int(reference)))
    elif len(reference) >= SHORTEST_ID:
        found = list(Conversation.objects.filter(native_id__startswith=reference))
    if len(found) > 1:
        raise Refusal(f"{len(found)} conversations start with {reference}. Give more of the id.")
    if not found:
        if SourceFile.objects.filter(machine=home.machine_id(), path__in=_spellings(reference)).exists():
            raise Refusal(
                f"No message is stored from {reference}: it was skipped, is forgotten already, or is a copy of another "
                "transcript. For a copy, give the conversation's id or its number in the admin."
            )
        raise Refusal(f"No conversation has the id or the transcript {reference}. Nothing was forgotten.")
    return _whole(found)


def of_project(reference: str) -> Selection:
    project = find_project(reference)
    # A project inside may have teammates' conversations too, so it goes only when it is named.
    inside = [each.address for each in projects_below(project) if each.conversations.exists()]
    if inside and not project.conversations.exists():
        raise Refusal(f"{reference} is a folder of projects. Forget each that you mean: {', '.join(inside)}.")
    selection = _whole(list(project.conversations.all()))
    selection.project, selection.projects_inside = project, inside
    selection.corrections = _distinct(selection.corrections, project.corrections.all())
    return selection


def of_quote(text: str, *, however_many: bool = False) -> Selection:
    text = storable(text.strip())
    if len(text) < SHORTEST_QUOTE:
        raise BadInput(f"Give at least {SHORTEST_QUOTE} characters of the quote.")
    # A secret inside it was stored redacted. A secret alone would match every other redacted one.
    stored_as = redact(text)
    quote = [text, *([stored_as] if len(stored_as.split()) > 2 else [])]
    eraser = Eraser(quote)
    messages = [message for message in each(Message.objects.defer("verdict")) if eraser.finds(message.text)]
    quoting = [correction for correction in each(Correction.objects.all()) if eraser.finds(correction.quote)]
    if (count := max(len(messages), len(quoting))) > MOST_MESSAGES and not however_many:
        raise Refusal(f"{counted(count, 'message')} hold those words. Add --all to forget every one of them.")
    derived = matching(Correction.objects.all(), "message", [message.pk for message in messages])
    return Selection(messages=messages, corrections=_distinct(quoting, derived), quote=quote)


def _spellings(path: str) -> set[str]:
    return {path, os.path.realpath(os.path.expanduser(path))}  # noqa: PTH111


def _in_file(name: str) -> list[Conversation]:
    said = Message.objects.filter(source__machine=home.machine_id(), source__path__in=_spellings(name))
    return list(Conversation.objects.filter(pk__in=said.values("conversation")))


def _whole(conversations: list[Conversation]) -> Selection:
    # A copy in another file or format has no message of its own.
    copies = Conversation.objects.filter(messages__isnull=True)
    twins = matching(copies, "occasion", {conversation.occasion for conversation in conversations})
    conversations = list(dict.fromkeys([*conversations, *twins]))
    ids = [conversation.pk for conversation in conversations]
    messages = list(matching(Message.objects.defer("verdict"), "conversation", ids))
    return Selection(conversations, messages, list(matching(Correction.objects.all(), "conversation", ids)))


def _distinct(*groups: Iterable[Correction]) -> list[Correction]:
    return list(dict.fromkeys(correction for group in groups for correction in group))
