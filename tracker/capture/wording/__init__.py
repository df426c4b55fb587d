"""Comparing and wording rules with no model. Imports nothing heavy."""

from tracker.capture.wording.drafts import draft_finding
from tracker.capture.wording.keys import rule_key
from tracker.capture.wording.opposites import conflicts
from tracker.capture.wording.tokens import words

__all__ = ["conflicts", "draft_finding", "rule_key", "words"]
