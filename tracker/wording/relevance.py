"""Choosing which few texts are worth a model's attention. Plain word overlap, so that requests are repeatable."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tracker.lib.markdown import is_fence_mark, split_frontmatter
from tracker.wording.tokens import stems


class WordIndex:
    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for position, text in enumerate(self.texts):
            for term in set(stems(text)):
                self._holders[term].append(position)

    def best(self, query: str, limit: int, *, min_shared: int = 1) -> list[int]:
        """Positions of the texts that share the most, and the rarest, words with `query`; the best first."""
        weights: dict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for term in sorted(set(stems(query)) & self._holders.keys()):
            holders = self._holders[term]
            shared.update(holders)
            for position in holders:
                weights[position] += math.log(1 + len(self.texts) / len(holders))
        enough = (position for position in weights if shared[position] >= min_shared)
        return sorted(enough, key=lambda position: (-weights[position], position))[:limit]


@lru_cache(maxsize=256)
def lines_of(body: str) -> WordIndex:
    """The lines of a skill's text that could state a rule."""
    lines = (line.strip() for line in body[split_frontmatter(body)[1] :].splitlines())
    return WordIndex(
        dict.fromkeys(line for line in lines if sum(map(str.isalpha, line)) > 3 and not is_fence_mark(line))
    )


def in_turn(rankings: Sequence[Sequence[int]], limit: int) -> set[int]:
    """Every ranking's first, then every ranking's second, and so on, up to `limit` in all."""
    chosen: set[int] = set()
    for depth in range(max(map(len, rankings), default=0)):
        for ranking in rankings:
            if depth < len(ranking) and len(chosen) < limit:
                chosen.add(ranking[depth])
    return chosen
