"""`forget` for what its sweep of text columns cannot see: packed logs, and the files of written text."""

from contextlib import suppress

from tracker.actions.packing import DamagedLog, log_without, texts_without
from tracker.lib.batches import batches, matching
from tracker.lib.eraser import Eraser
from tracker.models import ActionLog, Forgotten
from tracker.watches.log import texts


def erase_in_logs(eraser: Eraser) -> int:
    """Returns how many logs held the words, here or in their texts. Changes only rows."""
    found = 0
    for ids in batches(ActionLog.objects.values_list("pk", flat=True), 100):
        for log in ActionLog.objects.filter(pk__in=ids):
            with suppress(DamagedLog):
                if erased := log_without(bytes(log.packed), eraser.erase):
                    ActionLog.objects.filter(pk=log.pk).update(packed=erased)
                found += bool(erased or ((kept := texts.load(log.texts)) and texts_without(kept, eraser.erase)))
    return found


def erase_in_texts(eraser: Eraser) -> None:
    for path in texts.files():
        try:
            if erased := texts_without(path.read_bytes(), eraser.erase):
                path.write_bytes(erased)
        except DamagedLog:
            path.unlink()


def drop_forgotten_texts() -> None:
    """Also for a capture, since a teammate may have done the forgetting."""
    if not Forgotten.objects.exists():
        return
    paths = list(texts.files())
    gone = set(matching(Forgotten.objects.values_list("key", flat=True), "key", {path.name[:40] for path in paths}))
    for path in paths:
        if path.name[:40] in gone:
            path.unlink(missing_ok=True)
