"""Removes secrets from text. Imports no Django.

A secret is known by its own shape (a vendor's prefix, a private key, a long random string) or by what
stands before it (`password=`, `Bearer`, `user:` in a URL). Patterns run only where a cheap substring
search points, and every repeat is bounded or possessive, so the time is linear in the text.
"""

import re
import string
from collections.abc import Iterator

from tracker.lib import secret_patterns as patterns
from tracker.lib.text import clip, storable

STORED_LIMIT = 20_000

PLACEHOLDER = "[REDACTED]"

Span = tuple[int, int]

_TOKEN_BYTES = (string.ascii_letters + string.digits + "_-+/.~").encode()
_TOKEN_MASK = bytes(ord("x" if byte in _TOKEN_BYTES else " ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20


def redact(text: str) -> str:
    """`text` with every secret replaced by the placeholder. Redacting twice changes nothing."""
    # A second pass catches what only stands out once its neighbour is gone.
    for _ in range(4):
        spans = sorted(_secrets(text))
        if not spans or (cleaned := _replace(text, spans)) == text:
            break
        text = cleaned
    return text


def _replace(text: str, spans: list[Span]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start > done or not pieces:
            pieces += text[done:start], PLACEHOLDER
        done = max(done, end)
    return "".join(pieces) + text[done:]


def _secrets(text: str) -> list[Span]:
    # One byte per character, so that positions carry over to the text.
    encoded = text.encode("ascii", "replace")
    mask, lowered = encoded.translate(_TOKEN_MASK), encoded.lower().decode()
    spans = list(_tokens(text, mask)) if mask.find(_SHORTEST_TOKEN) >= 0 else []
    for trigger in filter(lowered.__contains__, patterns.TRIGGERS):
        if trigger in patterns.NAME_STEMS:
            spans += _named_values(text, lowered, trigger)
        for mention, shape in patterns.MENTIONS.get(trigger, ()):
            spans += _near_a_mention(text, lowered, mention, shape)
        for pattern in patterns.PATTERNS.get(trigger, ()):
            spans += _first_groups(pattern, text)
    if not text.isascii() and any(map(text.__contains__, patterns.FOREIGN_WORDS)):
        spans += _first_groups(patterns.OTHER_SCRIPTS, text)
    return spans


def _first_groups(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (found.span(1) for found in pattern.finditer(text) if not patterns.NOT_A_VALUE.match(found[1].lstrip("-")))


def _tokens(text: str, mask: bytes) -> Iterator[Span]:
    start = mask.find(_SHORTEST_TOKEN)
    while start >= 0:
        end = mask.find(b" ", start)
        end = len(mask) if end < 0 else end
        for found in patterns.VENDOR_TOKEN.finditer(text, start, end):
            yield found.start(), found.start() + len(found[0].rstrip("."))
        if end - start >= 32 and not patterns.LINK_PATH.match(text, start):
            yield from (
                run.span() for run in patterns.BASE64_RUN.finditer(text, start, end + 2) if _is_unlabelled_key(run)
            )
        start = mask.find(_SHORTEST_TOKEN, end)


def _is_unlabelled_key(run: re.Match[str]) -> bool:
    value = run[0]
    if patterns.LOWERCASE_KEY.fullmatch(value):
        return (
            len(patterns.DIGIT_IN_WORD.findall(value)) > 3
            and not patterns.PUBLIC_RUN.match(value)
            and not _is_public(run)
        )
    if sum(map(len, patterns.LOWERCASE_WORD.findall(value))) > 0.35 * len(value) or patterns.PUBLIC_RUN.match(value):
        return False
    if sum(map(len, patterns.CAPITALISED.findall(value))) > 0.6 * len(value):
        return False
    return (
        min(sum(map(str.isupper, value)), sum(map(str.islower, value))) >= len(value) / 6
        and any(map(str.isdigit, value))
        and sum(map(value.count, "/_-")) <= len(value) / 8
        and not _is_public(run)
    )


def _is_public(run: re.Match[str]) -> bool:
    return bool(patterns.PUBLIC_LEAD.search(run.string, max(0, run.start() - 10), run.start()))


def _near_a_mention(text: str, lowered: str, mention: str, shape: re.Pattern[str]) -> Iterator[Span]:
    """Words that look like a password or a key, on a line that speaks of one."""
    start = lowered.find(mention)
    while start >= 0:
        end = start + len(mention)
        if not lowered[end : end + 1].isalnum() and not lowered[start - 1 : start].isalnum():
            left = max(start - patterns.NEAR, lowered.rfind("\n", max(0, start - patterns.NEAR), start) + 1)
            right = lowered.find("\n", end, end + patterns.NEAR)
            for word in shape.finditer(text, left, end + 2 * patterns.NEAR if right < 0 else right):
                if word.start() < end + patterns.NEAR // 2 and _is_random_word(text, word):
                    yield word.span()
        start = lowered.find(mention, end)


def _is_random_word(text: str, word: re.Match[str]) -> bool:
    value = word[0]
    if (
        text[word.end() : word.end() + 1].isalnum()
        or patterns.NOT_A_VALUE.match(value)
        or patterns.TERM.fullmatch(value)
    ):
        return False
    if patterns.HASH_LEAD.search(text, max(0, word.start() - 12), word.start()) or patterns.PUBLIC_RUN.match(value):
        return False
    return (
        any(map(str.isdigit, value))
        and any(map(str.islower, value))
        and (len(value) < 20 or not _reads_as_words(value))
    )


def _named_values(text: str, lowered: str, stem: str) -> Iterator[Span]:
    start = lowered.find(stem)
    while start >= 0:
        word = patterns.PASSWORD_WORD.match(lowered, start) or patterns.KEY_WORD.match(lowered, start)
        found = word and patterns.ASSIGNED.match(text, word.end())
        span = _secret_value(found, word[0], text[max(0, start - 40) : start]) if word and found else None
        if span:
            yield span
        start = lowered.find(stem, span[1] if span else start + 1)


def _secret_value(found: re.Match[str], word: str, before: str) -> Span | None:
    """Where the value after a name such as `DB_PASSWORD` stands, unless it is prose, code or a stand-in."""
    group = "quoted" if found["quote"] else "bare"
    value = found[group]
    if group == "bare":
        value = patterns.VALUE_END.split(value, 1)[0].rstrip(",;.:)]}\\…")
    if len(value) < 4 or value[0].isspace() or PLACEHOLDER[:-1] in value:
        return None
    if patterns.NOT_A_VALUE.match(value) or (group == "bare" and patterns.CODE.match(value)):
        return None
    if _looks_secret(value, word, before, found["sign"], quoted=group == "quoted"):
        end = found.start(group) + len(value)
        rest = patterns.REST_OF_VALUE.match(found.string, end) if len(value) > 190 else None
        return found.start(group), rest.end() if rest else end
    return None


def _looks_secret(value: str, word: str, before: str, sign: str, *, quoted: bool) -> bool:
    name = patterns.NAME_START.search(before)
    prefix = name[0] if name else ""
    assigned = sign.strip() in ("=", ":", ":=", "=>", "：", ">", ":**") or (
        (prefix.startswith("-") or prefix == "require") and sign == " "
    )
    has_digit = any(map(str.isdigit, value))
    if word in patterns.SHORT_PASSWORD_WORDS:
        named = prefix.endswith(("_", "-", ".", "store", "key", "db", "require")) or (
            not prefix and has_digit and not value.startswith("Test")
        )
        if not (assigned and named):
            return False
    if patterns.PASSWORD_WORD.match(word):
        if assigned and (quoted or sign == "=" or prefix.isupper() or prefix.startswith("--")):
            return True
        if quoted and word != "secret" and sign.strip() in ("", "is") and " " not in value:
            return True
        if assigned and value.isalpha() and value.islower() and len(value) >= 16:
            return True
        mixed = has_digit and any(map(str.isalpha, value)) and (assigned or "=" not in value)
        return len(value) >= 6 and value.isascii() and (mixed or (assigned and not patterns.WORDS.fullmatch(value)))
    if " " in value or not value.isascii():
        return False
    certain = word != "key" or bool(patterns.SECRET_KEY_NAME.search(before)) or prefix.isupper()
    if certain and assigned and len(value) >= 8 and sign == "=" and prefix.isupper():
        return has_digit or len(value) >= 16
    if not certain and sum(map(value.count, "/_-.:")) > len(value) / 8:
        return False
    long_enough = len(value) >= (8 if certain and assigned else 16 if certain else 24)
    return long_enough and (has_digit or value.isalpha()) and not _reads_as_words(value)


def _reads_as_words(value: str) -> bool:
    if len(patterns.DIGIT_IN_WORD.findall(value)) > 1:
        return False
    return bool(patterns.WORDS.fullmatch(value)) and sum(map(len, patterns.WHOLE_WORD.findall(value))) > len(value) / 2


def safe(text: str, limit: int = STORED_LIMIT) -> str:
    """Redacted before it is cut, so that no half of a secret is left."""
    return clip(redact(storable(text)), limit) if text else ""
