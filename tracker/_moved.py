"""Where released modules and names live now. An old path gives the very same module as the new one.

Hooks import this on every call, so it imports nothing until an old path is asked for.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

# A package's row covers its submodules, unless one has a row of its own.
MODULES = {
    "tracker.agents.unattended": "correctionloop.unattended",
    "tracker.apply.git": "tracker.lib.git",
    "tracker.apply.watch": "tracker.watches.uses",
    "tracker.batches": "tracker.lib.batches",
    "tracker.capture.dedupe": "tracker.corrections.dedupe",
    "tracker.capture.drafts": "tracker.corrections.sightings",
    "tracker.capture.embedding": "tracker.wording.embedding",
    "tracker.capture.evidence": "tracker.corrections.evidence",
    "tracker.capture.filing": "tracker.corrections.filing",
    "tracker.capture.local": "tracker.judges.local",
    "tracker.capture.local.grouping": "tracker.wording.grouping",
    "tracker.capture.local.similarity": "tracker.wording.similarity",
    "tracker.capture.local.weights": "tracker.wording.weights",
    "tracker.capture.model": "tracker.judges.model",
    "tracker.capture.model.relevance": "tracker.wording.relevance",
    "tracker.capture.recoveries": "tracker.judges.recoveries",
    "tracker.capture.shell": "tracker.judges.shell",
    "tracker.capture.types": "tracker.judges.types",
    "tracker.capture.wording": "tracker.wording",
    "tracker.capture.wording.drafts": "tracker.judges.titles",
    "tracker.capture.written": "tracker.corrections.written",
    "tracker.checkouts": "tracker.lib.checkouts",
    "tracker.demo": "tracker.serving.shop",
    "tracker.errors": "tracker.lib.errors",
    "tracker.homeless": "tracker.surface.homeless",
    "tracker.preferences": "tracker.storage.preferences",
    "tracker.redact": "tracker.lib.redact",
    "tracker.secret_patterns": "tracker.lib.redact.tokens",
    "tracker.storage.forgetting": "tracker.forgetting",
    "tracker.storage.forgetting.eraser": "tracker.lib.eraser",
    "tracker.storage.forgetting.recapture": "tracker.capture.recapture",
    "tracker.team": "tracker.serving.team",
    "tracker.text": "tracker.lib.text",
    "tracker.triage": "tracker.corrections.triage",
}
# Names that left a module, by the module's released path.
NAMES = {
    "tracker.apply": {
        "Outcome": "tracker.apply.approval.Outcome",
        "go": "tracker.apply.approval.go",
        "SavedRule": "tracker.apply.changes.SavedRule",
        "changes_since_filing": "tracker.apply.changes.changes_since_filing",
        "saved_rules": "tracker.apply.changes.saved_rules",
        "draft": "tracker.apply.drafts.draft",
        "propose_replacement": "tracker.apply.drafts.propose_replacement",
        "reclaim_jobs": "tracker.apply.jobs.reclaim_jobs",
        "confirm": "tracker.apply.proving.confirm",
        "replay_issue": "tracker.apply.proving.replay_issue",
        "recover": "tracker.apply.recovery.recover",
        "undo": "tracker.apply.saving.undo",
    },
    "tracker.capture.drafts": {"Draft": "tracker.corrections.sightings.Sighting"},
    "tracker.capture.types": {"Verdict": "tracker.judges.types.Judgement"},
    "tracker.capture.wording": {"draft_finding": "tracker.judges.titles.draft_finding"},
}


def new_path(old: str) -> str | None:
    package = old
    while package and package not in MODULES:
        package = package.rpartition(".")[0]
    return MODULES[package] + old.removeprefix(package) if package else None


def released_names(module: str) -> "Callable[[str], Any]":
    """A module `__getattr__` that finds the names which have left it."""

    def find(name: str) -> "Any":
        from pkgutil import resolve_name

        if name not in NAMES[module]:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return resolve_name(":".join(NAMES[module][name].rsplit(".", 1)))

    return find


class OldPaths:
    """The finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if not name.startswith("tracker.") or (new := new_path(name)) is None:
            return None
        from importlib.util import find_spec, spec_from_loader

        return spec_from_loader(name, self, origin=new) if find_spec(new) else None  # type: ignore[arg-type]

    def create_module(self, spec: "ModuleSpec") -> None:
        return None

    def exec_module(self, stand_in: "ModuleType") -> None:
        from importlib import import_module

        old = stand_in.__name__
        module = sys.modules[old] = import_module(new_path(old) or old)
        if old in NAMES:
            vars(module)["__getattr__"] = released_names(old)
