"""Turns a conversation's tool calls, in order, into actions. A log and a hook both go through it."""

from __future__ import annotations

from tracker.actions import effects, git, tools
from tracker.actions.action import Action
from tracker.actions.checkouts import Checkouts
from tracker.actions.places import Places, length_on_disk
from tracker.actions.shell import commands
from tracker.actions.wrappers import program
from tracker.lib.elisions import was_shortened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tracker.actions.shell import Command
    from tracker.actions.tools import Change

OTHER_INPUT = 300
_REMEMBERED_FILES = 200
# If a script fails, it was not for one of these.
_SELDOM_FAIL = frozenset({"cd", "pushd", "popd", "echo", "printf", "export", "mkdir", "sleep", "set", "true", ":"})
_PRINT_FILES = frozenset({"cat", "sed", "head", "nl", "less", "bat"})


class Walker:
    commands_in = staticmethod(commands)

    def __init__(self, root: str, state: dict[str, Any] | None = None, *, client: str = "", live: bool = False) -> None:
        """`root` is where the conversation started. With `live`, the disk is as the next call will find it."""
        state = state or {}
        self.live = live
        self.places = Places(root, list(state.get("worktrees", ())))
        self.checkouts = Checkouts(self.places, state.get("checkouts", {}), live)
        self.cwd: str | None = state.get("cwd", self.places.start)
        self.skill: str = state.get("skill", "")
        self.lengths: dict[str, int] = dict(state.get("lengths", {}))
        self.calls: int = state.get("calls", 0)
        # Codex has no tool for skills, and starts every command afresh, as Gemini does.
        self._reads_skills = client.startswith("codex")
        self._keeps_folder = not client.startswith(("codex", "gemini", "opencode"))

    def state(self) -> dict[str, Any]:
        return {
            "cwd": self.cwd,
            "skill": self.skill,
            "calls": self.calls,
            "worktrees": self.places.worktrees,
            "checkouts": self.checkouts.state(),
            "lengths": {} if self.live else dict(list(self.lengths.items())[-_REMEMBERED_FILES:]),
        }

    def load(self, skill: str) -> None:
        self.skill = skill.lstrip("/$").partition(" ")[0]

    def saw_length(self, path: str, lines: int) -> None:
        if absolute := self.places.resolve(path, self.cwd):
            self.lengths[absolute] = lines

    def payload(self, payload: dict[str, Any], branch: str | None = None) -> list[Action]:
        """The actions of a hook's event."""
        from tracker.actions.payloads import actions_of

        return actions_of(self, payload, branch)

    def end(self, call: str = "") -> Action:
        self.calls += 1
        branch = self.checkouts.branch(self.places.root)
        return Action("end", call or f"end-{self.calls}", branch=branch, skill=self.skill, result="ok")

    def call(
        self,
        tool: str,
        arguments: dict[str, Any] | str,
        *,
        call: str = "",
        cwd: str | None = None,
        branch: str | None = None,
        result: str = "unknown",
        output: str = "",
        refused_by: str = "",
        reason: str = "",
    ) -> list[Action]:
        """`cwd` and `branch` are what the client recorded. What commands did and git printed goes before `branch`."""
        self.calls += 1
        arguments = arguments if isinstance(arguments, dict) else {"input": str(arguments)}
        result = "refused" if refused_by else result
        if cwd:
            self.cwd = self.places.resolve(cwd, self.cwd)
        self.checkouts.recorded(branch, self.cwd)
        kind, actions = tools.common_name(tool), []
        if kind == "Bash":
            shown = tools.script_of(arguments)
            actions = self._script(shown, tools.folder_of(arguments), result, output)
        elif kind in ("Write", "Edit", "Delete"):
            for change in tools.changes_of(arguments):
                change.deletes = change.deletes or kind == "Delete"
                actions.append(self._change(change, self.cwd, result))
            shown = " ".join(action.path for action in actions)
        if not actions:
            shown = tools.summary_of(arguments)[:OTHER_INPUT]
            is_cut = len(shown) == OTHER_INPUT or shown.endswith("…")
            actions = [Action("tool", text=shown, branch=self._branch_here(), result=result, cut=is_cut)]
        for part, action in enumerate(actions):
            action.call, action.part, action.tool, action.command = call or f"call-{self.calls}", part, tool, shown
            action.skill, action.refused_by, action.reason = self.skill, refused_by, reason
        if kind == "Skill" and result in ("ok", "unknown"):
            self.load(tools.first_text(arguments, ("skill", "name", "command", "input")) or "")
        return actions

    def _branch_here(self) -> str | None:
        return self.checkouts.branch(self.places.locate(self.cwd)[0] if self.cwd else None)

    def _script(self, script: str, folder: str | None, result: str, output: str) -> list[Action]:
        found = self.commands_in(script)
        printed = git.Printed(output if "git" in script or "gh " in script else "")
        before = self.checkouts.state() if result == "refused" else None
        suspects = [each for each in found if each.decides and each.words and each.words[0] not in _SELDOM_FAIL]
        folders: dict[tuple[int, ...], str | None] = {(): self.places.resolve(folder, self.cwd) if folder else self.cwd}
        left: list[str | None] = []
        actions = []
        for command in found:
            scope = command.scope
            while scope not in folders:
                scope = scope[:-1]
            cwd = folders[scope]
            name = program(command.words[0]) if command.words else ""
            if result == "failed":
                own_result = "failed" if suspects == [command] else "unknown"
            else:
                own_result = result if command.decides or result == "refused" else "unknown"
            if name == "git" and command.via:
                for step in git.way_to_repository(command.via):
                    cwd = self.places.resolve(step, cwd)
            elif name in ("cd", "pushd", "popd"):
                target = next(iter(git.operands(command.words[1:])), "~" if name == "cd" else "-")
                moved = (left.pop() if left else None) if target == "-" else self.places.resolve(target, cwd)
                left += [] if name == "popd" else [cwd]
                folders[command.scope] = moved
            checkout, own = self.places.locate(cwd) if cwd else (None, None)
            action = Action("run", "", 0, "", "", command.text, command.words, command.via, own=own, result=own_result)
            action.branch = self.checkouts.branch(checkout)
            action.cut = was_shortened(command.text)
            actions.append(action)
            if command.writes or name in effects.PROGRAMS:
                actions += [self._change(change, cwd, own_result) for change in effects.changes_by(name, command)]
            if name in ("git", "gh") and cwd:
                alone = output if len(found) == 1 + (found[0].words[:1] == ["cd"]) else ""
                self.checkouts.follow(name, action, cwd, printed, alone, failed=result == "failed")
            elif self._reads_skills and name in _PRINT_FILES:
                self._note_skill(command)
        if before is not None:
            self.checkouts = Checkouts(self.places, before, self.live)
        elif self._keeps_folder and not folder and result != "failed":
            self.cwd = folders[()]
        return actions

    def _note_skill(self, command: Command) -> None:
        for word in command.words:
            if word.endswith("/SKILL.md"):
                self.load(word.split("/")[-2])

    def _change(self, change: Change, cwd: str | None, result: str) -> Action:
        action = Action("delete" if change.deletes else "write", text=change.text, result=result)
        absolute = self.places.resolve(change.path, cwd)
        if absolute is None:
            action.path, action.own = change.path, None
            return action
        action.path, checkout, action.own = self.places.name(absolute)
        action.path += "/" if change.path.endswith("/") else ""
        action.branch = self.checkouts.branch(checkout)
        action.cut = bool(change.text) and was_shortened(change.text or "")
        if change.whole:
            action.lines = tools.line_count(change.text or "")
        elif change.growth is not None and not action.cut:
            earlier = self.lengths.get(absolute)
            if self.live and result == "ok":
                action.lines = length_on_disk(absolute)
            elif (earlier := length_on_disk(absolute) if self.live and earlier is None else earlier) is not None:
                action.lines = max(0, earlier + change.growth)
        if result not in ("failed", "refused"):
            self.lengths.pop(absolute, None)
            if action.lines is not None and not action.cut:
                self.lengths[absolute] = action.lines
            self.checkouts.changed(checkout, action.path)
        return action
