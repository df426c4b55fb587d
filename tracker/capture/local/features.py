"""What the word model and the final blend see of a message."""

import math
import re

from tracker.capture.local.gist import gist
from tracker.capture.types import Case
from tracker.capture.wording.imperative import as_instruction, plain
from tracker.capture.wording.tokens import sentences, stem, stems, words

# Families of phrases. Each shares one weight, so a rare wording profits from the common ones.
_CUES = {
    name: re.compile(rf"\b(?:{pattern})\b")
    for name, pattern in {
        "standing": r"(?<!it )(?<!i )(?:always|never(?! mind))|every time|whenever|each time|by default|as a rule",
        "future": r"from now on|going forward|in (?:the )?future|next time|remember|keep in mind|make a note|memory",
        "repeated": r"i (?:\w+ )?(?:said|told you|asked)|you keep|how many times|you were told|supposed to|we agreed",
        "omission": r"you (?:\w+ )?(?:forgot|missed|didnt|did not|havent|never|left|skipped)|did you|have you",
        "challenge": r"why (?:\w+ )?(?:you|u|we)|whyd|shouldnt|isnt there|dont we|arent we|cant we",
        "ban": r"(?<!i )(?:dont|do not)(?! know| think| see| worry)|stop \w+ing|avoid|no need|no more|should not|lets not",
        "duty": r"should|must|make sure|ensure|need to|needs to|have to",
        "taste": r"prefer|id rather|i (?:dont|do not) (?:like|want)|i hate|we (?:use|dont|do not|keep|always|never)",
        "contrast": r"instead|rather than",
        "convention": r"conventions?|patterns?|consistent\w*|standards?|idiomatic|style|guidelines?|rules?|practices?"
        r"|existing|already have|like (?:we|the other)|same (?:as|way)|everywhere|elsewhere|follow\w*",
        "instructions": r"(?:claude|agents|contributing|gemini) md|skill says|instructions",
        "craft": r"duplicat\w+|dry|hard ?cod\w+|magic|reuse|over ?engineer\w*|hack\w*|verbose|jargon|workarounds?"
        r"|fallbacks?|comments?|naming|concise|readable|root cause|backwards?|legacy|emojis?|mocks?|simpl\w+",
        "process": r"commits?|branch|push|prs?|tests?|lint\w*|changelog|docs|readme|worktree|tdd|merge",
        "order": r"before|first|after each|per|as you go|only",
        "exasperation": r"dude|wtf|wth|ugh+|come on|seriously|fuck\w*|damn|stupid|lazy|hell|shit",
        "for_now": r"for now|this time|this once|yet|this one|today|never mind|nevermind",
        "failure": r"still|doesnt work|not working|errors?|fail\w*|broken?|crash\w*|i (?:dont|cant) see",
        "praise": r"perfect|great|nice|thanks|thank you|looks good|awesome|lgtm",
    }.items()
}
_PROTEST = re.compile(r"(?:no+|nope|wait|stop|wrong|actually|hm+|uh+|um+)\b")


def terms(text: str) -> set[str]:
    """Words, pairs of words and phrase families."""
    text = gist(text)
    found = words(text)
    stemmed = ["^", *map(stem, found), "?" if text.endswith("?") else "$"]
    spaced = " ".join(found)
    return {
        *stemmed[1:],
        *(f"{a} {b}" for a, b in zip(stemmed, stemmed[1:], strict=False)),
        *(f"<{name}>" for name, pattern in _CUES.items() if pattern.search(spaced)),
        # Korean and Russian words carry their grammar at the end.
        *(f"-{word[-2:]}" for word in found if len(word) > 2 and not word.isascii()),
    }


def structure(case: Case) -> dict[str, float]:
    """Signs from around the words: what the person interrupted or refused, what they repeat, how they wrote."""
    text = gist(case.text)
    spaced = " ".join(words(text))
    said, before = set(stems(text)), set(stems(case.prev_user[:600]))
    signs = {
        "interrupted": case.interrupted,
        "refused_tool": case.rejected_tool or case.kind == "rejection",
        "mid_run": case.kind == "queued",
        "answers_question": case.kind == "answer" or case.prev_assistant.rstrip().endswith("?"),
        "opens_conversation": not (case.prev_user or case.prev_assistant or case.prev_tools),
        "after_edit": any(re.match(r"(?i)edit|write|multiedit|apply_patch", tool) for tool in case.prev_tools),
        "after_git": any(re.search(r"git (?:commit|push|add)|gh pr", tool) for tool in case.prev_tools),
        "repeats_request": len(said & before) / (len(said) + 2),
        "very_short": len(spaced.split()) < 4,
        "long": max(0.0, math.log((len(case.text) + 1) / 300)),
        "shouting": bool(re.search(r"\b[A-Z]{2,} [A-Z']{2,}\b|!!|\?\?", text)),
        "question": text.endswith("?"),
        "protest": bool(_PROTEST.match(spaced)),
        "instruction": any(as_instruction(plain(part)) for part in sentences(text)),
        **{name: bool(pattern.search(spaced)) for name, pattern in _CUES.items()},
    }
    return {name: float(value) for name, value in signs.items()}
