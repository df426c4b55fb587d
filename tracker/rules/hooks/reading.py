"""Finds them in each client's settings. A file that cannot be read is listed as that, and never passed over."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from tracker.lib.markdown import split_frontmatter
from tracker.lib.redact import safe
from tracker.lib.text import clip, decode, one_line
from tracker.rules.hooks.existing import Condition, ExistingHook
from tracker.skillfiles.layout import user_agent_folders

LARGEST_FILE = 500_000
UNREADABLE = "cannot be read"
Make = Callable[..., ExistingHook]
_OURS = re.compile(r"correctionloop[/\\]hook\.py\b")
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_SCRIPT = re.compile(r"""[^\s"';&|]+\.(?:sh|bash|py|js|mjs|cjs|ts|rb|ps1)\b""")
_PROJECT_FOLDER = re.compile(r"""\$\{?(?:CLAUDE|GEMINI)_PROJECT_DIR\}?["']?/""")
_WRITERS = "Write|Edit|MultiEdit"
_HOOKIFY_TOOLS = {"bash": "Bash", "file": _WRITERS, "all": ".*"}
_HOOKIFY_FIELDS = {"command": "command", "file_path": "path"} | dict.fromkeys(
    ("content", "new_text", "new_string"), "text"
)
_EFFECTS = {"deny": "block", "forbidden": "block", "block": "block", "ask": "ask", "prompt": "ask", "ask_user": "ask"}


def existing_hooks(root: Path | None) -> list[ExistingHook]:
    """The project's first, then the person's own."""
    found: list[ExistingHook] = []
    read: set[Path] = set()
    for place in (root, None) if root else (None,):
        for client, glob, reader in _SOURCES:
            folder = place / f".{client}" if place else user_agent_folders()[f".{client}"]
            for path in [path for path in sorted(folder.glob(glob)) if path not in read and path.is_file()]:
                read.add(path)
                found += _in_file(
                    path, reader, partial(ExistingHook, client=client, path=path, file=_shown(path, place))
                )
    return found


def _in_file(path: Path, reader: Callable[[str, Make, Path], Iterator[ExistingHook]], make: Make) -> list[ExistingHook]:
    try:
        return list(reader(_text_of(path), make, path))
    except (OSError, ValueError, TypeError, AttributeError, RecursionError, yaml.YAMLError):
        return [make(kind="hook", name=f"file {path.name}", event=UNREADABLE, effect="run", enabled=False)]


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(LARGEST_FILE)).replace("\r\n", "\n").replace("\r", "\n")


def _shown(path: Path, root: Path | None) -> str:
    if root:
        return path.relative_to(root).as_posix()
    return f"~/{path.relative_to(Path.home()).as_posix()}" if path.is_relative_to(Path.home()) else str(path)


def _settings(text: str, make: Make, path: Path) -> Iterator[ExistingHook]:
    settings = json.loads(_STRING_OR_COMMENT.sub(lambda found: found[1] or "", text).strip() or "{}")
    yield from _programs(settings, make, path)
    for decision in ("deny", "ask"):
        for rule in settings.get("permissions", {}).get(decision, []):
            tools, conditions = _permission(rule)
            effect = _EFFECTS[decision]
            yield make(
                kind="rule", name=safe(rule, 200), event=decision, effect=effect, tools=tools, conditions=conditions
            )


def _codex_config(text: str, make: Make, path: Path) -> Iterator[ExistingHook]:
    return _programs(tomllib.loads(text), make, path)


def _programs(settings: dict[str, Any], make: Make, path: Path) -> Iterator[ExistingHook]:
    for event, groups in settings.get("hooks", {}).items():
        for group in [group for group in groups if isinstance(group, dict)] if isinstance(groups, list) else []:
            for entry in group.get("hooks", []):
                line = str(entry.get("command") or entry.get("prompt") or entry.get("url") or "")
                if not line or _OURS.search(line):
                    continue
                matcher = str(group.get("matcher") or "*")
                yield make(
                    kind="hook",
                    name=clip(safe(one_line(line)), 200),
                    event=event,
                    effect="run",
                    tools=(".*" if matcher == "*" else matcher) if "Tool" in event else "",
                    conditions=_permission(entry["if"])[1] if entry.get("if") else (),
                    message=f"{line}\n{_script_behind(line, path)}",
                    enabled=settings.get("disableAllHooks") is not True,
                )


def _script_behind(line: str, settings: Path) -> str:
    """Only to compare words with. It is never shown, stored or sent."""
    for name in _SCRIPT.findall(_PROJECT_FOLDER.sub("", line).replace("$HOME", "~")):
        script = Path.home() / name[2:] if name.startswith("~/") else settings.parent.parent / name
        if len(name) < 250 and script.is_file():
            return _text_of(script)[:20_000]
    return ""


