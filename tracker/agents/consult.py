"""Has this failure been met before? Words pick a shortlist from any number of issues; words and meaning rank it."""

import heapq
import math
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q

from tracker import issues
from tracker.agents.labels import REPEAT, label
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.text import storable
from tracker.models import Correction, Issue, Repeat
from tracker.repeats import cards
from tracker.repeats.failures import known_failures
from tracker.wording.tokens import stems

SHORTLIST = 120
MAX_TERMS = 40
# An error's gist is at its start or at its end.
QUERY_HALF = 500
# What `similarities` gives unrelated texts at most.
MIN_SCORE = 0.25
AREA_BONUS = 0.15
# Before the number of a correction that has no skill yet, and so no issue.
UNFILED = "c"
_FAILURE_TYPES = (Issue.EntryType.ERROR, Issue.EntryType.HEAL)
_SEARCHED = ("area", "title", "pattern_key", "scenario", "cause")


@dataclass(frozen=True)
class Suggestion:
    """Metadata only: what an entry says reaches an agent when it asks with `show`."""

    id: int | str
    score: float
    skill: str | None
    status: str
    type: str
    priority: str
    area: str
    pattern_key: str
    count: int
    # Words of the query itself.
    matched: list[str]


class _Entry(NamedTuple):
    reference: str
    area: str
    text: str


def suggest(error: str, *, area: str = "", entry_type: str = "", limit: int = 5) -> list[Suggestion]:
    """Best first. `area` raises the entries in it, and with no `error` lists them."""
    from tracker.wording.grouping import similarities

    query, area = _gist(error), area.strip().casefold()
    if not (query or area or entry_type):
        raise BadInput("Give the error's text with --error, or an --area or a --type.")
    entries = list(_entries(entry_type))
    if not query:
        return [_suggestion(entry, 1.0, []) for entry in [each for each in entries if area in ("", each.area)][:limit]]
    weights = _weights(query, entries)
    shortlist = _shortlist(entries, weights, area)
    scored = []
    for entry, likeness in zip(shortlist, similarities(query, [entry.text for entry in shortlist]), strict=True):
        shared = weights.keys() & stems(entry.text)
        covered = sum(weights[term] for term in shared) / (sum(weights.values()) or 1)
        # Either is enough: a paraphrase shares no word, and an error code means nothing to the model.
        score = 1 - (1 - likeness) * (1 - 0.7 * covered) + (AREA_BONUS if area and entry.area == area else 0)
        if score >= MIN_SCORE:
            scored.append((score, entry, shared))
    best = heapq.nlargest(limit, scored, key=lambda found: found[0])
    found = [_suggestion(entry, min(score, 1.0), _words_for(shared, query)) for score, entry, shared in best]
    repeated = _repeated_failures(query) if entry_type in ("", *_FAILURE_TYPES) else []
    return [*repeated, *(each for each in found if each.id not in [known.id for known in repeated])][:limit]


def _repeated_failures(query: str) -> list[Suggestion]:
    """The very error, met before with a way that then worked. No likeness of words is as good as that."""
    found = []
    for failure in known_failures(query):
        matched = _words_for(set(stems(f"{failure.failed} {failure.error}")), query)
        if failure.issue:
            found.append(_suggestion(_Entry(str(failure.issue), "", ""), 1.0, matched))
        else:
            unfiled = {"skill": None, "status": "unfiled", "type": Issue.EntryType.ERROR.value, "matched": matched}
            untold = dict.fromkeys(("priority", "area", "pattern_key"), "")
            found.append(Suggestion(f"{REPEAT}{failure.repeat}", 1.0, count=failure.conversations, **unfiled, **untold))  # type: ignore[arg-type]
    return list({each.id: each for each in found}.values())


def _number_after(letter: str, reference: str) -> str:
    number = reference.removeprefix(letter)
    return number if number != reference and number.isascii() and number.isdigit() and len(number) < 19 else ""


def find_entry(reference: str) -> Issue | Correction | Repeat:
    """The issue with this id or ledger id, after any merges; or until it is filed, correction `c12` or repeat `r3`."""
    reference = storable(reference).strip()
    if number := _number_after(UNFILED, reference):
        if (correction := Correction.objects.filter(pk=number).first()) is None:
            raise Refusal(f"no correction with id={reference}")
        return issues.surviving(correction.issue) if correction.issue else correction
    imported = None if number.isdigit() or not reference else Issue.objects.filter(external_id=reference[:200]).first()
    if not imported and (number := _number_after(REPEAT, reference)):
        if (repeat := Repeat.objects.filter(pk=number).first()) is None:
            raise Refusal(f"no repeat with id={reference}")
        repeat = cards.surviving(repeat)
        return issues.surviving(repeat.issue) if repeat.issue else repeat
    return issues.surviving(imported or issues.find_issue(reference))


def _gist(error: str) -> str:
    error = storable(error).strip()
    return error if len(error) <= 2 * QUERY_HALF else f"{error[:QUERY_HALF]}\n{error[-QUERY_HALF:]}"


