"""Makes a commit and a branch without touching the person's files, index or HEAD."""

import tempfile
from pathlib import Path

from tracker.apply import committing, contents
from tracker.github.api import Repository
from tracker.lib.checkouts import clean_remote
from tracker.lib.errors import BadInput, Refusal
from tracker.lib.git import GitFailed, ask_git, git, remote_of
from tracker.models import Proposal


def commit_of(root: Path, revision: str) -> str:
    """Empty if there is none."""
    return ask_git(root, "rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}").strip()


def is_in_checkout(root: Path, commit: str) -> bool:
    return bool(commit) and ask_git(root, "merge-base", "--end-of-options", commit, "HEAD").strip() == commit


def repository_of(root: Path) -> Repository:
    url = ask_git(root, "config", "--get", f"remote.{remote_of(root)}.url")
    if repository := Repository.at(clean_remote(url)):
        return repository
    raise Refusal(f"{root} has no remote of the form host/owner/repo to open a pull request on.")


def require_free_name(root: Path, name: str) -> None:
    if ask_git(root, "check-ref-format", "--branch", name).strip() != name or not name:
        raise BadInput(f"git does not take {name!r} as a branch's name.")
    taken = ask_git(root, "for-each-ref", "--format=%(refname:short)", "refs/heads").split()
    if clash := next((old for old in taken if f"{old}/".startswith(f"{name}/") or name.startswith(f"{old}/")), None):
        raise Refusal(f"There is a branch {clash} already. Choose another name.")
    if commit_of(root, f"refs/remotes/{remote_of(root)}/{name}"):
        raise Refusal(f"{remote_of(root)} has a branch {name} already. Choose another name.")


def make_commit(proposal: Proposal, base: str, *, to_push: bool) -> str:
    """One to be pushed starts from the remote's branch, so that no unpushed work goes with it."""
    root, changes = Path(proposal.checkout), contents.file_changes(proposal)
    if outside := next((change.path for change in changes if not change.path.is_relative_to(root)), None):
        raise Refusal(f"{outside} is outside the checkout, so no branch can hold the whole change.")
    starts = [f"refs/heads/{base}", f"refs/remotes/{remote_of(root)}/{base}"]
    parent = next(filter(None, (commit_of(root, start) for start in (starts[::-1] if to_push else starts))), "")
    with tempfile.TemporaryDirectory() as folder:
        index = Path(folder, "index")
        try:
            committing.stage(root, changes, parent, index)
        except Refusal as refusal:
            raise Refusal(f"The change does not fit on {base}. {refusal}") from refusal
        tree = git(root, "write-tree", variables={"GIT_INDEX_FILE": str(index)}).strip()
    signed = ["-S"] if ask_git(root, "config", "--type=bool", "commit.gpgSign").strip() == "true" else []
    message = committing.message_for(proposal).strip() + "\n"
    return git(root, "commit-tree", *signed, "-p", parent, tree, feed=message).strip()


def make_branch(root: Path, name: str, commit: str) -> None:
    if commit_of(root, f"refs/heads/{name}") != commit:
        # The empty old value makes git refuse a branch that appeared meanwhile.
        git(root, "update-ref", f"refs/heads/{name}", commit, "")


def push(root: Path, name: str) -> None:
    try:
        ref = f"refs/heads/{name}"
        git(root, "push", "--quiet", remote_of(root), f"{ref}:{ref}", variables={"GIT_TERMINAL_PROMPT": "0"})
    except GitFailed as error:
        raise Refusal(f"The branch could not be pushed. {error}") from error
