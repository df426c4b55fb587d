"""Follows each checkout through a conversation: its branch, and the files that its next commit will hold."""

from __future__ import annotations

from tracker.actions import git
from tracker.actions.places import branch_on_disk, is_within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tracker.actions.action import Action
    from tracker.actions.places import Places

# Among a commit's files: there may be others, anywhere.
ANY_FILES = "/"
_MOST_FILES = 300


class Checkouts:
    def __init__(self, places: Places, state: dict[str, Any], live: bool) -> None:
        self.places, self.live = places, live
        # Each by the top of its checkout.
        self.branches: dict[str, str | None] = dict(state.get("branches", {}))
        self.previous: dict[str, str | None] = dict(state.get("previous", {}))
        self.written: dict[str, list[str]] = {top: list(paths) for top, paths in state.get("written", {}).items()}
        self.staged: dict[str, list[str]] = {top: list(paths) for top, paths in state.get("staged", {}).items()}
        # The client's own note of the branch, when last seen.
        self.noted: str | None = state.get("noted")
        # What git printed for the conversation's own checkout: see `git.Printed`.
        self.remotes: list[str] = list(state.get("remotes", ()))

    def state(self) -> dict[str, Any]:
        return {
            "branches": {} if self.live else dict(self.branches),
            "previous": dict(self.previous),
            "written": {top: list(paths) for top, paths in self.written.items()},
            "staged": {top: list(paths) for top, paths in self.staged.items()},
            "noted": self.noted,
            "remotes": self.remotes,
        }

    def branch(self, checkout: str | None) -> str | None:
        if checkout is None:
            return None
        if self.live and checkout not in self.branches:
            self.branches[checkout] = branch_on_disk(checkout)
        return self.branches.get(checkout)

    def recorded(self, branch: str | None, cwd: str | None) -> None:
        """The client's note can lag behind for a whole conversation, so it is news only when it changes."""
        if self.live:
            self.branches.clear()
        if not branch:
            return
        checkout, own = self.places.locate(cwd) if cwd else (None, False)
        is_news = self.noted is not None and branch != self.noted
        # It is of the folder where the client started, until that moves to a worktree.
        checkout = checkout if checkout and own and (is_news or self.live) else self.places.root
        if is_news or self.branches.get(checkout) is None:
            self.branches[checkout] = branch
        self.noted = branch

    def changed(self, checkout: str | None, path: str) -> None:
        if checkout and path not in (written := self.written.setdefault(checkout, [])):
            written[:] = [*written[-_MOST_FILES:], path]

    def follow(self, name: str, action: Action, cwd: str, printed: git.Printed, alone: str, *, failed: bool) -> None:
        """Takes in a `git` or `gh` command. `alone` is the output, if it can only be this command's."""
        checkout = self.places.locate(cwd)[0] or cwd
        verb, arguments = "".join(action.words[1:2]), action.words[2:]
        if name == "gh":
            leaves = "merge" in arguments[:1] and ("--delete-branch" in arguments or "-d" in arguments)
            if verb == "pr" and (leaves or "checkout" in arguments[:1]) and not failed:
                self._switch(checkout, printed.switches.pop(0) if printed.switches else None)
        elif verb in ("checkout", "switch"):
            self._checkout(checkout, git.switch_target(verb, arguments), printed, failed)
        elif verb == "commit":
            if printed.commits:
                action.branch = self.branches[checkout] = printed.commits.pop(0)
            action.files = self._commit(checkout, cwd, action, printed)
        elif verb in ("add", "rm", "mv") and not (git.has_letter(arguments, "n") or "--dry-run" in arguments):
            self.staged[checkout] = [*self.staged.get(checkout, ()), *self._files(checkout, cwd, arguments)]
            del self.staged[checkout][:-_MOST_FILES]
        elif verb == "reset" or (verb == "restore" and "--staged" in arguments):
            named = [path for path in git.operands(arguments) if not path.startswith("HEAD")]
            gone = self._files(checkout, cwd, named) if named else self.staged.get(checkout, [])
            self.staged[checkout] = [path for path in self.staged.get(checkout, ()) if path not in gone]
        elif verb in ("push", "pull", "fetch"):
            is_ours = cwd == self.places.start and git.operands(arguments)[:1] in ([], ["origin"])
            if is_ours and len(printed.remotes) > len(self.remotes):
                self.remotes = printed.remotes
            printed.remotes = []
        elif verb == "status" and printed.statuses:
            action.branch = self.branches[checkout] = printed.statuses.pop(0)
        elif "--show-current" in arguments or list(arguments) == ["--abbrev-ref", "HEAD"]:
            if len(alone.split()) == 1 and not failed:
                action.branch = self.branches[checkout] = alone.strip()
        elif verb == "branch" and git.has_letter(arguments, "mM") and len(names := git.operands(arguments)) == 1:
            self.branches[checkout] = names[0]
        elif verb == "worktree" and "add" in arguments[:1] and action.own:
            self._add_worktree(cwd, arguments[1:])

    def _switch(self, checkout: str, branch: str | None) -> None:
        self.previous[checkout], self.branches[checkout] = self.branch(checkout), branch

    def _checkout(self, checkout: str, target: str | None, printed: git.Printed, failed: bool) -> None:
        if target is None:
            return
        if target in printed.switches:
            del printed.switches[: printed.switches.index(target) + 1]
        elif target == "-" or "$" in target:
            known = self.previous.get(checkout) if target == "-" else None
            target = printed.switches.pop(0) if printed.switches else known
        elif failed and printed.refused:
            return
        self._switch(checkout, target)

    def _add_worktree(self, cwd: str, arguments: Any) -> None:
        names = git.operands(arguments, "bB")
        if names and (folder := self.places.resolve(names[0], cwd)):
            self.places.add_worktree(folder)
            branch = git.created_branch(arguments) or (names[1] if names[1:] else folder.rpartition("/")[2])
            self.branches[folder] = git.DETACHED if "--detach" in arguments else branch

    def _files(self, checkout: str, cwd: str, arguments: Any) -> list[str]:
        """What these arguments of `git add` stand for. Below a folder, only the agent's own writes are known."""
        written, files = self.written.get(checkout, []), []
        for operand in git.operands(arguments) or [checkout]:
            absolute = self.places.resolve(operand, cwd)
            path = absolute[len(checkout) :].lstrip("/") if absolute and is_within(absolute, checkout) else "$"
            if "*" in path or "$" in path:
                files += [path, path.replace("$", "*").partition("*")[0].rpartition("/")[0] + "/"]
            elif path in written or ("." in path.rpartition("/")[2][1:] and not operand.endswith("/")):
                files.append(path)
            else:
                below = [each for each in written if not path or is_within(each, path)]
                files += [*below, path + "/"] + ([] if below or not path or operand.endswith("/") else [path])
        return files

    def _commit(self, checkout: str, cwd: str, action: Action, printed: git.Printed) -> list[str]:
        arguments = action.words[2:]
        if named := git.operands(arguments, "mFcCt"):
            files = self._files(checkout, cwd, named)
        elif git.has_letter(arguments, "a") or "--all" in arguments:
            files = [*self.staged.get(checkout, ()), *self._files(checkout, cwd, ())]
        else:
            files = self.staged.get(checkout) or [ANY_FILES]
        files = list(dict.fromkeys([*files, *printed.modes]))
        if printed.changed is not None:
            certain = [path for path in files if not path.endswith("/")]
            has_folders = len(certain) < len(files)
            if len(certain) == printed.changed:
                files = certain
            elif len(certain) > printed.changed and has_folders:
                # Git ignores some of what was written, and does not say which.
                files = [*printed.modes, *(path for path in files if path.endswith("/"))]
            elif len(certain) < printed.changed and not has_folders:
                files.append(ANY_FILES)
            printed.changed, printed.modes = None, []
        if action.result != "failed":
            self.written[checkout] = [path for path in self.written.get(checkout, ()) if path not in files]
            self.staged.pop(checkout, None)
        return files
