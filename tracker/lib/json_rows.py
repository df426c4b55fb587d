"""JSON records as people save them: one a line, a list, or a single one."""

import json
import re
from collections.abc import Iterator
from typing import Any

_ASIDE = re.compile(r"^(?:```\w*[ \r]*|[ \t]*//(?: .*)?)$", re.MULTILINE)


class NotJson(ValueError):
    def __init__(self, error: Exception, *, is_whole: bool = False) -> None:
        """`is_whole` if the text is one document, so that none of it can be read."""
        self.is_whole = is_whole
        cause = f"{error.msg}, column {error.colno}" if isinstance(error, json.JSONDecodeError) else None
        super().__init__(f"it is not JSON ({cause or 'it is too large or deep'})")


def without_asides(text: str) -> str:
    """Without comment lines and the fence around text that was copied from a page. Lines keep their numbers."""
    return _ASIDE.sub("", text)


def json_rows(text: str) -> Iterator[tuple[int, Any]]:
    """Each record with its line, or with its number in a list. A NotJson stands for one that cannot be read."""
    text = without_asides(text)
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        if re.match(r"\s*(?:\[\s*[{\n]|\{\s*\n)", text):
            yield error.lineno, NotJson(error, is_whole=True)
            return
    except (ValueError, RecursionError):
        pass
    else:
        yield from enumerate(whole if isinstance(whole, list) else [whole], start=1)
        return
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                yield number, json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            yield number, NotJson(error)
