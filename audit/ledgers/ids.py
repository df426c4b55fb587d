"""The ids of ledger.jsonl, which every tool that shares the file must derive in the same way."""

import hashlib
import re
import unicodedata

LEDGER_ID = re.compile(r"(?:lrn|err|feat)-[0-9a-f]{8}")
# The key of a ledger row that holds the columns which the format has no field for.
OWN_KEY = "correctionloop"
_PREFIXES = {"error": "err", "feature": "feat"}


def text_hash(text: str) -> str:
    words = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFKC", text).lower()).strip()
    return hashlib.sha1(words.encode(), usedforsecurity=False).hexdigest()


def ledger_id(kind: str, pattern_key: str, summary: str) -> str:
    return f"{_PREFIXES.get(kind, 'lrn')}-{text_hash(pattern_key or summary)[:8]}"
