"""Secrets known by their own shape: a vendor's prefix, or a long random run."""

import re
import string
from collections.abc import Iterator

from tracker.lib.redact.searches import Search
from tracker.lib.redact.values import DIGIT_IN_WORD, PUBLIC_RUN, Span

# Each token's opening, which is also its trigger, and the rest of it.
_VENDORS = (
    ("(?:sk|rk)-", r"(?=[\w-]{0,80}[A-Z0-9]{2}|[\w-]{0,20}[a-z]{20})(?![a-z]{1,12}-(?:[a-z]{3,12}-){2})[\w-]{20,}+"),
    ("(?:sk|rk)_(?:live|test|prod)_", "[A-Za-z0-9]{12,}+"),
    ("gh[pousr]_", "[A-Za-z0-9]{20,}+"),
    ("github_pat_", r"\w{20,}+"),
    ("gl(?:pat|ptt|dt|rt|cbt|oas|soat)-", r"[\w-]{16,}+(?:\.[\w-]++)*+"),
    ("x(?:ox[a-z]|app)[-.]", r"[\w.-]{14,}+"),
    ("(?:AKIA|ASIA|ABIA|ACCA)", "[A-Z0-9]{16}(?![A-Za-z0-9])"),
    ("(?:AIza|1//0|pypi-Ag)", r"[\w-]{30,}+"),
    (r"ya29\.", r"[\w.-]{20,}+"),
    (r"(?:GOCSPX-|hv[sbr]\.)", r"[\w-]{20,}+"),
    ("eyJ", r"[\w-]{8,2000}+\.[\w-]{8,}+(?:\.[\w-]*+)*+"),
    (r"SG\.", r"[\w-]{16,64}+\.[\w-]{16,}+"),
    ("AGE-SECRET-KEY-1", "[A-Z0-9]{40,}+"),
    (r"dp\.(?:pt|st|sa|ct)\.", r"[\w.-]{30,}+"),
    ("ATATT", r"[\w=-]{30,}+"),
    (
        "(?:npm|hf|gsk|r8|whsec|sbp|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|ntn|secret|nfp|pscale_(?:pw|tkn))_",
        "[A-Za-z0-9]{24,}+",
    ),
    ("(?:sb_secret|dckr_pat|sntry[su]|glsa|glc|figd|lsv2_(?:pt|sk))_", r"[\w+/=-]{20,}+"),
    ("(?:xai|pplx|tvly|nvapi|PMAK|NRAK|sq0(?:atp|csp))-", r"(?=[\w-]{0,40}\d)[\w-]{22,}+"),
    ("(?:dapi|SK|key-)", "[0-9a-f]{32}(?![A-Za-z0-9])"),
    ("AA", r"(?<=\d{8}:AA)[\w-]{32,}+"),
    (r"pat-(?:na|eu)\d-", "[0-9a-f-]{36}"),
    ("jina_", r"[\w-]{40,}+"),
    ("fw_", "[A-Za-z0-9]{22,}+"),
)
# Those with no telling opening hold a long run of hex, a short part between dots, or one of these names.
_SERVICES, _SECRETS = "pul|rubygems|xkeysib|xsmtpsib|bkua|CCIPAT|shippo_(?:live|test)|tskey", "key|token|secret|pat"
_SHAPES_TRIGGER = rf"[0-9a-f]{{32}}|\.[\w-]{{6,7}}\.[\w-]{{8}}|(?:{_SERVICES}|{_SECRETS})[_-]"
_SHAPES = (
    r"[0-9a-f]{32}-us\d{1,2}\b",
    r"pat[A-Za-z0-9]{14}\.[0-9a-f]{64}",
    r"[a-z]{2,6}[_-][0-9a-f]{48}(?![A-Za-z0-9])",
    r"[MNO][\w-]{23,27}+\.[\w-]{6}\.[\w-]{27,}+",
    r"[A-Za-z0-9]{14}\.atlasv1\.[\w-]{40,}+",
    f"(?:{_SERVICES}|[a-z]{{0,10}}(?:{_SECRETS}))"
    r"[_-](?:[A-Za-z0-9]{1,24}+[_-]){0,2}?(?=[a-zA-Z]{0,20}\d)[A-Za-z0-9]{32,}+(?:-[A-Za-z0-9]{16}\b)?",
)
VENDOR_TOKEN = re.compile(f"(?<![A-Za-z0-9])(?:{'|'.join([*map(''.join, _VENDORS), *_SHAPES])})", re.ASCII)
BASE64_RUN = re.compile(r"(?<![\w+/-])[\w+/-]{32,}+(?![\w+/-])={0,2}", re.ASCII)
LOWERCASE_KEY = re.compile(r"(?:[a-z]{2,6}[_-])?+(?=.*[g-z].*[g-z])[a-z0-9]{32,128}")
LOWERCASE_WORD = re.compile(r"[a-z]{4,}|[0-9a-f]{7,}|[A-Z]{6,}")
LINK_PATH = re.compile(r"/|www\.|(?<=:)\d{2,5}/")
PUBLIC_LEAD = re.compile(r"(?:base64,|h1:|sha\d{1,3}[:=] ?)\Z", re.IGNORECASE)
CAPITALISED = re.compile(r"[A-Z][a-z]{2,}")

