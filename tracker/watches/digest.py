"""A conversation, cut down to what a model needs in order to say whether it kept some rules."""

from collections.abc import Collection
from dataclasses import dataclass

from tracker.actions import Action
from tracker.lib.text import clip
from tracker.watches.excerpts import described, laid_out, only_looks

LARGEST = 12_000
# An entry is cut no shorter than this; beyond that, entries are left out.
_SHORTEST = 90
_LONGEST = {"said": 500, "chance": 2_500, "other": 140}
# A line's number, quotes and end.
_OVERHEAD = 9


@dataclass(frozen=True, slots=True)
class Digest:
    lines: list[str]
    # By the number that its line starts with.
    actions: dict[int, Action]


def digest_of(actions: list[Action], chances: Collection[str]) -> Digest:
    """The person's words get up to a quarter of the room, and the `chances` (ids of actions) most of the rest."""
    own = [action for action in actions if not action.copied and (action.id in chances or not _is_idle(action))]
    groups: dict[str, dict[int, str]] = {name: {} for name in _LONGEST}
    for position, action in enumerate(own):
        group = "said" if action.kind == "said" else "chance" if action.id in chances else "other"
        groups[group][position] = described(action, _LONGEST[group])
    room = LARGEST
    while True:
        said = _fitted(groups["said"], room // 4)
        left = room - _size(said)
        spare = max(room // 3, left - _size(groups["chance"]))
        deeds = {position: text for position, text in groups["other"].items() if not only_looks(own[position])}
        others = _fitted(groups["other"] if _size(groups["other"]) <= spare else deeds, spare)
        kept = sorted((said | others | _fitted(groups["chance"], left - _size(others))).items())
        lines = [f"[{number}] {text}" for number, (_, text) in enumerate(kept, 1)]
        # Escapes and letters of several bytes make it larger than it was planned.
        if (size := len(laid_out(lines).encode())) <= LARGEST:
            return Digest(lines, {number: own[position] for number, (position, _) in enumerate(kept, 1)})
        room = room * LARGEST // size - 50


def _is_idle(action: Action) -> bool:
    """What the agent read can matter to a rule; the `cd` or `tail` around a command does not."""
    return action.kind == "run" and only_looks(action) and action.command != action.text


def _size(texts: dict[int, str]) -> int:
    return sum(len(text) + _OVERHEAD for text in texts.values())


def _fitted(texts: dict[int, str], room: int) -> dict[int, str]:
    """Long entries are cut first. If short ones still do not fit, an even sample is kept, with the last."""
    positions = list(texts)
    shortest = _size({position: text[:_SHORTEST] for position, text in texts.items()})
    if shortest > room:
        count = len(positions) * max(room, 0) // shortest
        positions = [positions[(step + 1) * len(positions) // count - 1] for step in range(count)]
    fitted = {}
    for done, position in enumerate(sorted(positions, key=lambda each: len(texts[each]))):
        share = room // (len(positions) - done) - _OVERHEAD
        fitted[position] = clip(texts[position], max(share, _SHORTEST))
        room -= len(fitted[position]) + _OVERHEAD
    return fitted
