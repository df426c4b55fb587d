"""Removes secrets from text. Imports no Django.

A secret is known by its own shape (a vendor's prefix, a private key, a long random string) or by what
stands before it (`password=`, `Bearer`, `user:` in a URL). Patterns run only where a cheap substring
search points, and every repeat is bounded or possessive, so the time is linear in the text.
"""

import re
import string
from collections.abc import Iterator

PLACEHOLDER = "[REDACTED]"

Span = tuple[int, int]

_TOKEN_BYTES = (string.ascii_letters + string.digits + "_-+/.~").encode()
_TOKEN_MASK = bytes(ord("x" if byte in _TOKEN_BYTES else " ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20

_VENDOR_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        (?:sk|rk)-(?=[\w-]{0,80}[A-Z0-9]{2}|[\w-]{0,20}[a-z]{20})(?![a-z]{1,12}-[a-z]{3,12}-[a-z]{3,12}-)[\w-]{20,}+
      | (?:sk|rk)_(?:live|test|prod)_[A-Za-z0-9]{12,}+
      | gh[pousr]_[A-Za-z0-9]{20,}+ | github_pat_\w{20,}+
      | gl(?:pat|ptt|dt|rt|cbt|oas|soat)-[\w-]{16,}+(?:\.[\w-]++)*+
      | x(?:ox[a-z]|app)[-.][\w.-]{14,}+
      | (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])
      | AIza[\w-]{30,}+ | ya29\.[\w.-]{20,}+ | GOCSPX-[\w-]{20,}+ | 1//0[\w-]{30,}+
      | eyJ[\w-]{8,2000}+\.[\w-]{8,}+(?:\.[\w-]*+)*+
      | SG\.[\w-]{16,64}+\.[\w-]{16,}+ | pypi-Ag[\w-]{30,}+ | AGE-SECRET-KEY-1[A-Z0-9]{40,}+
      | hv[sbr]\.[\w-]{20,}+ | dp\.(?:pt|st|sa|ct)\.[\w.-]{30,}+ | ATATT[\w=-]{30,}+
      | (?:npm|hf|gsk|r8|whsec|sbp|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|ntn|secret|nfp|pscale_(?:pw|tkn))
        _[A-Za-z0-9]{24,}+
      | (?:sb_secret|dckr_pat|sntry[su]|glsa|glc|figd|lsv2_(?:pt|sk))_[\w+/=-]{20,}+
      | (?:xai|pplx|tvly|nvapi|PMAK|NRAK|sq0(?:atp|csp))-(?=[\w-]{0,40}\d)[\w-]{22,}+
      | (?:dapi|SK|key-)[0-9a-f]{32}(?![A-Za-z0-9]) | [0-9a-f]{32}-us\d{1,2}\b
      | (?<=\d{8}:)AA[\w-]{32,}+
    )""",
    re.VERBOSE | re.ASCII,
)
_BASE64_RUN = re.compile(r"(?<![\w+/-])[\w+/-]{32,256}+(?![\w+/-])={0,2}", re.ASCII)
_LOWERCASE_WORD = re.compile(r"[a-z]{4,}|[0-9a-f]{7,}|[A-Z]{6,}")
# Random but public: checksums, public keys, the ids in agents' logs, and the paths of links.
_PUBLIC_RUN = re.compile(r"sha\d+-|AAAA[BCE]|/|(?:srv)?toolu_|(?:call|msg|req|resp|chatcmpl|session|ses|prt)[_-]")
_PUBLIC_LEAD = re.compile(r"(?:base64,|h1:|sha\d{1,3}[:=] ?|\w\.)\Z", re.IGNORECASE)

_QUOTE = r"""\\{0,3}["'`]"""
_VALUE = r"""(?:(?P<quote>\\{0,3}["'`])(?P<quoted>(?:(?!(?P=quote))[^\n]){1,2000}+)|(?P<bare>[^\s"'`]{1,2000}+))"""
_NAME_END = r"(?:[_-]?(?:key|base|value|string|hex|b64|base64|prod|dev|live|test|\d{1,2})){0,2}"
_ASSIGNED = re.compile(
    rf"""{_NAME_END}(?:{_QUOTE}\]?|\*\*)?(?P<sign>[ \t]{{0,40}}(?::=|=>|=(?!=)|:(?!:)|：)(?:\*\*)?[ \t]{{0,40}}|>
    |(?:\ (?:for|of|to|on)(?:\ [\w.@-]{{1,40}}){{1,3}}?)?\ (?:is|was)(?:\ now)?:?\ |["'],\ ?(?=["'])|[ \t]{{1,8}})
    {_VALUE}""",
    re.VERBOSE | re.IGNORECASE,
)
_PASSWORD_WORD = re.compile(r"pass(?:word|wort|wd|phrase|code)?|pwd|secret")
_KEY_WORD = re.compile(r"token|key|auth|credentials?")
_NAME_START = re.compile(r"[\w.-]{0,40}\Z")
_SECRET_KEY_NAME = re.compile(
    r"(?:api|access|secret|private|account|auth|signing|encryption|master|license|service|role|app|client"
    r"|subscription|admin|session|shared)[_. -]?\Z",
    re.IGNORECASE,
)
_NOT_A_VALUE = re.compile(
    r"""[$%<{\[(*…=>|]|\.\.|--|~?\.?/[\w.-]+/|[A-Za-z]:\\|\w+://|x{3,}\Z|your[_ -]|.{0,60}(?:\.\.\.|…)\Z
    |(?:true|false|null|none|nil|undefined|str|string|bool|boolean|int|number|required|optional|password|secret
    |token|redacted|yes|no|inherit|write|read|await|new|changed|missing|example|placeholder)\W*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
_CODE = re.compile(r"[A-Za-z_][\w.:]*[(\[<]|[A-Za-z_]+(?:\??\.[A-Za-z_]\w*)+!?\Z|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\Z")
_WORDS = re.compile(r"(?:(?:[A-Za-z][a-z]++|[A-Z]++|\d{1,4}+(?!\d))[ _./:-]?+)++")
_VALUE_END = re.compile(r"[;&,](?=[\w ]{1,30}=)|</|\\n")

# Each pattern runs only on text that holds its trigger, and its first group is the secret.
_IN_CONTEXT = [
    (trigger, re.compile(pattern))
    for trigger, pattern in (
        (b"://", r"://[^\s:/@]{0,200}+:([^\s/\"'`]{1,300})@[\w\[]"),
        (b"://", r"://([A-Za-z0-9_-]{20,200}+)@"),
        (b"hooks.slack.com/", r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{16,}+)"),
        (b"/api/webhooks/", r"/api/webhooks/\d{5,30}/([\w-]{20,}+)"),
        (b"sig", r"[?&](?:sig|[\w-]{0,12}[Ss]ignature)=([\w%+/=-]{16,}+)"),
        (b"bearer ", r"(?i)\bbearer +((?=[\w.~+/-]{0,60}\d|[a-z]{24})[\w.~+/=-]{8,}+)"),
        (b"authorization", r"(?i)authorization\W{1,6}(?:basic|bearer|token|apikey|bot) +([\w.~+/=:-]{12,}+)"),
        (b"cookie", r"(?i)\bcookie[\"']?: ?[\"']?([\w.-]{1,60}=[^\n\"']{8,}+)"),
        (b"curl", r"\s(?:-u ?|--user[ =])[\"']?[\w.@-]{1,80}+:([^\s\"']{3,}+)"),
        (b"mysql", r"mysql\w{0,8} [^\n|;&]{0,200}?(?<= )-p[\"']?([^\s\"']{3,}+)"),
        (b" -p", r"(?:sshpass|(?:docker|podman|az) login[^\n|;&]{0,200}?) -p ?[\"']?([^\s\"']{3,}+)"),
        (b"redis-cli", r"redis-cli[^\n|;&]{0,200}? -a [\"']?([^\s\"']{3,}+)"),
        (b"identified ", r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200}+)'"),
        (
            b"private key",
            r"(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
            r"(?:(?:\s|\\[nr])*+(?:[A-Za-z0-9+/=]{16,}+|[A-Za-z-]{4,12}: [^\n\\]{1,80}+))*+"
            r"(?:[\sA-Za-z0-9+/=\\]{0,80}+-----END [A-Z0-9 ]{1,50}-----)?)",
        ),
    )
]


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


def _secrets(text: str) -> Iterator[Span]:
    # One byte per character, so that positions carry over to the text.
    lowered = text.encode("ascii", "replace").lower()
    yield from _tokens(text, lowered.translate(_TOKEN_MASK))
    yield from _named_values(text, lowered.decode())
    for trigger, pattern in _IN_CONTEXT:
        if trigger in lowered:
            for found in pattern.finditer(text):
                if not _NOT_A_VALUE.match(found[1].lstrip("-")):
                    yield found.span(1)


def _tokens(text: str, mask: bytes) -> Iterator[Span]:
    start = mask.find(_SHORTEST_TOKEN)
    while start >= 0:
        end = mask.find(b" ", start)
        end = len(mask) if end < 0 else end
        for found in _VENDOR_TOKEN.finditer(text, start, end):
            yield found.start(), found.start() + len(found[0].rstrip("."))
        if end - start >= 32:
            yield from (run.span() for run in _BASE64_RUN.finditer(text, start, end + 2) if _is_unlabelled_key(run))
        start = mask.find(_SHORTEST_TOKEN, end)


def _is_unlabelled_key(run: re.Match[str]) -> bool:
    value = run[0]
    if sum(map(len, _LOWERCASE_WORD.findall(value))) > 0.35 * len(value) or _PUBLIC_RUN.match(value):
        return False
    return (
        min(sum(map(str.isupper, value)), sum(map(str.islower, value))) >= len(value) / 6
        and any(map(str.isdigit, value))
        and sum(map(value.count, "/_-")) <= len(value) / 8
        and not _PUBLIC_LEAD.search(run.string, max(0, run.start() - 10), run.start())
    )


def _named_values(text: str, lowered: str) -> Iterator[Span]:
    for stem in ("pass", "pwd", "secret", "token", "key", "auth", "credential"):
        start = lowered.find(stem)
        while start >= 0:
            word = _PASSWORD_WORD.match(lowered, start) or _KEY_WORD.match(lowered, start)
            found = word and _ASSIGNED.match(text, word.end())
            span = _secret_value(found, word[0], text[max(0, start - 40) : start]) if word and found else None
            if span:
                yield span
            start = lowered.find(stem, span[1] if span else start + 1)


def _secret_value(found: re.Match[str], word: str, before: str) -> Span | None:
    """Where the value after a name such as `DB_PASSWORD` stands, unless it is prose, code or a stand-in."""
    group = "quoted" if found["quote"] else "bare"
    value = found[group]
    if group == "bare":
        value = _VALUE_END.split(value, 1)[0].rstrip(",;.:)]}\\")
    if len(value) < 4 or value[0].isspace() or PLACEHOLDER[:-1] in value:
        return None
    if _NOT_A_VALUE.match(value) or (group == "bare" and _CODE.match(value)):
        return None
    if _looks_secret(value, word, before, found["sign"], quoted=group == "quoted"):
        return found.start(group), found.start(group) + len(value)
    return None


def _looks_secret(value: str, word: str, before: str, sign: str, *, quoted: bool) -> bool:
    name = _NAME_START.search(before)
    prefix = name[0] if name else ""
    assigned = sign.strip() in ("=", ":", ":=", "=>", "：", ">", ":**") or (prefix.startswith("--") and sign == " ")
    has_digit = any(map(str.isdigit, value))
    if word in ("pass", "pwd") and not (assigned and (prefix[-1:] in ("_", "-", ".") or (not prefix and has_digit))):
        return False
    if _PASSWORD_WORD.match(word):
        if assigned and (quoted or sign == "=" or prefix.isupper() or prefix.startswith("--")):
            return True
        if quoted and word != "secret" and sign.strip() in ("", "is") and " " not in value:
            return True
        mixed = has_digit and any(map(str.isalpha, value))
        return len(value) >= 6 and value.isascii() and (mixed or (assigned and not _WORDS.fullmatch(value)))
    if " " in value or not value.isascii():
        return False
    certain = word != "key" or bool(_SECRET_KEY_NAME.search(before)) or prefix.isupper()
    if certain and assigned and len(value) >= 8 and sign == "=" and prefix.isupper():
        return has_digit or len(value) >= 16
    if not certain and sum(map(value.count, "/_-.:")) > len(value) / 8:
        return False
    long_enough = len(value) >= (8 if certain and assigned else 16 if certain else 24)
    return long_enough and (has_digit or value.isalpha()) and not _WORDS.fullmatch(value)
