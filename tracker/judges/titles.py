"""A rule in the person's own words: their clearest sentence, trimmed and never reworded."""

import re

from tracker.judges.types import Case, Finding
from tracker.lib.text import clip, one_line
from tracker.wording.activities import activity_in
from tracker.wording.commonplaces import commonplace
from tracker.wording.imperative import VERBS, is_order, trimmed
from tracker.wording.own_words import own_sentences
from tracker.wording.phrases import Phrases
from tracker.wording.tokens import STOP_WORDS, sentences, stems

TITLE_LENGTH = 160
EXPECTED_LENGTH = 400
_READ_LENGTH = 3000
_NO_WORDS = "Follow this correction"
_SIGN_WEIGHTS = {
    r"always|never|from now on|going forward|in (?:the )?future|next time|every time|whenever|remember": 3.0,
    r"(?<!i )do(?:n['’]?t| not)(?! know| think| see| understand| we| you)|stop \w+ing|avoid|no need|no more": 2.0,
    r"should(?:n['’]?t)?|must|prefer|we (?:use|keep|want|need)|make sure|supposed to|convention": 2.0,
    r"i (?:said|told you|asked)|you (?:forgot|missed|keep|didn['’]?t)|why (?:did|are|do)\w* you": 2.0,
    r"instead|rather|not|only|before|first|consistent\w*|existing|same|each|every|per": 1.0,
    r"use|keep|follow|i(?: want|['’]d like| don['’]?t (?:want|like))": 0.7,
}
_SIGNS_OF_A_RULE = Phrases({pattern: pattern for pattern in _SIGN_WEIGHTS})
_PLAIN_WORDS = STOP_WORDS | VERBS | {"don", "doesn", "didn", "shouldn", "before", "after", "whenever"}
_POINTS_BACK = re.compile(r"\b(?:it|that|this|them|those|these)\b", re.IGNORECASE)


def draft_finding(case: Case) -> Finding:
    """Words for the rule in `case`. Whether it is certain, and its skill, are the judge's to fill in."""
    text = case.text[:_READ_LENGTH]
    parts = list(own_sentences(case.text)) or sentences(text) or [text.strip()]
    chosen = max(range(len(parts)), key=lambda index: rule_weight(parts[index]) + 2 * bool(commonplace(parts[index])))
    rule = trimmed(one_line(parts[chosen]))
    # `Never do that` says nothing without the sentence before it.
    if _leans(rule) and chosen > 0 and stems(earlier := trimmed(one_line(parts[chosen - 1]))):
        rule = f"{_as_sentence(earlier)} {_capitalised(rule)}"
    activity = activity_in(parts[chosen]) or activity_in(text[:300])
    expected = [_as_sentence(rule or _NO_WORDS), *_follow_up(parts[chosen + 1 : chosen + 3], case.stated)]
    return Finding(
        title=title_from(rule) or _NO_WORDS,
        scenario="",
        expected=clip(" ".join(expected), EXPECTED_LENGTH),
        excerpt=parts[chosen],
        area=activity.area if activity else "",
        suggested_name=activity.name if activity else "",
    )


def title_from(sentence: str) -> str:
    title = _capitalised(trimmed(one_line(sentence)) or one_line(sentence))
    if len(title) <= TITLE_LENGTH:
        return title
    cut = title[: TITLE_LENGTH - 1]
    return (cut.rpartition(" ")[0] or cut) + "…"


def stands_alone(title: str) -> bool:
    """Whether someone who never saw the conversation could follow this title."""
    return bool(stems(title)) and not _leans(title) and not title.endswith(("…", "?", "？"))


def _leans(rule: str) -> bool:
    """`put it back` means nothing by itself."""
    return len(stems(rule)) < 3 and not commonplace(rule) and points_back(rule)


def points_back(rule: str) -> bool:
    return bool(_POINTS_BACK.search(rule))


def rule_weight(sentence: str) -> float:
    """How much a sentence looks like the statement of a rule."""
    weight = sum(_SIGN_WEIGHTS[sign] for sign in _SIGNS_OF_A_RULE.found_in(sentence))
    substance = len(stems(trimmed(one_line(sentence[:400]))))
    pasted = len(re.findall(r"[{}=|<>\[\]$\t]", sentence)) > 3 or sentence.startswith(("+", "//", ">"))
    return weight + 1.5 * is_order(sentence) + 0.3 * min(substance, 4) - 4 * (not substance) - 5 * pasted


def _follow_up(following: list[str], stated: bool) -> list[str]:
    """The next sentences, while they go on with the rule and do not start the next task."""
    kept = []
    for sentence in following:
        if not stated and (rule_weight(sentence) < 3.0 or re.match(r"(?i)now|then|next|also", sentence)):
            break
        if stems(text := trimmed(one_line(sentence))):
            kept.append(_as_sentence(text))
    return kept


def _capitalised(text: str) -> str:
    """With a capital if it starts with a plain or a long word. Any other may be a name in code, such as `pnpm`."""
    first = re.match(r"[^\W\d_]+(?=[\s,:'’]|$)", text)
    plain = first and first[0].islower() and (first[0] in _PLAIN_WORDS or len(first[0]) > 6 or not first[0].isascii())
    return text[0].upper() + text[1:] if plain else text


def _as_sentence(text: str) -> str:
    return _capitalised(text) + ("" if text.endswith(("?", ".", "。", "？")) else ".")
