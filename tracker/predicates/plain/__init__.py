"""Predicates that need no model. Where the words leave a doubt there is none, since a wrong one would accuse."""

from tracker.predicates.plain.forms import from_words
from tracker.predicates.plain.recoveries import from_recovery

__all__ = ["from_recovery", "from_words"]
