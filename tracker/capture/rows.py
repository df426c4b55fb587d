from dataclasses import dataclass

from tracker.actions.packing import Packed
from tracker.capture.extracts import Extract
from tracker.models import Conversation, Message, Project, SkillUse, SourceFile


@dataclass(slots=True)
class Rows:
    """One conversation's rows, ready to store."""

    source: SourceFile
    conversation: Conversation
    forked_from: str | None
    messages: list[Message]
    uses: list[SkillUse]
    packed: Packed
    anonymous: bool = False

    @classmethod
    def of(cls, extract: Extract, source: SourceFile, project: Project | None, owner: str) -> "Rows":
        conversation = Conversation(project=project, owner=owner, **extract.conversation)
        messages = [Message(**columns) for columns in extract.messages]
        uses = [SkillUse(**columns) for columns in extract.uses]
        return cls(source, conversation, extract.forked_from, messages, uses, extract.packed, extract.anonymous)
