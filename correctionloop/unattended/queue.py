"""The worker's side of the notes that `announce` leaves."""

from contextlib import suppress
from pathlib import Path

from correctionloop.home import private_folder
from correctionloop.unattended.announce import WorkerLock, queue_folder
from correctionloop.unattended.payload import parse_payload, text_in


def waiting() -> dict[Path, Path | None]:
    """Each note and the transcript that it names, if it names one."""
    found: dict[Path, Path | None] = {}
    for note in Path(queue_folder(str(private_folder()))).glob("*.note"):
        with suppress(FileNotFoundError):
            payload = parse_payload(note.read_bytes())
            transcript = text_in(payload, "transcript_path")
            found[note] = Path(text_in(payload, "cwd"), transcript).absolute() if transcript else None
    return found


def worker_lock() -> WorkerLock:
    return WorkerLock(str(private_folder()))
