"""A live watch in words, for pages and for the terminal alike."""

from collections.abc import Iterable

from correctionloop.live.answers import CAN_ASK
from tracker.agents.install.clients import Client
from tracker.agents.live import approved, health, waiting
from tracker.models import Issue, LiveWatch
from tracker.predicates import Predicate

Strength = LiveWatch.Strength


def what_it_does(predicate: Predicate, strength: str) -> str:
    if _acts_at_the_end(predicate):
        again = "once a conversation" if strength == Strength.REMIND else "once, and again only after new work"
        attended = ", unless nobody is there" if strength == Strength.ASK else ""
        return f"It sends the agent back before it ends its turn, {again}{attended}."
    if strength == Strength.REMIND:
        first = "first chance" if predicate.has_when or predicate.judge else "first breach"
        return f"It gives the agent the rule at its {first}, once a conversation, and lets the retry through."
    if strength == Strength.ASK:
        return "It leaves each call that breaks the rule to you. A headless run goes through."
    return "It refuses each call that breaks the rule, with the wording as the reason."


def differences(predicate: Predicate, strength: str, clients: Iterable[Client]) -> list[str]:
    """What a client does in place of what it cannot."""
    clients, said = list(clients), []
    mute = [client.label for client in clients if client.name not in CAN_ASK]
    if mute and strength == Strength.ASK and not _acts_at_the_end(predicate):
        said.append(
            f"In {' and '.join(mute)} the hook shows no question: it refuses the call and has the agent ask you, "
            "and the same call goes through after your next message."
        )
    if predicate.unless_earlier and any(client.name == "codex" for client in clients):
        said.append("Codex does not tell a hook that a command failed, so there a failed run counts as done.")
    return said


def status_lines(issue: Issue) -> list[str]:
    now = approved.read()
    lines = [f"Live watch: {each.why}. {each.mend}" for each in waiting.for_issue(issue, now)]
    if watch := now.for_issue(issue.pk):
        where = watch["scope"]["name"] if watch["scope"] else "in every project"
        lines.insert(0, f"Live on this machine: {watch['strength']}, {where}. The agent is told: {watch['wording']}")
        lines += [f"WARNING: {trouble.problem} {trouble.mend}" for trouble in health.troubles(now)]
    return lines


def _acts_at_the_end(predicate: Predicate) -> bool:
    part = predicate.data.get("when") or predicate.data["broken_if"]
    return isinstance(part, dict) and part.get("end") is True
