"""Deciding which earlier rule a new one repeats or contradicts."""

import re
from collections.abc import Sequence
from typing import Any

from tracker.judges.model.excerpts import head, portable
from tracker.judges.model.requests import by_id, numbered_request, section
from tracker.judges.types import Match, Rule
from tracker.llm import Request, record
from tracker.llm.schemas import INTEGER
from tracker.wording import conflicts, rule_key, words
from tracker.wording.relevance import WordIndex, in_turn
from tracker.wording.tokens import stems

RULES_PER_CALL = 15
MAX_EARLIER = 100
_POLARITY = {"always", "never", "do", "not", "dont"}
_ANSWER = record(id=INTEGER, same=INTEGER, conflicts=INTEGER, likely=INTEGER)


def plain_matches(rules: Sequence[Rule], first_new: int) -> dict[int, Match]:
    """What can be told with no model, by position in `rules`: an equal pattern key, title or quote."""
    matches = {0: Match()} if first_new == 0 else {}
    seen: dict[str, list[int]] = {}
    for position, rule in enumerate(rules):
        keys = [f"key {rule.pattern_key.casefold()}"] if rule.pattern_key else []
        keys += [f"title {rule_key(rule.title)}"] if rule.title else []
        keys += [f"quote {rule_key(rule.quote)}"] if rule.quote else []
        if position >= first_new:
            twins = (twin for key in keys for twin in seen.get(key, ()) if _agree(rules[twin], rule, key))
            if (twin := next(twins, None)) is not None:
                matches[position] = Match(same=twin)
        for key in keys:
            seen.setdefault(key, []).append(position)
    return matches


def _agree(earlier: Rule, rule: Rule, key: str) -> bool:
    if key.startswith("quote"):
        # One message can hold two rules, and "too slow" means something else each time it is said.
        ours, theirs = set(stems(rule.title)), set(stems(earlier.title))
        if len(ours & theirs) * 3 < len(ours | theirs) * 2:
            return False
    return not _opposed(earlier, rule) and not conflicts(earlier.title, rule.title)


def _opposed(earlier: Rule, rule: Rule) -> bool:
    """Opposed so plainly that the model is not believed: other numbers, or the same words turned round."""
    ours, theirs = (set(re.findall(r"\b\d+(?:\.\d+)*", each.title)) for each in (rule, earlier))
    mirrored = set(words(rule.title)) ^ set(words(earlier.title)) <= _POLARITY
    return bool(ours - theirs and theirs - ours) or (mirrored and conflicts(earlier.title, rule.title))


class Comparison:
    """One call: the rules at the positions `asked`, against those before them."""

    def __init__(self, rules: Sequence[Rule], asked: Sequence[int]) -> None:
        self.rules = rules
        self.asked = asked
        earlier = _shortlist(rules, asked)
        self.positions = dict(enumerate([*earlier, *asked], 1))
        self.ids = range(len(earlier) + 1, len(self.positions) + 1)

    def request(self) -> Request:
        listed = [_shown(number, self.rules[position]) for number, position in self.positions.items()]
        split = self.ids.start - 1
        prompt = f"{section('KNOWN', listed[:split])}\n\n{section('NEW', listed[split:])}"
        return numbered_request("match", prompt, batch="rules", item=_ANSWER, ids=self.ids)

    def matches(self, reply: dict[str, Any]) -> dict[int, Match]:
        answers = by_id(reply["rules"], self.ids)
        return {self.positions[number]: self._match(self.positions[number], each) for number, each in answers.items()}

    def _match(self, position: int, answer: dict[str, Any]) -> Match:
        def earlier(field: str) -> int | None:
            found = self.positions.get(answer[field])
            return found if found is not None and found < position else None

        same, likely, opposite = earlier("same"), earlier("likely"), earlier("conflicts")
        if same is not None and (same == opposite or _opposed(self.rules[same], self.rules[position])):
            # The model and the wording disagree, so a person decides.
            same, likely = None, same
        return Match(same, likely if same is None and likely != opposite else None, opposite)


def _shortlist(rules: Sequence[Rule], asked: Sequence[int]) -> list[int]:
    earlier = [position for position in range(asked[-1]) if position not in asked]
    if len(earlier) <= MAX_EARLIER:
        return earlier
    index = WordIndex(_searchable(rules[position]) for position in earlier)
    rankings = [index.best(_searchable(rules[position]), MAX_EARLIER) for position in asked]
    return [earlier[found] for found in sorted(in_turn(rankings, MAX_EARLIER))]


def _searchable(rule: Rule) -> str:
    return f"{rule.title} {rule.pattern_key} {rule.quote[:300]}"


def _shown(number: int, rule: Rule) -> dict[str, object]:
    said = {"said": head(portable(rule.quote), 200)} if rule.quote and rule.quote != rule.title else {}
    return {"id": number, "rule": head(portable(rule.title), 200), **said}
