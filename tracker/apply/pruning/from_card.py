"""The steps that a file's report card is evidence enough for, with no model."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tracker.apply import targets
from tracker.apply.pruning.moving import move
from tracker.apply.pruning.steps import Kept, Prune, Span, Step
from tracker.lib.text import clip
from tracker.rules.lines import Line
from tracker.skillfiles.editing.document import EditRefused
from tracker.skillfiles.passages import Passage, passages
from tracker.wording.tokens import stems

_NUMBERED = re.compile(r"\s*\d+[.)] ")

Source = Callable[[Prune], Iterator[Step]]


def take_all(prune: Prune, *sources: Source, until: Callable[[], bool] = lambda: False) -> None:
    for source in sources:
        for step in source(prune):
            if until():
                return
            with suppress(EditRefused):
                prune.take(step)


def duplicates(prune: Prune) -> Iterator[Step]:
    """From the end of the file, so that of two equals the first one stays."""
    for rule in reversed(prune.card.rules):
        passage = rule.passage
        for other in rule.duplicates:
            if other.loaded and _can_go(passage) and _says_all(other, passage) and _travels_with(other, prune):
                is_here = targets.is_same_file(other.path, prune.proposal.path)
                kept = Kept(other.path, other.old, range(other.line, other.end + 1) if is_here else range(0))
                where = f"line {other.line}" if is_here else f"{other.place}, which is loaded with it"
                why = f"Line {passage.line} repeats {where}: “{clip(passages(other.old.strip())[0].text, 200)}”."
                yield Step(why, [Span(passage.line, passage.end)], kept)


def _can_go(passage: Passage) -> bool:
    """A step of a procedure or a row of a table is needed where it stands."""
    return passage.kind != "row" and not _NUMBERED.match(passage.source)


def _says_all(other: Line, passage: Passage) -> bool:
    return bool(passages(other.old.strip())) and set(stems(passage.text)) <= set(stems(other.old))


def _travels_with(other: Line, prune: Prune) -> bool:
    """A teammate has the checkout, but not this person's own files."""
    own = Path(prune.proposal.path)
    is_shared = not other.path.name.endswith(".local.md") and other.path.is_relative_to(
        prune.proposal.checkout or own.parent
    )
    return is_shared or targets.is_same_file(other.path, own)


def stale_facts(prune: Prune) -> Iterator[Step]:
    for line in sorted({fact.line for fact in prune.card.stale}):
        facts = [fact for fact in prune.card.stale if fact.line == line]
        why = f"Line {line} says " + " ".join(f"`{fact.says}`. {fact.why}" for fact in facts)
        if new := next((fact.new for fact in facts if fact.new), ""):
            yield Step(why, [Span(line, line, new)], is_stale=True)
        elif (passage := _only_about(facts[0].says, line, prune.text)) is not None:
            yield Step(why, [Span(passage.line, passage.end)], is_stale=True)


def _only_about(name: str, line: int, text: str) -> Passage | None:
    """The entry of a list or a table whose subject is the thing that is gone. A mere mention needs a reader."""
    entry = next((each for each in passages(text) if each.line <= line <= each.end), None)
    is_entry = entry is not None and entry.kind in ("item", "row") and not _NUMBERED.match(entry.source)
    return entry if entry and is_entry and name in " ".join(entry.text.split()[:3]) else None


def details(prune: Prune) -> Iterator[Step]:
    for detail in prune.card.details:
        when = (
            f"you work on {', '.join(f'`{glob}`' for glob in detail.globs)}"
            if detail.globs
            else f"the work concerns {detail.heading}"
        )
        with suppress(EditRefused):
            span = Span(detail.line, detail.end)
            yield move(prune, span, title=detail.heading, when=when, globs=detail.globs, why=detail.evidence)
