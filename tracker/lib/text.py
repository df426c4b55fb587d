"""Small text helpers shared by every layer. Imports no Django."""

import codecs
import hashlib
import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def sniff_encoding(head: bytes) -> tuple[str, bytes]:
    """The encoding of a file that starts with `head`, and its byte-order mark, if any."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding, mark
    even, odd = head[0:64:2], head[1:64:2]
    if odd and odd.count(0) > len(odd) / 2 and not even.count(0):
        return "utf-16-le", b""
    if odd and even.count(0) > len(even) / 2 and not odd.count(0):
        return "utf-16-be", b""
    return "utf-8", b""


def decode(raw: bytes) -> str:
    """A file's text however an editor saved it, with LF line ends. For reading only: it does not round-trip."""
    encoding, mark = sniff_encoding(raw[:64])
    body = raw[len(mark) :]
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError:
        # With no valid multi-byte character at all, this is Windows' code page rather than damaged UTF-8.
        legacy = encoding == "utf-8" and body.decode("utf-8", "ignore").isascii()
        text = body.decode("cp1252" if legacy else encoding, "replace")
    return storable(text.replace("\r\n", "\n").replace("\r", "\n"))


def storable(text: str) -> str:
    """Without the NULs and lone surrogates that databases refuse."""
    return text.replace("\0", "\ufffd") if text.isascii() else _UNSTORABLE.sub("\ufffd", text)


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
