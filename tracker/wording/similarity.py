"""How alike two texts are, by their words and by their meaning."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tracker.wording import weights
from tracker.wording.commonplaces import commonplace
from tracker.wording.keys import without_opening
from tracker.wording.language import is_english
from tracker.wording.tokens import stems

if TYPE_CHECKING:
    import numpy as np

WORDS_SHARE = 0.3
# Two wordings of one well-known rule are at least this alike.
COMMONPLACE = 0.55
_READ_LENGTH = 1000


def rarity(term: str) -> float:
    """From near 0 for a stem that is everywhere, to 1 for one that the training texts hardly use."""
    return weights.load("rarity").get(term, 1.0)


@lru_cache(maxsize=20_000)
def word_vector(text: str) -> dict[str, float]:
    """The stems of `text`, weighted by rarity, at unit length."""
    vector = {term: rarity(term) for term in stems(text)}
    length = math.hypot(*vector.values())
    return {term: weight / length for term, weight in vector.items()}


class TextIndex:
    """Texts to compare with each other, one row at a time so that memory stays linear."""

    def __init__(self, texts: Sequence[str], meaning: bool = True) -> None:
        # Every command imports this module, and few compare by meaning.
        import numpy as np

        from tracker.wording import embedding

        self._texts = [without_opening(text[:_READ_LENGTH]) for text in texts]
        self._vectors = embedding.embed(self._texts) if meaning else None
        self._english = np.array([is_english(text) for text in self._texts], dtype=bool)
        self._has_substance = np.array([bool(word_vector(text)) for text in self._texts], dtype=bool)
        self._commonplaces = np.array([commonplace(text) for text in self._texts])
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for row, text in enumerate(self._texts):
            for term, weight in word_vector(text).items():
                postings[term][row] = weight
        self._postings = {
            term: (np.array(list(rows)), np.array(list(rows.values()))) for term, rows in postings.items()
        }

    def row(self, index: int) -> "np.ndarray":
        """The similarity of text `index` to every text, from 0 to 1."""
        import numpy as np

        alike = self._words_and_meaning(index)
        if name := self._commonplaces[index]:
            alike = np.where(self._commonplaces == name, COMMONPLACE + (1 - COMMONPLACE) * alike, alike)
        return alike

    def _words_and_meaning(self, index: int) -> "np.ndarray":
        import numpy as np

        shared = np.zeros(len(self._texts))
        for term, weight in word_vector(self._texts[index]).items():
            rows, values = self._postings[term]
            shared[rows] += weight * values
        if self._vectors is None or not self._english[index] or not self._has_substance[index]:
            return shared.clip(0, 1)
        blended = WORDS_SHARE * shared + (1 - WORDS_SHARE) * (self._vectors @ self._vectors[index])
        # To an English model, any two texts in another script look alike.
        return np.where(self._english & self._has_substance, blended, shared).clip(0, 1)


def similarities(query: str, texts: Sequence[str]) -> list[float]:
    """How close each text is to `query`, from 0 to 1. Unrelated texts stay below about 0.25."""
    return TextIndex([query, *texts]).row(0)[1:].tolist() if texts else []
