"""What will measure a fix. It is drafted with the change, shown with the GO, and accepted by it."""

from contextlib import suppress

from tracker import issues, watches
from tracker.apply import history, phrasing
from tracker.lib.errors import Refusal
from tracker.llm import Model
from tracker.models import Issue, ProposalItem, Watch
from tracker.watches import Suggestion
from tracker.watches.choosing import what_to_watch_for

# To show what a predicate catches, it is run over the whole history. A longer draft only says what each means.
MOST_PREVIEWS = 20


def draft_watch(item: ProposalItem, issue: Issue, model: Model | None) -> None:
    """What a person wrote on the issue comes first, then what the model wrote."""
    expected = issue.expected or issue.title
    item.watch_match = issue.watch_match or item.watch_match
    if not item.watch_match:
        case = history.case_of(issue)
        item.watch_match = phrasing.forbidden_call(f"{expected} {case.quote}", case.prev_tools)[:200]
    item.watch = issue.watch.strip() or item.watch or _in_words(issue, item.watch_match)
    try:
        suggested = watches.suggest(issue, model)
    except Refusal:
        # A model that fails here should not cost the draft that it has just made.
        suggested = watches.suggest(issue)
    item.predicate = suggested.as_json() if suggested else {}
    if not suggested:
        follow_match(item)


def _in_words(issue: Issue, match: str) -> str:
    return (
        f"`{match}` appears in the tool log."
        if match
        else what_to_watch_for(issue.scenario, issue.expected or issue.title)
    )


def follow_match(item: ProposalItem) -> None:
    """Make the item's text to match its predicate."""
    if item.watch_match:
        item.predicate = Suggestion(watches.from_match(item.watch_match), Watch.Origin.MATCH, "").as_json()
    elif item.predicate.get("origin") == Watch.Origin.MATCH:
        item.predicate = {}


def predicate_of(item: ProposalItem) -> Suggestion | None:
    """The draft's, unless a person has accepted another on the issue since."""
    watch = watches.watch_of(item.issue) if item.issue and item.pk else None
    if watch and watch.pk and watch.accepted_at and watch.accepted_at > item.proposal.created_at:
        return Suggestion(watch.predicate, watch.origin, watch.note)
    return Suggestion(**item.predicate) if item.predicate else None


def is_measured(item: ProposalItem) -> bool:
    """Whether real use can prove the item's fix, which makes a replay needless."""
    shown = predicate_of(item)
    return bool(item.issue and shown and watches.will_measure(item.issue, shown.predicate))


def accept(item: ProposalItem, issue: Issue, *, actor: str) -> None:
    # The files are written by now, so nothing may stop the save from being recorded.
    with suppress(Refusal):
        if shown := predicate_of(item):
            watches.accept(issue, shown.predicate, actor=actor, origin=shown.origin, note=shown.note)
    issues.edit(issue, actor=actor, watch=item.watch, watch_match=item.watch_match)