_TOKEN_BYTES = (string.ascii_letters + string.digits + "_-+/.~").encode()
_TOKEN_MASK = bytes(ord("x" if byte in _TOKEN_BYTES else " ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20


def _long_runs(lowered: str) -> Iterator[Span]:
    mask = lowered.encode().translate(_TOKEN_MASK)
    start = mask.find(_SHORTEST_TOKEN)
    while start >= 0:
        end = mask.find(b" ", start)
        end = len(mask) if end < 0 else end
        yield start, end
        start = mask.find(_SHORTEST_TOKEN, end)


def _vendor_tokens(text: str, lowered: str) -> Iterator[Span]:
    for start, end in _long_runs(lowered):
        for found in VENDOR_TOKEN.finditer(text, start, end):
            yield found.start(), found.start() + len(found[0].rstrip("."))


def _unlabelled_keys(text: str, lowered: str) -> Iterator[Span]:
    for start, end in _long_runs(lowered):
        if end - start >= 32 and not LINK_PATH.match(text, start):
            yield from (run.span() for run in BASE64_RUN.finditer(text, start, end + 2) if _is_unlabelled_key(run))


def _is_unlabelled_key(run: re.Match[str]) -> bool:
    value = run[0]
    if LOWERCASE_KEY.fullmatch(value):
        return len(DIGIT_IN_WORD.findall(value)) > 3 and not PUBLIC_RUN.match(value) and not _is_public(run)
    if sum(map(len, LOWERCASE_WORD.findall(value))) > 0.35 * len(value) or PUBLIC_RUN.match(value):
        return False
    if sum(map(len, CAPITALISED.findall(value))) > 0.6 * len(value):
        return False
    return (
        min(sum(map(str.isupper, value)), sum(map(str.islower, value))) >= len(value) / 6
        and any(map(str.isdigit, value))
        and sum(map(value.count, "/_-")) <= len(value) / 8
        and not _is_public(run)
    )


def _is_public(run: re.Match[str]) -> bool:
    return bool(PUBLIC_LEAD.search(run.string, max(0, run.start() - 10), run.start()))


_OPENINGS_TRIGGER = f"(?:^|[^A-Za-z0-9])(?:{'|'.join(opening for opening, _ in _VENDORS)})"
# A key is one long run in lower case, or mixes capitals with digits.
_KEY_TRIGGER = r"[a-z0-9]{32}|[A-Z][a-z_+/-]*\d|\d[a-z_+/-]*[A-Z]"
# These mind the case, or base64 would keep their repeats counting and slow the whole set.
SEARCHES = (
    Search(f"(?-i){_OPENINGS_TRIGGER}|{_SHAPES_TRIGGER}", _vendor_tokens),
    Search(f"(?-i){_KEY_TRIGGER}", _unlabelled_keys),
)
