"""Why a rule failed, found with no language model. Reads files and git, and stores nothing."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tracker.issues.snapshots import snapshots
from tracker.lib.memo import shared
from tracker.lib.text import counted, one_line
from tracker.models import Issue, Skill
from tracker.rules.diagnosis.causes import Cause, Diagnosis, Why
from tracker.rules.diagnosis.exceptions import exceptions_to
from tracker.rules.diagnosis.library import Library
from tracker.rules.diagnosis.restoring import best_sentence, line_of, removal
from tracker.rules.diagnosis.scene import Scene
from tracker.rules.diagnosis.wrong_facts import is_all_there_is, wrong_facts
from tracker.rules.hooks import Bearing, bearing_on
from tracker.rules.lines import Line
from tracker.skills.past import text_then
from tracker.skills.sayings import Saying

__all__ = ["Cause", "Diagnosis", "Line", "Why", "diagnose", "diagnose_all"]


def diagnose(issue: Issue) -> Diagnosis:
    return diagnose_all([issue])[0]


def diagnose_all(issues: Iterable[Issue]) -> list[Diagnosis]:
    """Much quicker than one by one."""
    library_of = cache(Library)

    def of(issue: Issue) -> Diagnosis:
        return shared((Diagnosis, issue.pk), lambda: _diagnosis(Scene(issue, library_of)))

    return [of(issue) for issue in snapshots(issues)]


def _diagnosis(scene: Scene) -> Diagnosis:
    hooks = bearing_on(scene.library.hooks, scene.issue.title, scene.predicate)
    exceptions = exceptions_to(scene)
    excused = {line.path for lines in exceptions.values() for line in lines}
    found = [(reading, saying) for reading in scene.readings for saying in reading.sayings]
    found.sort(key=lambda pair: -pair[1].closeness)
    lines = [(line_of(reading, saying, scene), saying) for reading, saying in found if reading.file.path not in excused]
    said = [line for line, saying in lines if not saying.opposes]
    loaded = [line for line in said if line.loaded]

    causes = [*wrong_facts(scene), *_contradictions(lines)]
    restore, restore_in = "", None
    if new := _gained_since(said, hooks, scene):
        causes.append(Cause(Why.FIXED_SINCE, f"{new[0].file} gained this rule after it was last said.", new))
    elif loaded:
        ignored = Cause(Why.IGNORED, f"{_files(loaded)} it, and {scene.agent} had that loaded.", loaded)
        causes = causes or [ignored]
    else:
        removed = removal(scene)
        causes += [removed.cause] if removed else []
        causes += [Cause(Why.NOT_LOADED, _unread(said, scene), said)] if said else []
        readings = [each for each in scene.readings if each.file.path not in excused]
        restore = best_sentence([*([removed.reading] if removed else []), *readings], list(exceptions))
        restore_in = _other_than_own(removed.reading.file.path, scene) if removed else None
        if covering := [hook for hook in hooks if hook.covers and not said and not removed]:
            causes.append(Cause(Why.HOOKED, f"No file says it. {covering[0].sentence}"))
        elif not said and not removed and not is_all_there_is(causes, scene):
            causes.append(Cause(Why.NEVER_WRITTEN, _nowhere(scene)))
    excusing = [line for lines in exceptions.values() for line in lines]
    return Diagnosis(causes, excusing, hooks, restore, restore_in, is_complete=scene.own_file is not None)


def _contradictions(lines: list[tuple[Line, Saying]]) -> list[Cause]:
    """A line that the agent never saw misled nobody, and one that a mend puts right is a wrong fact."""
    against = [line for line, saying in lines if saying.opposes and line.loaded and not line.new]
    return [Cause(Why.CONTRADICTED, f"{_files(against)} the opposite.", against)] if against else []


def _gained_since(said: list[Line], hooks: list[Bearing], scene: Scene) -> list[Line]:
    """The agent could not have had these then, so what counts is that they reach it now."""
    acting = {each.hook.path for each in hooks if each.hook.enabled}
    if (own := scene.own_file) and own.kind != Skill.Kind.MEMORY:
        acting.add(own.path)
    reaching = [line for line in said if not line.new and (line.loaded or line.path in acting)]
    return [line for line in reaching if scene.last_heard and _is_newer(line, scene)]


def _is_newer(line: Line, scene: Scene) -> bool:
    assert scene.last_heard
    then = text_then(line.path, line.skill, scene.last_heard)
    return (
        scene.issue.likely_fixed
        if then is None and not scene.library.repository
        else one_line(line.old) not in one_line(then or "")
    )


def _unread(said: list[Line], scene: Scene) -> str:
    files = {line.file for line in said}
    return (
        f"{_files(said)} it, but {scene.agent} had {'not loaded that' if len(files) == 1 else 'loaded none of them'}."
    )


def _nowhere(scene: Scene) -> str:
    if not scene.readings:
        return "There is no skill or memory file here that could say it."
    return f"No line was found that says it, in {counted(len(scene.readings), 'file')}."


def _files(lines: list[Line]) -> str:
    files = {line.file for line in lines}
    return f"{files.pop()} says" if len(files) == 1 else f"{counted(len(files), 'file')} say"


def _other_than_own(path: Path, scene: Scene) -> Path | None:
    """A rule goes back where it was, unless the issue is on a memory file that the agent reads too."""
    own = scene.own_file
    is_fine = own and (own.path == path or (own.kind == Skill.Kind.MEMORY and not scene.why_unread(own, 1)))
    return None if is_fine else path
