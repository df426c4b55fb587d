"""The `claude` program, with the user's own sign-in and none of their hooks, tools, memory or history."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from tracker.llm.process import run_program, scratch_folder
from tracker.llm.providers.failures import CUT_OFF, REFUSED, failure, last_lines
from tracker.llm.types import ModelDown, RawReply, Request, Usage

ISOLATION = ("--tools", "", "--no-session-persistence", "--strict-mcp-config")
SAFE_MODE = ("--safe-mode", "--disable-slash-commands")
# For versions that have no safe mode. It also loses an apiKeyHelper, so it is only the fallback.
NO_SETTINGS = ("--settings", '{"disableAllHooks":true}', "--setting-sources", "")
# Without this, `@path` in a prompt sends that file, even in safe mode.
VARIABLES = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}
_FAULTS = {"max_tokens": CUT_OFF, "refusal": REFUSED}


class ClaudeCli:
    def __init__(self, model: str, timeout: float) -> None:
        self.model = model
        self.timeout = timeout

    def send(self, request: Request) -> RawReply:
        done = self._run(request, SAFE_MODE)
        if done.returncode and any(f"unknown option '{flag}'" in done.stderr for flag in SAFE_MODE):
            done = self._run(request, NO_SETTINGS)
        result = _result(done.stdout)
        if result is None:
            message = f"claude exited {done.returncode} with no result: {last_lines(done.stderr or done.stdout)}"
            raise failure(message, otherwise=ModelDown)
        usage = _usage(result)
        if isinstance(result.get("structured_output"), dict):
            return RawReply(json.dumps(result["structured_output"]), usage)
        if result.get("subtype") == "error_max_structured_output_retries":
            return RawReply("", usage, fault="claude could not get a reply that fits the schema")
        if fault := _FAULTS.get(result.get("stop_reason", "")):
            return RawReply("", usage, fault=fault)
        if result.get("is_error") or done.returncode:
            message = f"claude: {result.get('result') or result.get('errors') or result.get('subtype')}"
            raise failure(message, status=result.get("api_error_status"), otherwise=ModelDown)
        return RawReply(str(result.get("result") or ""), usage)

    def _run(self, request: Request, mode: tuple[str, ...]) -> subprocess.CompletedProcess[str]:
        program = shutil.which("claude")
        if not program:
            raise ModelDown("the claude program is not on PATH")
        arguments = [program, "-p", "--output-format", "json", "--json-schema", json.dumps(request.schema)]
        arguments += [*ISOLATION, *mode, *(("--model", self.model) if self.model else ())]
        with scratch_folder() as folder, scratch_folder() as beside:
            if os.name == "nt":
                # npm installs a .cmd file there, which cuts an argument at its first line break.
                system = Path(beside, "system.txt")
                system.write_text(request.system, encoding="utf-8")
                arguments += ["--system-prompt-file", str(system)]
            else:
                arguments += ["--system-prompt", request.system]
            return run_program(arguments, request.prompt, timeout=self.timeout, folder=folder, variables=VARIABLES)


def _result(output: str) -> dict[str, Any] | None:
    """With `verbose` set, the output is a list of events that ends with the result. A wrapper may print first."""
    for text in (output, *output.strip().splitlines()[-1:]):
        try:
            printed = json.loads(text)
        except ValueError:
            continue
        for event in reversed(printed if isinstance(printed, list) else [printed]):
            if isinstance(event, dict) and event.get("type") == "result":
                return event
    return None


def _usage(result: dict[str, Any]) -> Usage | None:
    if not (counts := result.get("usage")):
        return None
    read = sum(counts.get(f"{kind}input_tokens") or 0 for kind in ("", "cache_creation_", "cache_read_"))
    return Usage(read, counts.get("output_tokens") or 0, result.get("total_cost_usd") or 0.0)
