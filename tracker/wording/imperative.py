"""Turning what a person said into an instruction."""

import re

from tracker.wording.keys import without_opening
from tracker.wording.language import is_english
from tracker.wording.tokens import STOP_WORDS, word_set, words

VERBS = word_set("""
    add address adhere align allow always amend announce answer append apply ask assert assign assume attach avoid base
    be begin branch break bring build bump cache call capitalize cast catch change check choose cite clean clear clone
    close combine comment commit compare configure confirm consider consolidate continue convert copy cover create cut
    declare default define delegate delete deploy describe disable display do document double draft drop duplicate edit
    enable end ensure escape exclude explain export extract fail fall fetch fill find finish fix flatten focus follow
    format freeze generate get give go group guess handle hardcode hide ignore implement import include indent inline
    install investigate keep kill label lead leave let limit link lint list load lock log look lower maintain make mark
    match measure mention merge migrate mock modify move name never note number omit open order organise organize
    overwrite pad paginate pass pick pin place plan prefer prefix prepare preserve print propose publish pull push put
    quote raise read rebase rebuild record reduce refactor refer reference regenerate release rely remove rename render
    reorder replace reply report reproduce request require research reset resolve respect respond restart restore retry
    return reuse revert review rewrite roll round run sanitize save say search send separate set share ship show sign
    simplify skip sort speak specify spell split squash stage start stash stay stick stop store strip summarise
    summarize swallow switch sync tag take talk target tell test think throw touch track translate treat trim try turn
    undo update upgrade use validate verify wait watch work wrap write
""")
_AUXILIARY = r"(?:should|must|needs? to|has to|have to|ought to)"
_WE = r"(?:you|u|we)"
_NOT = r"(?:n'?t| not)"
_WANT = r"i(?:'?d| would)?(?: really| personally| much| also)? (?:want|like|need|expect|prefer)"
# The first that matches wins.
_REWRITES = [
    (re.compile(rf"(?:{pattern})\s+", re.IGNORECASE), replacement)
    for pattern, replacement in (
        (rf"(?:why (?:did|do|have|are|would){_NOT} {_WE}|why (?:did|do) {_WE} not|why {_WE} did{_NOT}|why not)", ""),
        (rf"why(?: did| do| would|'?d) {_WE}(?: keep| still| just)?", "Do not "),
        (rf"why (?:are|were) {_WE}(?: still)?(?= \w+ing)|you(?: keep|'?re still| are still)(?= \w+ing)", "Stop "),
        (rf"(?:{_WE} )?(?:forgot|missed|failed|neglected) to|you (?:still )?did{_NOT}|do{_NOT} forget to", ""),
        (rf"{_WE} (?:forgot|missed|left out|skipped)(?: about)?|do{_NOT} forget(?: about)?", "Include "),
        (rf"i (?:did{_NOT}|never) (?:(?:ask|tell|asked|told)(?: you)? to|(?:say|said)(?: to)?)|not to", "Do not "),
        (rf"are {_WE} able to not|avoid to|{_WE} do{_NOT} (?:need|have) to", "Do not "),
        (rf"are {_WE} able to|are(?:n'?t)? {_WE} supposed to|did(?:n'?t)? you(?: actually| even)?", ""),
        (
            rf"are {_WE}(?= using)"
            r"|(?:add to (?:your )?memory|keep in mind|make a note)(?: that|:)?(?= we (?:use|always))",
            "",
        ),
        (r"do we (?:really |still )?need(?! to)", "Leave out "),
        (r"i'?d rather (?:have|see)", "Prefer "),
        (r"shouldn'?t there be", "Include "),
        (r"wouldn'?t it be (?:better|cleaner|simpler) to|have you|should(?= be\b)", ""),
        (r"you (?:left|added|used|hardcoded)(?! out)(?: a bunch of)?", "Avoid "),
        (r"not(?= (?:on|in) )", "Do not work "),
        (r"not(?=(?: \w+){1,2}$)", "Avoid "),
        (rf"(?:i (?:did{_NOT}|never)|nobody) ask(?:ed)? for", "Do not add "),
        (
            rf"(?:i|we) do{_NOT} (?:ever |really )?(?:want|need|like)(?: you| us)? to|(?:there'?s )?no need to",
            "Do not ",
        ),
        (rf"(?:i|we) (?:really )?(?:do{_NOT} (?:really )?(?:want|need|like)|hate|dislike)|no need for", "Avoid "),
        (
            rf"(?:can|could|would|will) {_WE}(?: please)? not|let'?s not|i'?d rather(?: {_WE})? (?:not|did{_NOT})",
            "Do not ",
        ),
        (
            rf"{_WE} (?:should|must|can|do|ca){_NOT}(?! have| know)(?: be(?= \w+ing))?"
            rf"|{_WE} cannot|do{_NOT}(?! we| you)",
            "Do not ",
        ),
        (
            rf"(?:can|could|would|will|should|shall|can'?t|couldn'?t|shouldn'?t) {_WE}(?: please| maybe| also| just)*",
            "",
        ),
        (
            rf"{_WE}(?: really| also| just| still| probably)* (?:{_AUXILIARY}|can|could|gotta)(?: really| also| just)*",
            "",
        ),
        (rf"{_WE}(?:'re| are| were) supposed to|(?:{_WANT}|we want)(?: you| us)? to|i'?d rather(?: {_WE})?|let'?s", ""),
        (rf"(?:make|be) sure (?:to|(?:that )?{_WE})|try to|need to|{_WANT}(?: that| if)? {_WE}", ""),
        (r"(?:i|we)(?:'?d| would)?(?: really| personally| always| generally)? (?:prefer|like)", "Prefer "),
        (rf"(?:{_WANT}|we want|we need)(?! \w+ to\b)", "Provide "),
        (r"no(?: more)?", "Avoid "),
        (r"(?:way |far )?too(?= (?:much|many) )", "Avoid too "),
        (r"shouldn'?t (?:it|this|that)(?! be)", ""),
    )
]
_HEDGE = re.compile(
    r"(?:(?:it )?(?:seems|feels|looks) like|ideally|alright|yes|still|yeah|yep|yup|as a general (?:rule|principle)"
    r"|note that|keep in mind(?: that)?|i (?:think|guess|feel like|believe|mean)(?: that)?|maybe|perhaps|honestly"
    r"|now|then|from now on|going forward|(?:nice|great|perfect|good|cool)(?=[,.!])"
    r"|in (?:the )?future|next time|in general|as a rule|by the way|one more thing|note|important|nit|rule"
    r"|(?:in|for) this (?:repo|project|codebase|team)"
    r"|(?:that|this|it)(?:'?s| is) (?:wrong|not right|incorrect))\b[\s,:.!-]+",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"(?:[\s,]+(?:please|pls|plz|thanks|thx|again|here|come on|lol|though|as well|from now on|going forward|next time"
    r"|in (?:the )?future|(?:like|as) i said)|,\s*(?:right|no|yeah|ok|okay|remember)| right(?=\?)"
    r"|[\s.!?,;:…。！]+|\s[:;]-?[()D])$",
    re.IGNORECASE,
)
# Markdown's emphasis, and not the stars of `**kwargs` or `src/**`.
_BOLD = re.compile(r"^\*\*(?=[A-Z])|(?<=[\w.:!`])\*\*(?=\s|$)")
# At the end of a clause it is a gesture; after `use` or `with` it is what the rule is about.
_EMOJI_AFTER_WORDS = re.compile(
    r"(?<=\w)(?<!\buse)(?<!\bwith)(?<!\bno)(?<!\bnot) ?[\U0001f440\U0001f600-\U0001f64f\U0001f910-\U0001f92f]"
    r"[\U0001f300-\U0001faff\u200d\u2640\u2642\ufe0f]{0,20}(?=[,.!?]|$)"
)
_OUR_HABIT = re.compile(r"(?:we|i) (?=(always|never|only|usually) )|we (?=(\w+) )", re.IGNORECASE)
_OBLIGATION = re.compile(rf"(.{{2,70}}?) {_AUXILIARY}({_NOT}| never)?( always| only)? (\w+)\b(.*)", re.IGNORECASE)
_FINITE = re.compile(
    r"\b(?:is|are|go|goes|lives?|belongs?|comes?|gets?|stays?|uses?|starts?|has|have|needs?|defaults?)\b", re.I
)
_FAULT = re.compile(
    r"\b(?:too|(?<!, )not|\w+n't|wrong|broken|bad|missing|stale|out of date|still|seems?|i|you|we|this|it"
    r"|^that|that(?! \w+s\b))\b"
)
_QUESTION = word_set("why what how where when who which is are was were do does did isnt arent any")


