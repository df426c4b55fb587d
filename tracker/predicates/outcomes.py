"""A whole conversation's outcome for a predicate."""

from __future__ import annotations

from tracker.actions.wrappers import launched, program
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

    def about(self, subjects: set[str]) -> set[int]:
        """The positions of the actions that may be one of `Predicate.subjects`, and of the person's messages."""
        if self._index is None:
            self._index = index = {}
            for position, action in enumerate(self):
                index.setdefault(action.kind, []).append(position)
                words = action.words
                while words:
                    name = program(words[0])
                    index.setdefault("run $" if "$" in name else f"run {name}", []).append(position)
                    words = launched(words)
        extra = ["said", "run $"] if any(subject.startswith("run ") for subject in subjects) else ["said"]
        return {position for subject in (*subjects, *extra) for position in self._index.get(subject, ())}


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
    subjects = predicate.subjects()
    if subjects is None:
        positions: Iterable[int] = range(len(actions))
    else:
        positions = sorted(actions.about(subjects) | (set() if predicate.has_when else _last_of(actions, evaluator)))
    chances: list[Chance] = []
    call: list[Action] = []
    for position in positions:
        action = actions[position]
        if call and (action.call != call[0].call or "said" in (action.kind, call[0].kind)):
            chances += evaluator.feed(call)
            call = []
        call.append(action)
    chances += evaluator.feed(call)
    if not predicate.has_when:
        # Talk alone keeps no rule about commands or files.
        talk = () if predicate.keys & {"end", "judge"} else ("end",)
        kept = [each for each in chances if each.outcome in ("kept", "reminded") and each.action.kind not in talk][-1:]
        chances = [chance for chance in chances if chance.outcome not in ("kept", "reminded") or chance in kept]
    return Outcome(chances)


def _last_of(actions: Actions, evaluator: Evaluator) -> set[int]:
    for position in reversed(range(len(actions))):
        action = actions[position]
        if action.kind not in ("said", "end") and not action.copied and (action.own or evaluator.anywhere):
            return {position}
    return set()
