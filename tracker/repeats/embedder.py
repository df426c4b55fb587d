"""Gives wordings their embeddings, each at most once."""

from collections.abc import Callable, Iterable

from tracker.repeats.groups import Wording, packed
from tracker.wording import embedding


class Embedder:
    def __init__(self) -> None:
        # Wordings whose vectors the caller has yet to store.
        self.unstored: list[Wording] = []
        self.problems: set[str] = set()

    def embed(self, wordings: Iterable[Wording]) -> None:
        self.begin(wordings)()

    def begin(self, wordings: Iterable[Wording]) -> Callable[[], None]:
        """They have their vectors once the result has been called."""
        missing = [each for each in dict.fromkeys(wordings) if each.vector is None and each.english]
        if not missing:
            return lambda: None
        vectors = embedding.begin_embedding([each.plain for each in missing])
        if vectors is None:
            self.problems.add(str(embedding.unavailable_reason()))
            return lambda: None

        def finish() -> None:
            for wording, vector in zip(missing, vectors(), strict=True):
                wording.vector = packed(vector)
                wording.group.changed()
            self.unstored += missing

        return finish
