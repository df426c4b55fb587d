"""Rules that need a reader: one call to a model covers every `judge` predicate in a conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tracker.actions import Action
from tracker.lib.redact import safe
from tracker.llm import Model, ModelError, Request, schemas
from tracker.llm.types import BadReply
from tracker.watches import excerpts
from tracker.watches.digest import Digest, digest_of
from tracker.watches.log import Log
from tracker.watches.marking import Gauge

# Conversations whose readings are stored together.
AT_ONCE = 8
_SCHEMA = schemas.record(
    rules=schemas.array(
        schemas.record(
            rule=schemas.INTEGER,
            reason=schemas.STRING,
            verdict=schemas.choice("unknown", "kept", "broken", "no_chance"),
            line=schemas.nullable(schemas.INTEGER),
        )
    )
)


@dataclass(frozen=True, slots=True)
class _Question:
    log: Log
    digest: Digest
    # Each gauge, with the actions that only a reader can decide.
    asked: list[tuple[Gauge, list[Action]]]


def read(conversations: Sequence[tuple[Log, Sequence[Gauge]]], model: Model) -> ModelError | None:
    """Puts what the model finds in each gauge's `readings`. Returns the error, if one should stop the run."""
    questions = [question for log, gauges in conversations if (question := _question(log, gauges)).asked]
    failure = None
    for question, reply in zip(questions, model.ask_all([_request(each) for each in questions]), strict=True):
        if isinstance(reply, ModelError) and not isinstance(reply, BadReply):
            failure = failure or reply
            continue
        # A reply that is of no use would be no better next time, so it stands as unknown.
        answers = {} if isinstance(reply, ModelError) else {answer["rule"]: answer for answer in reply["rules"]}
        for number, (gauge, chances) in enumerate(question.asked, 1):
            found = _reading(answers.get(number), chances, question)
            gauge.readings[question.log.conversation.pk] = {"rule": list(gauge.predicate.judge), **found}
    return failure


def _question(log: Log, gauges: Sequence[Gauge]) -> _Question:
    asked = []
    for gauge in gauges:
        if chances := [chance.action for chance in replace(gauge, readings={}).chances(log) if chance.needs_judge]:
            asked.append((gauge, chances))
    return _Question(log, digest_of(log.actions, {action.id for _, chances in asked for action in chances}), asked)


def _request(question: _Question) -> Request:
    numbers = {action.id: number for number, action in question.digest.actions.items()}
    rules = [
        {
            "rule": number,
            **({"says": excerpts.excerpt(gauge.issue.title, 300)} if gauge.issue else {}),
            "broken_if": " Or: ".join(gauge.predicate.judge),
            "at_lines": _ranges([numbers[action.id] for action in chances if action.id in numbers]),
        }
        for number, (gauge, chances) in enumerate(question.asked, 1)
    ]
    return excerpts.request("read", ["read"], _SCHEMA, batch="rules", rules=rules, conversation=question.digest.lines)


def _ranges(numbers: list[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)


def _reading(answer: dict[str, Any] | None, chances: list[Action], question: _Question) -> dict[str, Any]:
    verdict, reason = (answer["verdict"], answer["reason"]) if answer else ("unknown", "The model gave no answer.")
    cited = question.digest.actions.get(answer["line"]) if answer else None
    if verdict in ("kept", "broken") and (cited is None or cited.kind == "said"):
        verdict, reason, cited = "unknown", f"The model said “{verdict}”, but cited no action that exists.", None
    judged = dict.fromkeys((action.id for action in chances), None if verdict == "unknown" else False)
    if verdict == "broken" and cited:
        # The evidence can come before the chance, as a write does before the end of its turn.
        order = [action.id for action in question.log.actions]
        from_there = order[order.index(cited.id) :]
        judged[next((each for each in from_there if each in judged), chances[-1].id)] = True
    shown = {action.id for action in question.digest.actions.values()}
    return {
        "verdict": verdict,
        "judged": judged,
        "call": cited.shown() if cited else "",
        "reason": safe(reason, 300),
        "partial": verdict == "kept" and not shown.issuperset(judged),
    }
