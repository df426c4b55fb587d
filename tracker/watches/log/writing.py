"""Stores the actions that are met for the first time."""

from collections import defaultdict
from contextlib import suppress

from tracker.actions import Action
from tracker.actions.history import LATE_RESULT
from tracker.actions.packing import DamagedLog, Packed, unpack
from tracker.lib.batches import batches, matching
from tracker.models import ActionLog, Conversation, ToolLog
from tracker.watches.log import texts

# The packed logs of each occasion, by the subagent that acted.
Logs = dict[tuple[str, str], list[bytes]]


def write_logs(batch: list[tuple[Conversation, Packed]], *, keep_texts: bool) -> list[ActionLog]:
    """Leaves out what is stored already: from an earlier run, a fork or another machine."""
    occasions = {conversation.occasion for conversation, packed in batch if packed.count}
    stored: Logs = defaultdict(list)
    rows = ActionLog.objects.values_list("conversation__occasion", "subagent", "packed")
    for occasion, subagent, log in matching(rows, "conversation__occasion", occasions):
        stored[occasion, subagent].append(bytes(log))
    logs = []
    for conversation, packed in batch:
        if earlier := stored[conversation.occasion, packed.subagent]:
            new = _unseen(packed.actions(), _calls_in(earlier))
            # Hooks are counted for a whole pass, so not for one that repeats a part of another.
            packed = Packed.of(new, packed.subagent, packed.hooks if len(new) == packed.count else {})
        if not packed.count:
            continue
        earlier.append(packed.log)
        name = texts.name_for(conversation.key, packed.texts) if packed.texts and keep_texts else ""
        if name:
            texts.save(name, packed.texts)
        columns = {"subagent": packed.subagent, "packed": packed.log, "texts": name, "stopped": packed.stopped}
        logs.append(ActionLog(conversation=conversation, hooks=packed.hooks, **columns))
    _drop_released(occasions, stored)
    return ActionLog.objects.bulk_create(logs, batch_size=50)


def _calls_in(logs: list[bytes]) -> dict[str, bool]:
    """Each with whether its result is known."""
    calls: dict[str, bool] = {}
    for log in logs:
        with suppress(DamagedLog):
            for action in unpack(log):
                calls[action.call] = calls.get(action.call, False) or action.result != "unknown" or bool(action.reason)
    return calls


def _unseen(actions: list[Action], seen: dict[str, bool]) -> list[Action]:
    new = []
    for action in actions:
        if action.call not in seen:
            new.append(action)
        elif not seen[action.call] and action.result != "unknown":
            seen[action.call] = True
            late = Action(LATE_RESULT, action.call, line=action.line, result=action.result)
            late.refused_by, late.reason = action.refused_by, action.reason
            new.append(late)
    return new


def _drop_released(occasions: set[str], stored: Logs) -> None:
    """A tool log of release 0.1.0 goes once every call in it has been read again in full."""
    old = ToolLog.objects.values_list("pk", "conversation__occasion", "calls")
    replaced = [
        pk
        for pk, occasion, calls in matching(old, "conversation__occasion", occasions)
        if _calls_in(stored[occasion, ""]).keys() >= {call.get("id") for call in calls}
    ]
    for ids in batches(replaced):
        ToolLog.objects.filter(pk__in=ids).delete()
