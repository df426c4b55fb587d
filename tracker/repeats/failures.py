"""A command that fails the same way again and again, and the way that worked."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tracker.judges.recoveries import complains_of_something, error_line
from tracker.judges.shell import steps
from tracker.judges.types import Recovery
from tracker.lib.batches import matching
from tracker.lib.text import clip, one_line
from tracker.models import Project, Quote, Repeat

# Quoted names, paths and numbers differ from one time to the next.
_PARTICULARS = re.compile(r"(?<!\w)'[^']*'|\"[^\"]*\"|\S*/\S*|\d+")
_WORD = re.compile(r"-*\w[\w.-]*\w")
_SEARCHED = 2_000


@dataclass(frozen=True, slots=True)
class KnownFailure:
    repeat: int
    failed: str
    error: str
    worked: str
    conversations: int
    issue: int | None


def shape_of(recovery: Recovery) -> str:
    """The program and its complaint: equal for two times that one trap was sprung."""
    return one_line(f"{_failing_step(recovery)[0]} {_PARTICULARS.sub(' ', error_line(recovery.error)).lower()}")


def lesson(recoveries: Sequence[Recovery]) -> tuple[str, str] | None:
    """What to leave and what to run, without what differed each time. None unless most times agree on a way."""
    tries = [(_failing_step(each), _way(each)) for each in recoveries if complains_of_something(each.error)]
    novelties = [[word for word in dict.fromkeys(way) if word not in (*failed, "&&")] for failed, way in tries]
    for word, times in Counter(word for novel in novelties for word in novel).most_common(1):
        # Going to the right folder teaches nothing for next time.
        if times >= max(min(2, len(tries)), len(tries) / 2) and word != "cd":
            agreeing = [each for each, novel in zip(tries, novelties, strict=True) if word in novel]
            failed, worked = min(agreeing, key=lambda each: len(" ".join(each[1])))
            always = set.intersection(*({*before, *after} for before, after in agreeing))
            return _general(failed, always), _general(worked, always)
    return None


def title_of(failed: str, worked: str) -> str:
    return f"Run `{clip(worked, 160)}` instead of `{clip(failed, 80)}`"


def known_failures(error: str, project: Project | None = None, limit: int = 3) -> list[KnownFailure]:
    """The failures whose complaint, or whose command, is in `error`. Those met most often come first."""
    given = set(_WORD.findall(error.lower()))
    cards = Repeat.objects.filter(kind=Repeat.Kind.FAILURE, state__in=[Repeat.State.WAITING, Repeat.State.FILED])
    by_number = {card.pk: card for card in cards.order_by("-rank")[:_SEARCHED]}
    rows = Quote.objects.exclude(message=None).values_list("repeat", "project", "message__context")
    met: dict[int, list[tuple[int | None, Recovery]]] = {}
    for number, place, context in matching(rows, "repeat", by_number):
        met.setdefault(number, []).append((place, Recovery(**context["recovery"])))
    found = []
    for number, times in met.items():
        card, recoveries = by_number[number], [recovery for _, recovery in times]
        complaint = error_line(recoveries[-1].error)
        failed, worked = lesson(recoveries) or (recoveries[-1].failed, recoveries[-1].worked)
        if _stands_in(_PARTICULARS.sub(" ", complaint), given) or _stands_in(failed, given):
            elsewhere = project is not None and all(place != project.pk for place, _ in times)
            found.append(
                (elsewhere, KnownFailure(number, failed, complaint, worked, card.conversations, card.issue_id))
            )
    return [failure for _, failure in sorted(found, key=lambda each: (each[0], -each[1].conversations))[:limit]]


def _stands_in(text: str, given: set[str]) -> bool:
    found = set(_WORD.findall(text.lower()))
    flags = {word for word in found if word.startswith("-")}
    return len(found) > 1 and flags <= given and len(found - given) <= len(found) // 5


def _failing_step(recovery: Recovery) -> list[str]:
    """Of several commands on a line, the one that the complaint names."""
    named = set(re.findall(r"[^\s'\"`:]+", error_line(recovery.error)))
    found = steps(recovery.failed) or [["?"]]
    return max(found, key=lambda step: (len(named.intersection(step)), step[0] != "cd"))


def _way(recovery: Recovery) -> list[str]:
    """The commands that worked, as far as the one that stands in for the failed one."""
    failed, found = set(_failing_step(recovery)), steps(recovery.worked)
    last = max(range(len(found)), key=lambda index: len(failed.intersection(found[index])), default=0)
    return [word for step in found[: last + 1] for word in ("&&", *step)][1:]


def _general(command: list[str], always: set[str]) -> str:
    """Without the numbers and paths of one occasion."""
    return " ".join(word for word in command if word in always or not re.search(r"^\d+$|^[^@].*/", word))
