"""Reads a predicate from YAML or JSON."""

import json
from pathlib import Path
from typing import Any

import yaml

from tracker.lib.json_rows import without_asides
from tracker.lib.text import decode
from tracker.predicates.language import BadPredicate, Predicate, parse

LARGEST_FILE = 100_000


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        _unique([(key.value, None) for key, _ in node.value if isinstance(key, yaml.ScalarNode)])
        return super().construct_mapping(node, deep)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Both formats would quietly keep only the last of two equal keys."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadPredicate(key, "is given twice; put its values in one list")
        found[key] = value
    return found


def load(path: Path | str) -> Predicate:
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except (OSError, RuntimeError) as error:
        raise BadPredicate("", f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
    if len(raw) > LARGEST_FILE:
        raise BadPredicate("", f"{path} is larger than {LARGEST_FILE:,} bytes, which no predicate is.")
    return loads(decode(raw))


def loads(text: str) -> Predicate:
    if len(text) > LARGEST_FILE:
        raise BadPredicate("", f"The predicate is longer than {LARGEST_FILE:,} characters.")
    return parse(data_in(text, "The predicate"))


def data_in(text: str, subject: str) -> Any:
    """YAML or JSON that holds predicates. `subject` starts the message if it is neither."""
    text = without_asides(text.lstrip("\ufeff"))
    try:
        try:
            return json.loads(text, object_pairs_hook=_unique)
        except json.JSONDecodeError:
            documents = [each for each in yaml.load_all(text.expandtabs(2), _Loader) if each is not None]
            return documents[0] if len(documents) == 1 else documents
    except BadPredicate:
        raise
    except yaml.MarkedYAMLError as error:
        where = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " Put a glob or a pattern in single quotes." if "alias" in str(error) or "escape" in str(error) else ""
        raise BadPredicate("", f"{subject} is neither YAML nor JSON: {error.problem}{where}.{hint}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise BadPredicate("", f"{subject} is neither YAML nor JSON: {str(error).splitlines()[0]}.") from error
