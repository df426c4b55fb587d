"""What tells a secret from a stand-in, a word or a public id."""

import re

PLACEHOLDER = "[REDACTED]"

Span = tuple[int, int]

NOT_A_VALUE = re.compile(
    r"""[$%<{\[(*…=>|]|\.\.|--|~?\.?/[\w.-]+/|[A-Za-z]:\\|\w+://|x{3,}\Z|your[_ -]|.{0,20}\.\.\.\Z
    |(?:true|false|null|none|nil|undefined|str|string|bool|boolean|int|number|required|optional|pass|password|secret
    |token|redacted|yes|no|inherit|write|read|await|new|changed|missing|example|placeholder)\W*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
# Random but public: checksums, public keys, the ids in agents' logs, embedded images.
PUBLIC_RUN = re.compile(r"sha\d+-|AAAA[BCE]|(?:srv)?toolu_|(?:call|msg|req|resp|chatcmpl|session|ses|prt)[_-]")
DIGIT_IN_WORD = re.compile(r"\d[a-z]")
WHOLE_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}")
WORDS = re.compile(r"(?:(?:[A-Za-z][a-z]++|[A-Z]++|\d{1,4}+(?!\d))[ _./:-]?+)++")
# Names of algorithms and encodings, short commit ids, and identifiers such as `oauth2Client`.
TERM = re.compile(
    r"(?i:argon2|pbkdf2|sha|md5|base64|utf|oauth|1password|aes|scram)\w*|[0-9a-f]{7,12}|[A-Za-z]+\d[A-Z][a-z]{2,}\w*"
)


def reads_as_words(value: str) -> bool:
    if len(DIGIT_IN_WORD.findall(value)) > 1:
        return False
    return bool(WORDS.fullmatch(value)) and sum(map(len, WHOLE_WORD.findall(value))) > len(value) / 2


def looks_made_up(value: str) -> bool:
    """Letters with digits, as in a password or a key, and no known term."""
    if NOT_A_VALUE.match(value) or TERM.fullmatch(value) or PUBLIC_RUN.match(value):
        return False
    has_both = any(map(str.isdigit, value)) and any(map(str.islower, value))
    return has_both and (len(value) < 20 or not reads_as_words(value))
