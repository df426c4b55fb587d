"""Secrets known by the name or the word that stands before them: `password=`, `JWT_SECRET || 'x'`, `mnemonic:`."""

import re
from collections.abc import Iterator
from functools import partial

from tracker.lib.redact.searches import Search
from tracker.lib.redact.values import NOT_A_VALUE, PLACEHOLDER, WORDS, Span, looks_made_up, reads_as_words

_QUOTE = r"""\\{0,3}["'`]"""
_VALUE = r"""(?:(?P<quote>\\{0,3}["'`])(?P<quoted>(?:(?!(?P=quote))[^\n]){1,200}+)|(?P<bare>[^\s"'`]{1,200}+))"""
_NAME_END = r"(?:[_-]?(?:key|base|data|value|string|hex|b64|base64|prod|dev|live|test|\d{1,2})){0,2}"
ASSIGNED = re.compile(
    rf"""{_NAME_END}(?:{_QUOTE}\]?|\*\*)?(?P<sign>[ \t]{{0,40}}(?::=|=>|=(?!=)|:(?!:)|：)(?:\*\*)?[ \t]{{0,40}}|>
    |(?:\ (?:for|of|to|on)(?:\ [\w.@-]{{1,40}}){{1,3}}?)?
     (?:\ ist?|\ was|['’]s|\ [-–])(?:\ now)?:?\ |["'],\ ?(?=["'])|[ \t]{{1,8}})
    {_VALUE}""",
    re.VERBOSE | re.IGNORECASE,
)
PASSWORD_WORD = re.compile(r"pass(?:word|wort|wd|phrase|code)?|pwd?|psk|secret|senha")
SHORT_PASSWORD_WORDS = ("pass", "pwd", "pw")
KEY_WORD = re.compile(r"token|key|auth|credentials?|salt")
NAME_START = re.compile(r"[\w.-]{0,40}\Z")
SECRET_KEY_NAME = re.compile(
    r"(?:api|access|secret|private|account|auth|signing|encryption|master|license|service|role|app|client"
    r"|subscription|admin|session|shared)[_. -]?\Z",
    re.IGNORECASE,
)
CODE = re.compile(r"[A-Za-z_][\w.:]*[(\[<]|[A-Za-z_]+(?:\??\.[A-Za-z_]\w*)+!?\Z|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\Z")
REST_OF_VALUE = re.compile(r"""[^\s"'`]*+""")
VALUE_END = re.compile(r"[;&,](?=[\w ]{1,30}=)|</|\}\w{3,5}://|\\n")

NEAR = 60
_PASSWORD_SHAPE = re.compile(r"""(?<![^\s"'`|])[A-Za-z0-9][A-Za-z0-9!#$%&*+?@^]{7,39}+(?![\w(/=-]|[.:]\w)""")
_KEY_SHAPE = re.compile(r"""(?<![^\s"'`|])[A-Za-z0-9]{20,100}+(?![\w(/-]|\.\w)""")
MENTIONS = (
    *((words, _PASSWORD_SHAPE) for words in ("password", "mot de passe", "wachtwoord", "sudo -s", "-asplaintext")),
    *((words, _KEY_SHAPE) for words in ("password", "api key", "token", "secret", "login")),
)
HASH_LEAD = re.compile(r"(?i)(?:commit|sha\w*|hash|id|rev)\W{1,3}\Z")
NAME_STEMS = ("pass", "pw", "psk", "secret", "senha", "token", "key", "auth", "credential", "salt")

# The value that code falls back on when a variable is not set.
FALLBACK = re.compile(
    rf"(?i:{_NAME_END})"
    r"""(?:(?:["']?[\])]?[ ]{0,3}(?:\|\||\?\?|\?:|or\b|\.(?:unwrap_or|orElse|getOrElse)\(|(?<=\)[ ])\{)
        |["'],[ ]?(?:default|fallback)[ ]?[=:])[ ]{0,3}(?P<quote>["'`])(?P<quoted>[^\n"'`]{1,200}+)(?P=quote)
    |:?[-=](?P<shell>[^\s}$"']{1,200}+)\})""",
    re.VERBOSE,
)
LOOKUP = re.compile(r"""(?i:env\w{0,20}|\.get\w{0,12}|\.fetch|property)\(["'][\w.]*\Z""")
SECOND_ARGUMENT = re.compile(rf"(?i:{_NAME_END})" r"""["'], ?(?P<quote>["'])(?P<quoted>[^\n"']{1,200}+)(?P=quote)""")


def _near_a_mention(mention: str, shape: re.Pattern[str], text: str, lowered: str) -> Iterator[Span]:
    """Words that look like a password or a key, on a line that speaks of one."""
    start = lowered.find(mention)
    while start >= 0:
        end = start + len(mention)
        if not lowered[end : end + 1].isalnum() and not lowered[start - 1 : start].isalnum():
            left = max(start - NEAR, lowered.rfind("\n", max(0, start - NEAR), start) + 1)
            right = lowered.find("\n", end, end + NEAR)
            for word in shape.finditer(text, left, end + 2 * NEAR if right < 0 else right):
                if word.start() < end + NEAR // 2 and _is_random_word(text, word):
                    yield word.span()
        start = lowered.find(mention, end)


