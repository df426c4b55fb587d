"""What only a SQLite file needs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import OperationalError, connection
from filelock import FileLock

from correctionloop.home import SettingsError, read_only_message, refused_a_write
from tracker.storage.files import private_draft


def database_file() -> Path | None:
    name = str(connection.settings_dict["NAME"])
    return None if connection.vendor != "sqlite" or name == ":memory:" or "mode=memory" in name else Path(name)


def is_read_only() -> bool:
    """As inside an agent's sandbox. Ask before a write that a command could do without."""
    return bool(connection.settings_dict.get("READ_ONLY"))


@contextmanager
def opening_lock() -> Iterator[None]:
    """Makes the file if need be. Two processes that switch a new file to WAL together can fail without waiting."""
    if (path := database_file()) is None:
        yield
        return
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", is_singleton=True):
            if not path.exists():
                path.touch(mode=0o600)
            yield
    except OSError as error:
        if refused_a_write(error):
            raise SettingsError(read_only_message()) from error
        raise SettingsError(f"The database {path} cannot be used: {error}") from error


def snapshot(target: Path) -> None:
    """One moment's copy. Writers go on meanwhile."""
    with private_draft(target) as draft, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])


def set_aside(suffix: str) -> Path:
    """Rename the file, with its write-ahead log, so that a new one can be made."""
    name = connection.settings_dict["NAME"]
    connection.close()
    with opening_lock():
        for part in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{name}{part}").rename(f"{name}.{suffix}{part}")
    return Path(f"{name}.{suffix}")


def copies_beside() -> list[Path]:
    """Made before an upgrade or a restore."""
    path = database_file()
    return (
        sorted(each for each in path.parent.iterdir() if each.name.startswith(f"{path.name}.before-")) if path else []
    )


def wipe_free_space() -> bool:
    """Leave no deleted row in the file or its write-ahead log. False if a reader or a full disk was in the way."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not cursor.fetchone()[0]
    except OperationalError:
        return False
