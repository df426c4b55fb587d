"""What a watch would have done in the person's latest conversations, by the hook's own code."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F

from correctionloop import home
from correctionloop.live.watcher import Watcher, replay
from tracker.actions import Action
from tracker.agents.live.terms import Terms
from tracker.lib.text import counted
from tracker.models import Conversation, LiveWatch
from tracker.watches.log import logs_of
from tracker.watches.scope import with_an_agent

LATEST = 30
Strength = LiveWatch.Strength
_VERBS = {"remind": "reminded", "ask": "asked", "block": "blocked"}


class Call(NamedTuple):
    conversation: Conversation
    action: Action


@dataclass
class Preview:
    strength: str
    conversations: int = 0
    calls: list[Call] = field(default_factory=list)

    def __str__(self) -> str:
        if not self.conversations:
            return "No conversation has been captured to try it on."
        sends_back = self.calls and all(call.action.kind == "end" for call in self.calls)
        verb = "sent the agent back" if sends_back else _VERBS[self.strength]
        latest = f"your last {self.conversations} conversations" if self.conversations > 1 else "your one conversation"
        if not self.calls:
            return f"Would never have {verb} in {latest}."
        return f"Would have {verb} {counted(len(self.calls), 'time')} in {latest}."


def previews(terms: Terms, latest: int | None = LATEST) -> dict[str, Preview]:
    """By strength, with the newest calls first."""
    conversations = with_an_agent().order_by(F("last_at").desc(nulls_last=True), "-pk")
    if terms.projects:
        conversations = conversations.filter(project__in=terms.projects)
    # On a team's server nobody's conversations are the viewer's own.
    if (own := conversations.filter(owner__in=("", home.person()))).exists():
        conversations = own
    predicate, found = terms.parsed, {strength: Preview(strength) for strength in Strength.values}
    # Some are chats with no tool call, which a hook never meets.
    chosen = list(conversations[: latest and 2 * latest])
    logs = [log for log in logs_of(chosen, texts="text" in predicate.keys) if log.known]
    for log in sorted(logs, key=lambda log: chosen.index(log.conversation))[:latest]:
        for preview in found.values():
            preview.conversations += 1
            if not (preview.strength == Strength.ASK and log.conversation.headless):
                watcher = Watcher(predicate, preview.strength, {}, anywhere=terms.anywhere)
                preview.calls += [Call(log.conversation, chance.action) for chance in replay(watcher, log.actions)]
    return found
