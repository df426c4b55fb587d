"""The little that apply needs of git, which may not be installed."""

import subprocess
from pathlib import Path

from tracker.errors import Refusal
from tracker.text import clip, one_line


def checkout_of(path: Path) -> tuple[str, str]:
    """The checkout that holds `path`, and its branch. Both are empty outside git."""
    root = next((folder for folder in path.resolve().parents if (folder / ".git").exists()), None)
    if root is None:
        return "", ""
    try:
        return str(root), _git(root, "branch", "--show-current") or "(detached HEAD)"
    except Refusal:
        return str(root), ""


def commit_only(paths: list[Path], message: str) -> str:
    """Commit these files and nothing else, whatever is staged. Returns the commit's id."""
    checkout, _ = checkout_of(paths[0])
    if not checkout:
        raise Refusal(f"{paths[0]} is not in a git checkout.")
    root, names = Path(checkout), [str(path) for path in paths]
    _git(root, "add", "--intent-to-add", "--", *names)
    _git(root, "commit", "--only", "--message", message, "--", *names)
    return _git(root, "rev-parse", "HEAD")


def _git(root: Path, *arguments: str) -> str:
    command = ["git", "--literal-pathspecs", "-C", str(root), *arguments]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace", timeout=120
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal(f"git could not be run: {error}") from error
    if done.returncode:
        raise Refusal(f"git {arguments[0]} failed: {clip(one_line(done.stderr or done.stdout), 300)}")
    return done.stdout.strip()
