"""Finds given words in text, whatever became of their case, spacing and punctuation. Imports no Django."""

import re
from collections.abc import Iterable, Iterator

MARK = "[forgotten]"
# A copy that was cut short is known by this many words.
HEAD_WORDS = 5
# No stored text is cut to less than this, so a shorter one that stops early is simply another text.
SHORTEST_CUT = 150
_WORD = re.compile(r"[^\W_]+")
_GAP = r"(?:\\[nrt]|[\W_])+"
_NEXT_WORD = re.compile(rf"{_GAP}([^\W_]+)")


class Phrase:
    def __init__(self, text: str) -> None:
        words = _WORD.findall(text) or text.split()
        self._head = re.compile(_GAP.join(map(re.escape, words[:HEAD_WORDS])), re.IGNORECASE)
        self._rest = [word.lower() for word in words[HEAD_WORDS:]]
        # Testing for one word first is far quicker than the pattern.
        self.clue = max(words[:HEAD_WORDS], key=len).casefold()

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        position = 0
        while head := self._head.search(text, position):
            end = self._end(text, head.end())
            if end:
                yield head.start(), end
            position = end or head.start() + 1

    def _end(self, text: str, position: int) -> int | None:
        for number, word in enumerate(self._rest, start=1):
            following = _NEXT_WORD.match(text, position)
            found = following[1].lower() if following else ""
            if following and (found == word or (number == len(self._rest) and found.startswith(word))):
                position = following.start(1) + len(word)
                continue
            position = following.end() if following and word.startswith(found) else position
            ends_here = len(text) >= SHORTEST_CUT and not _WORD.search(text, position)
            return position if ends_here or "…" in text[position : position + 3] else None
        return position


class Eraser:
    def __init__(self, texts: Iterable[str]) -> None:
        # Longest first, so that a short one does not break up a longer one that holds it.
        self._phrases = [Phrase(text) for text in sorted(set(texts), key=len, reverse=True) if text.strip()]

    def finds(self, text: str) -> bool:
        return self.erase(text) != text

    def erase(self, text: str) -> str:
        folded = text.casefold()
        for phrase in self._phrases:
            if phrase.clue in folded:
                text = MARK.join(_without(phrase, part) for part in text.split(MARK))
        return text


def _without(phrase: Phrase, text: str) -> str:
    for start, end in reversed(list(phrase.spans(text))):
        text = text[:start] + MARK + text[end:]
    return text
