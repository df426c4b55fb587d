"""Small text helpers shared by every layer. Imports no Django."""

import codecs
import hashlib
import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
# What editors save when they do not save Unicode, likeliest first.
_CODE_PAGES = ["cp1252", "cp1251", "cp1250", "cp932", "gb18030", "cp949", "cp950"]
_CODE_PAGES += ["cp1253", "cp1254", "cp1255", "cp1256", "koi8_r"]
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def sniff_encoding(head: bytes) -> tuple[str, bytes]:
    """Which form of Unicode a stream that starts with `head` is in, and its byte-order mark, if any."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, mark
    even, odd = head[0:64:2], head[1:64:2]
    if odd and odd.count(0) > len(odd) / 2 and not even.count(0):
        return "utf-16-le", b""
    if odd and even.count(0) > len(even) / 2 and not odd.count(0):
        return "utf-16-be", b""
    return "utf-8", b""


def encoding_of(raw: bytes) -> tuple[str, bytes]:
    """The encoding of a whole file, and its byte-order mark, if any. UTF-8 with a little damage is still UTF-8."""
    encoding, mark = sniff_encoding(raw[:64])
    if mark or encoding != "utf-8" or raw.isascii():
        return encoding, mark
    valid = raw.decode("utf-8", "ignore")
    if len(raw) - len(valid.encode()) <= len(valid) - len(valid.encode("ascii", "ignore")):
        return encoding, mark
    # Hooks import this module without site-packages.
    from charset_normalizer import CharsetMatch, from_bytes

    def doubt(match: CharsetMatch) -> tuple[float, int]:
        """A few accents fit many code pages, so another must read clearly better than the Western one."""
        rank = min(map(_CODE_PAGES.index, match.could_be_from_charset))
        return match.chaos - 0.3 * match.coherence + 0.25 * bool(rank), rank

    matches = from_bytes(raw, cp_isolation=_CODE_PAGES, threshold=1, preemptive_behaviour=False)
    return _CODE_PAGES[min(map(doubt, matches), default=(0, 0))[1]], b""


def decode(raw: bytes) -> str:
    """A file's text however an editor saved it, with LF line ends. For reading only: it does not round-trip."""
    encoding, mark = encoding_of(raw)
    return storable(raw[len(mark) :].decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n"))


def printable(text: str) -> str:
    """Without control characters: captured text must not be able to drive a terminal."""
    return _CONTROL.sub("\ufffd", text)


def storable(text: str) -> str:
    """Without the NULs and lone surrogates that databases refuse."""
    try:
        text.encode()  # Several times faster than searching for a surrogate.
    except UnicodeEncodeError:
        return _UNSTORABLE.sub("\ufffd", text)
    return text.replace("\0", "\ufffd")


def one_line(text: str) -> str:
    return " ".join(text.split())


def clip(text: str, limit: int) -> str:
    """The start of `text`, at most `limit` characters with the ellipsis."""
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def clip_start(text: str, limit: int) -> str:
    """The end of `text`, at most `limit` characters with the ellipsis."""
    return text if len(text) <= limit else "…" + text[len(text) - limit + 1 :].lstrip()


def fingerprint(*parts: object) -> str:
    """A 40-character key for any text, short enough for every database to index."""
    joined = "\x1f".join(map(str, parts))
    return hashlib.sha256(joined.encode("utf-8", "surrogatepass")).hexdigest()[:40]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