def starts_with_verb(text: str) -> bool:
    first, second, *_ = *words(text[:40]), "", ""
    # `commit messages should…` and `do we…` only look like commands.
    subject = second in {"we", "you", "i", "is", "are", "should", "must", "messages", "names", "files", "entries"}
    if first in {"always", "never"} and not second or re.match(rf"(?i)\w+ \w+s {_AUXILIARY}\b", text):
        return False
    return (first in VERBS or first == "dont") and not subject


def plain(sentence: str) -> str:
    """Without the protest, hedges and politeness around it."""
    text = re.sub(r"^(?:[-*•>]|\d+[.)])\s+", "", sentence.replace("’", "'"))
    text = _EMOJI_AFTER_WORDS.sub("", _BOLD.sub("", text))
    text = without_opening(text)
    while hedge := _HEDGE.match(text):
        text = without_opening(text[hedge.end() :])
    while (shorter := _TAIL.sub("", text)) != text:
        text = shorter
    return text.lower() if text.isupper() and " " in text else text


def as_instruction(text: str) -> str | None:
    """A `plain` sentence as a command, or None when it has no shape that we know."""
    for pattern, replacement in _REWRITES:
        if found := pattern.match(text):
            rest = plain(text[found.end() :])
            if replacement in {"", "Do not "} and (progressive := re.match(r"(?:be |been )?(\w+ing)\b", rest)):
                rest = _base_form(progressive[1]) + rest[progressive.end() :]
            return replacement + rest
    if (habit := _OUR_HABIT.match(text)) and (habit[1] or habit[2].lower() in VERBS - {"do"}):
        return text[habit.end() :]
    if starts_with_verb(text) or re.match(r"only \w+", text, re.IGNORECASE) and starts_with_verb(text[5:]):
        return text
    if (duty := _OBLIGATION.fullmatch(text)) and "," not in duty[1] and not _is_question(text):
        return _state_of_affairs(*duty.groups(""))
    return None


