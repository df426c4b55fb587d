"""Whether a rule that a checkout lacks was deleted, or only lives on another branch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tracker.lib.git import ask_git, text_at

# Enough to find when a rule was there, without reading a long file's whole past.
_REVISIONS = 200


def is_on_other_branch(file: Path, saved_on: str, holds: Callable[[str], bool]) -> bool:
    """`saved_on` is the branch that the rule was written to; `holds` tests a version of the file for the rule."""
    file = file.resolve()
    folder = next(parent for parent in file.parents if parent.is_dir())
    relative = f"./{file.relative_to(folder).as_posix()}"
    git = partial(ask_git, folder)

    def stands_in(revision: str) -> bool:
        return holds(text_at(file, revision) or "")

    current = git("symbolic-ref", "-q", "HEAD").strip()
    branches = git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").split()
    home = f"refs/heads/{saved_on}"
    away_from_home = home in branches and home != current
    # A feature branch may drop a rule that its own branch keeps. The trunk, once it has had the rule, may not.
    trunk = git("symbolic-ref", "-q", "refs/remotes/origin/HEAD").strip().removeprefix("refs/remotes/origin/")
    on_trunk = current.removeprefix("refs/heads/") in ([trunk] if trunk else ["main", "master"])
    if away_from_home and not on_trunk and stands_in(home):
        return True
    if any(map(stands_in, git("rev-list", f"--max-count={_REVISIONS}", "HEAD", "--", relative).split())):
        return False
    return away_from_home or any(stands_in(branch) for branch in branches if branch != current)
