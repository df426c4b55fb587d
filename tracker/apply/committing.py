"""Commits exactly a proposal's diff: no other file, and no other line of its own files."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from tracker.apply import contents, targets
from tracker.apply.contents import FileChange
from tracker.lib.errors import Refusal
from tracker.lib.git import ask_git, checkout_of, default_branch, git, git_bytes
from tracker.lib.text import clip, counted
from tracker.models import Proposal

_LINK = "120000"
_PLAIN_FILE = "100644"
# A commit made now would conclude one of these.
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")


def commit(proposal: Proposal) -> list[str]:
    """Commit a saved proposal on the current branch. Returns warnings: the save stands whatever git says."""
    root = Path(proposal.checkout)
    try:
        changes = contents.file_changes(proposal)
        inside = [change for change in changes if proposal.checkout and change.path.is_relative_to(root)]
        if not inside:
            raise Refusal(f"{proposal.path} is not in a git checkout.")
        proposal.commit = _commit(root, inside, message_for(proposal))
    except Refusal as refusal:
        return [f"The change is saved but not committed. {refusal}"]
    proposal.save(update_fields=["commit"])
    left = [
        f"{change.path} is outside the checkout: saved, not committed." for change in changes if change not in inside
    ]
    if (branch := checkout_of(inside[0].path)[1]) == default_branch(root):
        left.append(f"This was committed on {branch}, the default branch. A branch or pull request gets it reviewed.")
    return left + _catch_up_index(root, inside)


def message_for(proposal: Proposal) -> str:
    items = [item for item in proposal.items.select_related("issue") if item.edits]
    titles = [item.issue.title for item in items if item.issue]
    if not titles:
        what = "Prune" if proposal.origin.startswith(Proposal.PRUNE) else "Update"
        titles = [item.evidence for item in items if item.evidence]
    else:
        what = titles.pop() if len(titles) == 1 else f"Apply {counted(len(titles), 'correction')}"
    body = "\n".join(f"- {title}" for title in titles)
    return f"{clip(f'{targets.folder_name(proposal.skill)}: {what}', 72)}\n\n{body}"


def stage(root: Path, changes: Sequence[FileChange], revision: str, index: Path) -> None:
    """Fill the index file `index` with `revision` (empty: nothing yet) and these changes. Raises Refusal."""
    variables = {"GIT_INDEX_FILE": str(index)}
    git(root, "read-tree", revision or "--empty", variables=variables)
    for change in changes:
        _stage_one(root, change, variables)


def _commit(root: Path, changes: list[FileChange], message: str) -> str:
    if any(ask_git(root, "rev-parse", "--quiet", "--verify", name) for name in _UNFINISHED):
        raise Refusal("A merge, cherry-pick or revert is under way in the checkout.")
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index")
        stage(root, changes, ask_git(root, "rev-parse", "--quiet", "--verify", "HEAD").strip(), index)
        git(root, "commit", "--message", message, variables={"GIT_INDEX_FILE": str(index)})
    return git(root, "rev-parse", "HEAD").strip()


def _catch_up_index(root: Path, changes: list[FileChange]) -> list[str]:
    """The person's own index gains the change too, and keeps what they had staged."""
    warnings = []
    for change in changes:
        try:
            _stage_one(root, change, {})
        except Refusal as refusal:
            warnings.append(f"What is staged for {change.path} lacks the change: stage it again. {refusal}")
    return warnings


def _stage_one(root: Path, change: FileChange, variables: dict[str, str]) -> None:
    name = change.path.relative_to(root).as_posix()
    entry = git(root, "ls-files", "--stage", "--", name, variables=variables).split()
    mode, base = _PLAIN_FILE, None
    if entry:
        mode, base = entry[0], git_bytes(root, "cat-file", "--filters", f"--path={name}", entry[1])
    elif change.before is not None:
        raise Refusal(f"{name} is not in git yet, so a commit would hold more than the diff. Commit the file yourself.")
    elif change.path.exists():
        # git refuses this for a file that it is told to ignore.
        git(root, "add", "--dry-run", "--", name, variables=variables)
    if mode == _LINK:
        raise Refusal(f"To git, {name} is a link, and the commit would break it.")
    blob = git_bytes(root, "hash-object", "-w", "--stdin", f"--path={name}", feed=change.onto(base)).decode().strip()
    git(root, "update-index", "--add", "--cacheinfo", mode, blob, name, variables=variables)
