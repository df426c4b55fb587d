"""The text of a pull request. It leaves the machine, so it holds a quote only if the person chose it."""

from collections.abc import Collection
from functools import partial

from django.db.models import QuerySet

from tracker import watches
from tracker.apply import committing
from tracker.lib.errors import BadInput
from tracker.lib.markdown import inert
from tracker.lib.text import clip, one_line
from tracker.models import Correction, Issue, Proposal

QUOTE_CHARACTERS = 600
# GitHub refuses more than 65,536.
BODY_CHARACTERS = 60_000

_inert = partial(inert, on_github=True)


def title_of(proposal: Proposal) -> str:
    return committing.message_for(proposal).partition("\n")[0]


def quotes_of(proposal: Proposal) -> QuerySet[Correction]:
    issues = [item.issue_id for item in proposal.items.all() if item.edits]
    return Correction.objects.filter(issue__proposal_items__proposal=proposal, issue__in=issues[:900]).order_by(
        "-said_at", "pk"
    )


def body_of(proposal: Proposal, quotes: Collection[int] = ()) -> str:
    chosen = [quote for quote in quotes_of(proposal) if quote.pk in quotes] if quotes else []
    if unknown := set(quotes) - {quote.pk for quote in chosen}:
        raise BadInput(f"Quote {min(unknown)} is not one of proposal {proposal.pk}'s.")
    parts = []
    for item in proposal.items.select_related("issue"):
        if item.edits and item.issue:
            parts += _section(item.issue, [quote for quote in chosen if quote.issue_id == item.issue_id])
        elif item.edits and item.evidence:
            parts.append(f"- {_inert(item.evidence)}")
    return clip("\n\n".join([*parts, "Drafted with Correction Loop, and sent on a person's GO."]), BODY_CHARACTERS)


def _section(issue: Issue, quotes: list[Correction]) -> list[str]:
    facts = [f"- Said {issue.heard}.", f"- Record: {_inert(_record(issue))}"]
    said = [f"> {_inert(clip(one_line(quote.quote), QUOTE_CHARACTERS))}" for quote in quotes]
    return [f"### {_inert(issue.title)}", "\n".join(facts), *said]


def _record(issue: Issue) -> str:
    suggestion = watches.suggest(issue)
    if suggestion is None:
        return "nothing measures this rule."
    return f"{watches.record_for(issue, suggestion.predicate).headline} {suggestion.sentence}"
