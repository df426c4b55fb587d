"""Fits the word models, the blend, and the table of how rare each stem is."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from tracker.judges.local.features import terms
from tracker.wording.tokens import stems
from training.messages import Example, contrasts, curriculum, without_refrains, written_examples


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


def fit_word_models(real: Sequence[Example]) -> dict[str, dict[str, float]]:
    foreign = written_examples("other")
    # Half of these are lasting; among real messages it is one in ten.
    examples = (
        curriculum(real, splices=1500)
        + contrasts()
        + foreign
        + 3 * [example for example in foreign if not example.lasting]
    )
    lasting = [example for example in examples if example.lasting]
    rest = [example for example in examples if not example.lasting]
    return {
        "lasting": fit_words(examples, [example.lasting for example in examples]),
        "once": fit_words(rest, [example.label == "once" for example in rest]),
        "general": fit_words(lasting, [example.general for example in lasting], strength=20.0),
    }


def fit_blend(examples: Sequence[Example], rows: Sequence[dict[str, float]]) -> dict[str, float]:
    """Calibrated weights for `signals`, which must come from models that never saw the example's owner."""
    kept = set(without_refrains(examples))
    names = [name for name in rows[0] if name != "bias"]
    # The penalty should hold back the structure, which is a habit of few people, and not the models.
    scale = np.array([10.0 if name in {"words", "encoder", "agreement"} else 1.0 for name in names])
    pairs = [([row[n] for n in names], e.lasting) for e, row in zip(examples, rows, strict=True) if e in kept]
    model = LogisticRegression(C=0.1, max_iter=1000).fit([x * scale for x, _ in pairs], [y for _, y in pairs])
    return {"bias": float(model.intercept_[0]), **dict(zip(names, (model.coef_[0] * scale).tolist(), strict=True))}


def fit_rarity(texts: Sequence[str]) -> dict[str, float]:
    """Inverse document frequency, scaled so that a stem in five texts or fewer has 1."""
    seen = Counter(term for text in texts for term in set(stems(text)))
    top = math.log(len(texts) / 5)
    return {term: round(math.log(len(texts) / count) / top, 2) for term, count in seen.items() if count > 5}
