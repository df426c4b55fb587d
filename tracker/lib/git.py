"""The one way to run git, which may not be installed."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tracker.lib.errors import Refusal
from tracker.lib.text import clip, decode, one_line

TIMEOUT_SECONDS = 120
_USUAL_DEFAULTS = ("main", "master", "trunk")
# A repository's own settings can name programs for git to run, even on a command that only reads.
_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "log.showSignature=false")


class GitFailed(Refusal):
    """git is missing, timed out or exited with an error."""


def git_bytes(folder: Path, *arguments: str, feed: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
    # Names are never patterns. check-ignore takes them so anyway, and refuses to be told.
    literal = () if arguments[0] == "check-ignore" else ("--literal-pathspecs",)
    try:
        done = subprocess.run(
            ["git", *literal, *_OPTIONS, "-C", str(folder), *arguments],
            input=feed,
            env={**os.environ, **(variables or {})},
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise GitFailed(f"git could not be run: {error}") from error
    if done.returncode:
        cause = (done.stderr or done.stdout).decode("utf-8", "replace")
        raise GitFailed(f"git {arguments[0]} failed: {clip(one_line(cause), 300)}")
    return done.stdout


def git(folder: Path, *arguments: str, feed: str = "", variables: Mapping[str, str] | None = None) -> str:
    """What git printed. Names of files in it survive the trip back to the file system."""
    return os.fsdecode(git_bytes(folder, *arguments, feed=os.fsencode(feed), variables=variables))


def ask_git(folder: Path, *arguments: str, feed: str = "") -> str:
    """For questions that can go unanswered: empty if git fails."""
    try:
        return git(folder, *arguments, feed=feed)
    except GitFailed:
        return ""


def text_at(file: Path, revision: str) -> str | None:
    """The file's text in that commit, or None if it has none. The file and its folder need not exist today."""
    folder = next(parent for parent in file.parents if parent.is_dir())
    try:
        return decode(git_bytes(folder, "cat-file", "blob", f"{revision}:./{file.relative_to(folder).as_posix()}"))
    except GitFailed:
        return None


def checkout_of(path: Path) -> tuple[str, str]:
    """The checkout that holds `path`, and its branch. Both are empty outside git."""
    root = next((folder for folder in path.resolve().parents if (folder / ".git").exists()), None)
    if root is None:
        return "", ""
    try:
        return str(root), git(root, "branch", "--show-current").strip() or "(detached HEAD)"
    except Refusal:
        return str(root), ""


def remote_of(root: Path) -> str:
    remotes = ask_git(root, "remote").split()
    return "origin" if "origin" in remotes else next(iter(remotes), "")


def default_branch(root: Path) -> str:
    """What the remote calls its default; else a usual name; else the only branch. Empty if that cannot be told."""
    prefix = f"refs/remotes/{remote_of(root)}/"
    if told := ask_git(root, "symbolic-ref", "--quiet", f"{prefix}HEAD").strip():
        return told.removeprefix(prefix)
    refs = ask_git(root, "for-each-ref", "--format=%(refname)", "refs/heads", prefix).split()
    names = {ref.removeprefix("refs/heads/").removeprefix(prefix) for ref in refs}
    return next((name for name in _USUAL_DEFAULTS if name in names), names.pop() if len(names) == 1 else "")
