"""Notices when a change in review reaches the checkout, in whatever words, and when it never will."""

from difflib import SequenceMatcher
from pathlib import Path

from django.db import transaction

from correctionloop import home
from tracker import issues
from tracker.apply import changes, edited_files, journal, saving, targets
from tracker.apply.pull_requests import branches, sending
from tracker.github import pulls
from tracker.github.api import Repository
from tracker.lib.errors import Refusal
from tracker.lib.git import ask_git, checkout_of
from tracker.models import Proposal, ProposalItem, ReviewBranch

ACTOR = "review"


def follow_reviews() -> list[str]:
    """What has become of this machine's changes in review, for the person. One query when there are none."""
    reviews = ReviewBranch.objects.filter(proposal__state=Proposal.State.IN_REVIEW, proposal__machine=home.machine_id())
    return [news for review in reviews.select_related("proposal") if (news := follow(review))]


def follow(review: ReviewBranch) -> str:
    proposal, root = review.proposal, Path(review.proposal.checkout)
    if not root.is_dir():
        return f"Proposal {proposal.pk} is in review, but its checkout {root} is gone."
    # To try the branch out is not to have merged it.
    is_tried_out = checkout_of(Path(proposal.path))[1] == review.name
    try:
        if not is_tried_out and all(changes.stands(item, _text(item)) for item in _items(proposal)):
            return _arrive(review, [])
        if repository := Repository.at(review.repository):
            return _follow_pull(review, repository)
        tip = branches.commit_of(root, f"refs/heads/{review.name}")
        if not is_tried_out and branches.is_in_checkout(root, tip or review.commit):
            return _arrive(review, _added(ask_git(root, "diff", "--no-ext-diff", f"{review.commit}^", tip or "HEAD")))
        if review.is_made and not tip and not ask_git(root, "for-each-ref", "--contains", review.commit):
            return _give_up(review, f"Its {review} was deleted without being merged.")
    except Refusal as refusal:
        return f"Proposal {proposal.pk}: its {review} could not be checked. {refusal}"
    return ""


def _follow_pull(review: ReviewBranch, repository: Repository) -> str:
    number = review.number or 0
    if not review.merged_as:
        pull = pulls.fetch(repository, number)
        if not pull.merged_as:
            return "" if pull.is_open else _give_up(review, f"Its {review} was closed without being merged.")
        review.merged_as = pull.merged_as
        review.save()
    if not branches.is_in_checkout(Path(review.proposal.checkout), review.merged_as):
        return f"Proposal {review.proposal_id}: its {review} is merged. It counts once you pull {review.base}."
    return _arrive(review, _added(pulls.patch_of(repository, number)))


def _give_up(review: ReviewBranch, why: str) -> str:
    sending.give_up(review, actor=ACTOR, why=why)
    return f"Proposal {review.proposal_id} is no longer in review. {why}"


def _items(proposal: Proposal) -> list[ProposalItem]:
    return [item for item in proposal.items.select_related("issue") if item.edits]


def _text(item: ProposalItem) -> str:
    return targets.text_of(targets.read_if_there(edited_files.real_path(item.proposal, item.file)) or b"")


def _added(patch: str) -> list[str]:
    lines = targets.text_of(patch.encode("utf-8", "replace")).split("\n")
    return [line[1:] for line in lines if line.startswith("+") and line[1:].strip()]


def _arrive(review: ReviewBranch, reviewed: list[str]) -> str:
    """`reviewed` are the lines that the branch added in the end."""
    proposal = review.proposal
    with journal.writing_lock(), transaction.atomic():
        issues.lock_skills(proposal.skill_id)
        proposal.refresh_from_db()
        if proposal.state != Proposal.State.IN_REVIEW:
            return ""
        items = _items(proposal)
        ours = {line for item in items for line in item.added}
        theirs = [line for line in reviewed if line not in ours]
        changed = [item for item in items if not changes.stands(item, _text(item))]
        for item in changed:
            _take_rewording(item, theirs)
        if not _items(proposal):
            return _give_up(review, f"Its {review} was merged without the change.")
        if changed and (raw := targets.read_if_there(targets.edited_file(proposal))):
            proposal.after = targets.text_of(raw)
        proposal.commit = review.merged_as or review.commit
        saving.finish_save(proposal)
    return f"Proposal {proposal.pk} has reached the checkout{', changed in review' if changed else ''}, and is saved."


def _take_rewording(item: ProposalItem, theirs: list[str]) -> None:
    """Each of its lines that is gone becomes the likest one that the review added. That one leaves `theirs`."""
    present, before = set(_text(item).split("\n")), changes.rule_lines(item)
    now = [line for line in before if line in present]
    for gone in (line for line in before if line not in present):
        likeness = {line: SequenceMatcher(None, gone, line).ratio() for line in theirs if line in present}
        if likeness:
            now.append(theirs.pop(theirs.index(max(likeness, key=likeness.__getitem__))))
    if now:
        # The marker is how a rule is found again, so one that the reviewer took out must not be looked for.
        item.edits = [
            edit | {"marker": edit["marker"] if edit["marker"] in "\n".join(now) else ""} for edit in item.edits
        ]
        item.added, action, note = now, "reworded", "A reviewer made it: " + " ".join(now)
    else:
        item.edits, item.note = [], "The review left this edit out."
        action, note = "review_ended", item.note
    item.save()
    if item.issue:
        issues.log(item.issue, action, actor=ACTOR, note=note)
