"""From an issue to a proven change of its skill: draft, GO, prove, undo.

Names are imported on first use, because every capture calls `recover` and needs nothing else from here.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tracker.apply.approval import Outcome, go
    from tracker.apply.changes import SavedRule, changes_since_filing, saved_rules
    from tracker.apply.drafts import draft, propose_replacement
    from tracker.apply.jobs import reclaim_jobs
    from tracker.apply.proving import confirm, replay_issue
    from tracker.apply.recovery import recover
    from tracker.apply.saving import undo

__all__ = [
    "Outcome",
    "SavedRule",
    "changes_since_filing",
    "confirm",
    "draft",
    "go",
    "propose_replacement",
    "reclaim_jobs",
    "recover",
    "replay_issue",
    "saved_rules",
    "undo",
]

_MODULES = {
    "approval": ("Outcome", "go"),
    "changes": ("SavedRule", "changes_since_filing", "saved_rules"),
    "drafts": ("draft", "propose_replacement"),
    "jobs": ("reclaim_jobs",),
    "proving": ("confirm", "replay_issue"),
    "recovery": ("recover",),
    "saving": ("undo",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
