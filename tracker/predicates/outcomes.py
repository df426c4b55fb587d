"""A whole conversation's outcome for a predicate."""

from __future__ import annotations

from tracker.actions.wrappers import LAUNCHERS, launched, program
from tracker.predicates.evaluator import Evaluator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Mapping
    from typing import Any

    from tracker.actions import Action
    from tracker.predicates.evaluator import Chance
    from tracker.predicates.language import Predicate

# A conversation gets the first that applies.
OUTCOMES = ("broken", "stopped", "unknown", "reminded", "kept")


class Actions(list["Action"]):
    """A conversation's actions, which must not change once a predicate has run: they are indexed for the next."""

    _index: dict[str, list[int]] | None = None

    def about(self, subjects: set[str] | None) -> Iterable[int]:
        """The positions of the actions of these kinds or programs, in no order."""
        if subjects is None:
            return range(len(self))
        if self._index is None:
            from collections import defaultdict

            index: dict[str, list[int]] = defaultdict(list)
            for position, action in enumerate(self):
                index[action.kind].append(position)
                words = action.words
                while words:
                    name = program(words[0])
                    index["run $" if "$" in name else "run " + name].append(position)
                    words = launched(words) if name in LAUNCHERS else ()
            self._index = index
        return [position for subject in subjects for position in self._index.get(subject, ())]


class Outcome:
    __slots__ = ("chance", "chances", "outcome")

    def __init__(self, chances: list[Chance]) -> None:
        self.chances = chances
        counted = [chance for chance in chances if chance.outcome != "excused"]
        # The first chance of the kind that decides.
        self.chance = min(counted, key=lambda chance: OUTCOMES.index(chance.outcome), default=None)
        self.outcome = self.chance.outcome if self.chance else None

    @property
    def call(self) -> str:
        return self.chance.action.shown() if self.chance else ""

    @property
    def hits(self) -> list[Chance]:
        return [chance for chance in self.chances if chance.outcome in ("broken", "stopped", "excused")]


def evaluate(
    predicate: Predicate,
    actions: Iterable[Action],
    *,
    anywhere: bool = False,
    excused: Container[str] = (),
    reminders: Container[Any] = (),
    judged: Mapping[str, bool | None] | None = None,
) -> Outcome:
    """With no `when`, every action is a chance, and the last one that kept the rule stands for all that did."""
    actions = actions if isinstance(actions, Actions) else Actions(actions)
    evaluator = Evaluator(predicate, anywhere=anywhere, excused=excused, reminders=reminders, judged=judged)
    chances: list[Chance] = []
    call: list[Action] = []
    for position in _worth_feeding(actions, evaluator):
        action = actions[position]
        if call and (action.call != call[0].call or "said" in (action.kind, call[0].kind)):
            chances += evaluator.feed(call)
            call = []
        call.append(action)
    chances += evaluator.feed(call)
    if not predicate.has_when:
        kept = [chance for chance in chances if chance.outcome in ("kept", "reminded")][-1:]
        chances = [chance for chance in chances if chance.outcome not in ("kept", "reminded") or chance in kept]
    return Outcome(chances)


def _worth_feeding(actions: Actions, evaluator: Evaluator) -> list[int]:
    """Most actions are nothing to most predicates, and many predicates run over each conversation."""
    predicate = evaluator.predicate
    positions = set(actions.about(predicate.chance_subjects))
    if (gate := predicate.when or predicate.broken_if) and not predicate.said:
        positions = {position for position in positions if gate(actions[position], evaluator) is not False}
    if not predicate.has_when:
        positions |= _last_of(actions, evaluator)
    if positions:
        last = max(positions)
        earlier = (*actions.about(predicate.earlier_subjects), *actions.about({"said"}))
        positions.update(position for position in earlier if position < last)
    return sorted(positions)


def _last_of(actions: Actions, evaluator: Evaluator) -> set[int]:
    # Talk alone keeps no rule about commands or files.
    silent = ("said",) if evaluator.predicate.keys & {"end", "judge"} else ("said", "end")
    for position in reversed(range(len(actions))):
        action = actions[position]
        if action.kind not in silent and not action.copied and (action.own or evaluator.anywhere):
            return {position}
    return set()
