"""A sighting is a finding as a correction that is not stored yet, with what filing needs to know of it."""

from dataclasses import dataclass, field
from typing import Any

from tracker.judges.types import Finding, Rule
from tracker.lib.redact import safe
from tracker.lib.text import one_line
from tracker.models import Correction, Issue
from tracker.models.issues import Priority
from tracker.wording import rule_key, words

# Fewer words than this ("no", "the tests?") mean something else in each conversation.
ENOUGH_WORDS = 3


@dataclass(slots=True)
class Sighting:
    correction: Correction
    certain: bool = False
    # Why it is not for a skill: "general" or "one_off".
    set_aside: str = ""
    # Said outright to be a rule, which outweighs an earlier "reject" in the inbox.
    stated: bool = False
    # Somebody else's words, which wait for a decision even if they repeat an issue.
    hearsay: bool = False
    # The person named the skill, so no earlier decision sends it elsewhere.
    pinned: bool = False
    # The skills that its conversation could see.
    visible: frozenset[str] = field(default_factory=frozenset)
    # What the judge matched it with. Filled in before filing, outside the lock.
    same: Issue | Correction | None = None
    likely: Issue | Correction | None = None
    conflicts: Issue | Correction | None = None

    @property
    def rule(self) -> Rule:
        return rule_of(self.correction)


def rule_of(row: Issue | Correction) -> Rule:
    quote = row.quote if isinstance(row, Correction) else getattr(row, "first_quote", None) or row.title
    return Rule(row.title, quote, row.pattern_key)


def sighting_of(finding: Finding, *, own_words: str, **fields: Any) -> Sighting:
    """`own_words` is the part of the quote that states this rule; equal words make an equal rule."""
    title = safe(one_line(finding.title), 300)
    stands_alone = fields.get("judge") == "stated" or len(words(own_words)) >= ENOUGH_WORDS
    correction = Correction(
        kind=finding.kind,
        title=title,
        scenario=safe(finding.scenario),
        expected=safe(finding.expected),
        cause=safe(finding.cause),
        pattern_key=safe(finding.pattern_key, 200).lower(),
        rule_key=rule_key(own_words if stands_alone else title),
        area=safe(finding.area, 100),
        priority=finding.priority if finding.priority in Priority.values else Priority.MEDIUM,
        gap=finding.gap,
        written_rule=safe(finding.written_rule),
        skill_id=finding.skill if finding.scope != "general" else None,
        suggested_name=safe(finding.suggested_name, 100),
        **fields,
    )
    correction.rank = correction.score
    return Sighting(correction, certain=finding.certain, set_aside="general" if finding.scope == "general" else "")
