"""The `codex` program, with the user's own sign-in and none of their hooks, skills, servers or history."""

import json
import re
import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.llm.process import run_program, scratch_folder
from tracker.llm.providers.failures import failure, last_lines
from tracker.llm.types import ModelDown, RawReply, Request, Usage

# Some models keep a code tool whatever is disabled, so the sandbox stays read-only.
ISOLATION = ("--ephemeral", "--skip-git-repo-check", "-s", "read-only")
FEATURES = ("hooks", "shell_tool", "multi_agent", "goals", "view_image", "apps", "plugins", "sleep_tool")
# Switched off only where the installed version lists them.
OTHER_FEATURES = ("codex_hooks", "memories", "unbounded_connection_retries")
SETTINGS = (
    "agents.enabled=false",
    "web_search=disabled",
    "project_doc_max_bytes=0",
    "skills.include_instructions=false",
    "notify=[]",
)


class CodexCli:
    def __init__(self, model: str, timeout: float) -> None:
        self.model = model
        self.timeout = timeout

    def send(self, request: Request) -> RawReply:
        with scratch_folder() as scratch:
            schema, answer, folder = (Path(scratch, name) for name in ("schema.json", "answer.json", "empty"))
            schema.write_text(json.dumps(request.schema), encoding="utf-8")
            folder.mkdir()
            arguments = [self._program, "exec", "--json", *ISOLATION, *self._switches]
            arguments += ["--output-schema", str(schema), "-o", str(answer)]
            arguments += ["-m", self.model, "-"] if self.model else ["-"]
            prompt = f"{request.system}\n\n{request.prompt}"
            done = run_program(arguments, prompt, timeout=self.timeout, folder=str(folder))
            text = answer.read_text("utf-8", "replace") if answer.exists() else ""
        events = _events(done.stdout)
        if done.returncode or "turn.failed" in events:
            reason = events.get("turn.failed", {}).get("error", {}).get("message") or last_lines(done.stderr)
            status = re.search(r"status:? (\d{3})", reason)
            raise failure(f"codex: {reason}", status=int(status[1]) if status else None, otherwise=ModelDown)
        counts = events.get("turn.completed", {}).get("usage")
        return RawReply(text, Usage(counts.get("input_tokens", 0), counts.get("output_tokens", 0)) if counts else None)

    @property
    def _program(self) -> str:
        if program := shutil.which("codex"):
            return program
        raise ModelDown("the codex program is not on PATH")

    @cached_property
    def _switches(self) -> list[str]:
        """Disabling a feature that this version lacks is fatal, and MCP servers go off only by name."""
        listed = {line.split()[0] for line in self._output("features", "list").splitlines() if line.strip()}
        known = [name for name in FEATURES + OTHER_FEATURES if name in listed]
        settings = list(SETTINGS)
        with suppress(ValueError, TypeError, KeyError):
            no_plugins = ("--disable", "plugins") if "plugins" in listed else ()
            servers = json.loads(self._output(*no_plugins, "mcp", "list", "--json"))
            settings += [f"mcp_servers.{server['name']}.enabled=false" for server in servers]
        pairs = [("--disable", name) for name in known or FEATURES] + [("-c", setting) for setting in settings]
        return [word for pair in pairs for word in pair]

    def _output(self, *arguments: str) -> str:
        with scratch_folder() as folder:
            done = run_program([self._program, *arguments], timeout=self.timeout, folder=folder)
        return "" if done.returncode else done.stdout


def _events(output: str) -> dict[str, dict[str, Any]]:
    """The last event of each type."""
    events = {}
    for line in output.splitlines():
        with suppress(ValueError, TypeError, KeyError):
            event = json.loads(line)
            events[event["type"]] = event
    return events
