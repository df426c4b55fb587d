"""A model drafts a predicate, sees what it catches in the person's history, and revises it once."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from tracker import predicates
from tracker.actions import Action
from tracker.lib.batches import batches
from tracker.llm import Model, ModelError, schemas
from tracker.llm.types import BadReply
from tracker.models import Correction, Issue, Watch
from tracker.predicates import Predicate
from tracker.watches import marking
from tracker.watches.drafting.setting import Setting
from tracker.watches.drafting.suggestion import Suggestion
from tracker.watches.excerpts import circumstances, described, excerpt, only_looks, request
from tracker.watches.log import Log
from tracker.watches.tally import Tally
from tracker.wording.relevance import WordIndex, lines_of
from tracker.wording.tokens import stems

RULES_A_CALL = 25
_CORRECTIONS = 4
_ACTIONS_BEFORE = 12
_HITS = 14
_LINES = 16
_DRAFT = schemas.record(note=schemas.STRING, predicate=schemas.STRING)
_DRAFTS = schemas.record(predicates=schemas.array(schemas.record(rule=schemas.INTEGER, predicate=schemas.STRING)))


def by_model(issue: Issue, model: Model, plain: Suggestion | None) -> Suggestion | None:
    setting = Setting(issue)
    material: dict[str, Any] = {
        "rule": _filled(title=issue.title, when=issue.scenario, expected=issue.expected),
        "default_branch": setting.default_branch,
        "their_files": _related_lines(setting),
        "usual": _usual(setting.history),
        "excused": _excused(setting),
        "a_simple_draft": plain and plain.predicate,
    }
    told = _told(setting)
    corrections = [_correction(correction, log) for correction, log in told]
    system = ["language", "draft_predicate"]
    first = model.ask(request("draft_predicate", system, _DRAFT, corrections=corrections, **material))
    draft, refused = _parsed(first["predicate"])
    if not refused and (draft is None or not setting.history):
        return _suggestion(draft, first)
    trial = _trial(draft, setting, told, corrections) if draft else {"refused": refused}
    asked = {"corrections": corrections, **material, "draft": first["predicate"], **trial}
    try:
        second = model.ask(request("revise_predicate", [*system, "revise_predicate"], _DRAFT, **asked))
    except ModelError:
        if draft is None:
            raise
        return _suggestion(draft, first)
    revised, refused = _parsed(second["predicate"])
    if refused and draft is None:
        raise BadReply(f"it was refused twice ({refused})")
    return _suggestion(revised, second) or _suggestion(draft, first)


def draft_many(rules: Sequence[str], model: Model) -> list[dict[str, Any] | None]:
    """For each rule of a file, a predicate that needs no reader, or None. Raises ModelError."""
    numbered = [
        [{"rule": number, "text": excerpt(rule, 500)} for number, rule in enumerate(batch, 1)]
        for batch in batches(rules, RULES_A_CALL)
    ]
    system = ["language", "draft_predicates"]
    requests = [request("draft_predicates", system, _DRAFTS, batch="predicates", rules=batch) for batch in numbered]
    found: list[dict[str, Any] | None] = []
    for batch, reply in zip(numbered, model.ask_all(requests), strict=True):
        if isinstance(reply, ModelError):
            raise reply
        drafts = {each["rule"]: _parsed(each["predicate"])[0] for each in reply["predicates"]}
        found += [draft.data if (draft := drafts.get(rule["rule"])) and not draft.judge else None for rule in batch]
    return found


def _parsed(text: str) -> tuple[Predicate | None, str]:
    """The predicate, or why it was refused. With neither, the model found no rule that a log could show."""
    try:
        return (predicates.parse(json.loads(text)) if text.strip() else None), ""
    except (ValueError, RecursionError) as fault:
        return None, str(fault)


def _suggestion(predicate: Predicate | None, reply: dict[str, Any]) -> Suggestion | None:
    return Suggestion(predicate.data, Watch.Origin.MODEL, excerpt(reply["note"], 400)) if predicate else None


def _filled(**texts: str) -> dict[str, str]:
    return {name: excerpt(text, 600) for name, text in texts.items() if text}


def _told(setting: Setting) -> list[tuple[Correction, Log | None]]:
    """A few corrections, each from another conversation. First those that followed a mistake, and say it clearly."""
    logs = {log.conversation.pk: log for log in setting.history}
    subject = set(stems(setting.issue.title))
    latest = sorted(
        setting.issue.corrections.order_by("-said_at", "-pk")[:50],
        key=lambda each: (each.reminder, -len(subject.intersection(stems(each.quote[:600])))),
    )
    distinct: dict[str, Correction] = {}
    for correction in latest:
        distinct.setdefault(correction.occasion, correction)
    return [(each, logs.get(each.conversation_id or 0)) for each in list(distinct.values())[:_CORRECTIONS]]


def _before(correction: Correction, log: Log | None) -> list[Action]:
    actions = log.actions if log else []
    ids = [action.id for action in actions]
    return actions[: ids.index(str(correction.message_id))] if str(correction.message_id) in ids else []


def _correction(correction: Correction, log: Log | None) -> dict[str, Any]:
    context = correction.context
    shown: dict[str, Any] = _filled(words=correction.quote, **(context.get("recovery") or {}))
    before = _before(correction, log)
    deeds = [action for action in before if action.kind not in ("said", "end") and not only_looks(action)]
    # The mistake can lie far back, so the last few are joined by those that share most words with the rule.
    alike = WordIndex(described(action) for action in deeds).best(
        f"{correction.title} {correction.quote}", _ACTIONS_BEFORE // 2
    )
    chosen = sorted({*alike, *range(len(deeds))[-_ACTIONS_BEFORE:]})
    actions = [{"did": described(deeds[position]), **circumstances(deeds[position])} for position in chosen]
    shown["actions_before"] = actions or [excerpt(str(call), 200) for call in context.get("prev_tools") or ()]
    return shown | _filled(asked_before=context.get("prev_user") or "", agent_said=context.get("prev_assistant") or "")


def _related_lines(setting: Setting) -> list[dict[str, str]]:
    lines = [(file, line) for file in setting.files() for line in lines_of(file.text).texts]
    issue = setting.issue
    rule = f"{issue.title} {issue.expected}"
    rule += f" commit {setting.default_branch}" if "branch" in rule.lower() else ""
    best = WordIndex(line for _, line in lines).best(rule, 10 * _LINES, min_shared=2)
    # Ten files that restate the rule must not crowd out the one that makes an exception.
    taken: Counter[str] = Counter()
    turns: list[tuple[int, int, int]] = []
    for position in best:
        taken[lines[position][0].name] += 1
        turns.append((taken[lines[position][0].name], len(turns), position))
    chosen = [lines[position] for *_, position in sorted(turns)[:_LINES]]
    return [{file.kind: file.name, "says": excerpt(line, 240)} for file, line in chosen]


def _usual(history: list[Log]) -> dict[str, list[str]]:
    """The names that this project really uses."""
    seen: dict[str, Counter[str]] = {name: Counter() for name in ("commands", "written", "skills", "tools")}
    for log in history:
        own = [action for action in log.actions if action.own]
        runs = (action.words for action in own if action.kind == "run" and not only_looks(action))
        seen["commands"].update(sorted({_name_of(words) for words in runs}))
        seen["written"].update(sorted({_pattern_of(action.path) for action in own if action.kind == "write"}))
        seen["skills"].update(sorted({action.skill for action in own}))
        seen["tools"].update(sorted({action.tool for action in own if action.kind == "tool"}))
    most = {"commands": 50, "written": 30, "skills": 15, "tools": 12}
    usual = {kind: [excerpt(name, 80) for name, _ in seen[kind].most_common(most[kind]) if name] for kind in seen}
    return {kind: names for kind, names in usual.items() if names}


def _name_of(words: Sequence[str]) -> str:
    names = [word for word in words[:3] if word.replace("-", "").replace(":", "").isalpha() and word[0] != "-"]
    return " ".join(names[: 2 if names[:1] == ["git"] else 3]) if words and names[:1] == [words[0]] else ""


def _pattern_of(path: str) -> str:
    top, slash, rest = path.partition("/")
    return "" if path.startswith(("/", "~")) else f"{top}/**/*.{rest.rpartition('.')[2]}" if slash else path


def _excused(setting: Setting) -> list[dict[str, str]]:
    logs = {log.conversation.pk: log for log in setting.history}
    shown = []
    for excuse in setting.issue.excuses.order_by("-pk")[:_HITS]:
        log = logs.get(excuse.conversation_id)
        if log and (hit := next((action for action in log.actions if action.id in excuse.action_ids), None)):
            shown.append(_hit(hit, log) | _filled(why=excuse.why))
    return shown


def _hit(hit: Action, log: Log) -> dict[str, str]:
    position = log.actions.index(hit)
    around = {"person_before": reversed(log.actions[:position]), "person_after": iter(log.actions[position:])}
    said = {name: next((each.text for each in side if each.kind == "said"), "") for name, side in around.items()}
    return {"did": described(hit), **circumstances(hit)} | {
        name: excerpt(text, 160) for name, text in said.items() if text
    }


def _trial(
    draft: Predicate, setting: Setting, told: list[tuple[Correction, Log | None]], shown: list[dict[str, Any]]
) -> dict[str, Any]:
    """Also notes in each of the corrections `shown` whether the draft caught it."""
    gauge = marking.gauge_for(setting.issue, draft.data)
    corrected = {
        log.conversation: (correction, entry) for (correction, log), entry in zip(told, shown, strict=True) if log
    }
    others = []
    for log in setting.history:
        chances = gauge.chances(log)
        hits = [chance.action for chance in chances if chance.outcome in ("broken", "stopped")]
        if log.conversation in corrected:
            correction, entry = corrected[log.conversation]
            before = set(_before(correction, log))
            waits = any(chance.needs_judge and chance.action in before for chance in chances)
            entry["catches"] = not before.isdisjoint(hits) or ("a model will read it" if waits else False)
        elif hits:
            others.append(_hit(hits[0], log))
    sample = [others[step * len(others) // _HITS] for step in range(_HITS)] if len(others) > _HITS else others
    tally = Tally(filter(None, map(gauge.mark, setting.history)))
    return {"trial": f"Of {len(setting.history)} conversations: {tally}", "other_hits": sample}
