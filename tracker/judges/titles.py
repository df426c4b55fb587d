"""A finding's title, scenario and expected behaviour, from the person's own words."""

import re

from tracker.judges.types import Case, Finding
from tracker.lib.text import clip, one_line
from tracker.wording.activities import Activity, activity_in
from tracker.wording.commonplaces import commonplace
from tracker.wording.imperative import as_instruction, as_reminder, plain
from tracker.wording.particulars import generalised
from tracker.wording.tokens import BARE_AGAIN, sentences, stems

TITLE_LENGTH = 100
EXPECTED_LENGTH = 300
_READ_LENGTH = 3000
_NO_WORDS = "Follow this correction"
_SIGNS_OF_A_RULE = [
    (re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE), weight)
    for pattern, weight in (
        (r"always|never|from now on|going forward|in (?:the )?future|next time|every time|whenever|remember", 3.0),
        (r"(?<!i )do(?:n['’]?t| not)(?! (?:know|think|see|understand|we|you))|stop \w+ing|avoid|no need|no more", 2.0),
        (r"should(?:n['’]?t)?|must|prefer|we (?:use|keep|want|need)|make sure|supposed to|convention", 2.0),
        (r"i (?:said|told you|asked)|you (?:forgot|missed|keep|didn['’]?t)|why (?:did|are|do)\w* you", 2.0),
        (r"instead|rather|not|only|before|first|consistent\w*|existing|same|each|every|per", 1.0),
        (r"use|keep|follow|i(?: want|['’]d like| don['’]?t (?:want|like))", 0.7),
    )
]
_CLAUSE = re.compile(r"(?:[,;:]|\s[-–—]+|\.{2,})\s+|\s(?:but|so)\s")
_CONDITION = re.compile(r"((?:when(?:ever)?|before|after|if|while|for|in|on) [^,]{3,70}), (.+)", re.IGNORECASE)
_COMMAND = re.compile(r"^/[\w:-]+\s+")


def draft_finding(case: Case) -> Finding:
    """Words for the rule in `case`. Whether it is certain, and its skill, are the judge's to fill in."""
    parts = sentences(_COMMAND.sub("", case.text[:_READ_LENGTH])) or [case.text[:_READ_LENGTH].strip()]
    chosen = max(range(len(parts)), key=lambda index: rule_weight(parts[index]) + 2 * bool(commonplace(parts[index])))
    excerpt = parts[chosen]
    condition, rule = _instruction(one_line(excerpt))
    # `Never do that` says nothing without the sentence before it.
    if _leans(rule) and chosen > 0 and stems(earlier := generalised(plain(one_line(parts[chosen - 1])))):
        rule = f"{rule} ({clip(earlier, 120)})"
    activity = activity_in(excerpt) or activity_in(case.text[:300])
    title = f"{rule} {condition[0].lower()}{condition[1:]}" if condition else rule
    expected = " ".join([_as_sentence(rule or _NO_WORDS), *_follow_up(parts[chosen + 1 : chosen + 3], case.stated)])
    return Finding(
        title=_shortened(_capitalised(title)) or _NO_WORDS,
        scenario=_scenario(condition, activity, case.prev_user if _answers_request(case, excerpt) else ""),
        expected=clip(expected, EXPECTED_LENGTH),
        excerpt=excerpt,
        area=activity.area if activity else "",
        suggested_name=activity.name if activity else "",
    )


def stands_alone(title: str) -> bool:
    """Whether someone who never saw the conversation could follow this title."""
    return (
        bool(stems(title))
        and not _leans(title)
        and not title.startswith(("Check:", "Remember:"))
        and not title.endswith("…")
    )


def _leans(rule: str) -> bool:
    """`put it back` means nothing by itself."""
    return (
        len(stems(rule)) < 3
        and not commonplace(rule)
        and bool(re.search(r"(?<!Note )\b(?:it|that|this|them|those|these)\b", rule))
    )


