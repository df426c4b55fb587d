"""Which files hold lessons, and which reader each one gets."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from audit.ledgers.entries import MAX_BODY, Reading, Unreadable
from audit.ledgers.reading.markdown import read_markdown
from audit.ledgers.reading.records import read_json
from audit.ledgers.reading.spreadsheet import read_csv
from tracker.lib.text import decode
from tracker.skillfiles.walk import NEVER_ENTERED

LEDGER_FOLDER = ".learnings"
MAX_BYTES = 50_000_000
_COLLECTION = re.compile(r"(?:learnings?|lessons(?:[-_ ]?learne[dt])?|errors|feature_requests)\.(?:md|markdown)")
_ANYWHERE = re.compile(r"(?:learnings?|lessons(?:[-_ ]?learne[dt])?)\.(?:md|markdown)|(?:corpus|learnings)\.jsonl")
_GENERATED = ("digest.md", "index.md", "readme.md", "template.md", "config.json", "package.json")
# What an export is called says too little, so its first line has to agree.
_FIRST_WORDS = {
    "history.json": (b'"runs"', b'"skill"'),
    "ledger.jsonl": (b'"summary"', b'"pattern_key"'),
    "corpus.jsonl": (b'"repo"', b'"title"'),
    "issues.csv": (b"skill_name", b"what_to_change"),
}


def find_files(path: Path, unreadable: Callable[[OSError], None]) -> Iterator[Path]:
    """A file is taken whatever its name. In a folder, links are not followed."""
    if not path.is_dir():
        yield path
        return
    for folder, below, names in os.walk(path, onerror=unreadable):
        below[:] = sorted(name for name in below if name not in NEVER_ENTERED)
        files = (Path(folder, name) for name in sorted(names))
        yield from (file for file in files if _holds_lessons(file) and not file.is_symlink())


def _holds_lessons(file: Path) -> bool:
    name = file.name.lower()
    if LEDGER_FOLDER in file.parts[:-1]:
        is_data = name.endswith((".md", ".jsonl")) or (name.endswith(".json") and file.parent.name == "inbox")
        if is_data:
            return name not in _GENERATED and not name.startswith((".", "_"))
    if name in _FIRST_WORDS:
        return _opens_with(file, _FIRST_WORDS[name])
    return bool(_ANYWHERE.fullmatch(name))


def _opens_with(file: Path, words: tuple[bytes, ...]) -> bool:
    try:
        if not file.is_file():
            return False
        with file.open("rb") as stream:
            head = stream.read(200_000).replace(b"\0", b"")
    except OSError:
        return True
    return all(word in head for word in words)


def read_file(path: Path) -> Reading:
    """Never fails: a file that cannot be read is skipped with no line number."""
    reading = Reading(path)
    try:
        text, suffix = _text_of(path), path.suffix.lower()
        if not text.strip():
            reading.format = "empty"
        elif suffix in (".json", ".jsonl", ".ndjson") or (suffix != ".md" and text.lstrip().startswith("{")):
            read_json(reading, text)
        elif suffix in (".csv", ".tsv"):
            read_csv(reading, text)
        else:
            read_markdown(reading, text, may_be_one=not _COLLECTION.fullmatch(path.name.lower()))
        for entry in reading.entries:
            if entry.is_cut:
                reading.warn(entry.line, f"only the first {MAX_BODY:,} characters of this entry are kept")
    except Unreadable as error:
        reading.skip(None, error)
    except OSError as error:
        reading.skip(None, error.strerror or error)
    return reading


def _text_of(path: Path) -> str:
    if not path.is_file():
        raise Unreadable("it is not a regular file")
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(f"it is over the limit of {MAX_BYTES // 1_000_000} MB; split it")
    text = decode(path.read_bytes())
    if text[:4000].count("\ufffd") > len(text[:4000]) / 20 or text.startswith(("PK\x03", "%PDF")):
        raise Unreadable("it is not text")
    return text
