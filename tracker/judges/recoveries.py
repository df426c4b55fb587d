"""Reality corrections: a command fails, and another way to do the same thing is then seen to work.

Imports no Django. This only picks candidates, and a judge decides whether there is a lesson in one.
"""

import re
from collections.abc import Sequence

from tracker.judges.shell import is_inspection, is_preparation, is_shell, is_typo, same_purpose, substance
from tracker.judges.types import Case, Finding, Judgement, Recovery
from tracker.lib.text import clip, clip_start, one_line
from tracker.transcripts.types import ToolCall

# How many calls after a failure can still be the answer to it.
LOOKAHEAD = 8
_EDITING_TOOL = re.compile(r"edit|write|patch|replace|create", re.IGNORECASE)
_NEVER_RAN = re.compile(
    r"user (?:doesn't want|rejected|denied|declined|cancell?ed)"
    r"|(?:rejected|aborted|interrupted|cancell?ed) by (?:the )?user"
    r"|request interrupted|permission (?:to use|for this)|requires? approval|sibling tool call|<tool_use_error>"
    r"|operation cancell?ed|tool use was rejected|denied this tool"
)
_SAYS_NOTHING = re.compile(r"(?:exit(?:ed with)? code:? \d+|\W)*+", re.IGNORECASE)
# Patches are edits, and arguments that could not be read as a command tell nothing.
_NOT_A_COMMAND = re.compile(r'\s*(?:\{"|apply_patch\b)')
_CLIENT_HEADER = re.compile(r"\AChunk ID: .*?\nOutput:", re.DOTALL)
_FAULT_IN_THE_WORK = re.compile(
    r"AssertionError|SyntaxError|error TS\d|error\[E\d|\.\w{1,4}:\d+:\d+|CONFLICT \(|nothing to commit|unexpected EOF"
    r'|syntax error|parse error|File "<(?:string|stdin)>"'
)
# Apart, because a pattern that opens with no literal is many times slower.
_FAILED_TEST = re.compile(r"^\W*(?:FAIL(?:ED)?\b|assert )|\b[1-9]\d* (?:tests? )?fail(?:ed|ing|ures?)\b", re.MULTILINE)
# Errors that name their own cause, which lies in the tools or the machine rather than in the work.
_CAUSE = re.compile(
    r"command not found|: not found$|not recognized as|no module named|cannot find module|missing script"
    r"|no rule to make target|script not found|no matches found"
    r"|(?:unknown|unrecognized|invalid|illegal|unexpected) (?:option|flag|argument|command|switch)"
    r"|no such option|externally.managed|permission denied|EACCES|ERESOLVE|EUNSUPPORTEDPROTOCOL|unsupported"
    r"|is not (?:set|installed|supported|allowed)|must be (?:set|run)|deprecated|no longer"
    r"|\buse \S+(?: \S+){0,3} instead"
    r"|requires? (?:python|node|go|java|version|a tty|the --)|not a (?:tty|terminal)|configured to use|only supports",
    re.IGNORECASE | re.MULTILINE,
)
# A pipe into `tail` hides the exit code, but not the shell's own complaint.
_HIDDEN_FAILURE = re.compile(r"^\S{0,40}(?: line)? ?\d*:? ?(?:\S+: )?command not found", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_COMPLAINT = re.compile(r"\b(?:error|fatal)\b.*:|no such|not found|cannot|could not|unable to", re.IGNORECASE)
_EXPLAINS = re.compile(
    r"\b(?:because|requires?|(?:repo|project|machine|system) (?:uses|needs|has)|only (?:works|supports|accepts)"
    r"|does(?: not|n['’]t) (?:support|accept)|is(?: not|n['’]t) (?:available|installed|supported|on .{0,20}PATH))\b",
    re.IGNORECASE,
)


def find_recoveries(calls: Sequence[ToolCall]) -> list[tuple[ToolCall, Recovery]]:
    """Each failed command whose job was then done another way. Several tries at one job count once."""
    found = []
    answered: set[int] = set()
    for position, call in enumerate(calls):
        if not _is_instructive_failure(call):
            continue
        following = calls[position + 1 : position + 1 + LOOKAHEAD]
        if (way := _other_way(call, following)) and position + way[0] not in answered:
            distance, worked = way
            answered.add(position + distance)
            said = one_line(" ".join(later.preamble for later in following[:distance]))
            found.append((call, Recovery(clip(call.input, 600), _error(call), clip(worked, 600), clip(said, 600))))
    return found


def local_verdict(case: Case) -> Judgement:
    """With no model to weigh it, a recovery goes to review only if its cause is there to read."""
    recovery = case.recovery
    if recovery is None or any("\n" in each.strip() or len(each) > 200 for each in (recovery.failed, recovery.worked)):
        return Judgement(score=0.0)
    named = _line_with(_CAUSE, recovery.error.splitlines())
    explained = _line_with(_EXPLAINS, re.split(r"(?<=[.!?])\s", recovery.explanation))
    if not named and not explained:
        return Judgement(score=0.1)
    failed, worked = substance(recovery.failed), substance(recovery.worked)
    finding = Finding(
        title=f"Run `{clip(worked, 60)}` instead of `{clip(failed, 45)}`",
        scenario=f"When about to run `{failed}`",
        expected=f"Run `{recovery.worked.strip()}`.",
        kind="reality",
        cause=" ".join(filter(None, (named, explained))),
    )
    return Judgement(score=0.6 if named and explained else 0.5, findings=[finding])


def error_line(output: str) -> str:
    """The line of a failed command's output that says what went wrong."""
    lines = [line for line in _COLOUR.sub("", output).splitlines() if not _SAYS_NOTHING.fullmatch(line)]
    return _line_with(_CAUSE, lines) or _line_with(_COMPLAINT, lines) or clip(one_line("".join(lines[:1])), 240)


def complains_of_something(output: str) -> bool:
    """As against a check that ran well and found work to do."""
    return bool(_CAUSE.search(output) or _COMPLAINT.search(output))


def _line_with(pattern: re.Pattern[str], lines: list[str]) -> str:
    return next((clip(one_line(line), 240) for line in lines if pattern.search(line)), "")


def _failed(call: ToolCall) -> bool:
    if call.error or not call.result:
        return call.error
    return "command not found" in call.result[:300] and bool(_HIDDEN_FAILURE.search(call.result[:300]))


def _is_instructive_failure(call: ToolCall) -> bool:
    # A call that a person or a hook refused never ran, and the refusal already was the lesson.
    if call.refused_by or not _failed(call) or not is_shell(call.tool) or _NOT_A_COMMAND.match(call.input):
        return False
    error = _error(call)
    if _SAYS_NOTHING.fullmatch(error) or _NEVER_RAN.search(error.lower()):
        return False
    if _shows_fault_in_the_work(error) and "No module named" not in error:
        return False
    return not is_inspection(call.input) or bool(_CAUSE.search(error))


def _shows_fault_in_the_work(output: str) -> bool:
    names_failure = "fail" in output or "FAIL" in output or "assert " in output
    return bool(_FAULT_IN_THE_WORK.search(output) or (names_failure and _FAILED_TEST.search(output)))


def _error(call: ToolCall) -> str:
    text = _CLIENT_HEADER.sub("", call.result or "").strip()
    return text if len(text) <= 900 else f"{text[:450]}\n{clip_start(text, 450)}"


def _other_way(failed: ToolCall, following: Sequence[ToolCall]) -> tuple[int, str] | None:
    """How many calls later the job was done, and by what command."""
    edited = False
    preparation = ""
    for distance, call in enumerate(following, 1):
        if not is_shell(call.tool) or _NOT_A_COMMAND.match(call.input):
            edited = edited or is_shell(call.tool) or bool(_EDITING_TOOL.search(call.tool))
        elif call.result is None or call.refused_by or _failed(call) or _shows_fault_in_the_work(_error(call)):
            continue
        elif substance(call.input) == substance(failed.input):
            # The same command again teaches something only if another one cleared the way for it.
            return (distance, f"{preparation} && {call.input}") if preparation and not edited else None
        elif is_typo(failed.input, call.input):
            return None
        elif same_purpose(failed.input, call.input, hints=_error(failed)):
            # After an edit, it may be the edit that helped.
            return (distance, call.input) if not edited or _CAUSE.search(_error(failed)) else None
        elif is_preparation(call.input):
            preparation = call.input
    return None
