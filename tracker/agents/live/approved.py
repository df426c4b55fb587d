"""This machine's file of approved watches, which is all that the hook knows."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from filelock import FileLock

from correctionloop import home
from correctionloop.live import store
from correctionloop.live.triggers import triggers_of
from correctionloop.live.watcher import moments_for
from tracker import predicates
from tracker.actions.places import tidy
from tracker.lib.files import write_private

# What the hook may have to import, wherever each is installed.
_PACKAGES = ("tree_sitter", "tree_sitter_bash", "re2", "msgspec")


def folder() -> Path:
    return home.data_folder() / store.FOLDER


def path() -> Path:
    return folder() / store.APPROVED


@dataclass
class Approved:
    watches: list[dict[str, Any]] = field(default_factory=list)
    # Each settings file that holds the hook, and its client. A client may have several profiles.
    clients: dict[str, str] = field(default_factory=dict)
    # Why the file cannot be read.
    damage: str = ""

    def for_issue(self, issue: int) -> dict[str, Any] | None:
        return next((watch for watch in self.watches if watch["issue"] == issue), None)

    def drop(self, issue: int) -> None:
        self.watches = [watch for watch in self.watches if watch["issue"] != issue]

    def add(self, **watch: Any) -> None:
        self.drop(watch["issue"])
        self.watches.append(_with_triggers(watch))

    def save(self) -> None:
        if not self.watches:
            path().unlink(missing_ok=True)
            return
        specs = [find_spec(name) for name in _PACKAGES]
        content = {
            "watches": list(map(_with_triggers, self.watches)),
            "clients": self.clients,
            "guarded": [tidy(str(each)) for each in (folder(), *self.clients)],
            "packages": sorted({str(Path(spec.origin).parents[1]) for spec in specs if spec and spec.origin}),
        }
        write_private(home.private_folder(store.FOLDER) / store.APPROVED, json.dumps(content).encode())


def read() -> Approved:
    try:
        stored = store.read_approved(str(folder()))
        for watch in stored["watches"] if stored else []:
            predicates.parse(watch["predicate"], checked=True)
    except (OSError, ValueError) as error:
        return Approved(damage=str(error))
    return Approved(stored["watches"], stored["clients"]) if stored else Approved()


@contextmanager
def locked() -> Iterator[Approved]:
    with FileLock(home.private_folder() / "live.lock"):
        yield read()


def _with_triggers(watch: dict[str, Any]) -> dict[str, Any]:
    predicate = predicates.parse(watch["predicate"], checked=True)
    return watch | {"triggers": triggers_of(predicate), "moments": moments_for(predicate, watch["strength"])}
