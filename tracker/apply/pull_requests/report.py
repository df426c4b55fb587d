"""A review, for the terminal."""

from collections.abc import Collection, Iterator
from typing import Any

from tracker.apply.pull_requests import description
from tracker.lib.text import clip, one_line
from tracker.models import Proposal, ReviewBranch

QUOTES_OFFERED = 30


def text_json(proposal: Proposal, quotes: Collection[int]) -> dict[str, Any]:
    """What a pull request would say, and the quotes that it could hold."""
    offered = description.quotes_of(proposal)[:QUOTES_OFFERED]
    return {
        "title": description.title_of(proposal),
        "body": description.body_of(proposal, quotes),
        "quotes": [{"id": quote.pk, "quote": quote.quote, "chosen": quote.pk in quotes} for quote in offered],
    }


def text_lines(text: dict[str, Any]) -> Iterator[str]:
    yield from (text["title"], "", text["body"], "")
    for quote in text["quotes"]:
        if not quote["chosen"]:
            yield f"Left out unless you add --quote {quote['id']}: {clip(one_line(quote['quote']), 100)}"


def sent_json(review: ReviewBranch) -> dict[str, Any]:
    return {
        "proposal": review.proposal_id,
        "state": Proposal.State.IN_REVIEW,
        "branch": review.name,
        "commit": review.commit,
        "pull_request": {"number": review.number, "url": review.url} if review.number else None,
    }


def sent_lines(review: ReviewBranch) -> Iterator[str]:
    yield f"Committed on branch {review.name}, from {review.base}. Your checkout is as it was."
    if review.number:
        yield f"Pull request: {review.url}"
    yield "It counts as saved once it is merged and reaches the checkout."
