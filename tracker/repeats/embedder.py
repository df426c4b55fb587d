"""Gives wordings their embeddings, each at most once."""

from collections.abc import Iterable

from tracker.repeats.groups import Wording, packed
from tracker.wording import embedding
from tracker.wording.imperative import trimmed


class Embedder:
    def __init__(self) -> None:
        # Wordings whose vectors the caller has yet to store.
        self.unstored: list[Wording] = []
        self.problems: set[str] = set()

    def embed(self, wordings: Iterable[Wording]) -> None:
        missing = [each for each in dict.fromkeys(wordings) if each.vector is None and each.english]
        if not missing:
            return
        vectors = embedding.embed_once([trimmed(each.text) or each.text for each in missing])
        if vectors is None:
            self.problems.add(str(embedding.unavailable_reason()))
            return
        for wording, vector in zip(missing, vectors, strict=True):
            wording.vector = packed(vector)
            wording.group.changed()
        self.unstored += missing
