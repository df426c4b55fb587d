"""Loading prompts, and putting other people's text into them safely."""

import json
import re
from functools import cache
from pathlib import Path

# Readers skip a conversation that holds the marker, and hooks do nothing while the variable is set.
OWN_CALL_MARKER = "[correction-loop:own-call]"
OWN_CALL_VARIABLE = "CORRECTIONLOOP_OWN_CALL"

# `@path` makes Claude Code send a file, and `$name` makes Codex load a skill. The rest could pass for a closing
# tag or a line break, or are invisible.
_ACTIVE = re.compile(r"@|\$(?=[^\W\d])|<(?=/)|[\x85\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_HIDDEN_TAGS = re.compile("[\U000e0000-\U000e007f]")


@cache
def load_prompt(package_file: str, name: str) -> str:
    """`load_prompt(__file__, "judge")` reads prompts/judge.txt, or else judge.txt, beside the calling module."""
    folder = Path(package_file).parent
    filename = name if Path(name).suffix else f"{name}.txt"
    path = folder / "prompts" / filename
    return (path if path.exists() else folder / filename).read_text(encoding="utf-8").strip()


def quote_untrusted(value: object) -> str:
    """Text, or a list or dict of texts, as one line of JSON that can't end its own quotation or trigger a client."""
    encoded = _HIDDEN_TAGS.sub("", json.dumps(value, ensure_ascii=False, separators=(",", ":")))
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def count_tokens(text: str) -> int:
    """A rough count, for budgets and estimates."""
    return len(text.encode("utf-8", "replace")) * 2 // 7 + 1