def rule_weight(sentence: str) -> float:
    """How much a sentence looks like the statement of a rule."""
    text = plain(one_line(sentence[:400]))
    weight = sum(weight for pattern, weight in _SIGNS_OF_A_RULE if pattern.search(sentence))
    substance = len(stems(text))
    pasted = len(re.findall(r"[{}=|<>\[\]$\t]", sentence)) > 3 or sentence.startswith(("+", "//", ">"))
    return (
        weight + 1.5 * (as_instruction(text) is not None) + 0.3 * min(substance, 4) - 4 * (not substance) - 5 * pasted
    )


def _instruction(sentence: str) -> tuple[str, str]:
    """The condition that the sentence opens with, if any, and its rule as a command."""
    text = plain(generalised(plain(sentence))) or sentence
    if sentence.endswith("?") and (missed := re.fullmatch(r"(?i)(?:no |where (?:is|are) )?((?:the )?\w+)", text)):
        return "", f"Include {missed[1]}"
    if re.fullmatch(BARE_AGAIN, sentence, re.IGNORECASE) and not as_instruction(text):
        return "", f"Check: {text} again?"
    if (conditional := _CONDITION.fullmatch(text)) and (rule := as_instruction(plain(conditional[2]))):
        return conditional[1], rule
    if rule := as_instruction(text):
        return "", _after_the_errand(rule)
    for boundary in _CLAUSE.finditer(text):
        rest = plain(text[boundary.end() :])
        if not rest.lower().startswith("not ") and (rule := as_instruction(rest)):
            reason = text[: boundary.start()]
            needs_reason = (_leans(rule) or len(stems(rule)) < 2) and stems(reason)
            return "", f"{rule} ({reason})" if needs_reason else rule
    return "", as_reminder(text)


def _after_the_errand(rule: str) -> str:
    """In `push this, make sure the hooks run` only the second clause lasts."""
    errand, _, rest = rule.partition(", ")
    if re.fullmatch(r"\w+ (?:it|that|this|them|those|these)", errand) and (lasting := as_instruction(plain(rest))):
        return rule if _leans(lasting) else lasting
    return rule


def _follow_up(following: list[str], stated: bool) -> list[str]:
    """The next sentences, while they go on with the rule and do not start the next task."""
    kept = []
    for sentence in following:
        if not stated and (rule_weight(sentence) < 3.0 or re.match(r"(?i)now|then|next|also", sentence)):
            break
        text = generalised(plain(one_line(sentence)))
        if stems(text):
            kept.append(_as_sentence(as_instruction(text) or text))
    return kept


def _answers_request(case: Case, excerpt: str) -> bool:
    """A rule that is stated outright may have nothing to do with the work in hand."""
    return not case.stated or not set(stems(excerpt)).isdisjoint(stems(case.prev_user[:400]))


def _scenario(condition: str, activity: Activity | None, request: str) -> str:
    if condition:
        return _capitalised(condition)
    if activity:
        return f"When {activity.scenario}"
    asked = as_instruction(plain(one_line(request[:400])))
    if asked and not asked.startswith(("Make sure", "Do not", "Avoid")) and len(stems(asked)) > 1 and len(asked) < 80:
        if requested := activity_in(asked):
            return f"When {requested.scenario}"
        return f"When asked to {generalised(asked[0].lower() + asked[1:])}"
    return "When doing this kind of work"


def _shortened(title: str) -> str:
    if len(title) <= TITLE_LENGTH:
        return title
    breaks = re.finditer(r"[,;:]\s|\s(?:[-–—(]|(?:because|since|so|which|but|as|otherwise)\b)", title[:TITLE_LENGTH])
    ends = [found.start() for found in breaks]
    end = max((end for end in ends if title.count("(", 0, end) == title.count(")", 0, end)), default=0)
    return title[:end].rstrip(",;:") if end >= 30 else title[: TITLE_LENGTH - 1].rsplit(" ", 1)[0] + "…"


def _capitalised(text: str) -> str:
    """With a capital, unless it starts with something spelled like code."""
    return text[0].upper() + text[1:] if re.match(r"[^\W\d_]+(?:[\s,:'-]|$)", text) and text[:2].islower() else text


def _as_sentence(text: str) -> str:
    return _capitalised(text) + ("" if text.endswith(("?", ".", "。")) else ".")
