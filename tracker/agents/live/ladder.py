"""The lowest rung that can work for an issue, from why its rule failed."""

from typing import NamedTuple

from tracker.agents.live.terms import Terms
from tracker.models import Issue, LiveWatch, Mark
from tracker.rules.diagnosis import Why, diagnose
from tracker.rules.hooks import broken_despite

Strength = LiveWatch.Strength
MEND, PLACE, ADD = "mend", "place", "add"
RUNGS = {
    MEND: "Mend the sentence",
    PLACE: "Put it where it is read",
    ADD: "Add a sentence",
    Strength.REMIND.value: "Remind",
    Strength.ASK.value: "Ask",
    Strength.BLOCK.value: "Block",
}
_BY_CAUSE = {
    Why.WRONG_FACT: (MEND, "The written rule is wrong, so mend it before you hook it."),
    Why.CONTRADICTED: (MEND, "Another line contradicts the rule, so mend that before you hook it."),
    Why.REMOVED: (PLACE, "The rule was taken out of the file that the agent reads, so put it back first."),
    Why.NOT_LOADED: (PLACE, "The rule is written where the agent does not read it, so move it first."),
    Why.NEVER_WRITTEN: (ADD, "The rule was never written, so try a sentence first."),
    Why.FIXED_SINCE: (ADD, "The rule has been written since you last said it, so see whether that holds."),
    Why.IGNORED: (Strength.REMIND, "The rule was written, read and still broken, so another sentence will not help."),
}


class Advice(NamedTuple):
    # Empty if nothing is needed.
    rung: str
    why: str

    @property
    def is_live(self) -> bool:
        return self.rung in Strength.values


def recommend(terms: Terms) -> Advice:
    """A rung that was tried, and after which the rule was broken again, gives way to the next."""
    issue, can_ask = terms.issue, not terms.parsed.judge
    tried = issue.live_watches.here().exclude(ending=LiveWatch.Ending.DECLINED).order_by("pk").last()
    if tried and tried.strength == Strength.REMIND and can_ask and _broken_under(tried, issue):
        return Advice(Strength.ASK, "The agent was reminded, and still broke the rule.")
    if tried and tried.ended_at is None:
        return Advice(tried.strength, "")
    if issue.came_back or issue.proof_failed:
        return Advice(Strength.REMIND, "A change to the text was saved, and the rule was broken again.")
    if not issue.is_open:
        return Advice("", "")
    if issue.saved_at:
        return Advice(ADD, "A fix is saved, so see whether that holds.")
    diagnosis = diagnose(issue)
    if diagnosis.cause == Why.HOOKED:
        if not any(each.covers and broken_despite(each.hook, issue) for each in diagnosis.hooks):
            return Advice("", "A hook of your own already holds this rule, so it needs no live watch.")
        why = "A hook of your own already covers the rule, and it was still broken."
        return Advice(Strength.ASK if can_ask else Strength.REMIND, why)
    return Advice(*_BY_CAUSE[diagnosis.cause])


def _broken_under(watch: LiveWatch, issue: Issue) -> bool:
    reminded = watch.firings.values("conversation")
    return issue.marks.filter(outcome=Mark.Outcome.BROKEN, conversation__in=reminded).exists()
