"""Fits the word model, and the table of how rare each stem is."""

import math
from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from tracker.capture.local.features import terms
from tracker.capture.wording.tokens import stems
from training.messages import Example


def fit_words(examples: Sequence[Example], targets: Sequence[bool], strength: float = 6.0) -> dict[str, float]:
    """A weight for each term; the intercept is under the empty string."""
    found = [terms(example.case.text) for example in examples]
    seen = Counter(term for row in found for term in row)
    rows = [
        {term: 1 / math.sqrt(len(row) + 5) for term in row if seen[term] > 1 or not term.isascii()} for row in found
    ]
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=strength, max_iter=500).fit(vectorizer.fit_transform(rows), targets)
    fitted = {term: round(float(w), 3) for term, w in zip(vectorizer.feature_names_, model.coef_[0], strict=True)}
    return {"": float(model.intercept_[0]), **{term: w for term, w in fitted.items() if abs(w) >= 0.02}}


def fit_rarity(texts: Sequence[str]) -> dict[str, float]:
    """Inverse document frequency, scaled so that a stem in five texts or fewer has 1."""
    seen = Counter(term for text in texts for term in set(stems(text)))
    top = math.log(len(texts) / 5)
    return {term: round(math.log(len(texts) / count) / top, 2) for term, count in seen.items() if count > 5}
