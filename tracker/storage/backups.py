"""`backup` and `restore`."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connection
from django.utils import timezone

from correctionloop import __version__, home
from correctionloop.database import SERVER_SETTING, describe
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import counted
from tracker.lib.typed import typed_path
from tracker.models import CaptureRun, CatalogueLock, Correction, Forgotten, Issue, Message, Skill, SkillCopy
from tracker.storage import archive, schema, sqlite
from tracker.storage.copying import one_moment, replace_rows, staging_database
from tracker.storage.files import capture_lock, private_draft
from tracker.storage.tables import OWN_APPS, all_models

# One belongs to the database left behind, and the other is a secret.
UNSAVED_SETTINGS = (SERVER_SETTING, "briefing_webhook")
DAY = 24 * 60 * 60


@dataclass
class Restored:
    rows: dict[str, int]
    notes: list[str] = field(default_factory=list)


def backup(target: Path) -> dict[str, int]:
    """Returns how many skills, issues, corrections and messages the file holds."""
    target = typed_path(target).resolve()
    if not target.parent.is_dir():
        raise BadInput(f"There is no folder {target.parent}.")
    if target.exists() and not (target.is_file() and (not target.stat().st_size or archive.is_backup(target))):
        raise Refusal(f"{target} exists and is not a backup, so it was left alone. Give another file name.")
    settings = {name: value for name, value in home.saved_settings().items() if name not in UNSAVED_SETTINGS}
    manifest = archive.Manifest(archive.FORMAT, __version__, timezone.now(), home.machine_id(), settings)
    with _scratch_folder() as folder:
        database = folder / archive.DATABASE
        if connection.vendor == "sqlite":
            sqlite.snapshot(database)
        with staging_database(database) as staging:
            if connection.vendor != "sqlite":
                with one_moment():
                    replace_rows(source=DEFAULT_DB_ALIAS, target=staging)
            rows = _row_counts(staging)
        archive.write(target, manifest, database)
    return rows


def restore(source: Path, *, replace: bool = False, new_machine: bool = False) -> Restored:
    """The backup is checked and migrated in a scratch folder before the database is touched."""
    schema.require_setting()
    with _scratch_folder() as folder, ExitStack() as stack:
        manifest = archive.unpack(typed_path(source), folder)
        try:
            _require_sound(folder / archive.DATABASE)
            staging = stack.enter_context(staging_database(folder / archive.DATABASE))
        except (sqlite3.Error, DatabaseError) as error:
            raise BadInput(f"The database in {source} cannot be read ({error}).") from error
        except schema.NewerDatabase as error:
            raise BadInput(f"{source} was made by a newer Correction Loop ({manifest.version}). Upgrade.") from error
        stack.enter_context(capture_lock())
        restored = Restored(_row_counts(staging), _make_way(staging, replace))
        replace_rows(source=staging, target=DEFAULT_DB_ALIAS)
        if manifest.machine == home.machine_id() or not (new_machine or _has_own_history(staging)):
            restored.notes += _take_over_machine(manifest, folder)
    return restored


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """In the data folder, since the system's may be small, or open to others."""
    parent = home.private_folder("backups")
    for left_by_a_crash in parent.glob("partial-*"):
        with suppress(OSError):
            if time.time() - left_by_a_crash.stat().st_mtime > DAY:
                shutil.rmtree(left_by_a_crash)
    with tempfile.TemporaryDirectory(dir=parent, prefix="partial-") as name:
        yield Path(name)


def _row_counts(database: str) -> dict[str, int]:
    shown = {"skills": Skill, "issues": Issue, "corrections": Correction, "messages": Message}
    return {name: model._base_manager.using(database).count() for name, model in shown.items()}


def _require_sound(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        # An empty file is a sound database too, and would restore as nothing.
        database.execute("SELECT 1 FROM django_migrations, issues LIMIT 1")
        if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)


def _make_way(staging: str, replace: bool) -> list[str]:
    """Refuse a database that is in use, or keep what it holds."""
    stamp = f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}"
    try:
        schema.ensure_ready()
        if _is_empty():
            return []
        if not replace:
            raise Refusal(
                f"The database {describe(connection.settings_dict)} is not empty. "
                "Add --replace to put the backup in its place; what it holds now is backed up first."
            )
        backup(kept := home.private_folder("backups") / f"{stamp}.zip")
        return [f"What the database held before is in {kept}.", *_forgotten_since(staging)]
    except (DatabaseError, schema.NewerDatabase) as error:
        # An operational error is a lock or a full disk: the file itself is sound.
        if not replace or isinstance(error, OperationalError) or not sqlite.database_file():
            raise
        kept = sqlite.set_aside(stamp)
        schema.ensure_ready()
        return [f"The earlier database could not be read, and is now {kept}."]


def _is_empty() -> bool:
    ours = [model for model in all_models() if model._meta.app_label in OWN_APPS and model is not CatalogueLock]
    return not (User.objects.exists() or any(model._base_manager.exists() for model in ours))


def _forgotten_since(staging: str) -> list[str]:
    keys = Forgotten.objects.values_list("key", flat=True)
    if back := set(keys) - set(keys.using(staging)):
        return [f"This undoes `forget` for {counted(len(back), 'item')}: the backup is older. Run it again."]
    return []


def _has_own_history(staging: str) -> bool:
    """Whether this data folder is a teammate's, with a history of its own in the shared database."""
    return any(
        model._base_manager.using(staging).filter(machine=home.machine_id()).exists()
        for model in (CaptureRun, SkillCopy)
    )


def _take_over_machine(manifest: archive.Manifest, unpacked: Path) -> list[str]:
    """Read positions, skill files and undo copies all belong to a machine id."""
    with private_draft(home.private_folder() / "machine-id") as draft:
        draft.write_text(manifest.machine, encoding="ascii")
    for copies in unpacked.glob("undo/*"):
        shutil.copytree(copies, home.private_folder("undo") / copies.name, dirs_exist_ok=True)
    if (unpacked / "written").is_dir():
        shutil.copytree(unpacked / "written", home.private_folder("written"), dirs_exist_ok=True)
    # A model is sent text, and may be a program to run, so no file chooses one.
    model = manifest.settings.pop("model", "none")
    for name, value in manifest.settings.items():
        if name not in UNSAVED_SETTINGS and home.saved(name) is None:
            home.save(name, value)
    if model != "none" and home.saved("model") is None:
        return [f"The model was {model}. Choose it again with `correctionloop model`."]
    return []
