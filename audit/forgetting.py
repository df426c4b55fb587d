"""This app's part of `forget`."""

from typing import TYPE_CHECKING

from audit.models import Learning, Pattern, PatternEvidence, ScoredRun
from tracker.lib.batches import batches, matching
from tracker.models import Conversation

if TYPE_CHECKING:
    from tracker.forgetting.selection import Selection


def forget_patterns(selection: "Selection") -> None:
    """A pattern retells its evidence. The next run finds it again if enough is left."""
    shown_by = PatternEvidence.objects.values_list("pattern", flat=True)
    patterns = set(matching(shown_by, "correction", [correction.pk for correction in selection.corrections]))
    if selection.project:
        patterns |= set(shown_by.filter(learning__project=selection.project))
        Learning.objects.filter(project=selection.project).delete()
    for ids in batches(patterns):
        Pattern.objects.filter(pk__in=ids).delete()


def forget_runs(selection: "Selection") -> None:
    """A run quotes its conversation. It goes with the whole of it, and loses its quotes with any one message."""
    for keys in batches(conversation.key for conversation in selection.conversations):
        ScoredRun.objects.filter(conversation_key__in=keys).delete()
    for ids in batches({message.conversation_id for message in selection.messages}):
        ScoredRun.objects.filter(conversation_key__in=Conversation.objects.filter(pk__in=ids).values("key")).update(
            evidence={}
        )
