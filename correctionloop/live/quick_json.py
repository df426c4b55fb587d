"""JSON through the standard library's own C scanner and encoder. Importing `json` would double the hook's time."""

from __future__ import annotations

from _json import encode_basestring_ascii, make_encoder, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Settings:
    strict = False
    object_hook = object_pairs_hook = array_hook = None
    parse_int, parse_float, parse_constant = int, float, float


def read_object(raw: bytes) -> dict[str, Any]:
    """Raises ValueError for anything but one object."""
    text = raw.decode("utf-8", "replace").lstrip("\ufeff \t\r\n")
    try:
        value, end = make_scanner(_Settings)(text, 0)  # type: ignore[arg-type]
    except (StopIteration, RecursionError, SystemError) as error:
        # The scanner's own error is a SystemError until `json` has been imported.
        raise ValueError("it is not valid JSON") from error
    if not isinstance(value, dict) or text[end:].strip():
        raise ValueError("it is not one JSON object")
    return value


def write(value: object) -> bytes:
    encode = make_encoder(None, str, encode_basestring_ascii, None, ":", ",", True, False, True)
    return "".join(encode(value, 0)).encode()
