"""Kept or broken: each issue's predicate, its record on what the agent really did, and what that proves."""

from tracker.watches.choosing import accept, draft, ensure_drafted, excuse, remove, suggest, unexcuse, waiting_draft
from tracker.watches.drafting import Suggestion, draft_many
from tracker.watches.marking import preview
from tracker.watches.matches import from_match, watch_of
from tracker.watches.record import Record, kept_since_fix
from tracker.watches.reporting import describe, record_for, record_of, will_measure
from tracker.watches.scope import scope_of, scope_of_skill
from tracker.watches.tally import Tally
from tracker.watches.upkeep import keep_up

__all__ = [
    "Record",
    "Suggestion",
    "Tally",
    "accept",
    "describe",
    "draft",
    "draft_many",
    "ensure_drafted",
    "excuse",
    "from_match",
    "keep_up",
    "kept_since_fix",
    "preview",
    "record_for",
    "record_of",
    "remove",
    "scope_of",
    "scope_of_skill",
    "suggest",
    "unexcuse",
    "waiting_draft",
    "watch_of",
    "will_measure",
]
