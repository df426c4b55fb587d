"""Comparing and wording rules with no model. Imports nothing heavy."""

from tracker.wording.keys import rule_key
from tracker.wording.opposites import conflicts
from tracker.wording.tokens import words

__all__ = ["conflicts", "rule_key", "words"]
