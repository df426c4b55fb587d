"""Runs a predicate over a conversation, one call at a time."""

from __future__ import annotations

from tracker.predicates.matching import any_of, both, negated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Mapping, Sequence
    from typing import Any

    from tracker.actions import Action
    from tracker.predicates.language import Predicate

# How many calls that give one excuse are remembered, in case the latest turns out to have failed.
_EXCUSES_KEPT = 3


class Chance:
    __slots__ = ("action", "needs_judge", "outcome")

    def __init__(self, action: Action, outcome: str, needs_judge: bool = False) -> None:
        self.action = action
        # broken, stopped, unknown, reminded, kept or excused.
        self.outcome = outcome
        self.needs_judge = needs_judge

    def __repr__(self) -> str:
        return f"<{self.outcome}: {self.action.shown()}>"


class Evaluator:
    def __init__(
        self,
        predicate: Predicate,
        state: dict[str, Any] | None = None,
        *,
        anywhere: bool = False,
        excused: Container[str] = (),
        reminders: Container[Any] = (),
        judged: Mapping[str, bool | None] | None = None,
        joined_late: bool = False,
    ) -> None:
        """`excused` and `judged` go by the ids of actions, and `reminders` are the ids of messages that say the rule.

        With `anywhere`, actions in other repositories count too. `joined_late` says that the conversation's start
        was not seen, so that what was said or done there is unknown.
        """
        self.predicate = predicate
        self.anywhere = anywhere or predicate.reaches_outside
        self.excused, self.reminders, self.judged = excused, reminders, judged or {}
        self._asked = False
        if joined_late and not state:
            state = {"late": True, "excuses": [{"unseen": None} for _ in predicate.unless_earlier]}
        self._restore(state or {})

    def _restore(self, state: dict[str, Any]) -> None:
        self.heard: list[str] = list(state.get("heard", ()))
        self.late: bool = state.get("late", False)
        self.reminded: bool = state.get("reminded", False)
        self.earlier: bool | None = state.get("earlier", self.predicate.if_earlier is None)
        self.since: bool | None = state.get("since", self.predicate.since is None)
        # For each match of `unless_earlier`, the calls that met it, with whether that is certain.
        excuses = state.get("excuses") or [()] * len(self.predicate.unless_earlier)
        self.excuses: list[dict[str, bool | None]] = list(map(dict, excuses))

    def state(self) -> dict[str, Any]:
        return {
            "heard": list(self.heard),
            "late": self.late,
            "reminded": self.reminded,
            "earlier": self.earlier,
            "since": self.since,
            "excuses": [dict(calls) for calls in self.excuses],
        }

    def feed(self, actions: Sequence[Action]) -> list[Chance]:
        """The chances among the actions of one call. Feeding a call again, with its result, corrects the state."""
        if not actions:
            return []
        first = actions[0]
        if first.kind == "said":
            self._hear(first)
            return []
        for calls in self.excuses:
            calls.pop(first.call, None)
        # Within a refused call, `pytest && git push` still has its order; afterwards, none of it happened.
        before = self.state() if first.result == "refused" else None
        chances = []
        for action in actions:
            here = True if self.anywhere else action.own
            if here is not False:
                if not action.copied and (chance := self._chance(action, here)):
                    chances.append(chance)
                if self.predicate.looks_back:
                    self._remember(action, here)
        if before:
            self._restore(before)
        return chances

    def answer_for(self, action: Action) -> bool | None:
        self._asked = action.id not in self.judged
        return self.judged.get(action.id)

    def _hear(self, message: Action) -> None:
        if message.call in self.reminders or (message.call.isdecimal() and int(message.call) in self.reminders):
            self.reminded = True
            return
        self._remember(message, True)
        for pattern in self.predicate.said:
            if pattern.source not in self.heard and pattern.found_in(message.text or ""):
                self.heard.append(pattern.source)

    def _chance(self, action: Action, here: bool | None) -> Chance | None:
        predicate = self.predicate
        if self.earlier is False or self.since is False:
            return None
        is_chance = predicate.when(action, self) if predicate.when else True
        if is_chance is False:
            return None
        is_chance = is_chance and here and self.earlier and self.since
        self._asked = False
        broken: bool | None = True
        if self.excuses:
            excused: bool | None = True
            for calls in self.excuses:
                excused = both(excused, any_of(calls.values()))
            broken = negated(excused)
        if broken is not False and predicate.broken_if:
            broken = both(broken, predicate.broken_if(action, self))
        if broken is False:
            return Chance(action, "reminded" if self.reminded else "kept") if is_chance else None
        if action.id in self.excused:
            return Chance(action, "excused")
        if not (is_chance and broken):
            return Chance(action, "unknown", self._asked)
        return Chance(action, "stopped" if action.refused_by in ("hook", "rule") else "broken")

    def _remember(self, action: Action, here: bool | None) -> None:
        predicate = self.predicate
        failed = action.result == "failed"
        if failed and action.kind != "run":
            return
        if predicate.if_earlier and not self.earlier:
            self.earlier = any_of((self.earlier, both(here, predicate.if_earlier(action, self))))
        if predicate.since and (starts := both(here, predicate.since(action, self))) is not False:
            self.since = self.since or starts
            self.excuses = [{} if starts else dict.fromkeys(calls) for calls in self.excuses]
            if starts:
                return
        for calls, test in zip(self.excuses, () if failed else predicate.unless_earlier, strict=False):
            if (met := both(here, test(action, self))) is not False:
                calls[action.call] = met or calls.get(action.call)
                if len(calls) > _EXCUSES_KEPT:
                    del calls[min(calls, key=lambda call: bool(calls[call]))]
