"""Which passages of a file tell the agent to do something, or not to."""

import re

from tracker.skillfiles.passages import Passage, passages
from tracker.skills.sayings import DUTY, FORBIDS, statement
from tracker.wording.imperative import starts_with_verb
from tracker.wording.language import is_english
from tracker.wording.tokens import sentences, words

_STRONG_DUTY = re.compile(r"\b(?:must|never|always|do not|don['’]t|forbidden)\b", re.IGNORECASE)
_LABEL = re.compile(r"^(?:[^:—.`]{1,50}|`[^`]+`)(?::| —| --?) +")
_CONDITION = re.compile(r"^(?:if|when(?:ever)?|before|after|for|in|on|once|while|to)\b[^,:]{2,120}[,:] +", re.I)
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
    return [passage for passage in passages(text) if is_rule(passage)]


def guards_against_harm(rule: str) -> bool:
    """Such a rule is there for the rare day, so never having been needed says nothing against it."""
    return bool(_HARM.search(rule) or re.search(r"\b(?:never|must not|forbidden)\b", rule, re.IGNORECASE))


def is_rule(passage: Passage) -> bool:
    text = statement(passage)
    if passage.kind == "code" or len(words(text)) < _FEWEST_WORDS - text.startswith(("No ", "Use ", "Avoid ")):
        return False
    if text.endswith("?") or text[0] in '"“[<{':
        return False
    if passage.kind == "row" or text.endswith(":"):
        return bool(_STRONG_DUTY.search(text)) and not FORBIDS.search(text) and len(words(text)) > 8
    if not is_english(text):
        return passage.kind == "item" or not text.isascii()
    if passage.kind == "item" and _LISTS_RULES.search(passage.lead or "".join(passage.section[-1:])):
        return True
    return bool(DUTY.search(text)) or any(map(_is_command, sentences(text)))


def _is_command(sentence: str) -> bool:
    bare = _LABEL.sub("", sentence)
    rest = _CONDITION.sub("", _CONDITION.sub("", sentence) if bare == sentence else bare)
    # A name in backticks only looks like a verb, and so does the first noun of `target database (optional)`.
    return rest[:1].isalpha() and starts_with_verb(rest) and len(words(rest)) > 1 and not _ASIDE.match(rest)