def _is_random_word(text: str, word: re.Match[str]) -> bool:
    if text[word.end() : word.end() + 1].isalnum() or HASH_LEAD.search(text, max(0, word.start() - 12), word.start()):
        return False
    return looks_made_up(word[0])


def _named_values(stem: str, text: str, lowered: str) -> Iterator[Span]:
    start = lowered.find(stem)
    while start >= 0:
        span = None
        if word := PASSWORD_WORD.match(lowered, start) or KEY_WORD.match(lowered, start):
            before, found = text[max(0, start - 40) : start], ASSIGNED.match(text, word.end())
            span = _fallback(text, word, before) or (_secret_value(found, word[0], before) if found else None)
        if span:
            yield span
        start = lowered.find(stem, span[1] if span else start + 1)


def _fallback(text: str, word: re.Match[str], before: str) -> Span | None:
    """However short or plain, it is the secret wherever the variable is not set."""
    found = FALLBACK.match(text, word.end())
    if not found and (found := SECOND_ARGUMENT.match(text, word.end())) and not LOOKUP.search(before):
        return None
    if not found or (found.lastgroup == "shell" and "${" not in before):
        return None
    is_variable = text[word.start() : word.end()].isupper() and before.endswith("_")
    if word[0] in ("key", "auth"):
        is_secret = bool(SECRET_KEY_NAME.search(before))
    else:
        is_secret = is_variable or word[0] not in (*SHORT_PASSWORD_WORDS, "token")
    group = found.lastgroup or 0
    return found.span(group) if is_secret and not NOT_A_VALUE.match(found[group]) else None


def _secret_value(found: re.Match[str], word: str, before: str) -> Span | None:
    """Where the value after a name such as `DB_PASSWORD` stands, unless it is prose, code or a stand-in."""
    group = "quoted" if found["quote"] else "bare"
    value = found[group]
    if group == "bare":
        value = VALUE_END.split(value, 1)[0].rstrip(",;.:)]}\\…")
    if len(value) < 4 or value[0].isspace() or PLACEHOLDER[:-1] in value:
        return None
    if NOT_A_VALUE.match(value) or (group == "bare" and CODE.match(value)):
        return None
    if _looks_secret(value, word, before, found["sign"], quoted=group == "quoted"):
        end = found.start(group) + len(value)
        rest = REST_OF_VALUE.match(found.string, end) if len(value) > 190 else None
        return found.start(group), rest.end() if rest else end
    return None


def _looks_secret(value: str, word: str, before: str, sign: str, *, quoted: bool) -> bool:
    name = NAME_START.search(before)
    prefix = name[0] if name else ""
    assigned = sign.strip() in ("=", ":", ":=", "=>", "：", ">", ":**") or (
        (prefix.startswith("-") or prefix == "require") and sign == " "
    )
    has_digit = any(map(str.isdigit, value))
    if word in SHORT_PASSWORD_WORDS:
        named = prefix.endswith(("_", "-", ".", "store", "key", "db", "require")) or (
            not prefix and has_digit and not value.startswith("Test")
        )
        is_told = not prefix and word != "pass" and sign.strip() == "is" and looks_made_up(value)
        if not (is_told or (assigned and named)):
            return False
    if PASSWORD_WORD.match(word):
        if assigned and (quoted or sign == "=" or prefix.isupper() or prefix.startswith("--")):
            return True
        if quoted and word != "secret" and sign.strip() in ("", "is") and " " not in value:
            return True
        if assigned and value.isalpha() and value.islower() and len(value) >= 16:
            return True
        mixed = has_digit and any(map(str.isalpha, value)) and (assigned or "=" not in value)
        return len(value) >= 6 and value.isascii() and (mixed or (assigned and not WORDS.fullmatch(value)))
    if " " in value or not value.isascii():
        return False
    certain = word != "key" or bool(SECRET_KEY_NAME.search(before)) or prefix.isupper()
    if certain and assigned and len(value) >= 8 and sign == "=" and prefix.isupper():
        return has_digit or len(value) >= 16
    if not certain and sum(map(value.count, "/_-.:")) > len(value) / 8:
        return False
    long_enough = len(value) >= (8 if certain and assigned else 16 if certain else 24)
    return long_enough and (has_digit or value.isalpha()) and not reads_as_words(value)


SEARCHES = (
    *(Search(stem, partial(_named_values, stem)) for stem in NAME_STEMS),
    *(Search(words, partial(_near_a_mention, words, shape)) for words, shape in MENTIONS),
)
