"""Takes the live hook's log into the database."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from correctionloop import home
from correctionloop.live import quick_json, store
from correctionloop.unattended.log import record_crash
from tracker.lib.batches import matching
from tracker.lib.redact import safe
from tracker.models import Conversation, Firing, LiveWatch, Project
from tracker.models.live import approved_here
from tracker.projects import excluded_by, project_for

# Clients delete a transcript after 30 days, and it cannot be resumed then.
STATE_KEPT_SECONDS = 30 * 24 * 3600
_FIELDS = {"key", "watch", "at", "client", "conversation", "folder", "call", "effect", "breach", "circumstances"}


@transaction.atomic
def take_in() -> set[int]:
    """Returns the conversations whose record may have changed."""
    folder = home.data_folder() / store.FOLDER
    paths = sorted((folder / store.FIRINGS).glob("*.json"))
    notes = [note for path in paths if (note := _read(path))]
    watches = {row.key: row for row in LiveWatch.objects.here()} if notes else {}
    excluded = list(Project.objects.filter(excluded=True)) if notes else []
    for note in notes:
        if (watch := watches.get(note.get("watch", ""))) and not _is_excluded(note["folder"], excluded):
            _store(note, watch)
    overruled = list(
        matching(Firing.objects.all(), "key", [note["overrules"] for note in notes if "overrules" in note])
    )
    for firing in overruled:
        Firing.objects.filter(pk=firing.pk).update(overruled=True)
    _end_the_lost()
    transaction.on_commit(partial(_tidy, folder, paths))
    return {firing.conversation_id for firing in overruled if firing.conversation_id} | _link_conversations()


def _read(path: Path) -> dict[str, Any] | None:
    try:
        note = quick_json.read_object(path.read_bytes())
        if "overrules" not in note:
            if missing := _FIELDS - note.keys():
                raise KeyError(*missing)
            note["at"] = datetime.fromtimestamp(note["at"], UTC)
            Firing.Effect(note["effect"])
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError, OverflowError) as error:
        record_crash("watch", ValueError(f"A firing is lost: {path} cannot be read ({error})"))
        return None
    return note


def _is_excluded(folder: str, excluded: list[Project]) -> bool:
    return bool(excluded and excluded_by(project_for(folder), folder, excluded))


def _store(note: dict[str, Any], watch: LiveWatch) -> None:
    told = {
        name: value if isinstance(value, list) else safe(value, 200) for name, value in note["circumstances"].items()
    }
    fields = {"watch": watch, "at": note["at"], "client": safe(note["client"], 32), "effect": note["effect"]}
    fields |= {"native_id": safe(note["conversation"], 200), "call_id": safe(note["call"], 200)}
    fields |= {"call": _shown(told), "was_breach": note["breach"], "circumstances": told}
    Firing.objects.get_or_create(key=note["key"], defaults=fields)


def _shown(told: dict[str, Any]) -> str:
    if told.get("kind") == "end":
        return "The agent ended its turn"
    changed = told.get("path") and f"{told['kind'].title()} {told['path']}"
    return str(told.get("run") or changed or told.get("tool", ""))


def _link_conversations() -> set[int]:
    """A conversation is captured at its end, which can be long after its firings were taken in."""
    loose = Firing.objects.filter(conversation=None, watch__machine=home.machine_id())
    captured = Conversation.objects.filter(native_id__in=loose.values("native_id")).order_by("pk")
    linked = captured.values_list("pk", "native_id")
    return {pk for pk, native_id in linked if loose.filter(native_id=native_id).update(conversation=pk)}


def _end_the_lost() -> None:
    """A row that the machine's file does not back must not count as a time when the watch was on."""
    rows = LiveWatch.objects.here().on()
    for key in set(rows.values_list("key", flat=True)) - {watch["key"] for watch in approved_here()}:
        rows.filter(key=key).update(ended_at=timezone.now(), ending=LiveWatch.Ending.LOST)


def _tidy(folder: Path, taken: list[Path]) -> None:
    with suppress(OSError):
        for path in taken:
            path.unlink(missing_ok=True)
        for path in (folder / store.STATES).glob("*.json"):
            if time.time() - path.stat().st_mtime > STATE_KEPT_SECONDS:
                path.unlink()
