"""The request that puts a batch of messages before the model."""

from collections.abc import Sequence
from typing import Any

from tracker.judges.model.excerpts import both_ends, head, portable, size, tail
from tracker.judges.types import Case, Recovery, SkillCard
from tracker.lib.text import one_line
from tracker.llm import Request, array, choice, load_prompt, quote_untrusted, record
from tracker.llm.schemas import INTEGER, NUMBER, STRING, Schema
from tracker.wording.relevance import WordIndex, in_turn, lines_of

# With its share of the instructions and the skill list, a message comes to about 1,500 bytes at most.
MESSAGE_BYTES = 1250
TEXT_BYTES = 900
SKILL_LIST_BYTES = 12_000
MAX_SKILLS = 120
ALWAYS_LOADED = ("memory", "rule")

_FINDING = record(
    quote=STRING,
    title=STRING,
    scenario=STRING,
    expected=STRING,
    scope=choice("skill", "project", "general"),
    skill=STRING,
    new_skill=STRING,
    key=STRING,
    area=choice("frontend", "backend", "infra", "tests", "docs", "config", "process"),
    priority=choice("low", "medium", "high", "critical"),
    cause=STRING,
)
_MESSAGE = record(
    id=INTEGER, kind=choice("lasting", "once", "none"), score=NUMBER, skill=STRING, findings=array(_FINDING)
)


def numbered_request(task: str, prompt: str, *, batch: str, item: Schema, ids: range, first: bool = False) -> Request:
    """A request for one item for each of `ids`, under the instructions in prompts/TASK.txt."""
    return Request(
        task,
        load_prompt(__file__, task),
        prompt,
        record(**{batch: array(item)}),
        batch=batch,
        usable=lambda reply: bool(by_id(reply[batch], ids)),
        starts_work=first,
    )


def by_id(items: list[dict[str, Any]], ids: range) -> dict[int, dict[str, Any]]:
    """The first answer for each id that was asked about."""
    return {int(item["id"]): item for item in reversed(items) if item["id"] in ids}


def section(heading: str, values: Sequence[object]) -> str:
    return "\n".join([heading, *(map(quote_untrusted, values) if values else ["(none)"])])


def judge_request(cases: Sequence[Case]) -> Request:
    """`cases` all see the same skills."""
    messages = [{"id": number, **shown(case)} for number, case in enumerate(cases, 1)]
    prompt = f"{section('SKILLS', _skill_list(cases))}\n\n{section('MESSAGES', messages)}"
    ids = range(1, len(cases) + 1)
    return numbered_request("judge", prompt, batch="messages", item=_MESSAGE, ids=ids, first=True)


def in_force(case: Case) -> list[SkillCard]:
    """The files that the agent had before it, the latest loaded first."""
    cards = {card.name: card for card in case.skills}
    loaded = [cards[name] for name in dict.fromkeys(reversed(case.loaded)) if name in cards]
    return loaded + [card for card in case.skills if card.kind in ALWAYS_LOADED and card.name not in case.loaded]


def shown(case: Case) -> dict[str, Any]:
    """What the model sees of a case: the person's words, and as much context as there is room for."""
    fields = _recovery(case.recovery) if case.recovery else _words(case)
    fields["loaded"] = [head(name, 60) for name in case.loaded[-3:]]
    fields = {name: value for name, value in fields.items() if value}
    if case.recovery:
        return fields
    room = max(MESSAGE_BYTES - len(quote_untrusted(fields).encode()) - 70, 120)
    before = head(portable(case.prev_user[:1000]), min(room // 4, 200))
    calls = case.prev_tools[-3:] if room > 500 else case.prev_tools[-1:]
    tools = [head(portable(call[:400]), min(room // 5, 70)) for call in calls]
    agent = tail(portable(case.prev_assistant[-2000:]), min(max(room - size(before + "".join(tools)), 40), 480))
    context = {"before": before, "agent": agent, "tools": tools}
    return {name: value for name, value in context.items() if value} | fields


def _words(case: Case) -> dict[str, Any]:
    refused = case.rejected_tool or case.kind == "rejection"
    return {
        "how": "refused an action" if refused else "interrupted" if case.interrupted else "",
        "text": both_ends(one_line(case.text), TEXT_BYTES),
        "stated": case.stated,
        "written": "" if case.stated else _nearest_written(case),
    }


def _recovery(recovery: Recovery) -> dict[str, Any]:
    return {
        "failed": head(portable(recovery.failed), 220),
        "error": both_ends(portable(recovery.error), 400),
        "agent": head(portable(recovery.explanation), 280),
        "worked": head(portable(recovery.worked), 220),
    }


def _nearest_written(case: Case) -> str:
    """A broken written rule always counts, so the model needs a hint of one even when the complaint is mild."""
    said = case.text[:TEXT_BYTES]
    indexes = [lines_of(card.body) for card in in_force(case)]
    nearest = WordIndex(index.texts[found] for index in indexes for found in index.best(said, 1, min_shared=2))
    return next((head(portable(nearest.texts[found]), 140) for found in nearest.best(said, 1)), "")


def _skill_list(cases: Sequence[Case]) -> list[dict[str, str]]:
    cards = sorted(_shortlist(cases), key=lambda card: card.name)
    limit = min(max(SKILL_LIST_BYTES // max(len(cards), 1), 100), 500)
    return [
        {"name": card.name, "about": head(portable(card.description or card.body[:2000]), limit)}
        | ({} if card.kind == "skill" else {"kind": card.kind})
        for card in cards
    ]


def _shortlist(cases: Sequence[Case]) -> Sequence[SkillCard]:
    cards = cases[0].skills
    if len(cards) <= MAX_SKILLS:
        return cards
    index = WordIndex(f"{card.name} {card.description}" for card in cards)
    rankings = [index.best(f"{case.text[:TEXT_BYTES]} {case.prev_user[:300]}", MAX_SKILLS) for case in cases]
    chosen = in_turn(rankings, MAX_SKILLS)
    needed = {card.name for case in cases for card in in_force(case)}
    return [card for position, card in enumerate(cards) if position in chosen or card.name in needed]
