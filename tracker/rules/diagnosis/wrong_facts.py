"""A fact that is wrong where the rule is written, or that the rule is about, in every file that repeats it."""

import re

from tracker.lib.text import counted
from tracker.rules.diagnosis.causes import Cause, Why
from tracker.rules.diagnosis.scene import Reading, Scene
from tracker.rules.facts import StaleFact
from tracker.rules.lines import Line
from tracker.wording.tokens import stems

_ABOUT_FACTS = stems(
    "branch default path file folder script command package manager dependencies project repo run install add "
    "called named renamed moved lives exist gone mend stale fact"
)


def wrong_facts(scene: Scene) -> list[Cause]:
    in_the_rule = {fact for reading in scene.readings for fact in reading.facts if _is_in_the_rule(fact, reading)}
    at_fault = {
        (fact.kind, fact.says): fact
        for reading in scene.readings
        for fact in reading.facts
        if fact in in_the_rule or _is_corrected(fact, scene)
    }
    causes, listed = [], set[str]()
    for key, fact in at_fault.items():
        found = [
            (each.file, other) for each in scene.readings for other in each.facts if (other.kind, other.says) == key
        ]
        found.sort(key=lambda pair: pair[1] not in in_the_rule)
        lines = [
            Line(
                file.path,
                file.file,
                at.line,
                at.line,
                at.old,
                at.new,
                not scene.why_unread(file, at.line),
                at.why,
                file.skill,
            )
            for file, at in found
            if f"{file.file}:{at.line}" not in listed
        ]
        listed.update(line.place for line in lines)
        files = {file.file for file, _ in found}
        who = f"{files.pop()} says" if len(files) == 1 else f"{counted(len(files), 'file')} say"
        causes.append(Cause(Why.WRONG_FACT, f"{who} `{fact.says}`. {fact.why}", lines))
    return causes


def is_all_there_is(causes: list[Cause], scene: Scene) -> bool:
    """Whether the person said nothing beyond the fact, so that mending it leaves no rule to add."""
    lines = [line for cause in causes if cause.kind == Why.WRONG_FACT for line in cause.lines if line.new]
    known = {*_ABOUT_FACTS, *stems(" ".join(f"{line.old} {line.new}" for line in lines))}
    return bool(lines) and len(set(stems(scene.issue.title)) - known) <= 1


def _is_in_the_rule(fact: StaleFact, reading: Reading) -> bool:
    return any(saying.passage.line <= fact.line <= saying.passage.end for saying in reading.sayings)


def _is_corrected(fact: StaleFact, scene: Scene) -> bool:
    """The person named what is wrong. Many rules name the default branch, so the right name alone shows little."""
    said = " ".join([*scene.wordings.texts, *(correction.quote[:500] for correction in scene.corrections[:5])])

    def names(word: str) -> bool:
        return bool(word and re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", said))

    if fact.kind == "branch":
        return names(fact.says) and names(fact.truth)
    if fact.kind == "package manager":
        return names(fact.truth) and (
            names(fact.says) or bool(re.search(rf"(?i)\buse `?{fact.truth}\b`?(?! \w+`)", said))
        )
    is_distinct = not fact.says.isalpha()
    return (names(fact.says) and (is_distinct or names(fact.truth))) or (names(fact.truth) and not fact.truth.isalpha())
