"""Which of the person's hooks bear on a rule, and whether one already covers it."""

import re
from dataclasses import dataclass
from typing import Any

from tracker import predicates, watches
from tracker.models import Issue
from tracker.predicates.language import listed
from tracker.projects import project_roots
from tracker.rules.hooks.existing import Call, ExistingHook
from tracker.rules.hooks.reading import existing_hooks
from tracker.wording.similarity import rarity
from tracker.wording.tokens import stems

# The share of a rule's words, weighted by rarity, that a hook holds if it is about the same thing, or says the rule.
ABOUT, SAYS = 0.5, 0.75
MOST = 5
# Of a word, so that "creating" meets "creation".
ROOT = 5
_DOES = {"block": "blocks", "ask": "asks before", "warn": "warns of", "run": "checks"}


@dataclass(frozen=True)
class Bearing:
    hook: ExistingHook
    # It acts against this very mistake, so the rule is not missing.
    covers: bool
    sentence: str


def hooks_for(issue: Issue) -> list[Bearing]:
    project = issue.skill.project or issue.project
    root = next(iter(project_roots(project)), None) if project else None
    if not (hooks := existing_hooks(root)):
        return []
    suggestion = watches.suggest(issue)
    return bearing_on(hooks, issue.title, suggestion.predicate if suggestion else None)


def bearing_on(hooks: list[ExistingHook], rule: str, predicate: dict[str, Any] | None = None) -> list[Bearing]:
    mistakes = _mistakes(predicate) if predicate else []
    # A rule such as "run the tests before a push" is about more than the call that breaks it.
    is_a_ban = predicate is not None and len(predicate) == 1
    found = []
    for hook in hooks:
        share, caught = _share_said(rule, hook), next((call for call in mistakes if _catches(hook, call)), None)
        named = f"The {hook.label} ({hook.file})" if hook.file[:1] != "/" else f"The {hook.label}"
        if caught and (is_a_ban or share >= ABOUT / 2):
            covers, does = True, f"{_DOES[hook.effect]} `{caught.command or caught.path or caught.tool}`"
        elif share >= ABOUT:
            covers = share >= SAYS and hook.effect != "run" and not mistakes
            elsewhere = ", but does not act on the call that breaks it" if mistakes else ""
            does = "already states this rule" if covers else f"is about the same thing{elsewhere}"
        else:
            continue
        off = "" if hook.enabled else " It is switched off."
        found.append((not covers, -share, Bearing(hook, covers and hook.enabled, f"{named} {does}.{off}")))
    bearings = [bearing for *_, bearing in sorted(found, key=lambda each: each[:2])]
    return ([bearing for bearing in bearings if bearing.covers] or bearings)[:MOST]


def _mistakes(predicate: dict[str, Any]) -> list[Call]:
    """A plain example of each call that the predicate names as the mistake."""
    data, calls = predicates.parse(predicate, checked=True).data, []
    for match in (*listed(data.get("broken_if")), *listed(data.get("when"))):
        commands = [*match.get("run", ()), *match.get("match", ())]
        calls += [Call("Bash", command=each) for command in commands for each in (command, f"{command} x")]
        calls += [Call("Write", path=glob.replace("**/", "").replace("*", "x")) for glob in match.get("write", ())]
        calls += [Call(tool.replace("*", "x")) for tool in match.get("tool", ())]
    return calls


def _catches(hook: ExistingHook, call: Call) -> bool:
    if not hook.acts_on(call):
        return False
    if hook.kind != "hook" or hook.conditions:
        # One that meets every call of a tool is about no command in particular.
        return bool(hook.conditions) or not (call.command or call.path)
    # A program sees every call of its tools. It is taken to check those that its text names.
    words = re.findall(r"[\w.-]+", call.command.removesuffix(" x") or call.path.replace("x.", ".").removesuffix("/x"))
    named = r"(?:\W|\\s|\[\[:space:]]){1,12}".join(map(re.escape, words))
    return (
        bool(words)
        and hook.event in ("PreToolUse", "BeforeTool")
        and bool(re.search(rf"(?<!\w){named}\b", hook.message))
    )


def _share_said(rule: str, hook: ExistingHook) -> float:
    """In its name with one line of its message: a long message holds most words somewhere."""
    weights = {stem[:ROOT]: rarity(stem) for stem in stems(rule)}
    name = _roots(re.sub(r"[\W_]+", " ", hook.name))
    shared = [weights.keys() & (name | _roots(line)) for line in ("", *hook.message.splitlines()[:300])]
    enough = [each for each in shared if len(each) >= min(2, len(weights))]
    return max((sum(weights[stem] for stem in each) for each in enough), default=0) / (sum(weights.values()) or 1)


def _roots(text: str) -> set[str]:
    return {stem[:ROOT] for stem in stems(text)}
