"""A forgotten message is still in its transcript, and would come back as the context of its neighbours."""

from typing import Any

from tracker.actions.packing import Packed
from tracker.capture.rows import Rows
from tracker.models import Message

NO_CONTEXT: dict[str, Any] = {"prev_user": "", "prev_assistant": "", "prev_tools": []}


def leave_out_forgotten(rows: Rows, forgotten: set[str]) -> None:
    """Take from what was just read the turns that forgotten messages began. Call before any of it is saved."""
    if rows.conversation.key not in forgotten and not any(message.key in forgotten for message in rows.messages):
        return
    if "context" in rows.source.cursor:
        rows.source.cursor = {}
    rows.conversation.title = ""
    said = [message for message in rows.messages if message.kind != Message.RECOVERY]
    endings = [*(message.line for message in said[1:]), float("inf")]
    turns = [(message.line, end) for message, end in zip(said, endings, strict=False) if message.key in forgotten]

    def is_in_forgotten_turn(line: int) -> bool:
        return any(start <= line <= end for start, end in turns)

    rows.packed = Packed.of([action for action in rows.packed.actions() if not is_in_forgotten_turn(action.line)])
    for message in rows.messages:
        if is_in_forgotten_turn(message.line):
            message.context |= NO_CONTEXT
