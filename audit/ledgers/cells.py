"""Cells that a spreadsheet shows as text, and that read back exactly."""

import re

_ACTIVE = r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])"


def escape(text: str) -> str:
    return f"'{text}" if re.match(_ACTIVE, text) else text


def unescape(cell: str) -> str:
    return cell[1:] if re.match(f"'{_ACTIVE}", cell) else cell
