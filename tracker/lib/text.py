"""Small text helpers shared by every layer. Imports no Django."""

import hashlib
import re

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
_MORE_THAN_CHANCE = 0.1
_AFTER_MARK = {"\ufeff".encode(name): name for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")}


def sniff_encoding(head: bytes) -> tuple[str, bytes]:
    """The form of Unicode that a file begins in, and its byte-order mark, which writing it back must keep."""
    from json import detect_encoding

    # A crash can leave a run of NULs at the start of a log.
    encoding = detect_encoding(head) if any(head[:4]) else "utf-8"
    mark = head[: len("".encode(encoding))]
    return _AFTER_MARK.get(mark, encoding), mark


def encoding_of(raw: bytes) -> tuple[str, bytes]:
    """The encoding of a whole file, and its byte-order mark. Unicode is never guessed at, even with a stray byte."""
    encoding, mark = sniff_encoding(raw)
    valid = raw.decode(encoding, "ignore")
    if mark or len(raw) - len(valid.encode(encoding)) <= len(valid) - len(valid.encode("ascii", "ignore")):
        return encoding, mark
    import chardet

    # English lines would drown the few that tell, and a few accents fit many code pages.
    telling = b"\n".join(line for line in raw.splitlines() if not line.isascii())
    found = chardet.detect(telling, encoding_era=chardet.EncodingEra.MODERN_WEB, compat_names=False)
    is_told = found["confidence"] > _MORE_THAN_CHANCE and len(raw) - len(raw.decode("ascii", "ignore")) > 3
    return (is_told and found["encoding"]) or "cp1252", b""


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
