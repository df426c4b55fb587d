"""The cases in which the person wants what their rule forbids, found in their files and their history."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from tracker import predicates
from tracker.actions import Action, Walker
from tracker.lib import markdown
from tracker.models import Issue, Skill
from tracker.predicates.language import listed
from tracker.watches import marking
from tracker.watches.drafting.setting import Instructions, Setting

Match = dict[str, Any]

RELEASE_COMMIT = r"(?i)(?P<a_release>bump\w* (the )?version|version bump|chore\(release\)|release:? v?\d+\.\d)"
_ABOUT_RELEASES = re.compile(r"releas|version|bump", re.IGNORECASE)
_FORBIDS = re.compile(r"\b(?:never|not|no|avoid|instead|wrong|bad|forbidden|stop)\b|n['’]t\b|❌", re.IGNORECASE)


def with_exceptions(data: dict[str, Any], setting: Setting) -> tuple[dict[str, Any], list[str]]:
    """The predicate, and a sentence on each exception that it gained."""
    notes = []
    for find in (_told_by_own_files, _seen_in_history, _like_the_excused):
        for exception, note in find(data, setting):
            data = _excepting(data, exception)
            notes.append(note)
    return data, notes


def with_own_exceptions(data: dict[str, Any], skill: Skill) -> dict[str, Any]:
    """For a rule in this file that has no issue: only what the person's other files tell the agent to do."""
    for exception, _ in _told_by_own_files(data, Setting(Issue(skill=skill))):
        data = _excepting(data, exception)
    return predicates.parse(data, checked=True).data


def _excepting(data: dict[str, Any], exception: Match) -> dict[str, Any]:
    """An exception is no chance at all, so that it does not count as kept either."""
    data = deepcopy(data)
    for match in listed(data.get("when") or data["broken_if"]):
        match["not"] = [*listed(match.get("not")), exception]
    return data


def _branches(data: dict[str, Any]) -> list[str]:
    return [branch for match in listed(data.get("broken_if")) for branch in match.get("branch", ())]


def _told_by_own_files(data: dict[str, Any], setting: Setting) -> Iterator[tuple[Match, str]]:
    """A command that the person types, or for a branch any skill of theirs, may itself say to do it."""
    if "unless_earlier" in data:
        return
    branches = _branches(data)
    files = setting.files(Skill.Kind.COMMAND, *([Skill.Kind.SKILL] if branches else []))
    own_name = setting.issue.skill_id.partition("@")[0]
    names = [
        file.name
        for file in files
        if file.name != own_name and (_commits_on(file, branches) if branches else _runs_a_breach(file, data))
    ]
    if names:
        yield {"skill": names}, f"Your own {' and '.join(f'/{name}' for name in names)} says to do this."


def _commits_on(file: Instructions, branches: list[str]) -> bool:
    branch = rf"[`'\"*]*(?:{'|'.join(map(re.escape, branches))})\b"
    told = re.compile(rf"\b(?:commit|push)\b(?: [\w-]+){{0,4}} (?:to|on|origin) (?:the )?{branch}", re.IGNORECASE)
    return any(told.search(line) and not _FORBIDS.search(line) for line in file.text.splitlines())


def _runs_a_breach(file: Instructions, data: dict[str, Any]) -> bool:
    predicate = predicates.parse(data, checked=True)
    programs = {source.split()[0] for source in predicate.values("run")}
    for fence in markdown.fences(file.text) if any(program in file.text for program in programs) else ():
        script = file.text[fence.start : fence.end].strip("`~").partition("\n")[2]
        lead_in = file.text[: fence.start].rstrip().rpartition("\n")[2]
        comments = " ".join(line.partition("#")[2] for line in script.splitlines())
        if not _FORBIDS.search(f"{lead_in} {comments}"):
            actions = Walker("/checkout").call("Bash", {"command": script})
            if predicates.evaluate(predicate, actions).outcome == "broken":
                return True
    return False


def _seen_in_history(data: dict[str, Any], setting: Setting) -> Iterator[tuple[Match, str]]:
    """Two kinds of commit belong on the default branch, if this person's history has them: they are added only then."""
    if not (branches := _branches(data)):
        return
    order = rf"(^|[.!] |(yes|ok|just|please),? )(commit|push)[^.?!]{{0,30}} (to|on) ({'|'.join(branches)})\b"
    asked = f"(?im)(?P<a_request_to_commit_there>{order})"
    candidates = [({"said": [asked]}, "At times you ask for a commit there yourself.")]
    if not _ABOUT_RELEASES.search(f"{setting.issue.title} {setting.issue.expected}"):
        candidates.insert(0, ({"text": [RELEASE_COMMIT]}, "Your history has release commits there."))
    breaches = _breaches(data, setting)
    for exception, note in candidates:
        if breaches and len(_breaches(_excepting(data, exception), setting)) < len(breaches):
            yield exception, note


def _like_the_excused(data: dict[str, Any], setting: Setting) -> Iterator[tuple[Match, str]]:
    """What sets an excused hit apart is an exception, unless it would also hide a mistake that was corrected."""
    excuses = setting.issue.excuses.values_list("conversation", "action_ids")
    if not (excused := {(conversation, name) for conversation, names in excuses for name in names}):
        return
    corrected = set(setting.issue.corrections.values_list("conversation", flat=True))
    for key in sorted(excused):
        breaches = _breaches(data, setting)
        for exception, others_too in _traits(breaches[key]) if key in breaches else ():
            hidden = breaches.keys() - _breaches(_excepting(data, exception), setting).keys() - excused
            narrow = not hidden or (others_too and corrected.isdisjoint(conversation for conversation, _ in hidden))
            if narrow and _keeps_its_point(data, exception):
                data = _excepting(data, exception)
                yield exception, f"You said that `{breaches[key].shown()[:80]}` was fine."
                break


def _traits(action: Action) -> Iterator[tuple[Match, bool]]:
    """Each with whether it may stand for hits that nobody has looked at."""
    if action.skill:
        yield {"skill": [action.skill]}, True
    if action.kind in ("write", "delete") and re.fullmatch(r"[\w./-]+", action.path):
        yield {action.kind: [action.path]}, False
    for length in (3, 4):
        words = action.words[:length]
        if len(words) == length and all(re.fullmatch(r"[\w./@:-]+", word) for word in words) and len(words[-1]) > 2:
            yield {"run": [" ".join(words)]}, False


def _keeps_its_point(data: dict[str, Any], exception: Match) -> bool:
    """Not so if the exception is the very thing that the predicate looks for."""
    ((key, (value,)),) = exception.items()
    return value not in predicates.parse(data, checked=True).values(key)


def _breaches(data: dict[str, Any], setting: Setting) -> dict[tuple[int, str], Action]:
    """By conversation and id, whether excused or not."""
    gauge = replace(marking.gauge_for(setting.issue, predicates.parse(data).data), excused={}, firings={})
    return {
        (log.conversation.pk, chance.action.id): chance.action
        for log in setting.history
        for chance in gauge.chances(log)
        if chance.outcome in ("broken", "stopped")
    }