def as_reminder(text: str) -> str:
    """An instruction for a sentence that `as_instruction` cannot turn."""
    found = words(text)
    if not found or not is_english(text):
        return text
    if re.fullmatch(r"\S+(?: \S+)?,? (?:not|instead of|rather than) \S+(?: \S+)?", text):
        return f"Use {text}"
    if _is_question(text):
        return f"Check: {text}?"
    if (need := re.fullmatch(r"(.+?) need(s?) (?!to\b)(.+)", text)) and not _FAULT.search(text.lower()):
        return f"Make sure {_uncapitalised(need[1])} {'has' if need[2] else 'have'} {need[3]}"
    if _FINITE.search(text):
        # `the text is too small` describes the fault, `names are lowercase` the rule.
        return f"{'Note that' if _FAULT.search(text.lower()) else 'Make sure'} {_uncapitalised(text)}"
    if found[1:2] and found[1] in {"the", "your", "a", "an", "it", "all", "my"}:
        return text
    is_name = len(found) <= 6 and (found[0] not in STOP_WORDS or found[0] in {"one", "only"})
    return f"{'Stick to' if is_name else 'Remember:'} {_uncapitalised(text)}"


def _is_question(text: str) -> bool:
    return words(text)[0] in _QUESTION and not re.match(r"(?i)when (?:you|we|i|\w+ing)\b", text)


def _state_of_affairs(subject: str, negation: str, adverb: str, verb: str, rest: str) -> str:
    if placed := re.fullmatch(r"(.+) (always|also|still|really)", subject):
        subject, adverb = placed[1], " always" if placed[2] == "always" else adverb
    if addressed := re.fullmatch(rf"(?i)(.+) {_WE}", subject):
        return _after_lead_in(addressed[1], f"{'do not' if negation else adverb} {verb}{rest}".strip())
    head = re.split(r" (?:of|in|for|on|from|with|that) ", subject.lower())[0]
    plural = bool(re.search(r"[^siu]s$|\b[a-z]pis$|\b(?:they|these|those|we|you|i)$", head))
    if head == "there":
        plural = bool(re.match(r"(?: no)? \w+s\b", rest))
    if verb.lower() == "be":
        predicate = f"{'are' if plural else 'is'}{' not' if negation else ''}{adverb}"
    elif negation:
        predicate = f"{'do' if plural else 'does'} not{adverb} {verb}"
    else:
        predicate = f"{adverb} {verb if plural else _third_person(verb)}".strip()
    return f"Make sure {_uncapitalised(subject)} {predicate}{rest}"


def _after_lead_in(lead_in: str, command: str) -> str:
    """`when editing docs you should…` keeps its condition; `first we need to…` has none."""
    if re.match(r"(?i)(?:when(?:ever)?|before|after|if|while|for|in|on|to) ", lead_in):
        return f"{command} {_uncapitalised(lead_in)}"
    reason = re.sub(r" (?:so|and|but|because)$", "", lead_in)
    return f"{command} ({reason})" if len(words(reason)) > 2 else command


def _third_person(verb: str) -> str:
    if verb in {"have", "also", "just", "still"} or verb.endswith("ly") and verb not in VERBS:
        return "has" if verb == "have" else verb
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|o)$", verb) else "s")


def _base_form(participle: str) -> str:
    root = participle.lower().removesuffix("ing")
    return next((form for form in (root, root + "e", root[:-1]) if form in VERBS), participle)


def _uncapitalised(text: str) -> str:
    return text[0].lower() + text[1:] if re.match(r"[A-Z][a-z]+\b(?!\.\w)|A ", text) else text
