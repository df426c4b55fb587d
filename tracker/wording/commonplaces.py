"""Rules that people give every coding agent, in wordings that share too few words for a small model to connect."""

import re
from functools import lru_cache

from tracker.wording.phrases import Phrases
from tracker.wording.tokens import words

_NEGATORS = ("no", "not", "never", "dont", "stop", "avoid", "without", "skip", "drop", "remove", "quit", "nothing")
_NO = f"(?:{'|'.join(_NEGATORS)})"
_TRUNK = r"(?:the )?(?:main|master|trunk)"
# Up to three words, and up to six.
_NEAR = r"(?: \w+){0,3}"
_FAR = r"(?: \w+){0,6}"
_RULES = {
    "work on a branch": rf"{_NO}{_NEAR}(?<! merge)(?<! rebase) (?:on|to|in|into|direct|touch) {_TRUNK}"
    rf"|{_NO} {_TRUNK}|off(?: of)? {_TRUNK}|{_TRUNK} is (?:protected|off limits)|branch (?:first|off|out|before)"
    r"|(?:create|make|cut|use|start|open|on|in|as|need|needs) (?:a |an |its own |your own )"
    r"(?:(?:new|feature|separate|different|proper|fresh|git|topic|fix) )*branch(?! name)"
    r"|(?:create|use|in|on) (?:feature|separate|new) branch(?:es)?(?! name)",
    "no attribution": rf"{_NO}{_FAR} (?:co ?author\w*|attribution|generated (?:with|by)|yourself as (?:an? )?author)",
    "test before handing over": rf"run{_NEAR} (?:tests?|suite){_NEAR} (?:before|first)"
    rf"|(?:forgot to|didnt) run{_NEAR} tests"
    rf"|tests{_NEAR} (?:pass|green) before|{_NO} (?:commit|push)\w* (?:without|until|before){_NEAR} test\w*",
    "lint before handing over": rf"(?:lint\w*|format\w*|prettier|ruff){_NEAR} before"
    rf"|{_NO}{_NEAR} without{_NEAR} lint\w*",
    "tests first": rf"(?<!no )tdd|test driven|write{_NEAR} tests? (?:first|before)|failing test first",
    "keep failing tests": rf"(?:{_NO}|why did you){_NEAR} (?:skip|delet|remov|disabl)\w*{_NEAR} tests?",
    "ask before git": rf"{_NO} (?:commit|push){_FAR} (?:until|unless|without) (?:i|me|my|asking|permission|approval)"
    r"|ask(?: me)?(?: first)? before(?: you)? (?:commit|push)\w*"
    r"|didnt (?:say|ask|tell)(?: you)?(?: to)? (?:commit|push)",
    "small commits": r"(?:small|smaller|atomic|logical|meaningful|separate) commits|one commit per"
    rf"|commit\w*{_NEAR} (?:as (?:you|we) go|as each|after each|in between|along the way|often|regularly)",
    "add tests": r"(?<!dont )(?<!not )(?<!never )(?:add|write|include|missing)(?:ing)?"
    r"(?: a| some| any| the| more| unit| new| regression){0,2} tests?(?: for| to cover| too| as well| please|$)",
    "no emoji": rf"{_NO}{_NEAR} emojis?",
    "be brief": r"be (?:more )?(?:brief|concise)|too (?:verbose|wordy)|wall of text|(?:answers|replies) short\w*",
    "no obvious comments": rf"(?:obvious|redundant|unnecessary|useless|too many|fewer) comments|comments that{_NEAR} "
    r"(?:restate|repeat)",
    "reuse what exists": r"(?:use|reuse|check for|look for)(?: the| an| our)? existing|reinvent\w*|reimplement\w*"
    rf"|{_NO}{_NEAR} (?:duplicat\w+|copy past\w+){_NEAR} (?:code|logic)|dry(?! ?runs?)"
    rf"|(?:duplicated?|repeat\w*|copied|the same) (?:the same )?(?:code|logic)"
    rf"|(?:code|logic){_NEAR} (?:duplicat\w+|copied)|(?:you(?: just)?|looks?) duplicated"
    r"|(?:remove|delete|reduce|avoid|less)(?: the)? duplications?",
    "no hard-coded values": rf"{_NO}{_NEAR} (?:hard ?cod\w+|magic (?:numbers?|strings?|values?))|named constants?",
    "find the root cause": rf"root cause|band ?aid|(?:treat|hid|mask)\w* the symptom|{_NO}{_NEAR} workarounds?",
    "let errors surface": rf"{_NO}{_NEAR} (?:swallow\w*|silently (?:ignor|fail)\w*)|fail (?:loudly|fast)"
    r"|(?:errors?|exceptions?) (?:surface|bubble|propagate)",
    "do not guess": rf"{_NO} (?:guess\w*|assum\w+|hallucinat\w+|speculat\w+|mak\w+ (?:things|stuff) up)",
    "no compatibility code": rf"{_NO}{_NEAR} (?:backwards? compat\w*|legacy (?:support|code)|shims?)",
    "log, do not print": rf"use{_NEAR} logg(?:er|ing)|{_NO}{_NEAR} (?:print (?:statements|calls)|console log)",
    "keep secrets out": rf"{_NO} (?:commit|check in|push|hardcode){_NEAR} (?:secrets?|api keys?|credentials|env file)",
    "leave generated files": rf"{_NO}{_NEAR} (?:edit|touch|modify|chang)\w*{_NEAR} generated",
}
_PHRASES = Phrases(_RULES)


@lru_cache(maxsize=20_000)
def commonplace(text: str) -> str:
    """The name of the well-known rule that `text` states, or an empty string."""
    spaced = " ".join(words(text[:400]))
    if re.search(r"\bforce push|\b(?:dont|do not|never|no need to) (?:create|make|use|cut) a(?: \w+)? branch", spaced):
        return ""
    return next(_PHRASES.found_in(spaced), "")


def as_one_word(text: str) -> str:
    """With the phrases of its well-known rule made one word, since `not on main` and `branch off main` agree."""
    phrase = rf"\b(?:{_RULES[commonplace(text)]})\b"
    return ", ".join(re.sub(phrase, "rule", " ".join(words(clause))) for clause in re.split(r"[,;!?]|\.\s", text))


def negates(text: str) -> bool:
    return not set(words(text)).isdisjoint(_NEGATORS)
