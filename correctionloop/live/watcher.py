"""When one watch acts in one conversation. The hook and the preview both go through it, so they cannot differ."""

from __future__ import annotations

from correctionloop.live.events import AFTER, BEFORE, END, PROMPT, START
from tracker.predicates import Evaluator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from tracker.actions import Action
    from tracker.predicates import Chance, Predicate

REMIND, ASK, BLOCK = "remind", "ask", "block"
BREACHES = ("broken", "stopped")


def looks_back(predicate: Predicate) -> bool:
    return _needs_results(predicate) or not predicate.keys.isdisjoint(("said", "skill"))


def moments_for(predicate: Predicate, strength: str) -> list[str]:
    """The only moments for which a process is started."""
    triggers = predicate.triggers()
    wanted = {
        START: looks_back(predicate),
        PROMPT: triggers["prompts"] or strength == ASK,
        BEFORE: True,
        AFTER: _needs_results(predicate) or strength == ASK,
        END: triggers["end"],
    }
    return [moment for moment, needed in wanted.items() if needed]


def _needs_results(predicate: Predicate) -> bool:
    return bool(predicate.if_earlier or predicate.since or predicate.unless_earlier) or "commits" in predicate.keys


class Watcher:
    def __init__(self, predicate: Predicate, strength: str, state: dict[str, Any], *, anywhere: bool = False) -> None:
        """`state` is plain JSON, empty at a conversation's start, and is kept up to date in place."""
        self.predicate, self.strength, self.state, self.anywhere = predicate, strength, state, anywhere

    def missed_the_start(self) -> None:
        self.state["seen"] = Evaluator(self.predicate, joined_late=True).state()

    def objection(self, actions: Sequence[Action], agent: str = "") -> Chance | None:
        """The chance at which it acts, among the actions of a call that is about to run, or at the end of a turn."""
        if actions[0].kind == "end" and (self.state.get("sent_back") or "end" not in self.predicate.keys):
            return None
        evaluator = self._evaluator()
        if evaluator.late and "skill" in self.predicate.keys and not actions[0].skill:
            return None
        chances = evaluator.feed(actions)
        breaches = [chance for chance in chances if chance.outcome in BREACHES]
        if self.strength != REMIND:
            return next(iter(breaches), None)
        if agent in self.state.get("reminded", ()):
            return None
        # With no `when`, any call is a chance, and at an end it is too late to remind of what was done.
        at_any_chance = self.predicate.has_when and actions[0].kind != "end"
        due = [each for each in chances if each.needs_judge or (at_any_chance and each.outcome in ("kept", "reminded"))]
        return next(iter(breaches + due), None)

    def acted(self, chance: Chance, agent: str = "") -> None:
        """A subagent has its own context, and so gets its own reminder."""
        if self.strength == REMIND:
            self.state["reminded"] = [*self.state.get("reminded", ())[-200:], agent]
        if chance.action.kind == "end":
            self.state["sent_back"] = True

    def started(self, actions: Sequence[Action]) -> None:
        """A call that may be running beside the next one excuses at once, but counts as work only when it is done."""
        if self.predicate.unless_earlier:
            evaluator = self._evaluator()
            before = evaluator.state()
            evaluator.feed(actions)
            excuses = [new | old for old, new in zip(before["excuses"], evaluator.excuses, strict=True)]
            self.state["seen"] = before | {"excuses": [dict(list(calls.items())[:8]) for calls in excuses]}

    def happened(self, actions: Sequence[Action]) -> None:
        """Takes in a finished call, or something that the person said."""
        if not looks_back(self.predicate):
            return
        evaluator = self._evaluator()
        evaluator.feed(actions)
        self.state["seen"] = evaluator.state()
        work = self.predicate.since or self.predicate.if_earlier
        if work and self.state.get("sent_back"):
            done = [each for each in actions if each.result not in ("failed", "refused")]
            self.state["sent_back"] = not any((each.own or self.anywhere) and work(each, evaluator) for each in done)

    def _evaluator(self) -> Evaluator:
        return Evaluator(self.predicate, self.state.get("seen"), anywhere=self.anywhere)


def calls_in(actions: Sequence[Action]) -> list[list[Action]]:
    """A log's actions, call by call."""
    calls: list[list[Action]] = []
    for action in actions:
        if calls and action.call == calls[-1][0].call and "said" not in (action.kind, calls[-1][0].kind):
            calls[-1].append(action)
        else:
            calls.append([action])
    return calls


def replay(watcher: Watcher, actions: Sequence[Action]) -> list[Chance]:
    """Where it would have acted in a conversation that is over."""
    acted = []
    for call in calls_in(actions):
        if call[0].kind != "said" and (chance := watcher.objection(call)):
            watcher.acted(chance)
            acted.append(chance)
        watcher.happened(call)
    return acted
