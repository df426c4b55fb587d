"""Drafts a prune: by itself, or to make room in a draft that takes its file past the token budget."""

from tracker import policy
from tracker.apply import edited_files, redrafting, rendering, targets
from tracker.apply.pruning import from_card, from_model
from tracker.apply.pruning.steps import Prune
from tracker.lib.errors import Refusal
from tracker.llm import Model
from tracker.loading import tokens
from tracker.models import Proposal, ProposalItem
from tracker.rules.card import report_card


def prune_items(blank: Proposal, model: Model | None) -> list[ProposalItem]:
    """Raises Refusal if there is nothing to take out."""
    blank.origin = f"{Proposal.PRUNE}, {model.name}"[:200] if model else Proposal.PRUNE
    revised = redrafting.revised_steps(blank, with_issues=False)
    if any(step.edits for step in revised):
        return revised
    prune, refused = _start(blank), []
    from_card.take_all(prune, from_card.duplicates, from_card.stale_facts)
    if model:
        refused = from_model.take_from(model, prune)
    else:
        from_card.take_all(prune, from_card.details)
    if not prune.items:
        reasons = "".join(f" {item.note}" for item in refused[:3])
        more = "" if model else " A model can also find rules that say the same thing in other words."
        raise Refusal(f"Nothing in {prune.card.file} was found that could safely go.{reasons}{more}")
    return [*prune.items, *refused]


def excess(proposal: Proposal) -> int:
    """By how many tokens a rendered draft that adds to its file leaves that past the budget."""
    budget, after = policy.current()["token_budget"], tokens(proposal.after)
    return max(after - budget, 0) if budget and after > tokens(proposal.before) else 0


def make_room(proposal: Proposal, items: list[ProposalItem]) -> None:
    """Add steps to a rendered draft, the safest first, until its file is within the budget or no longer than it was."""
    if not excess(proposal) or any(item.issue is None for item in items):
        return
    if revised := redrafting.revised_steps(proposal, with_issues=True):
        items += revised
        rendering.render(proposal, items)
        return
    try:
        prune = _start(proposal)
    except Refusal:
        return
    staying = set(proposal.after.split("\n"))
    prune.taken.update(number for number, line in enumerate(proposal.before.split("\n"), 1) if line not in staying)
    own = list(items)

    def has_room() -> bool:
        try:
            rendering.render(proposal, [*own, *prune.items])
            items[:] = [*own, *prune.items]
        except Refusal:
            # The last step moved lines that the draft itself adds to.
            rendering.render(proposal, items)
            return True
        return not excess(proposal)

    from_card.take_all(prune, from_card.duplicates, from_card.stale_facts, from_card.details, until=has_room)
    has_room()


def _start(proposal: Proposal) -> Prune:
    if not (targets.is_here(proposal) and proposal.before_digest):
        raise Refusal(f"{proposal.skill_id} has no file on this machine to prune.")
    card = report_card(proposal.skill)
    if card.text != edited_files.files_of(proposal)[edited_files.OWN].before:
        raise Refusal(f"{card.file} has just changed, or only points at another file. Prune that one, or try again.")
    return Prune(proposal, card)
