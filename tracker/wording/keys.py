"""The fingerprint that lets two retypings of a rule merge by themselves."""

import re
import unicodedata

from tracker.lib.text import fingerprint
from tracker.wording.tokens import LETTER, UNSPACED, fold

_PAUSE = r"\s,.!?:;…—–、。"
_REMINDERS = r"""
    (?:once\s|yet\s)?again|please|pls|plz|kindly|remember(?:\s(?:to|that))?|(?:as\sa\s)?reminder(?=\s?[,:])
    |(?:as\s|like\s)?i(?:['’]?ve|\shave)?\s(?:already\s|just\s)?(?:said|told\syou|asked\syou|mentioned)
        (?:\s(?:before|already|earlier|twice|this))*(?:\s(?:to|that))?
    |i\skeep\s(?:telling\syou|saying)(?:\sto)?|i\srepeat|one\smore\stime|for\sthe\s\w+\stime
    |how\smany\stimes(?:\sdo\si\shave\sto\s(?:tell\syou|say\s(?:it|this))(?:\sto)?)?
    |do(?:n['’]?|\sno)t\sforget\sto|ugh+|argh+|hm+|uh+|um+|oh|ah|hey|ok|okay|nope|nah|actually|seriously|sorry|btw|fyi
    |come\son|dude|ffs|also|and|but|so|just|bitte|nochmal|nein|por\sfavor|пожалуйста|опять|снова
"""
# These open a rule as often as they open a protest (`no emojis`, `stop the server`), so they need a pause after them.
_PROTESTS = r"(?:no+\s)*no+|non|não|нет|wait|stop|wrong|yes|yeah|yep|well|thanks|아니|아니요|いや|いいえ|不对|不是|不"
_NEVER_A_NOUN = r"use|we|i|you|always|never|do(?:n['’]?t)?|please|the|it['’]?s?|that['’]?s?|put|keep|make|again"
_OPENING = re.compile(
    rf"""[{_PAUSE}]*(?:(?:{_REMINDERS})(?![\w'’-])|(?:{_PROTESTS})(?=\s?[,.!:;…—–、。，]|\s-+\s)
    |no+(?=\s(?:{_NEVER_A_NOUN})\b(?!\sof\b))|请(?!求))(?:\s-+(?=\s))?""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_OPENING = re.compile(r"(?:[\s,!?:;…—–、。，]|\.(?![a-z]))+")
_CLOSING = re.compile(
    r"(?: (?:remember|thanks|thank you|thx|ok|okay|ffs|(?:as |like )?i (?:already )?(?:said|told you)"
    r"(?: before| already)?|for \w+ time)){1,4}$"
)
_FILLER = frozenset({"please", "pls", "plz", "again", "the", "bitte", "пожалуйста"})
_CONTRACTIONS = {"dont": "do not", "doesnt": "does not", "shouldnt": "should not", "cant": "cannot", "isnt": "is not"}
_SHORT_FLAG = re.compile(r"(?<![\w-])-[a-zA-Z]{1,3}\b")
# Marks that are the subject of the rule, as in: use ' not "
_NAMED_MARK = re.compile(r"`([^\w\s`]+)`|(?<!\S)(['\"`_/\\()\[\]{}]+|\?[?.](?= \w))(?![^\s,.])")
_TOKEN = re.compile(
    rf"(?<![\w-])-?\d+(?:[.,:]\d+)*|(?<![\w.])\.(?=[a-z]){LETTER}+|(?<![\w-])--{LETTER}+|{LETTER}+"
    rf"|[{UNSPACED}]|!=+|[^\w\s]"
)


def without_opening(text: str) -> str:
    """`text` from where its substance starts, after `no,`, `please`, `I told you` and the like."""
    position = 0
    while opening := _OPENING.match(text, position):
        position = opening.end()
    return text[pause.end() if (pause := _AFTER_OPENING.match(text, position)) else position :]


def rule_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation and filler."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    substance = re.sub(r"(?i), remember,", ",", without_opening(text))
    return _key(substance, text)


def literal_key(text: str) -> str:
    """Keeps the opening: `no entries go first` may be `no, entries go first` typed without its comma."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    return _key(text, text)


def _key(substance: str, text: str) -> str:
    spelled = _CLOSING.sub("", " ".join(_tokens(substance)))
    # `-d` and `-D` are different flags, unless the whole text is shouted.
    flags = [flag.lower() if substance.isupper() else flag for flag in _SHORT_FLAG.findall(substance)]
    return fingerprint(spelled or fold(text), *flags)


def _tokens(text: str) -> list[str]:
    text = _NAMED_MARK.sub(lambda mark: f" u{(mark[1] or mark[2]).encode('utf-8', 'replace').hex()} ", text)
    tokens = _TOKEN.findall(re.sub(r"\*\*(\w[^*]*)\*\*", r"\1", fold(text)))
    return [_CONTRACTIONS.get(token, token) for token in tokens if token not in _FILLER and _has_meaning(token)]


def _has_meaning(token: str) -> bool:
    if len(token) > 1 or token in "#%&*@_":
        return True
    return token != "`" and unicodedata.category(token)[0] not in "PC"
