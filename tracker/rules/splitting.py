"""Which passages of a file tell the agent to do something, or not to."""

import re

from tracker.skillfiles.passages import Passage, passages
from tracker.wording.imperative import starts_with_verb
from tracker.wording.language import is_english
from tracker.wording.tokens import sentences, words

_DUTY = re.compile(
    r"\b(?:must|never|always|should(?:n['’]t)?|do not|don['’]t|avoid|prefer|forbidden|not allowed|make sure|ensure"
    r"|instead of|is required|are required|mandatory)\b|^(?:no|only) \w",
    re.IGNORECASE,
)
_STRONG_DUTY = re.compile(r"\b(?:must|never|always|do not|don['’]t|forbidden)\b", re.IGNORECASE)
_LABEL = re.compile(r"^(?:[^:—.`]{1,50}|`[^`]+`)(?::| —| --?) +")
_CONDITION = re.compile(r"^(?:if|when(?:ever)?|before|after|for|in|on|once|while|to)\b[^,:]{2,120}[,:] +", re.I)
_FORBIDS = re.compile(
    r"(?:^|\b(?:you|we|agents?|will|must|should|what|things) )(?:must |should )?"
    r"(?:never|not|do not|don['’]?ts?|avoid|forbidden|anti-?patterns?)(?: to do| do| these)?\W*$",
    re.IGNORECASE,
)
_LISTS_RULES = re.compile(r"\b(?:rules?|conventions?|constraints?|guidelines?|standards?|principles?|policy)\W*$", re.I)
_HARM = re.compile(
    r"\b(?:secrets?|credentials?|passwords?|tokens?|api[ _-]?keys?|private|privacy|pii|personal data|security|sudo"
    r"|delet\w+|destr\w+|drop|truncate|wipe|overwrit\w+|rm|force|reset|irreversible|backups?|prod|production"
    r"|deploy\w*|publish\w*|releas\w+|merg\w+|push\w*|main|master|migrat\w+|payments?|billing|licen[cs]\w+|permissions?)\b"
    r"|\.env\b|--no-verify",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\w+ \w+ ?(?:\(|—|, \w+ \w+s\b)")
_FEWEST_WORDS = 3


def split_rules(text: str) -> list[Passage]:
    """Descriptions, examples and code are left out. In a language other than English, every list item counts."""
    return [passage for passage in passages(text) if _is_rule(passage)]


def statement(passage: Passage) -> str:
    """The rule as it reads alone: an item under "Never:" says the opposite of its own words."""
    lead = passage.lead or (passage.section[-1] if passage.section else "")
    if passage.kind != "item" or not _FORBIDS.search(lead) or _DUTY.search(passage.text):
        return passage.text
    text = passage.text[0].lower() + passage.text[1:] if passage.text[1:2].islower() else passage.text
    return f"{'Never' if starts_with_verb(text) else 'Avoid'} {text}"


def guards_against_harm(rule: str) -> bool:
    """Such a rule is there for the rare day, so never having been needed says nothing against it."""
    return bool(_HARM.search(rule) or re.search(r"\b(?:never|must not|forbidden)\b", rule, re.IGNORECASE))


def _is_rule(passage: Passage) -> bool:
    text = statement(passage)
    if passage.kind == "code" or len(words(text)) < _FEWEST_WORDS - text.startswith(("No ", "Use ", "Avoid ")):
        return False
    if text.endswith("?") or text[0] in '"“[<{':
        return False
    if passage.kind == "row" or text.endswith(":"):
        return bool(_STRONG_DUTY.search(text)) and not _FORBIDS.search(text) and len(words(text)) > 8
    if not is_english(text):
        return passage.kind == "item" or not text.isascii()
    if passage.kind == "item" and _LISTS_RULES.search(passage.lead or "".join(passage.section[-1:])):
        return True
    return bool(_DUTY.search(text)) or any(map(_is_command, sentences(text)))


def _is_command(sentence: str) -> bool:
    bare = _LABEL.sub("", sentence)
    rest = _CONDITION.sub("", _CONDITION.sub("", sentence) if bare == sentence else bare)
    # A name in backticks only looks like a verb, and so does the first noun of `target database (optional)`.
    return rest[:1].isalpha() and starts_with_verb(rest) and len(words(rest)) > 1 and not _ASIDE.match(rest)