def _entries(entry_type: str) -> Iterator[_Entry]:
    """Newest first, closed and archived ones too. Read here because SQLite's LIKE knows case in ASCII alone."""
    known = Issue.objects.exclude(closed_reason__in=["merged", "withdrawn"])
    unfiled = Correction.objects.filter(Q(state=Correction.State.NEEDS_SKILL) | Q(reason="general"), issue=None)
    rows = known.filter(entry_type=entry_type) if entry_type else known
    for number, *texts in rows.order_by("-pk").values_list("pk", *_SEARCHED, "what_to_change").iterator(5000):
        yield _entry(str(number), texts)
    for number, details, *texts in unfiled.order_by("-pk").values_list("pk", "details", *_SEARCHED, "quote"):
        if entry_type in ("", _type_in(details)):
            yield _entry(f"{UNFILED}{number}", texts)


def _entry(reference: str, texts: list[Any]) -> _Entry:
    area, *rest = texts
    text = unicodedata.normalize("NFKC", "\n".join(filter(None, (*rest, area)))).casefold()
    return _Entry(reference, area.casefold(), text)


def _type_in(details: dict[str, Any]) -> str:
    return str(details.get("entry_type") or Issue.EntryType.LEARNING.value)


def _weights(query: str, entries: list[_Entry]) -> dict[str, float]:
    """The query's telling stems, each weighted by how rare it is in the language and among these entries."""
    from tracker.wording.similarity import rarity

    terms = [term for term in dict.fromkeys(stems(query)) if len(term) > 1 or not term.isascii()]
    sample = [entry.text for entry in entries[:: len(entries) // 2000 + 1]]
    held = Counter({term: sum(term in text for text in sample) for term in terms})
    weights = {term: rarity(term) * math.log(1 + (len(sample) + 1) / (held[term] + 1)) for term in terms}
    return dict(heapq.nlargest(MAX_TERMS, weights.items(), key=lambda item: item[1]))


def _shortlist(entries: list[_Entry], weights: dict[str, float], area: str) -> list[_Entry]:
    """Those with most of the words. The newest fill it up, to be matched by meaning alone."""
    totals = [0.01 if area and entry.area == area else 0.0 for entry in entries]
    texts = [entry.text for entry in entries]
    for term, weight in weights.items():
        for position in [position for position, text in enumerate(texts) if term in text]:
            totals[position] += weight
    return [entries[position] for position in heapq.nlargest(SHORTLIST, range(len(entries)), key=totals.__getitem__)]


def _words_for(shared: set[str], query: str) -> list[str]:
    from tracker.wording import words

    return [word for word in dict.fromkeys(words(query)) if shared.intersection(stems(word))][:8]


def _suggestion(entry: _Entry, score: float, matched: list[str]) -> Suggestion:
    row = find_entry(entry.reference)
    assert not isinstance(row, Repeat)
    shared: dict[str, Any] = {"score": round(score, 2), "priority": label(row.priority), "matched": matched}
    shared |= {"area": label(row.area), "pattern_key": label(row.pattern_key)}
    if isinstance(row, Correction):
        kind = label(_type_in(row.details))
        return Suggestion(id=entry.reference, skill=None, status="unfiled", type=kind, count=1, **shared)
    return Suggestion(
        id=row.pk,
        skill=label(row.skill_id),
        status=status_of(row),
        type=label(row.entry_type),
        count=row.count,
        **shared,
    )


def status_of(issue: Issue) -> str:
    return "open" if issue.is_open else f"closed ({issue.why_closed})"


def describe(row: Issue | Correction | Repeat) -> dict[str, Any]:
    """Everything that `show` prints, without what is empty."""
    if isinstance(row, Repeat):
        about = {"id": f"{REPEAT}{row.pk}", "status": "unfiled", "type": row.kind, "title": row.title}
        return about | {"count": row.conversations, "quote": "\n\n".join(cards.wordings(row, most=3))}
    fields: dict[str, Any] = {name: getattr(row, name) for name in ("title", "priority", "area", "pattern_key")}
    if isinstance(row, Correction):
        fields = {"id": f"{UNFILED}{row.pk}", "status": "unfiled", "type": _type_in(row.details), **fields}
        fields |= {name: getattr(row, name) for name in ("scenario", "quote", "cause", "expected")}
        fields |= {name: row.details.get(name) for name in ("verification", "rollback")}
    else:
        fields = {"id": row.pk, "skill": row.skill_id, "status": status_of(row), "type": row.entry_type, **fields}
        fields |= {"count": row.count, "date_filed": row.date_filed, "what_to_change": row.what_to_change}
        told = row.what_to_change or ""
        fields |= {name: text for name in ("scenario", "cause", "expected") if (text := getattr(row, name)) not in told}
        fields |= {name: getattr(row, name) for name in ("watch", "verification", "rollback", "prevention")}
        fields["proof"] = row.closing_proof and f"{row.closing_proof.level}: {row.closing_proof.summary}"
    return {name: value for name, value in fields.items() if value}
