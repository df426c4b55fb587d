"""Words, stems and sentences, in any script."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

from tracker.lib.markdown import without_code


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Scripts written without spaces: Thai, Lao, Myanmar, Khmer, kana and Han.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
# `\w` leaves out combining marks, which are the vowels of Indic scripts.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
LETTER = rf"(?:[^\W{UNSPACED}]|[{_MARKS}])"
_WORD = re.compile(rf"([{UNSPACED}]+)|(\d+(?:\.\d+)+|{LETTER}+(?:\+\+|#(?!\w))?)")
_ASCII_WORD = re.compile(r"\d+(?:\.\d+)+|\w+(?:\+\+|#(?!\w))?", re.ASCII)
# Dashes, arrows and emoji are no reason to take the slow way.
_OTHER_LETTER = re.compile(r"[^\0-\x7f\u2010-\u206f\u2190-\u245f\u2500-\u2775\ufe0f\U0001f300-\U0001faff]")
_APOSTROPHE = re.compile(r"['’`´](?<=\w.)(?=[^\W\d])")
# `npm again?` may ask for it or protest against it.
BARE_AGAIN = r"(?:the )?\S+ again\W*"
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)(?<!\d\.)\s+|(?<=[。！？])|\s*\n\s*")

STOP_WORDS = word_set("""
    a about actually again all also always am an and any anything are as at be because been being but by can cant could
    did didnt do does doesnt doing done dont each every for from get go goes going had has have having he her here hers
    him his how i id if ill im in instead into is isnt it its ive just let lets like make may me might more must my need
    needs never no nope nor not now of off ok okay on once one only onto or our ours out over please pls plz rather
    really remember said she should shouldnt so some something still stop such sure than thanks that thats the their
    them then there theres these they thing things this those to told too u up us use used uses using very want was we
    were what when where which while who why will with wont would yeah yes yet you youre your yours
""")
_SUFFIXES = ("ations", "ation", "ments", "ings", "ment", "ing", "ies", "ied", "ed", "es", "ly", "s", "e", "y")


def fold(text: str) -> str:
    """Lower case, one Unicode form, and `don't` as `dont`."""
    text = text if text.isascii() else unicodedata.normalize("NFKC", text.replace("´", "'"))
    return _APOSTROPHE.sub("", text).casefold()


def words(text: str) -> list[str]:
    """Lower-case words in order. A script without spaces gives overlapping pairs of characters."""
    return list(_kept_words(text) if len(text) <= _LONGEST_KEPT else _words(text))


def _words(text: str) -> list[str]:
    text = fold(text)
    if text.isascii() or not _OTHER_LETTER.search(text):
        return _ASCII_WORD.findall(text)
    found: list[str] = []
    for run, word in _WORD.findall(text):
        if word:
            found.append(word)
        else:
            found.extend(run[start : start + 2] for start in range(max(1, len(run) - 1)))
    return found


# A sentence is read by many judges, one soon after the other.
_kept_words, _LONGEST_KEPT = lru_cache(maxsize=2048)(_words), 400


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Crude but consistent: `commits`, `committing` and `committed` meet."""
    if not word.isascii():
        return word[:6]
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= 3 and not word.endswith("ss"):
            word = word.removesuffix(suffix)
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word.isalpha() else word


def stems(text: str) -> list[str]:
    """The stems of the words that say what a text is about."""
    return list(chain.from_iterable(map(_stems_in, words(text))))


@lru_cache(maxsize=50_000)
def _stems_in(word: str) -> tuple[str, ...]:
    return tuple(stem(part) for part in word.split("_") if part and part not in STOP_WORDS)


def sentences(text: str) -> list[str]:
    """The sentences outside code blocks, each a literal piece of `text`."""
    return [part.strip() for part in _SENTENCE_END.split(without_code(text)) if part.strip()]
