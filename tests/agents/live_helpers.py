"""A checkout, an issue with a live watch, and a conversation that goes through the hook as a client's would."""

import itertools
import json
import subprocess

from correctionloop.home import data_folder
from correctionloop.live.responding import respond
from tracker import issues, watches
from tracker.agents.live import set_strength
from tracker.projects import project_for
from tracker.skills import home_for

ON_MAIN = {"when": {"run": ["git commit"], "not": {"skill": ["release"]}}, "broken_if": {"branch": ["main"]}}
NO_STASH = {"broken_if": {"run": ["git stash"], "not": {"run": ["git stash list"]}}}
TESTS_FIRST = {"when": {"run": ["git push"]}, "unless_earlier": {"run": ["pytest"]}}
TESTS_LAST = {"when": {"end": True}, "since": {"write": ["src/**"]}, "unless_earlier": {"run": ["pytest"]}}
EVENTS = {
    "start": ("SessionStart", "SessionStart"),
    "prompt": ("UserPromptSubmit", "BeforeAgent"),
    "before": ("PreToolUse", "BeforeTool"),
    "after": ("PostToolUse", "AfterTool"),
    "failed": ("PostToolUseFailure", "AfterTool"),
    "end": ("Stop", "AfterAgent"),
}
_numbers = itertools.count(1)


def checkout(folder, branch="main", remote="https://example.com/acme/shop.git"):
    (folder / ".git").mkdir(parents=True)
    (folder / ".git/config").write_text(f'[remote "origin"]\n\turl = {remote}\n')
    (folder / ".git/HEAD").write_text(f"ref: refs/heads/{branch}\n")
    return folder


def issue_in(folder, predicate, title="Work on a feature branch", **fields):
    project = project_for(folder)
    issue = issues.open_issue(
        home_for(project).skill(), title=title, what_to_change="", actor="me", project=project, **fields
    )
    watches.accept(issue, predicate, actor="me")
    return issue


def go_live(folder, predicate, strength="block", **fields):
    issue = issue_in(folder, predicate, **fields)
    set_strength(issue, strength, actor="me")
    issue.refresh_from_db()
    return issue


def wired(home, client="claude"):
    """Our live hook's command line for each event."""
    path = (
        home
        / {"claude": ".claude/settings.json", "codex": ".codex/hooks.json", "gemini": ".gemini/settings.json"}[client]
    )
    hooks = json.loads(path.read_text()).get("hooks", {}) if path.exists() else {}
    lines = [(event, each["command"]) for event, groups in hooks.items() for group in groups for each in group["hooks"]]
    return {event: line for event, line in lines if f" watch {client}" in line}


def through_shell(line, payload):
    given = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    return subprocess.run(line, shell=True, input=given, capture_output=True, timeout=60)


class Chat:
    def __init__(self, folder, client="claude", *, source="startup", **fields):
        self.folder, self.client, self.reason = folder, client, ""
        self.id = fields.pop("session_id", f"chat-{next(_numbers)}")
        self.fields = {"session_id": self.id, "cwd": str(folder), "transcript_path": str(folder / "none"), **fields}
        if source:
            self.send("start", source=source)

    def payload(self, moment, **fields):
        return {**self.fields, "hook_event_name": EVENTS[moment][self.client == "gemini"], **fields}

    def send(self, moment, **fields):
        """None if it went through, else "deny", "ask" or "block"."""
        given = json.dumps(self.payload(moment, **fields)).encode()
        answer = json.loads(respond(str(data_folder()), self.client, given) or "{}")
        answer = answer.get("hookSpecificOutput", answer)
        self.reason = answer.get("permissionDecisionReason") or answer.get("reason", "")
        return answer.get("permissionDecision") or answer.get("decision")

    def call(self, command, tool="Bash", **fields):
        if self.client != "gemini":
            fields = {"tool_use_id": f"call-{next(_numbers)}", **fields}
        elif tool == "Bash":
            tool = "run_shell_command"
        return {
            "tool_name": tool,
            "tool_input": {"command": command} if isinstance(command, str) else command,
            **fields,
        }

    def run(self, command, tool="Bash", *, fails=False, allowed=False, **fields):
        """`allowed` is the person's answer, should they be asked."""
        call = self.call(command, tool, **fields)
        decision, reason = self.send("before", **call), self.reason
        if decision is None or (decision == "ask" and allowed):
            output = {"llmContent": f"Output: x\nExit Code: {int(fails)}"}
            self.send("failed" if fails else "after", **call, tool_response=output)
        self.reason = reason
        return decision

    def write(self, path, text="x\n", **fields):
        return self.run({"file_path": str(self.folder / path), "content": text}, "Write", **fields)

    def say(self, prompt):
        self.send("prompt", prompt=prompt)

    def end(self, again=False):
        return self.send("end", stop_hook_active=again)
