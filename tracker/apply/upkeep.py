"""After a capture: drafts and saved rules are compared with the files as they are now."""

from collections.abc import Callable

from tracker.models import Proposal

Upkeep = Callable[[], list[str]]
_registered: list[Upkeep] = []


def register_upkeep(step: Upkeep) -> None:
    """`step` runs after each capture that is no dry run, and returns what the person should be told."""
    if step not in _registered:
        _registered.append(step)


def after_capture() -> list[str]:
    return _follow_proposals() + [line for step in _registered for line in step()]


def _follow_proposals() -> list[str]:
    waiting = (Proposal.State.DRAFT, Proposal.State.APPROVED, Proposal.State.IN_REVIEW)
    if not Proposal.objects.filter(state__in=waiting).exists():
        return []
    # Every command loads this module, to register its steps, and few need the rest.
    from tracker.apply.pull_requests.following import follow_reviews
    from tracker.apply.saving import expire_drafts

    reviewed = follow_reviews()
    expire_drafts()
    return reviewed
