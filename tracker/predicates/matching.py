"""Whether a match holds for an action: True, False, or None where the log cannot say."""

from __future__ import annotations

from tracker.actions.tools import common_name
from tracker.predicates.commands import Run, matches_as_released
from tracker.predicates.globs import PathGlob, alternatives, name_matches
from tracker.predicates.patterns import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from tracker.actions import Action
    from tracker.predicates.evaluator import Evaluator

    Test = Callable[[Action, Evaluator], bool | None]

_REDACTED = "[REDACTED]"


def any_of(verdicts: Iterable[bool | None]) -> bool | None:
    found: bool | None = False
    for verdict in verdicts:
        if verdict:
            return True
        if verdict is None:
            found = None
    return found


def both(first: bool | None, second: bool | None) -> bool | None:
    return False if first is False or second is False else first and second


def negated(verdict: bool | None) -> bool | None:
    return None if verdict is None else not verdict


def is_message(match: dict[str, Any]) -> bool:
    """Where a part looks back, `said` alone stands for the message itself, so that `since` can bound it."""
    return match.keys() == {"said"}


class Matcher:
    """Builds the tests of one predicate."""

    def __init__(self, reads_tool_input: bool) -> None:
        self.reads_tool_input = reads_tool_input
        self.said: list[Pattern] = []
        # An excuse is read generously: `uv run pytest` is a run of pytest.
        self.excusing = False

    def test_for(self, matches: list[dict[str, Any]]) -> Test:
        """Holds if any of the matches does."""
        tests = [[getattr(self, f"_{key}")(value) for key, value in match.items()] for match in matches]

        def test(action: Action, seen: Evaluator) -> bool | None:
            found: bool | None = False
            for keys in tests:
                verdict: bool | None = True
                for key in keys:
                    holds = key(action, seen)
                    if holds is False:
                        break
                    verdict = verdict and holds
                else:
                    if verdict:
                        return True
                    found = None
            return found

        return tests[0][0] if len(tests) == 1 and len(tests[0]) == 1 else test

    def test_for_earlier(self, matches: list[dict[str, Any]]) -> Test:
        words = [Pattern(source) for match in matches if is_message(match) for source in match["said"]]
        test = self.test_for([match for match in matches if not is_message(match)])

        def test_either(action: Action, seen: Evaluator) -> bool | None:
            if action.kind == "said":
                return any(pattern.found_in(action.text or "") for pattern in words)
            return test(action, seen)

        return test_either

    def _not(self, match: dict[str, Any] | list[dict[str, Any]]) -> Test:
        test = self.test_for(match if isinstance(match, list) else [match])
        return lambda action, seen: negated(test(action, seen))

    def _run(self, sources: list[str]) -> Test:
        runs, excusing = [Run(source) for source in sources], self.excusing

        def test(action: Action, seen: Evaluator) -> bool | None:
            found: bool | None = False
            for run in runs if action.kind == "run" else ():
                if (verdict := run.holds(action, excusing)) is not False:
                    if verdict:
                        return True
                    found = None
            return found

        return test

    def _write(self, sources: list[str]) -> Test:
        globs = _path_globs(sources)
        known: dict[str, bool] = {}

        def test(action: Action, seen: Evaluator) -> bool:
            if action.kind != "write":
                return False
            if action.path not in known:
                known[action.path] = any(glob.matches(action.path) for glob in globs)
            return known[action.path]

        return test

    def _delete(self, sources: list[str]) -> Test:
        globs = _path_globs(sources)

        def deleted(glob: PathGlob, path: str) -> bool | None:
            if not path.endswith("/"):
                return glob.matches(path)
            # `rm -r build` is not taken for a deletion of `**/*.md`, but `rm -r docs` may be one of `docs/*.md`.
            return glob.covers(path) or (None if glob.folder and glob.reaches_into(path) else False)

        return lambda action, seen: action.kind == "delete" and any_of(deleted(glob, action.path) for glob in globs)

    def _commits(self, sources: list[str]) -> Test:
        globs = _path_globs(sources)

        def committed(glob: PathGlob, path: str) -> bool | None:
            if not path.endswith("/"):
                return glob.matches(path)
            return (path != "/" and glob.covers(path)) or (None if glob.reaches_into(path) else False)

        return lambda action, seen: any_of(committed(glob, path) for path in action.files for glob in globs)

    def _tool(self, sources: list[str]) -> Test:
        globs = _name_globs(sources, fold=True)
        known: dict[str, bool] = {"": False}

        def test(action: Action, seen: Evaluator) -> bool:
            if action.tool not in known:
                names = (action.tool.lower(), common_name(action.tool).lower())
                known[action.tool] = any(name_matches(glob, name) for glob in globs for name in names)
            return known[action.tool]

        globs += [common_name(glob).lower() for glob in globs]
        return test

    def _text(self, sources: list[str]) -> Test:
        patterns = [Pattern(source) for source in sources]
        kinds = ("run", "write", "tool") if self.reads_tool_input else ("run", "write")

        def test(action: Action, seen: Evaluator) -> bool | None:
            if action.kind not in kinds:
                return False
            if (text := action.text) is None:
                return None
            for pattern in patterns:
                if pattern.found_in(text):
                    return True
            return None if action.cut or _REDACTED in text else False

        return test

    def _lines_over(self, limit: int) -> Test:
        def test(action: Action, seen: Evaluator) -> bool | None:
            if action.kind != "write":
                return False
            return None if action.lines is None else action.lines > limit or (None if action.cut else False)

        return test

    def _branch(self, sources: list[str]) -> Test:
        globs = _name_globs(sources)

        def test(action: Action, seen: Evaluator) -> bool | None:
            branch = action.branch
            return None if not branch else any(name_matches(glob, branch) for glob in globs)

        return test

    def _skill(self, sources: list[str]) -> Test:
        globs = _name_globs([source.lstrip("/$") for source in sources], fold=True)

        def test(action: Action, seen: Evaluator) -> bool:
            names = (action.skill.lower(), action.skill.lower().rpartition(":")[2]) if action.skill else ()
            return any(name_matches(glob, name) for glob in globs for name in names)

        return test

    def _said(self, sources: list[str]) -> Test:
        self.said += map(Pattern, sources)
        return lambda action, seen: any(source in seen.heard for source in sources) or (None if seen.late else False)

    def _end(self, wanted: bool) -> Test:
        return lambda action, seen: (action.kind == "end") == wanted

    def _match(self, sources: list[str]) -> Test:
        return lambda action, seen: any(matches_as_released(source, action) for source in sources)

    def _judge(self, sentences: list[str]) -> Test:
        return lambda action, seen: seen.answer_for(action)


def _path_globs(sources: list[str]) -> list[PathGlob]:
    return [PathGlob(glob) for source in sources for glob in alternatives(source)]


def _name_globs(sources: list[str], fold: bool = False) -> list[str]:
    return [glob.lower() if fold else glob for source in sources for glob in alternatives(source)]
