"""Fits the models that read one sentence: is it a rule, and is it mere talk?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from tracker.judges.types import Case
from tracker.wording import embedding
from tracker.wording.imperative import trimmed
from tracker.wording.language import is_english
from tracker.wording.own_words import clauses, own_sentences
from training.linear import fit_words
from training.messages import Example, example_lines, without_refrains, written_examples

# The written sentences are few, and the only ones that show a mild reminder.
WRITTEN_TIMES = 3
Labelled = list[tuple[str, bool]]


def vectors(texts: list[str]) -> np.ndarray:
    found = embedding.embed(texts)
    if found is None:
        raise SystemExit(embedding.unavailable_reason())
    return found


def fit_sentences(real: Sequence[Example]) -> dict[str, Any]:
    rules, requests, talk = (example_lines(f"sentences/{name}.txt") for name in ("rules", "requests", "talk"))
    messages = [each for folder in ("english", "contrasts", "other") for each in written_examples(folder)]
    is_rule = _real_sentences(real) + [(each.case.text, each.lasting) for each in messages]
    is_rule += WRITTEN_TIMES * [(text, text in rules) for text in (*rules, *requests, *talk)]
    lasting = [each.case.text for each in messages if each.lasting]
    is_talk = 2 * [(text, text in talk) for text in (*rules, *requests, *talk)] + [
        (text, False) for text in lasting[::4]
    ]
    return {
        "words": {"rule": _on_words(is_rule, 6.0), "talk": _on_words(is_talk, 20.0)},
        "meaning": {"rule": _on_meaning(is_rule, 2.0), "talk": _on_meaning(is_talk, 6.0)},
    }


def _real_sentences(real: Sequence[Example]) -> Labelled:
    """Of a lasting message, the part nearest to its rule; of any other, the first parts."""
    labelled: Labelled = []
    for example in without_refrains(real):
        parts = [part for sentence in own_sentences(example.case.text) for part in clauses(sentence)]
        if parts and example.lasting:
            labelled.append((parts[int((vectors(parts) @ vectors([example.rule])[0]).argmax())], True))
        else:
            labelled += [(part, False) for part in parts[:2]]
    return labelled


def _on_words(labelled: Labelled, strength: float) -> dict[str, float]:
    return fit_words([Example(Case(text), "") for text, _ in labelled], [label for _, label in labelled], strength)


def _on_meaning(labelled: Labelled, strength: float) -> list[float]:
    english = [(trimmed(text) or text, label) for text, label in labelled if is_english(text)]
    model = LogisticRegression(C=strength, max_iter=500)
    model.fit(vectors([text for text, _ in english]), [label for _, label in english])
    return np.append(model.coef_[0], model.intercept_).round(4).tolist()
