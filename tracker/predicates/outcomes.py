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
    from tracker.predicates.language import Predicate, Sieve

# A conversation gets the first that applies.
OUTCOMES = ("broken", "stopped", "unknown", "reminded", "kept")


class Actions(list["Action"]):
    """A conversation's actions, which must not change once a predicate has run: they are indexed for the next."""

    def __init__(self, actions: Iterable[Action] = ()) -> None:
        super().__init__(actions)
        self._index: dict[str, list[int]] = {}
        self._sifted: dict[str, list[int]] = {}

    def about(self, subjects: Iterable[str]) -> set[int]:
        """The positions of the actions of these kinds or programs."""
        index = self._index = self._index or self._indexed()
        return set().union(*(index[subject] for subject in subjects if subject in index))

    def sifted(self, sieve: Sieve) -> list[int]:
        """The positions that pass, in order. Predicates often have a part in common."""
        if sieve.key not in self._sifted:
            test = sieve.test
            positions = range(len(self)) if sieve.subjects is None else sorted(self.about(sieve.subjects))
            self._sifted[sieve.key] = [at for at in positions if not test or test(self[at], None) is not False]
        return self._sifted[sieve.key]

    def _indexed(self) -> dict[str, list[int]]:
        from collections import defaultdict

        index: dict[str, list[int]] = defaultdict(list)
        for position, action in enumerate(self):
            index[action.kind].append(position)
            words = action.words
            while words:
                name = program(words[0])
                index["run $" if "$" in name else "run " + name].append(position)
                words = launched(words) if name in LAUNCHERS else ()
        return index


class Outcome:
    __slots__ = ("chances",)

    def __init__(self, chances: list[Chance]) -> None:
        self.chances = chances

    @property
    def chance(self) -> Chance | None:
        """The first of the kind that decides."""
        counted = [chance for chance in self.chances if chance.outcome != "excused"]
        return min(counted, key=lambda chance: OUTCOMES.index(chance.outcome), default=None)

    @property
    def outcome(self) -> str | None:
        return chance.outcome if (chance := self.chance) else None

    @property
    def call(self) -> str:
        return chance.action.shown() if (chance := self.chance) else ""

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
    anywhere = anywhere or predicate.reaches_outside
    if not (positions := _worth_feeding(predicate, actions, anywhere, bool(reminders))):
        return Outcome([])
    evaluator = Evaluator(predicate, anywhere=anywhere, excused=excused, reminders=reminders, judged=judged)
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
        kept = [chance for chance in chances if chance.outcome in ("kept", "reminded")][-1:]
        chances = [chance for chance in chances if chance.outcome not in ("kept", "reminded") or chance in kept]
    return Outcome(chances)


def _worth_feeding(predicate: Predicate, actions: Actions, anywhere: bool, has_reminders: bool) -> list[int]:
    """Most actions are nothing to most predicates, and many predicates run over each conversation."""
    earlier: list[int] = []
    for sieve in predicate.needed:
        if not (found := actions.sifted(sieve)):
            return []
        earlier += found
    chances = actions.sifted(predicate.chances)
    if not predicate.has_when:
        chances = sorted({*chances, *_last_of(predicate, actions, anywhere)})
    if not chances:
        return []
    for sieve in predicate.excusing:
        earlier += actions.sifted(sieve)
    if predicate.said or has_reminders:
        earlier += actions.about(["said"])
    return sorted({*chances, *(position for position in earlier if position < chances[-1])}) if earlier else chances


def _last_of(predicate: Predicate, actions: Actions, anywhere: bool) -> set[int]:
    # Talk alone keeps no rule about commands or files.
    silent = ("said",) if predicate.keys & {"end", "judge"} else ("said", "end")
    for position in reversed(range(len(actions))):
        action = actions[position]
        if action.kind not in silent and not action.copied and (action.own or anywhere):
            return {position}
    return set()
