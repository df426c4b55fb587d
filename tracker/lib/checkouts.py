"""What a folder's git files, or its path alone, say about its project. Runs no git and imports no Django."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

# How agents and worktree tools name their folders; the group is the main checkout.
_WORKTREE_LAYOUTS = (
    re.compile(r"(.+?)[/\\](?:\.claude[/\\]worktrees|\.worktrees|\.conductor|\.trees)[/\\][^/\\]+"),
    re.compile(r"(.+?[^/\\])[.\-_]worktrees[/\\][^/\\]+"),
    re.compile(r"(.+?[/\\][^./\\][^/\\]*)[/\\]worktrees[/\\][^/\\]+"),
)
# These keep worktrees away from the checkout, and give only the repository's name.
_POOLED_LAYOUTS = (
    re.compile(r".+?[/\\]\.codex[/\\]worktrees[/\\][^/\\]+[/\\]([^/\\]+)"),
    re.compile(r".+?[/\\](?:conductor[/\\]workspaces|\.\w+[/\\]worktrees)[/\\]([^/\\]+)[/\\][^/\\]+"),
)


@dataclass(frozen=True)
class Checkout:
    root: str
    main_root: str
    remote: str = ""
    # For a deleted worktree whose main checkout is known only by name.
    repository_name: str = ""


def locate(folder: str) -> Checkout:
    folder = folder.rstrip("/\\") or folder
    if _exists(Path(folder)) and (found := _from_git(Path(folder))):
        return found
    inside_claude = "/.claude/worktrees/" in folder.replace("\\", "/")
    for layout in () if inside_claude else _POOLED_LAYOUTS:
        if match := layout.match(folder):
            return Checkout(match[0], match[0], repository_name=match[1])
    for layout in _WORKTREE_LAYOUTS:
        if match := layout.match(folder):
            main = locate(match[1])
            return Checkout(match[0], main.main_root, main.remote)
    return _from_git(Path(folder)) or Checkout(folder, folder)


def clean_remote(url: str) -> str:
    """host/owner/repo, the same for every way of spelling it, and with no credentials."""
    url = url.strip().strip('"')
    if "://" not in url and (scp := re.match(r"(?:[^@/]+@)?([^:/\\]{2,}):(.+)", url)):
        url = f"ssh://{scp[1]}/{scp[2]}"
    try:
        parts = urlsplit(re.sub(r"://.*@", "://", url))
    except ValueError:
        return ""
    return f"{parts.hostname or ''}/{parts.path.strip('/').removesuffix('.git')}".lower() if parts.path else ""


def _exists(path: Path) -> bool:
    try:
        return path.is_absolute() and path.exists()
    except (OSError, ValueError):
        return False


def _from_git(folder: Path) -> Checkout | None:
    for root in (folder, *folder.parents):
        # A home folder kept in git for its dotfiles is not the project of everything below it.
        if root == Path.home() and root != folder:
            return None
        if _exists(root / ".git"):
            try:
                return _read_checkout(root)
            except OSError:
                return Checkout(str(root), str(root))
    return None


def _read_checkout(root: Path) -> Checkout:
    git_dir, main_root = root / ".git", root
    if git_dir.is_file():
        git_dir = (root / git_dir.read_text("utf-8", "replace").removeprefix("gitdir:").strip()).resolve()
        if git_dir.parent.name == "worktrees":
            git_dir = git_dir.parent.parent
            main_root = git_dir.parent if git_dir.name == ".git" else root
    config = (git_dir / "config").read_text("utf-8", "replace")
    remotes = dict(re.findall(r'\[remote "([^"]+)"\][^\[]*?^\s*url\s*=\s*(.+)$', config, re.MULTILINE))
    url = remotes.get("origin") or next(iter(remotes.values()), "")
    return Checkout(str(root), str(main_root), clean_remote(url))
