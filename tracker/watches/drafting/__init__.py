"""Drafts an issue's predicate, so that nobody has to write one. Nothing here writes."""

from tracker.lib.errors import Refusal
from tracker.lib.memo import shared
from tracker.llm import Model, ModelError
from tracker.models import Issue
from tracker.watches.drafting.by_model import by_model, draft_many
from tracker.watches.drafting.from_words import from_words
from tracker.watches.drafting.suggestion import Suggestion

__all__ = ["Suggestion", "draft_many", "suggestion_for"]


def suggestion_for(issue: Issue, model: Model | None) -> Suggestion | None:
    plain = shared((Suggestion, issue), lambda: from_words(issue))
    if model is None:
        return plain
    try:
        return by_model(issue, model, plain) or plain
    except ModelError as error:
        raise Refusal(f"The model could not draft a predicate: {error}") from error
