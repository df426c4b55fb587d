"""The keys by which a copy is told from a repeat. They are stored, so they must never change."""

import re

from tracker.lib.text import fingerprint, one_line
from tracker.transcripts.types import HumanMessage


def conversation_key(agent: str, native_id: str) -> str:
    return fingerprint("conversation", agent, native_id)


def occasion_key(task: str) -> str:
    """For a task or a conversation's id. `#007`, `#7` and `7` are one task."""
    return fingerprint("occasion", re.sub(r"^#?0*(?=\d+$)", "", one_line(task).casefold()))


def message_key(message: HumanMessage, conversation: str) -> str:
    if message.native_id:
        return fingerprint("message", message.native_id, message.text)
    if message.at:
        return fingerprint("message", message.at.timestamp(), message.text)
    return fingerprint("message", conversation, message.prev_user, message.prev_assistant, message.text)


def echo_key(message: HumanMessage) -> str:
    """The same in every format that the conversation was saved in."""
    return fingerprint("echo", one_line(message.prev_user)[:100], one_line(message.text))
