"""The hook's one entry."""

from __future__ import annotations

import os
import sys

from correctionloop.live import quick_json, store, tampering
from correctionloop.live.events import BEFORE, Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def respond(data_folder: str, client: str, given: bytes) -> bytes:
    """What to print. Whatever it raises lets the call through, so the state and the log are written first."""
    folder = os.path.join(data_folder, store.FOLDER)  # noqa: PTH118
    if (approved := store.read_approved(folder)) is None:
        return b""
    event = Event(client, quick_json.read_object(given))
    if event.moment == BEFORE:
        store.note_run(folder, client)
    watches = [watch for watch in approved["watches"] if event.concerns(watch)]
    is_suspect = event.moment == BEFORE and tampering.is_suspect(event, approved["guarded"])
    if not (watches or is_suspect):
        return b""
    # The hook starts without `site`, which would cost a fifth of its time.
    sys.path += [path for path in approved["packages"] if path not in sys.path]
    answer = _take(folder, event, watches, approved["guarded"] if is_suspect else None)
    return quick_json.write(answer) if answer else b""


def _take(folder: str, event: Event, watches: list[dict[str, Any]], guarded: list[str] | None) -> dict[str, Any] | None:
    from correctionloop.live.conversation import Conversation, applies, start_folder
    from tracker.actions.places import Places

    stored = store.State(folder, event.client, event.conversation)
    if guarded is None and not stored.exists():
        places = Places(start_folder(event), [])
        if not any(applies(watch, places) for watch in watches):
            return None
    with stored as state:
        conversation = Conversation(event, state, watches)
        answer = conversation.take(guarded)
    for note in conversation.notes:
        store.log_firing(folder, note)
    return answer
