"""Frontmatter as YAML where it is valid, and field by field where it is not."""

import re
from typing import Any

MAX_CHARACTERS = 64_000
MAX_DEPTH = 32

_FIELD = re.compile(r"[\"']?([A-Za-z_][\w-]*)[\"']?[ \t]*:(.*)")
_BLOCK_MARK = re.compile(r"[|>][+\-\d]{0,2}")
_TEXT_FIELDS = ("name", "description")


class _NotYaml(Exception):
    pass


def load_frontmatter(block: str) -> tuple[dict[str, Any], list[str]]:
    """The fields, and what kept them from being read as YAML."""
    if len(block) > MAX_CHARACTERS:
        problem = f"the frontmatter is over the limit of {MAX_CHARACTERS:,} characters"
        return {key: _as_text(lines) for key, lines in _fields(block[:MAX_CHARACTERS]).items()}, [problem]
    try:
        loaded = _load(block)
    except _NotYaml as error:
        return {key: _salvage(key, lines) for key, lines in _fields(block).items()}, [f"the frontmatter {error}"]
    # `description: [draft] Ship it` is not YAML, but `description: [draft]` is, and is still meant as text.
    misread = [key for key in _TEXT_FIELDS if not isinstance(loaded.get(key, ""), str)]
    for key in misread:
        loaded[key] = _as_text(_fields(block).get(key, [""]))
    return loaded, [f"YAML reads `{key}` as a list or a mapping; quote it" for key in misread]


def _load(block: str) -> dict[str, Any]:
    import yaml

    # The base loader builds only strings, lists and mappings, whatever tags the text carries.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(block, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise _NotYaml(f"is nested past the limit of {MAX_DEPTH} levels")
            if isinstance(event, yaml.AliasEvent):
                raise _NotYaml("has a value that starts with *, which YAML reads as an alias; quote it")
        loaded = yaml.load(block, loader)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise _NotYaml(f"is not valid YAML ({getattr(error, 'problem', None) or 'unreadable character'})") from error
    if not isinstance(loaded, dict):
        raise _NotYaml("is not a list of `key: value` fields")
    return loaded


def _fields(block: str) -> dict[str, list[str]]:
    """Each top-level key with the rest of its line and the lines under it."""
    fields: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in block.split("\n"):
        if match := _FIELD.match(line):
            lines = [match[2]]
            fields.setdefault(match[1], lines)
        elif not line.startswith("#"):
            lines.append(line)
    return fields


def _salvage(key: str, lines: list[str]) -> Any:
    """One broken field does not cost the others their structure."""
    try:
        value = _load("value: " + "\n".join(lines))["value"]
    except _NotYaml:
        return _as_text(lines)
    return _as_text(lines) if key in _TEXT_FIELDS and not isinstance(value, str) else value


def _as_text(lines: list[str]) -> str:
    kept = lines[1:] if _BLOCK_MARK.fullmatch(lines[0].strip()) else lines
    text = " ".join(line.strip() for line in kept if line.strip())
    quote = text[:1]
    if quote not in ("'", '"'):
        return text
    if len(text) > 1 and text.endswith(quote):
        return text[1:-1]
    return text[1:] if text.count(quote) == 1 else text
