"""Says a predicate in plain words."""

import re
from typing import Any

from tracker.predicates.language import Predicate, listed
from tracker.predicates.matching import is_message

Match = dict[str, Any]
MOST_NAMED = 8
_IN_WORDS = {"**": "any file"}
# As the agent does it, and as it has done it.
_VERBS = {
    "run": ("runs", "run"),
    "write": ("writes", "written"),
    "delete": ("deletes", "deleted"),
    "commits": ("commits", "committed"),
    "tool": ("uses the tool", "used the tool"),
    "match": ("makes a call that holds", "made a call that holds"),
}
_CONDITIONS = {
    "branch": "on branch {}",
    "skill": "with {} as the last skill or command loaded",
}
_PATTERNS = {"text": "with text {}", "said": "after you said something {}"}
_NAMED = re.compile(r"(?:\(\?\w+\))?\(\?P<(\w+)>")


def sentence(predicate: Predicate) -> str:
    data = predicate.data
    when, broken_if = listed(data.get("when")), listed(data.get("broken_if"))
    kept = ""
    if len(when) == len(broken_if) == 1 and not _deeds(broken_if[0], done=False):
        words = _phrase(when[0], extra=broken_if[0])
    elif len(when) == 1 and when[0].keys() - {"not"} == {"run"} and _all_within(broken_if, when[0]["run"]):
        words = _either(broken_if)
        wrong = [run for match in broken_if for run in match.get("run", ())]
        right = [run for run in when[0]["run"] if not any(each.startswith(run) for each in wrong)]
        right = [] if _nots(broken_if[0]) else right
        kept = f" Kept when it runs {_quoted(right)}." if wrong and right else ""
    elif when and broken_if:
        words = f"{_either(when)} and, in doing so, {_either(broken_if)}"
    else:
        words = _either(when or broken_if)
    if earlier := listed(data.get("if_earlier")) + listed(data.get("since")):
        parts = [_either(listed(data[part]), done=True) for part in ("if_earlier", "since") if part in data]
        words += f", once it has {' and '.join(parts)}"
    if excuses := listed(data.get("unless_earlier")):
        done = " and ".join(_phrase(match, done=True) for match in excuses)
        words += f"{',' if earlier else ''} without having {done} {'since' if 'since' in data else 'first'}"
    exceptions = [_exception(match) for part in (when, broken_if) if len(part) == 1 for match in _nots(part[0])]
    return f"Broken when the agent {words}{', except ' if exceptions else ''}{', or '.join(exceptions)}.{kept}"


def _all_within(matches: list[Match], runs: list[str]) -> bool:
    """Whether each match says by itself that it is one of these commands."""
    return bool(matches) and all(
        all(run.startswith(tuple(runs)) for run in match["run"])
        if "run" in match
        else "commits" in match and runs == ["git commit"]
        for match in matches
    )


def _quoted(values: list[str]) -> str:
    quoted = [_IN_WORDS.get(value) or f"`{value}`" for value in values]
    if len(quoted) > MOST_NAMED:
        quoted[MOST_NAMED - 2 :] = [f"{len(quoted) - MOST_NAMED + 2} others"]
    return " or ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))


def _like(patterns: list[str]) -> str:
    """A pattern that opens with a named group is called by that name."""
    names = [found[1].replace("_", " ") for found in map(_NAMED.match, patterns) if found]
    return (
        f"that looks like {' or '.join(names)}" if len(names) == len(patterns) else f"that matches {_quoted(patterns)}"
    )


def _nots(match: Match) -> list[Match]:
    return listed(match.get("not"))


def _either(matches: list[Match], done: bool = False) -> str:
    return ", or ".join(_phrase(match, done=done, whole=done or len(matches) > 1) for match in matches)


def _deeds(match: Match, done: bool) -> list[str]:
    deeds = [f"{verbs[done]} {_quoted(match[key])}" for key, verbs in _VERBS.items() if key in match]
    return [*deeds, "ended its turn" if done else "ends its turn"] if match.get("end") else deeds


def _conditions(match: Match) -> list[str]:
    words = [form.format(_quoted(match[key])) for key, form in _CONDITIONS.items() if key in match]
    words += [form.format(_like(match[key])) for key, form in _PATTERNS.items() if key in match]
    if "lines_over" in match:
        words.append(f"and leaves the file over {match['lines_over']:,} lines")
    if match.get("end") is False:
        words.append("before its turn ends")
    if "judge" in match:
        words.append("and a model finds that " + " or ".join(f"“{each.rstrip('.')}”" for each in match["judge"]))
    return words


def _phrase(match: Match, *, done: bool = False, whole: bool = False, extra: Match | None = None) -> str:
    """With `whole` or `done`, its exceptions follow in brackets; otherwise they end the sentence."""
    if done and is_message(match):
        return f"been told something {_like(match['said'])}"
    if whole and match.keys() - {"not"} == {"branch"} and not done:
        return " ".join(["is", *_conditions(match), *_bracketed(match)])
    anything = ("writes", "written") if "lines_over" in match else ("runs or writes", "run or written")
    anything = anything if "lines_over" in match or "text" in match else ("does", "done")
    deed = " and ".join(_deeds(match, done)) or f"{anything[done]} anything"
    exceptions = _bracketed(match) if whole or done else []
    return " ".join([deed, *_conditions(match), *_conditions(extra or {}), *exceptions])


def _bracketed(match: Match) -> list[str]:
    return [f"(except {', or '.join(map(_exception, _nots(match)))})"] if _nots(match) else []


def _exception(match: Match) -> str:
    if _deeds(match, done=False) or _nots(match):
        return f"when it {_phrase(match, whole=True)}"
    return " ".join(_conditions(match)).replace("and leaves", "when it leaves").replace("and a model", "when a model")
