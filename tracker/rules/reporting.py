"""Report cards as text and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from tracker.lib.text import clip, counted
from tracker.rules.card import Card, CardRule
from tracker.rules.facts import StaleFact
from tracker.rules.lines import Line
from tracker.rules.overview import Overview

WHEN = {
    "start": "loaded into every conversation",
    "path": "loaded with the files that it is about",
    "use": "loaded when it is used",
    "never": "loaded by no client that is used here",
}
_COUNTS = {
    "broken": "broken",
    "broken_unloaded": "broken where it was not loaded",
    "kept": "kept",
    "no_chance": "with no chance",
    "duplicates": "said twice",
    "contradictions": "contradicted",
}
_NAMED = 12


def summary(card: Card) -> str:
    counts = card.counts
    parts = [f"{counts[name]:,} {label}" for name, label in _COUNTS.items() if counts[name]]
    parts += [counted(counts["stale"], "stale fact")] if counts["stale"] else []
    return counted(counts["rules"], "rule") + (f": {', '.join(parts)}" if parts else "")


def caveats(rule: CardRule) -> list[str]:
    """What to know before believing its record."""
    found = []
    if rule.broken_before:
        found.append(f"{rule.broken_before:,} of the breaches came before the line was written.")
    if partial := sum(mark.partial for mark in rule.breaches):
        found.append(
            f"In {counted(partial, 'breach', 'breaches')} a subagent's log is missing, so the visible calls decided."
        )
    if rule.broken_unloaded:
        found.append(f"Also broken in {counted(rule.broken_unloaded, 'conversation')} that did not load this skill.")
    return found


def card_lines(card: Card) -> Iterator[str]:
    yield f"{card.skill} ({card.file}): about {card.tokens:,} tokens, {WHEN[card.when]}."
    yield f"{summary(card)}. Run over {counted(card.conversations, 'conversation')}."
    for rule in card.rules:
        yield f"{'' if not rule.is_notable else chr(10)}{rule.passage.line:>5}  {clip(rule.passage.text, 140)}"
        notes = [f"{rule.record[0].upper()}{rule.record[1:]}. {rule.sentence}"] if rule.predicate else []
        notes += [f"Last: {clip(mark.call, 120)} ({mark.at:%Y-%m-%d})" for mark in rule.breaches[:1]] + caveats(rule)
        notes += [f"Stale: {fact.why}" for fact in rule.stale]
        notes += [f"Contradicted by {line.place}: {clip(line.old.strip(), 100)}" for line in rule.contradictions]
        notes += [f"Also at {', '.join(line.place for line in rule.duplicates)}"] if rule.duplicates else []
        if rule.issue:
            notes.append(f"Issue #{rule.issue.pk}")
        elif rule.is_often_broken:
            notes.append(f"To make it an issue: correctionloop rules {card.skill} --file-issue {rule.passage.line}")
        yield from (f"       {note}" for note in notes)
        yield from [""] if notes else []
    for fact in other_stale(card):
        yield f"{fact.line:>5}  {clip(fact.old.strip(), 140)}\n       Stale: {fact.why}"
    for detail in card.details:
        yield f"{detail.line:>5}  “{detail.heading}” is rarely needed. {detail.evidence}"


def other_stale(card: Card) -> list[StaleFact]:
    """Those that are in no rule, as in a code block."""
    in_rules = {fact for rule in card.rules for fact in rule.stale}
    return [fact for fact in card.stale if fact not in in_rules]


def overview_lines(found: Overview) -> Iterator[str]:
    for project, cost in found.costs:
        files = ", ".join(f"{name} {size:,}" for name, size in cost.files)
        yield f"{project}: {cost.client.label} starts with about {cost.tokens:,} tokens" + (
            f" ({files})." if files else "."
        )
    yield from [""] if found.costs else []
    width = max((len(card.skill.pk) for card in found.cards), default=0)
    for card in found.cards:
        yield f"{card.skill.pk:<{width}}  {card.tokens:>6,} tokens  {summary(card)}"
    yield from [f"{counted(found.left_out, 'more file')} not listed."] if found.left_out else []
    if not found.cards:
        yield "No skill or memory file is known. `correctionloop capture` looks for them."
    if often := [(card, rule) for card in found.cards for rule in card.rules if rule.is_often_broken]:
        yield "\nOften broken:"
        worst = {rule.sentence: (card, rule) for card, rule in sorted(often, key=lambda pair: pair[1].broken)}
        for card, rule in sorted(worst.values(), key=lambda pair: -pair[1].broken)[:_NAMED]:
            yield f"  {card.file}:{rule.passage.line}  {clip(rule.passage.text, 90)} ({_breaches(rule)})"
    if found.unused:
        more = f" and {len(found.unused) - _NAMED:,} more" if len(found.unused) > _NAMED else ""
        yield f"\nNever used: {', '.join(skill.pk for skill in found.unused[:_NAMED])}{more}."
    for noted in found.notes:
        if noted.keeps_being_needed and not noted.issue:
            yield f"\nOnly auto-memory says “{clip(noted.rule, 140)}”, and {noted.needed_in} conversations needed it."
            yield f"To give it a home in {noted.home.name}: correctionloop rules --file-issue {noted.key}"
    yield from ["\nFor each rule of a file: correctionloop rules SKILL"] if found.cards else []


def _breaches(rule: CardRule) -> str:
    unloaded = f"; {rule.broken_unloaded:,} broken where the skill was not loaded" if rule.broken_unloaded else ""
    return rule.record + unloaded


def card_json(card: Card) -> dict[str, Any]:
    return {
        "skill": card.skill.pk,
        "file": card.path or card.file,
        "tokens": card.tokens,
        "loaded": card.when,
        "conversations": card.conversations,
        "rules": [_rule_json(rule) for rule in card.rules],
        "stale": [asdict(fact) for fact in card.stale],
        "rarely_needed": [asdict(detail) for detail in card.details],
        "warnings": card.warnings,
    }


def overview_json(found: Overview) -> dict[str, Any]:
    return {
        "files": [card_json(card) for card in found.cards],
        "projects": [
            {"project": project.name, "client": cost.client, "tokens": cost.tokens, "files": dict(cost.files)}
            for project, cost in found.costs
        ],
        "never_used": [skill.pk for skill in found.unused],
        "notes": [
            {
                "id": noted.key,
                "file": noted.note.path,
                "rule": noted.rule,
                "needed_in": noted.needed_in,
                "home": noted.home.name,
                "issue": noted.issue and noted.issue.pk,
            }
            for noted in found.notes
        ],
    }


def _rule_json(rule: CardRule) -> dict[str, Any]:
    return {
        "line": rule.passage.line,
        "text": rule.passage.text,
        "predicate": rule.predicate,
        "state": rule.state,
        **rule.tally.counts(),
        "broken_unloaded": rule.broken_unloaded,
        "duplicates": [_line_json(line) for line in rule.duplicates],
        "contradictions": [_line_json(line) for line in rule.contradictions],
        "stale": [fact.why for fact in rule.stale],
        "issue": rule.issue and rule.issue.pk,
    }


def _line_json(line: Line) -> dict[str, Any]:
    return {"file": line.file, "line": line.line, "text": line.old}
