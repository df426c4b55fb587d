"""The words with which each client tells its model that a call was refused."""

import re

_REFUSALS = {
    "hook": r"PreToolUse:\S+ hook (?:error|blocking error)[^:\n]{0,200}:|Hook PreToolUse:\S+ denied this tool"
    r"|(?:Command|Tool call) blocked by PreToolUse hook:|Tool execution blocked:|\S+ operation blocked by hook:"
    r"|Blocked by (?:\w+ )?hook:?|Denied by preToolUse hook:?|(?=Correction Loop:)",
    "rule": r"(?=Permission to use \S+ (?s:.{0,2000}?)has been denied)|Tool execution denied by policy\.?"
    r"|Tool execution for \S+ denied by policy\.?|(?=File is in a directory that is denied by your permission)"
    r"|(?=The user has specified a rule which prevents)|(?=Permission to run this tool was denied due to)"
    r"|(?:\w+ failed|`)(?s:.{0,2000}?)` rejected:",
    "person": r"(?=The user (?:doesn't want to|rejected)|Permission for this tool use was denied\. The tool use was"
    r"|[\w ]{0,20}rejected by user|\[Operation Cancelled\] Reason: User)",
}
_REFUSAL = re.compile(
    r"(?:<tool_use_error>|(?:Script (?:failed|error)(?s:.{0,100}?))?Error: |Script (?s:.{0,100}?)error:\s)?"
    + f"(?:{'|'.join(f'(?P<{who}>{words})' for who, words in _REFUSALS.items())})"
)


def refusal_in(output: str) -> tuple[str, str]:
    """Who refused the call, and with what reason; two empty texts if nobody did."""
    found = _REFUSAL.match(output)
    if found is None or found.lastgroup is None:
        return "", ""
    return found.lastgroup, (output[found.end() :].removesuffix("</tool_use_error>").strip() or output)
