"""The steps that a model proposes. They pass the same checks as any other."""

from typing import Any

from tracker.apply import targets
from tracker.apply.model.pruning import MERGE, MOVE, ask_for_steps
from tracker.apply.pruning.moving import move
from tracker.apply.pruning.steps import Kept, Prune, Span, Step
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, one_line
from tracker.llm import Model, ModelError
from tracker.models import ProposalItem
from tracker.rules.card import Card
from tracker.skillfiles.editing.document import EditRefused
from tracker.skillfiles.editing.rules import markers_in, without_markers

_LOADED = {
    "start": "in every conversation",
    "path": "when the agent touches certain files",
    "use": "only when it is used",
}


def take_from(model: Model, prune: Prune) -> list[ProposalItem]:
    """Returns an item with no edits for each step that was refused, so that the person sees why."""
    try:
        replies = ask_for_steps(
            model, prune.card.file, prune.text, **_evidence(prune.card), already_changed=sorted(prune.taken)
        )
    except ModelError as error:
        raise Refusal(f"The model drafted nothing: {error}. Try again. To prune with no model, add --rows.") from error
    refused = []
    for reply in replies:
        why = clip(one_line(redact(reply["why"])), 400)
        try:
            prune.take(_step(prune, reply, why))
        except EditRefused as refusal:
            refused.append(ProposalItem(evidence=why, note=f"This step of the model's was not taken. {refusal}"))
    return refused


def _evidence(card: Card) -> dict[str, Any]:
    return {
        "loaded": _LOADED.get(card.when, "only when the agent chooses to read it"),
        "conversations_measured": card.conversations,
        "rules": [
            f"line {rule.passage.line}: "
            + (f"kept {rule.kept}, broken {rule.broken}" if rule.chances else rule.state)
            + "".join(f"; also at {line.place}" for line in rule.duplicates[:3])
            + "; guards against harm" * rule.guards_harm
            for rule in card.rules
        ],
        "stale_facts": [f"line {fact.line}: `{fact.says}`. {fact.why}" for fact in card.stale],
        "rarely_needed": [f"lines {each.line}-{each.end}: {each.evidence}" for each in card.details],
    }


def _step(prune: Prune, reply: dict[str, Any], why: str) -> Step:
    spans, text = [Span(each["first"], each["last"]) for each in reply["lines"]], redact(reply["text"])
    if not spans or not all(1 <= span.first <= span.last <= prune.text.count("\n") + 1 for span in spans):
        raise EditRefused("It names lines that the file does not have.")
    first, *rest = spans
    if reply["action"] == MOVE:
        if rest or not text.strip():
            raise EditRefused("A move takes one range of lines, and says when they are needed.")
        return move(prune, first, title=reply["title"], when=text, globs=reply["paths"], why=why)
    if reply["action"] != MERGE:
        stale = {fact.line for fact in prune.card.stale}
        return Step(why, spans, is_stale=all(stale.intersection(span.numbers) for span in spans))
    source = prune.source(first)
    if text.strip() in ("", without_markers(source).strip()):
        return Step(why, rest, Kept(targets.edited_file(prune.proposal), source, first.numbers))
    merged = " ".join([without_markers(text).rstrip(), *markers_in(source)])
    return Step(why, [Span(first.first, first.last, merged), *rest])
