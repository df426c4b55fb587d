"""GitHub Copilot CLI: one event per line."""

from typing import Any

from tracker.transcripts.injected import persons_words
from tracker.transcripts.jsonlines import LineReader
from tracker.transcripts.values import mapping, string, text_of, tool_input


class CopilotReader(LineReader):
    format = "copilot-cli"

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return "data" in record and string(record.get("type")).startswith(("session.", "user.", "assistant.", "tool."))

    def feed(self, line: int, record: dict[str, Any], raw: bytes) -> None:
        conversation = self.conversation
        kind, data, at = record.get("type"), mapping(record.get("data")), record.get("timestamp")
        if record.get("agentId") or data.get("agentId") or data.get("parentToolCallId"):
            return
        if kind == "session.start":
            self._start(data)
        elif kind == "user.message":
            if not string(data.get("source")).startswith(("skill", "system", "agent", "autopilot", "hook")):
                conversation.user_turn(line, data.get("content"), at, record.get("id"))
        elif kind == "assistant.message":
            conversation.assistant_records += 1
            conversation.saw_time(at)
            conversation.say(text_of(data.get("content")))
        elif kind == "tool.execution_start":
            tool, call_id = string(data.get("toolName")), string(data.get("toolCallId"))
            arguments = data.get("arguments")
            conversation.call(line, tool, tool_input(arguments), at, call_id, arguments)
        elif kind == "tool.execution_complete":
            self._tool_result(line, record, data)
        elif kind == "skill.invoked":
            conversation.load(line, string(data.get("name")), at, record.get("id"), string(data.get("path")))
        elif kind == "subagent.selected":
            conversation.load(line, string(data.get("agentName")), at, record.get("id"))
        elif kind == "abort":
            conversation.interrupted = True

    def _start(self, data: dict[str, Any]) -> None:
        transcript, context = self.conversation.transcript, mapping(data.get("context"))
        transcript.native_id = string(data.get("sessionId"))
        transcript.cwd = string(context.get("cwd")) or None
        transcript.branch = string(context.get("branch")) or None

    def _tool_result(self, line: int, record: dict[str, Any], data: dict[str, Any]) -> None:
        outcome = data.get("result") or data.get("error")
        text = string(outcome) or text_of(mapping(outcome).get("content") or mapping(outcome).get("message"))
        # The shell tool succeeds whatever the command did, and ends its output with the exit code.
        _, stated, code = text[-60:].rpartition("with exit code ")
        failed = data.get("success") is False or bool(stated and not code.startswith("0"))
        self.conversation.result(string(data.get("toolCallId")), text, failed)
        if failed and text.startswith("The user rejected"):
            self.conversation.rejected_tool = True
            reason = persons_words(text.partition("User feedback: ")[2])
            self.conversation.human(line, "rejection", reason, record.get("timestamp"), record.get("id"))
