"""Words for rules, links and watch predicates where no model writes them. Imports no Django."""

import re
from collections.abc import Iterable

from tracker.lib.text import one_line
from tracker.skillfiles.editing.rules import without_markers
from tracker.wording import rule_key, words
from tracker.wording.tokens import stems

_ONE_OFF_FILE = r"[\w.-]*\w\.(?:xlsx?|ods|docx?|odt|pptx?|pdf)\b"
_ITS_OWNER = re.compile(rf"\b(?!(?:It|Let|That|There|Here|What)['’])([A-Z][a-z]+)['’]s {_ONE_OFF_FILE}")
_ONE_TOOL_FOR_ANOTHER = re.compile(
    r"\buse `?[\w.-]+`?(?: here)?,? (?:and )?(?:not|never|instead of|rather than) `?([\w.-]*\w)"
    r"|\b(?:never|not|don['’]t) use `?([\w.-]*\w)`?(?: here)?[,;.] (?:always )?use ",
    re.I,
)
_HEDGE = re.compile(
    r"\b(?:try to|prefer(?:ably)?|consider|ideally|usually|generally|(?:if|whe\w+) (?:possible|practical))\b",
    re.I,
)
_FORBIDS = re.compile(r"\b(?:never|not|no|only|without|instead of|rather than|forbidden|stop)\b|n['’]t\b", re.I)
_FEWEST_TELLING_WORDS = 3


def particulars(quote: str) -> list[str]:
    """The documents of one occasion that a correction names, and their owners."""
    return [*re.findall(_ONE_OFF_FILE, quote), *_ITS_OWNER.findall(quote)]


def same_wording(one: str, other: str) -> bool:
    return rule_key(one) == rule_key(other)


def restated(added: Iterable[str], standing: Iterable[str]) -> str:
    """A standing line to which one of the added ones adds no telling word; empty if there is none."""
    new = [(set(stems(without_markers(line))), bool(_FORBIDS.search(line))) for line in added if not _is_frame(line)]
    new = [each for each in new if len(each[0]) >= _FEWEST_TELLING_WORDS]
    for line in standing if new else []:
        said, forbids = set(stems(without_markers(line))), bool(_FORBIDS.search(line))
        if any(ours <= said and len(said) <= 2 * len(ours) and negative == forbids for ours, negative in new):
            return line.strip()
    return ""


def _is_frame(line: str) -> bool:
    """A heading, a table's row or a line of code: these repeat for good reasons."""
    return line.startswith(("#", "|", "    ", "\t")) or not line.rstrip("*_ ").endswith((".", "!", "。", "-->"))


def weakening(old: str, new: str) -> str:
    """How `new` asks less than `old`, as far as words show it; empty if it does not."""
    if lost := [code for code in re.findall(r"`([^`]+)`", old) if code not in new]:
        return f"it no longer names `{lost[0]}`"
    if hedges := {hedge.lower() for hedge in _HEDGE.findall(new)} - {hedge.lower() for hedge in _HEDGE.findall(old)}:
        return f"it adds “{min(hedges)}”"
    return "it no longer forbids anything" if _FORBIDS.search(old) and not _FORBIDS.search(new) else ""


def bears_on(lines: Iterable[str], *texts: str) -> list[str]:
    """The lines that share a telling word with `texts`."""
    subject = set(stems(" ".join(texts)))
    return [line for line in lines if subject.intersection(stems(line))]


def slug(title: str) -> str:
    return "-".join(re.sub(r"\W", "", word) for word in words(title)[:7])[:60].strip("-") or "postmortem"


def sentence(text: str) -> str:
    text = one_line(text)
    return text if not text or text.rstrip("*_").endswith((".", "!", "?", "。", "…")) else text + "."


def forbidden_call(rule: str, calls: Iterable[str]) -> str:
    """For `use pnpm, not npm` said after `npm install x`: `npm install`. Empty unless the tool log bears it out."""
    if swap := _ONE_TOOL_FOR_ANOTHER.search(rule):
        for call in calls:
            if ran := re.search(rf"(?:^|: |&& |; )({re.escape(swap[1] or swap[2])} [a-z]+)(?:\s|$)", call):
                return ran[1]
    return ""


def narrows(scenario: str) -> bool:
    """Whether a scenario says when a rule applies, rather than only that it does."""
    return bool(scenario) and "this kind of work" not in scenario
