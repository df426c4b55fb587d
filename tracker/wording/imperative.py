"""Telling whether an English sentence asks for something, and trimming the noise around one. Nothing is reworded."""

import re
from functools import lru_cache

from tracker.wording.keys import without_opening
from tracker.wording.tokens import word_set, words

VERBS = word_set("""
    activate add address adhere align allow always amend analyse analyze announce answer append apply ask assert assign
    assume attach audit avoid base be begin branch break bring build bump cache call capitalize cast catch change check
    checkout choose cite clean clear clone close combine comment commit compare complete configure confirm consider
    consolidate continue convert copy cover create cut debug declare default define delegate delete deploy describe
    disable discuss display do document double draft drop duplicate edit enable end ensure escape exclude execute
    explain export extract fail fall fetch fill find finish fix flatten focus follow format freeze generate get give go
    group guess handle hardcode hide ignore implement import include indent inline inspect install investigate keep kill
    label lead leave let limit link lint list load lock log look lower maintain make mark match measure mention merge
    migrate mock modify move name never note number omit open order organise organize overwrite pad paginate pass
    perform pick pin place plan prefer prefix prepare preserve print prioritise prioritize proceed propose provide
    publish pull push put quote raise read rebase rebuild record reduce refactor refer reference regenerate release rely
    remove rename render reorder replace reply report reproduce request require research reset resolve respect respond
    restart restore retry return reuse revert review rewrite roll round run sanitize save say search seek send separate
    set share ship show sign simplify skip sort speak specify spell split squash stage start stash stay stick stop store
    strip suggest summarise summarize swallow switch sync tag take talk target tell test think throw touch track
    translate treat trim try turn undo update upgrade use validate verify wait watch work wrap write
""")
_DUTY = r"(?:should|must|needs? to|has to|have to|ought to)"
_ASKS = re.compile(
    rf"(?:(?:can|could|would|will|shall|can'?t|shouldn'?t|did|didn'?t|have|why \w+(?:'t)?"
    r"|why'?d) (?:you|u|we)|let'?s|feel free to"
    r"|(?:you|we) (?:forgot|missed|left|skipped|keep|didn'?t|did not|don'?t|do not|can|could|always|never|only|use)"
    r"|(?:i|we)(?:'?d| would| really| also| just| don'?t| do not)* (?:want|like|need|expect|prefer|rather)"
    rf"|no|not|don'?t|only \w+|[^,?]{{0,70}}?\b{_DUTY}(?:n'?t)?)\b",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"(?:(?:alright|yes|yeah|yep|sure|great|nice|perfect|good|cool|now|then|maybe|honestly|ideally|note|nit|important"
    r"|by the way|one more thing|go ahead|from now on|going forward|next time)\s?[,:.!]+\s*"
    r"|(?:yes|yeah|now|then|maybe|i think|go ahead and)\s+)",
    re.IGNORECASE,
)
_POLITE = re.compile(r"(?:(?:can|could|would) (?:you|u)|let'?s)(?: please| also| just)* ", re.IGNORECASE)
_TAIL = re.compile(
    r"(?:[\s,]+(?:please|pls|plz|thanks|thx|lol|(?:like |as )?i (?:said|told you))|[\s.!,;:…。！]+|\s[:;]-?[()D])$",
    re.IGNORECASE,
)
_LONGEST_TAIL = len(", like i told you")
# Markdown's emphasis, and not the stars of `**kwargs` or `src/**`.
_BOLD = re.compile(r"^\*\*(?=[A-Z])|(?<=[\w.:!`])\*\*(?=\s|$)")
_BULLET = re.compile(r"(?:[-*•>]|\d+[.)])\s+")
_CONDITION = re.compile(r"(?:when(?:ever)?|before|after(?:wards)?|once|if|while|for|in|on)\b[^,]{0,70}, ", re.I)
_STATES = re.compile(
    r"(?i)^(?:i|we|you|it|they|th(?:e|is|at|ere|ese|ose)|my|our|here|because|since|\w+(?:ed|ing))\b"
    r"(?!.*feel free to)"
    r"|^\S+(?: \S+){0,3}? (?:is|are|was|were|has|had|seems?|looks|fail(?:s|ed)?|works|worked)\b|:$"
)
_WONDERS = re.compile(r"(?i)(?:how|what|when|which|who)(?:['’]s| (?:do|does|is|are|was|were|can|would|will|kind))\b")
_COMPLAINT = re.compile(
    r"\A\W*(?:no+|nope|stop|wait|wrong|nein|non|não|нет|いや|違う|不对|아니)\W|\b(?:i (?:\w+ )?(?:said|told you|asked)"
    r"|you (?:\w+ )?(?:forgot|missed|didn['’]?t|did not|keep|ignored|broke)|why (?:did|do|are|have)\S* you"
    r"|how many times|(?<!try )again|wieder|otra vez|de novo|опять|снова)\b|何度も|言った|说过|怎么又|했잖",
    re.IGNORECASE,
)


def starts_with_verb(text: str) -> bool:
    first, second, *_ = *words(text[:40]), "", ""
    if first not in VERBS and first != "dont":
        return False
    # `commit messages should…` and `do we…` only look like commands.
    subject = second in {"we", "you", "i", "is", "are", "should", "must", "messages", "names", "files", "entries"}
    if first in {"always", "never"} and not second or re.match(rf"(?i)\w+ \w+s {_DUTY}\b", text):
        return False
    return not subject


@lru_cache(maxsize=20_000)
def trimmed(sentence: str) -> str:
    """Without the protest and politeness before and after it."""
    text = sentence[bullet.end() :] if (bullet := _BULLET.match(sentence)) else sentence
    text = without_opening(_BOLD.sub("", text) if "**" in text else text)
    while lead_in := _LEAD_IN.match(text):
        text = without_opening(text[lead_in.end() :])
    if (polite := _POLITE.match(text)) and starts_with_verb(text[polite.end() :]):
        text = text[polite.end() :].rstrip("? ")
    while tail := _TAIL.search(text, max(0, len(text) - _LONGEST_TAIL)):
        text = text[: tail.start()]
    return text


@lru_cache(maxsize=20_000)
def is_order(sentence: str) -> bool:
    """Whether it tells the agent to do or to leave something, however politely."""
    text = trimmed(sentence[:400].replace("’", "'"))
    if text.lower().startswith(("if ", "when", "once ", "before ", "after ")) and "," not in text:
        return any(word in VERBS for word in words(text)[2:])
    if condition := _CONDITION.match(text):
        text = trimmed(text[condition.end() :])
    return starts_with_verb(text) or bool(_ASKS.match(text))


def only_states(sentence: str) -> bool:
    """Whether it tells how things are, and asks for nothing."""
    return not sentence.endswith("?") and bool(_STATES.search(trimmed(sentence))) and not is_order(sentence)


def only_wonders(sentence: str) -> bool:
    """Whether it asks to be told something, and for no change."""
    return bool(_WONDERS.match(trimmed(sentence))) and not complains(sentence)


def complains(text: str) -> bool:
    """Whether it protests at something that was done."""
    return bool(_COMPLAINT.search(text[:600]))


def approves(text: str) -> bool:
    return bool(
        re.match(r"(?i)\W*(?:yes|yeah|yep|sure|go ahead|proceed|approved|(?:looks|sounds) good)\b(?!,? but)", text)
    )
