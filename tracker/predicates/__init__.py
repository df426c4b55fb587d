"""A rule as data, and the one evaluator that runs it over history and in the live hook. Imports no Django.

Like `tracker.actions`, it imports nothing slow until a predicate needs it.
"""

from __future__ import annotations

from tracker.predicates.evaluator import Chance, Evaluator
from tracker.predicates.language import BadPredicate, Predicate, from_match, parse
from tracker.predicates.outcomes import Actions, Outcome, evaluate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tracker.predicates.files import load, loads
    from tracker.predicates.sentences import sentence

__all__ = [
    "Actions",
    "BadPredicate",
    "Chance",
    "Evaluator",
    "Outcome",
    "Predicate",
    "evaluate",
    "from_match",
    "load",
    "loads",
    "parse",
    "sentence",
]
_ON_DEMAND = {"load": "files", "loads": "files", "sentence": "sentences"}


def __getattr__(name: str) -> object:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(__import__(f"{__name__}.{_ON_DEMAND[name]}", fromlist=[name]), name)
