"""Captured uses of skills, read again from their transcripts so that the admin can score them."""

from pathlib import Path

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from audit.models import ScoredRun
from audit.scores.uses import Use, conversations_in, use_of_load
from correctionloop import home
from tracker.capture.keys import conversation_key, message_key
from tracker.lib.batches import batches
from tracker.lib.errors import Refusal
from tracker.models import Forgotten, Message, SkillUse, SourceFile
from tracker.transcripts import Transcript


def scorable_uses() -> QuerySet[SkillUse]:
    """Those captured on this machine, each with the `run` that scored it and that run's `total`, if any."""
    here = Message.objects.filter(conversation=OuterRef("conversation"), source__machine=home.machine_id())
    runs = ScoredRun.objects.filter(
        skill=OuterRef("skill"), conversation_key=OuterRef("conversation__key"), ran_at=OuterRef("used_at")
    ).order_by("pk")
    uses = SkillUse.objects.filter(Exists(here), skill__isnull=False).select_related("conversation__project")
    return uses.annotate(run=Subquery(runs.values("pk")[:1]), total=Subquery(runs.values("total")[:1]))


def read_captured(row: SkillUse) -> tuple[Use, Path]:
    """Only a file that capture read on this machine is opened, and nothing is stored."""
    assert row.skill is not None
    names = set(row.conversation.skill_uses.filter(skill=row.skill).values_list("name", flat=True))
    sources = row.conversation.messages.values("source")
    paths = SourceFile.objects.filter(pk__in=sources, machine=home.machine_id()).values_list("path", flat=True)
    for path in filter(Path.is_file, map(Path, paths)):
        for chat in conversations_in(path):
            if conversation_key(chat.agent, chat.native_id) != row.conversation.key:
                continue
            _require_nothing_forgotten(chat, row.conversation.key)
            loads = [load for load in chat.skill_loads if load.name in names]
            for load in loads:
                if load.at == row.used_at if load.at else load.line == row.line:
                    return use_of_load(row.skill, chat, loads, load), path
    raise Refusal("The transcript of this use is gone, so there is no log to score. Agents delete theirs after a time.")


def _require_nothing_forgotten(chat: Transcript, key: str) -> None:
    keys = [message_key(message, key) for message in chat.messages]
    if any(Forgotten.objects.filter(key__in=batch).exists() for batch in batches(keys)):
        raise Refusal("Part of this conversation was forgotten on request, so its log is not shown.")
