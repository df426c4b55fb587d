"""GO to a branch. Each step is noted before the next, so a rerun goes on from where a failure left it."""

from pathlib import Path

from django.db import transaction

from tracker import issues
from tracker.apply import approval, saving, targets
from tracker.apply.pull_requests import branches, description
from tracker.apply.revising import require_unsaved
from tracker.github import pulls
from tracker.lib.errors import Refusal
from tracker.lib.git import default_branch
from tracker.models import Proposal, ReviewBranch

State = Proposal.State


def suggested_name(proposal: Proposal) -> str:
    return f"correctionloop/proposal-{proposal.pk}"


def review_of(proposal: Proposal) -> ReviewBranch | None:
    return ReviewBranch.objects.filter(proposal=proposal).first()


def send(
    proposal: Proposal,
    *,
    actor: str,
    name: str = "",
    body: str | None = None,
    seal: str | None = None,
    reason: str = "",
) -> ReviewBranch:
    """Commit the diff on the new branch `name`. With a `body`, also push that and open a pull request."""
    seal = proposal.seal if seal is None else seal
    with approval.only_go(proposal):
        proposal.refresh_from_db()
        review = review_of(proposal) if proposal.state == State.IN_REVIEW else None
        if review is None:
            require_unsaved(proposal)
        if not (targets.is_here(proposal) and proposal.checkout):
            raise Refusal(f"{proposal.path} is not in a git checkout on this machine, so it cannot go to a branch.")
        root = Path(proposal.checkout)
        repository = None if body is None else branches.repository_of(root)
        if review is None:
            review = _begin(proposal, name or suggested_name(proposal), actor, seal, reason, to_push=body is not None)
        elif name and name != review.name:
            raise Refusal(f"Proposal {proposal.pk} is on branch {review.name} already.")
        if not review.is_made:
            branches.make_branch(root, review.name, review.commit)
            review.is_made = True
            review.save()
        if body is None or repository is None or review.number:
            return review
        try:
            # Asked before the push, so that nothing leaves the machine unless gh can finish the job.
            pull = pulls.find(repository, review.name, review.commit)
            if pull is None:
                branches.push(root, review.name)
                title = description.title_of(proposal)
                pull = pulls.create(repository, branch=review.name, base=review.base, title=title, body=body)
        except Refusal as refusal:
            raise Refusal(
                f"The change is on branch {review.name}, but has no pull request yet. {refusal} Giving GO again goes "
                "on from here."
            ) from refusal
        review.repository, review.number, review.url = str(repository), pull.number, pull.url
        review.save()
        log(proposal, "in_review", actor, f"{review}: {review.url}")
        return review


def _begin(proposal: Proposal, name: str, actor: str, seal: str, reason: str, *, to_push: bool) -> ReviewBranch:
    root = Path(proposal.checkout)
    branches.require_free_name(root, name)
    if not (base := default_branch(root)):
        raise Refusal(f"The default branch of {root} cannot be told. `git remote set-head origin --auto` names it.")
    commit = branches.make_commit(proposal, base, to_push=to_push)
    with transaction.atomic():
        saving.claim(proposal, State.IN_REVIEW, actor, seal, reason)
        review = ReviewBranch.objects.create(proposal=proposal, name=name, base=base, commit=commit)
        log(proposal, "in_review", actor, f"proposal {proposal.pk} is on {review}")
    return review


@transaction.atomic
def give_up(review: ReviewBranch, *, actor: str, why: str) -> None:
    """Its issues are open again. The branch and the pull request are left as they are."""
    in_review = Proposal.objects.filter(pk=review.proposal_id, state=State.IN_REVIEW)
    if not in_review.update(state=State.REJECTED, reason=why):
        raise Refusal(f"Proposal {review.proposal_id} is not in review.")
    log(review.proposal, "review_ended", actor, why)


def log(proposal: Proposal, action: str, actor: str, note: str) -> None:
    for item in proposal.items.select_related("issue"):
        if item.issue and item.edits:
            issues.log(item.issue, action, actor=actor, note=note)
