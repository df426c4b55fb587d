"""A model's scores for one use of a skill. A score that cites no real event is not accepted."""

from dataclasses import dataclass
from typing import Any

from audit.models import DIMENSIONS
from audit.scores.history import HIGHEST, LOWEST
from audit.scores.uses import LogEvent, Use
from tracker import llm
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line
from tracker.llm.schemas import INTEGER, STRING
from tracker.models import SkillVersion

REVIEW = ("plan", "outcome", "cause", "change")
SKILL_CHARACTERS = 40_000
LOG_CHARACTERS = 90_000
MOST_EVENTS = 400
MOST_CITATIONS = 8
_DIMENSION = llm.record(events=llm.array(INTEGER), why=STRING, score=llm.nullable(INTEGER))
SCHEMA = llm.record(**dict.fromkeys(DIMENSIONS, _DIMENSION), **dict.fromkeys(REVIEW, STRING))


@dataclass(frozen=True, slots=True)
class Scoring:
    # None for a dimension that the log gives no ground for.
    scores: dict[str, int | None]
    reasons: dict[str, dict[str, Any]]
    review: dict[str, str]
    events_left_out: int

    @property
    def unscored(self) -> list[str]:
        return [name for name, score in self.scores.items() if score is None]


def score_use(use: Use, model: llm.Model) -> Scoring:
    if not use.facts["tool_calls"]:
        raise Refusal("This use has no tool call to score it by. Give your own scores with --scores.")
    shown = {event.number: event for event in _selection(use.events)}
    system = llm.load_prompt(__file__, "score")
    request = llm.Request("score", system, _prompt(use, shown), SCHEMA, usable=lambda reply: _is_grounded(reply, shown))
    try:
        reply = model.ask(request)
    except llm.ModelError as error:
        raise Refusal(f"The model gave no usable scores, so nothing was recorded: {error}") from error
    return Scoring(
        scores={name: reply[name]["score"] and int(reply[name]["score"]) for name in DIMENSIONS},
        reasons={name: _reason(reply[name], shown) for name in DIMENSIONS},
        review={name: _sentence(reply[name]) for name in REVIEW},
        events_left_out=len(use.events) - len(shown),
    )


def _is_grounded(reply: dict[str, Any], shown: dict[int, LogEvent]) -> bool:
    return all(
        LOWEST <= answer["score"] <= HIGHEST and answer["events"] and set(answer["events"]) <= set(shown)
        for answer in (reply[name] for name in DIMENSIONS)
        if answer["score"] is not None
    )


def _reason(answer: dict[str, Any], shown: dict[int, LogEvent]) -> dict[str, Any]:
    """With its own copy of the cited events, since the transcript will be deleted."""
    cited = [shown[number] for number in sorted(set(answer["events"]) & set(shown))][:MOST_CITATIONS]
    events = [{"number": event.number, "line": event.line, "text": clip(str(event), 300)} for event in cited]
    return {"why": _sentence(answer["why"]), "events": events}


def _sentence(text: str) -> str:
    return clip(one_line(redact(text)), 1000)


def _selection(events: list[LogEvent]) -> list[LogEvent]:
    """Of a very long log: the person's words and the failures, then its two ends."""

    def dispensable(event: LogEvent) -> tuple[bool, int]:
        return not (event.error or event.kind in ("person", "skill")), min(event.number, len(events) - event.number)

    return sorted(sorted(events, key=dispensable)[:MOST_EVENTS], key=lambda event: event.number)


def _prompt(use: Use, shown: dict[int, LogEvent]) -> str:
    limit = LOG_CHARACTERS // (2 * len(shown))
    skill = {"name": use.skill.pk, "text": clip(_skill_text(use), SKILL_CHARACTERS)}
    lines = ["Skill:", llm.quote_untrusted(skill), "", f"Facts: {llm.quote_untrusted(use.facts)}", ""]
    if len(shown) < len(use.events):
        lines.append("The log is long, so events are left out where the numbers jump. A step may have been done there.")
    lines.append("Log:")
    for event in shown.values():
        entry: dict[str, Any] = {"event": event.number, event.kind: clip(event.text, limit)}
        if event.kind == "tool":
            entry |= {"name": event.tool, "result": event.result and clip(event.result, limit), "failed": event.error}
        lines.append(llm.quote_untrusted(entry))
    return "\n".join(lines)


def _skill_text(use: Use) -> str:
    """The version in force at the time, else the oldest that we have seen."""
    versions = SkillVersion.objects.filter(skill=use.skill).order_by("written_at", "pk")
    version = (versions.filter(written_at__lte=use.at).last() or versions.first()) if use.at else versions.last()
    if version is None:
        raise Refusal(f"{use.skill.pk} has no file to hold the run against. Give your own scores with --scores.")
    return version.text