def _permission(rule: str) -> tuple[str, tuple[Condition, ...]]:
    """Of Claude Code's `Bash(git push *)` or `Edit(/gen/**)`."""
    tool, _, inside = rule.strip().removesuffix(")").partition("(")
    tools = _WRITERS if tool == "Edit" else re.escape(tool).replace(r"\*", ".*")
    if not inside:
        return tools, ()
    if tool == "Bash":
        return tools, (Condition("command", "glob", inside.replace(":*", " *")),)
    glob = inside.removeprefix("./").removeprefix("/")
    return tools, (Condition("path", "path", glob if "/" in inside else f"**/{glob}"),)


def _hookify(text: str, make: Make, path: Path) -> Iterator[ExistingHook]:
    block, start, _ = split_frontmatter(text)
    fields, listed = _hookify_fields(block)
    if not fields:
        raise ValueError("no frontmatter")
    event = fields.get("event", "all")
    if not listed and fields.get("pattern"):
        listed = [{"field": "command" if event == "bash" else "content", "pattern": fields["pattern"]}]
    conditions = []
    for each in listed:
        test = each.get("operator", "regex_match").replace("regex_match", "regex")
        conditions.append(Condition(_HOOKIFY_FIELDS.get(each.get("field", ""), ""), test, each.get("pattern", "")))
    yield make(
        kind="hookify",
        name=safe(fields.get("name") or path.name.removeprefix("hookify.").removesuffix(".local.md"), 200),
        event=event,
        effect=_EFFECTS.get(fields.get("action", ""), "warn"),
        tools=fields.get("tool_matcher", "").replace("*", ".*") or _HOOKIFY_TOOLS.get(event, ""),
        conditions=tuple(conditions),
        message=safe(text[start:].strip(), 5000),
        enabled=fields.get("enabled", "true").lower() != "false",
    )


def _hookify_fields(block: str) -> tuple[dict[str, str], list[dict[str, str]]]:
    """Line by line, as hookify reads it: its bare patterns are often not valid YAML."""
    fields: dict[str, str] = {}
    conditions: list[dict[str, str]] = []
    for line in block.splitlines():
        if line.lstrip().startswith("-"):
            conditions.append({})
        name, colon, value = line.strip().removeprefix("-").partition(":")
        if colon and not name.startswith("#"):
            (conditions[-1] if conditions and line[0] in " \t-" else fields)[name.strip()] = value.strip().strip("\"'")
    return fields, conditions


def _codex_rules(text: str, make: Make, path: Path) -> Iterator[ExistingHook]:
    """Starlark, of which Python's parser reads the plain calls."""
    import ast

    try:
        calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    except SyntaxError as error:
        raise ValueError(error) from error
    for call in [call for call in calls if getattr(call.func, "id", "") == "prefix_rule"]:
        rule = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        if effect := _EFFECTS.get(rule.get("decision", "allow")):
            words = [[word] if isinstance(word, str) else word for word in rule.get("pattern", [])]
            prefix = " ".join(f"(?:{'|'.join(map(re.escape, choices))})" for choices in words)
            name, why = " ".join("|".join(choices) for choices in words), rule.get("justification", "")
            yield _command_rule(make, name, effect, Condition("command", "regex", rf"^{prefix}(?:\s|$)"), why)


def _gemini_policies(text: str, make: Make, path: Path) -> Iterator[ExistingHook]:
    for rule in tomllib.loads(text).get("rule", []):
        if not (effect := _EFFECTS.get(rule.get("decision", ""))):
            continue
        why = rule.get("denyMessage") or rule.get("deny_message") or ""
        conditions = [Condition("command", "prefix", prefix) for prefix in _listed(rule.get("commandPrefix"))]
        conditions += [Condition("command", "regex", f"^{regex}") for regex in _listed(rule.get("commandRegex"))]
        yield from (_command_rule(make, condition.value, effect, condition, why) for condition in conditions)
        if not conditions:
            tools = "|".join(_listed(rule.get("toolName")))
            unknown = (Condition("", "regex", rule["argsPattern"]),) if rule.get("argsPattern") else ()
            told = {"tools": tools.replace("*", ".*"), "conditions": unknown, "message": safe(why)}
            yield make(kind="rule", name=safe(tools, 200), event=effect, effect=effect, **told)


def _command_rule(make: Make, name: str, effect: str, condition: Condition, why: str) -> ExistingHook:
    told = {"tools": "Bash", "conditions": (condition,), "message": safe(why)}
    return make(kind="rule", name=safe(name, 200), event=effect, effect=effect, **told)


def _listed(value: str | list[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


_SOURCES = (
    ("claude", "settings.json", _settings),
    ("claude", "settings.local.json", _settings),
    ("claude", "hookify.*.local.md", _hookify),
    ("codex", "hooks.json", _settings),
    ("codex", "config.toml", _codex_config),
    ("codex", "rules/*.rules", _codex_rules),
    ("gemini", "settings.json", _settings),
    ("gemini", "policies/*.toml", _gemini_policies),
)
